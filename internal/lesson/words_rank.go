package lesson

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

type rankState struct {
	ranker *rankview.Ranker
	metric *metrics.Metric
	lab    bool
	attack lab.Attack
	axis   rankview.AttackAxis
}

func (s *Sandbox) rankState() rankState {
	r := s.Ranks
	return rankState{&r.Ranker, r.Metric, r.Lab, r.Attack, r.Axis}
}

func rankWords() vocabulary {
	attack := func(name string, field func(*lab.Attack) *int) setting {
		return counter(name, func(m Snapshot) int { return *field(&m.rank.attack) },
			func(s *Sandbox, n int) error { *field(&s.Ranks.Attack) = n; return nil })
	}
	v := vocabulary{
		settings: []setting{
			forDisplay(onOff("attack", func(m Snapshot) bool { return m.rank.lab }, func(s *Sandbox, on bool) error { s.Ranks.Lab = on; return nil })),
			attack("fakes", rankview.MoreFakes.In),
			attack("fooled", rankview.MoreFooled.In),
			attack("distance", func(a *lab.Attack) *int { return &a.Distance }),
			loosely(oneOf("axis", []string{rankview.MoreFakes: "fakes", rankview.MoreFooled: "fooled"},
				func(m Snapshot) rankview.AttackAxis { return m.rank.axis }, func(s *Sandbox) *rankview.AttackAxis { return &s.Ranks.Axis })),
			loosely(choice("metric", metrics.Names(), func(m Snapshot) string { return m.rank.metric.Name },
				func(s *Sandbox, name string) (err error) { s.Ranks.Metric, err = metrics.Find(name); return err })),
			forDisplay(counter("spread", func(m Snapshot) int { return m.inputs.Step }, func(s *Sandbox, n int) error { s.Ranks.Step = n; return nil })),
		},
		figures: []figure{
			{"leader METRIC", leader},
			from("taken METRIC", (*evaluator).loss, func(l lab.Loss) Value { return share(l.Share) }),
			from("ranked METRIC", (*evaluator).loss, func(l lab.Loss) Value { return count(l.Listed) }),
			from("top METRIC", (*evaluator).loss, func(l lab.Loss) Value { return count(l.Top) }),
			from("all-fakes", (*evaluator).attackResult, func(d lab.AttackResult) Value { return count(d.Fakes) }),
			from("bound", (*evaluator).attackResult, func(d lab.AttackResult) Value { return count(d.Bound) }),
		},
	}
	for _, m := range metrics.All() {
		for _, parameter := range m.Parameters {
			v.settings = append(v.settings, parameterSetting(parameter))
		}
	}
	return v
}

func parameterSetting(parameter *metrics.Parameter) setting {
	return setting{
		name: parameter.Name,
		get:  func(m Snapshot) Value { return Value{Number: parameter.Get(m.inputs.Params)} },
		set: func(s *Sandbox, text string) error {
			value, ok := parseNumber(text)
			if !ok {
				return fmt.Errorf("%.40q is no number", text)
			}
			err := parameter.Check(value.Number)
			if err == nil {
				*parameter.In(&s.Ranks.Params) = value.Number
			}
			return err
		},
	}
}

func leader(p *evaluator, args []string) (Value, error) {
	metric, err := metrics.Find(args[0])
	if err != nil {
		return Value{}, err
	}
	if p.state.Database == nil {
		return Value{}, errNoNetwork
	}
	rankings, err := p.rank.ranker.Rankings(p.ctx, p.inputs, nil)
	if err != nil {
		return Value{}, err
	}
	if ranking := rankings.Column(metric).Ranking; len(ranking) > 0 {
		return word(rankings.Name(ranking[0].User)), nil
	}
	return word("nobody"), nil
}

func (p *evaluator) attackResult([]string) (lab.AttackResult, error) {
	if p.state.Database == nil {
		return lab.AttackResult{}, errNoNetwork
	}
	q := p.inputs
	q.Step = 0
	return p.assessed.get(func() (lab.AttackResult, error) { return p.rank.ranker.AttackResult(p.ctx, q, nil) })
}

func (p *evaluator) loss(args []string) (lab.Loss, error) {
	name, err := choose(args[0], append(metrics.Names(), lab.Global))
	if err != nil {
		return lab.Loss{}, err
	}
	d, err := p.attackResult(nil)
	if err != nil {
		return lab.Loss{}, err
	}
	return d.Loss(name), nil
}
