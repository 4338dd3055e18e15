package lesson

import (
	"cmp"
	"context"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/predict"
)

func networkWords() vocabulary {
	pointAt := func(usage string, field func(*Sandbox) *model.Name) command {
		return command{usage, func(_ context.Context, s *Sandbox, args []string) (err error) {
			if *field(s) = ""; len(args) > 0 {
				*field(s), err = s.user(args[0])
			}
			return err
		}}
	}
	return vocabulary{
		commands: []command{
			pointAt("select [USER]", func(s *Sandbox) *model.Name { return &s.Selected }),
			pointAt("profile [USER]", func(s *Sandbox) *model.Name { return &s.Profile }),
		},
		figures: []figure{
			from("chance USER", (*evaluator).predict, func(p predict.Prediction) Value { return Value{Unit: Chance, Number: p.Chance} }),
			from("guarded-chance USER", (*evaluator).predict, func(p predict.Prediction) Value { return Value{Unit: Chance, Number: p.Guarded} }),
			from("doubt USER", (*evaluator).predict, func(p predict.Prediction) Value {
				if p.Doubt == predict.NoDoubt {
					return word("no")
				}
				return word("yes")
			}),
		},
	}
}

func (p *evaluator) predict(args []string) (none predict.Prediction, err error) {
	if p.state.Database == nil {
		return none, errNoNetwork
	}
	stats := p.state.Stats()
	m, err := p.fitted.get(func() (*predict.Model, error) { return networkview.FitModel(p.ctx, p.state.Place) })
	if m == nil {
		return none, cmp.Or(err, predict.Check(stats.Trusts, stats.Distrusts))
	}
	user, err := userIn(m.Graph(), args[0])
	if err != nil {
		return none, err
	}
	return m.Predict(m.Find(p.state.Focus), user), nil
}

func minVouchers() setting {
	return counter("min-vouchers", func(m Snapshot) int { return m.state.Limits.MinVouchers }, func(s *Sandbox, n int) error {
		s.Session.SetLimits(trust.Limits{MinVouchers: n, MaxWarnings: s.Session.State().Limits.MaxWarnings})
		return nil
	})
}

// maxWarnings is a word, since it may be "any".
func maxWarnings() setting {
	return setting{name: "max-warnings", get: func(m Snapshot) Value { return word(m.state.Limits.MaxWarnings.String()) }, set: func(s *Sandbox, text string) error {
		limits := trust.Limits{MinVouchers: s.Session.State().Limits.MinVouchers}
		if text != trust.Unlimited.String() {
			n, err := format.ParseCount(text)
			if err != nil {
				return err
			}
			limits.MaxWarnings = trust.AtMost(n)
		}
		s.Session.SetLimits(limits)
		return nil
	}}
}
