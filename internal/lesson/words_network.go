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
			computed("chance USER", (*evaluator).predict, func(p predict.Prediction) Value { return Value{Unit: Chance, Number: p.Chance} }),
			computed("guarded-chance USER", (*evaluator).predict, func(p predict.Prediction) Value { return Value{Unit: Chance, Number: p.Guarded} }),
			computed("doubt USER", (*evaluator).predict, func(p predict.Prediction) Value {
				if p.Doubt == predict.NoDoubt {
					return word("no")
				}
				return word("yes")
			}),
		},
	}
}

func (e *evaluator) predict(args []string) (none predict.Prediction, err error) {
	if e.state.Database == nil {
		return none, errNoNetwork
	}
	stats := e.state.Stats()
	m, err := e.fitted.get(func() (*predict.Model, error) { return networkview.FitModel(e.ctx, e.state.Place) })
	if m == nil {
		return none, cmp.Or(err, predict.Check(stats.Trusts, stats.Distrusts))
	}
	user, err := userIn(m.Graph(), args[0])
	if err != nil {
		return none, err
	}
	return m.Predict(m.Find(e.state.Focus), user), nil
}

func minVouchers() setting {
	return counter("min-vouchers", func(snap Snapshot) int { return snap.state.Limits.MinVouchers }, func(s *Sandbox, n int) error {
		s.Session.SetLimits(trust.Limits{MinVouchers: n, MaxWarnings: s.Session.State().Limits.MaxWarnings})
		return nil
	})
}

// maxWarnings is a word, since it may be "any".
func maxWarnings() setting {
	return setting{name: "max-warnings", get: func(snap Snapshot) Value { return word(snap.state.Limits.MaxWarnings.String()) }, set: func(s *Sandbox, text string) error {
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
