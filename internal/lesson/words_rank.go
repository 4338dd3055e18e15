package lesson

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

type rankState struct {
	ranker  *rankview.Ranker
	metric  *metrics.Metric
	lab     bool
	attack  lab.Attack
	axis    rankview.AttackAxis
	working bool
	traced  *metrics.Metric
	step    int
}

func (s *Sandbox) rankState() rankState {
	r := s.Ranks
	return rankState{&r.Ranker, r.Metric, r.Lab, r.Attack, r.Axis, r.ShowWorking, r.TracedMetric(), r.WorkingStep}
}

func rankWords() vocabulary {
	attack := func(name string, field func(*lab.Attack) *int) setting {
		return counter(name, func(snap Snapshot) int { return *field(&snap.rank.attack) },
			func(s *Sandbox, n int) error { *field(&s.Ranks.Attack) = n; return nil })
	}
	v := vocabulary{
		settings: []setting{
			forDisplay(onOff("attack", func(snap Snapshot) bool { return snap.rank.lab }, func(s *Sandbox, on bool) error { s.Ranks.Lab = on; return nil })),
			attack("fakes", rankview.MoreFakes.In),
			attack("fooled", rankview.MoreFooled.In),
			attack("distance", func(a *lab.Attack) *int { return &a.Distance }),
			loosely(oneOf("axis", []string{rankview.MoreFakes: "fakes", rankview.MoreFooled: "fooled"},
				func(snap Snapshot) rankview.AttackAxis { return snap.rank.axis }, func(s *Sandbox) *rankview.AttackAxis { return &s.Ranks.Axis })),
			loosely(choice("metric", metrics.Names(), func(snap Snapshot) string { return snap.rank.metric.Name },
				func(s *Sandbox, name string) (err error) { s.Ranks.Metric, err = metrics.Find(name); return err })),
			forDisplay(counter("spread", func(snap Snapshot) int { return snap.inputs.Step }, func(s *Sandbox, n int) error { s.Ranks.Step = n; return nil })),
			forDisplay(onOff("working", func(snap Snapshot) bool { return snap.rank.working }, func(s *Sandbox, on bool) error { s.Ranks.ShowWorking = on; return nil })),
			forDisplay(counter("step", func(snap Snapshot) int { return snap.rank.step }, func(s *Sandbox, n int) error { s.Ranks.WorkingStep = n; return nil })),
		},
		figures: []figure{
			computed("leader METRIC", (*evaluator).ranking, func(r ranking) Value {
				if len(r.Ranking) == 0 {
					return word("nobody")
				}
				return word(r.rankings.Name(r.Ranking[0].User))
			}),
			computed("place METRIC USER", (*evaluator).ranking, func(r ranking) Value { return count(int(r.Places[r.user])) }),
			computed("score METRIC USER", (*evaluator).ranking, func(r ranking) Value { return Value{Unit: Score, Number: r.Scores[r.user]} }),
			computed("holds USER [STEP]", (*evaluator).workingRow, func(r rankview.WorkingRow) Value { return tenths(r.Now) }),
			computed("receives USER [STEP]", (*evaluator).workingRow, func(r rankview.WorkingRow) Value { return tenths(r.Received) }),
			computed("ends-with USER", (*evaluator).workingRow, func(r rankview.WorkingRow) Value { return tenths(r.Final) }),
			computed("last-step", func(e *evaluator, _ []string) (*rankview.Working, error) { return e.working(rankview.LastStep) },
				func(w *rankview.Working) Value { return count(w.Step) }),
			computed("taken METRIC", (*evaluator).loss, func(l lab.Loss) Value { return share(l.Share) }),
			computed("ranked METRIC", (*evaluator).loss, func(l lab.Loss) Value { return count(l.Listed) }),
			computed("top METRIC", (*evaluator).loss, func(l lab.Loss) Value { return count(l.Top) }),
			computed("all-fakes", (*evaluator).attackResult, func(r lab.AttackResult) Value { return count(r.Fakes) }),
			computed("bound", (*evaluator).attackResult, func(r lab.AttackResult) Value { return count(r.Bound) }),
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
		get:  func(snap Snapshot) Value { return Value{Number: parameter.Get(snap.inputs.Params)} },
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

// A ranking is one metric's column, and the user whom a figure is about, if any.
type ranking struct {
	rankview.Column
	rankings *rankview.Rankings
	user     model.UserID
}

func (e *evaluator) ranking(args []string) (r ranking, err error) {
	metric, err := metrics.Find(args[0])
	if err != nil {
		return r, err
	}
	if e.state.Database == nil {
		return r, errNoNetwork
	}
	if r.rankings, err = e.rank.ranker.Rankings(e.ctx, e.inputs, nil); err != nil {
		return r, err
	}
	if r.Column = r.rankings.Column(metric); len(args) > 1 {
		r.user, err = userIn(r.rankings.Web.Graph, args[1])
	}
	return r, err
}

func userIn(g *model.Graph, text string) (model.UserID, error) {
	name, err := model.ParseName(text)
	user, found := g.Find(name)
	if err == nil && !found {
		err = fmt.Errorf("there is no user %.40q", text)
	}
	return user, err
}

func (e *evaluator) working(step int) (*rankview.Working, error) {
	if e.state.Database == nil {
		return nil, errNoNetwork
	}
	return e.rank.ranker.Working(e.ctx, e.inputs, e.rank.traced, step)
}

func (e *evaluator) workingRow(args []string) (row rankview.WorkingRow, err error) {
	step := e.rank.step
	if len(args) > 1 {
		if step, err = format.ParseCount(args[1]); err != nil {
			return row, err
		}
	}
	w, err := e.working(step)
	if err != nil {
		return row, err
	}
	user, err := userIn(w.Web.Graph, args[0])
	row, listed := w.Row(user)
	if err == nil && !listed {
		err = fmt.Errorf("the table does not go as far as %.40q", args[0])
	}
	return row, err
}

func (e *evaluator) attackResult([]string) (lab.AttackResult, error) {
	if e.state.Database == nil {
		return lab.AttackResult{}, errNoNetwork
	}
	q := e.inputs
	q.Step = 0
	return e.assessed.get(func() (lab.AttackResult, error) { return e.rank.ranker.AttackResult(e.ctx, q, nil) })
}

func (e *evaluator) loss(args []string) (lab.Loss, error) {
	name, err := choose(args[0], append(metrics.Names(), lab.Global))
	if err != nil {
		return lab.Loss{}, err
	}
	d, err := e.attackResult(nil)
	if err != nil {
		return lab.Loss{}, err
	}
	return d.Loss(name), nil
}
