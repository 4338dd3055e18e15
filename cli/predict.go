package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/predict"
)

func (a *app) predictCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "predict VIEWER USER",
		Short: "Give the chance that VIEWER would trust USER, and the reasons",
		Long: `Give the chance that a statement by VIEWER about USER would be trust and not distrust,
from a small model that is fitted to the context's own statements. That takes some distrust.

A pipe always gets viewer, user and probability. Where there is too little evidence to
rely on the number, standard error and --json say so.

With - in place of the two users, read pairs from standard input, one a line with a tab
between, and answer each as it arrives. The model is fitted once, at the start.`,
		Example: `  bloomvine predict alice erin
  bloomvine predict - < pairs.tsv`,
		ValidArgsFunction: a.completeUsers(2),
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 && args[0] == caller.Stdin {
				return nil
			}
			return argumentsOfUseLine(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 1 {
				return (&pairPredictor{app: a}).run(cmd.Context())
			}
			return a.predictPair(cmd.Context(), args[0], args[1])
		},
	}
}

// A predictQuestion is all that a prediction needs from the database.
type predictQuestion struct {
	viewer, user model.Name
	names        *naming.Directory
	// graph is nil if the context is refused.
	graph   *model.Graph
	refusal error
}

func readQuestion(v *trust.View, viewer model.StoredID, user model.Name) (q *predictQuestion, err error) {
	q = &predictQuestion{user: user, refusal: predict.Check(v.Stats().Trusts, v.Stats().Distrusts)}
	if q.viewer, err = v.Name(viewer); err != nil {
		return nil, err
	}
	if q.viewer == user {
		return nil, fmt.Errorf("%q makes no statement about themselves: name two different users", user)
	}
	if q.names, err = naming.ReadFor(v, q.viewer, user); err == nil && q.refusal == nil {
		q.graph, err = v.Graph()
	}
	return q, err
}

func (q *predictQuestion) answer(ctx context.Context) (predict.Prediction, error) {
	m, err := predict.Fit(ctx, q.graph)
	if err != nil {
		return predict.Prediction{}, err
	}
	return m.Predict(m.Find(q.viewer), m.Find(q.user)), nil
}

func refusePrediction(c model.Context, refusal error) error {
	return fmt.Errorf("cannot predict in context %q: %w.\n'bloomvine evaluate' tells which metric to rank by", c, refusal)
}

func (a *app) predictPair(ctx context.Context, viewer, typed string) error {
	user, err := model.ParseName(typed)
	if err != nil {
		return err
	}
	var q *predictQuestion
	var unknown error
	err = a.ask(ctx, []string{viewer}, func(v *trust.View, ids []model.StoredID) error {
		// Somebody of whom nothing is known yet is a fair question, and may also be a slip of the hand.
		id, err := naming.Lookup(v, user)
		if errors.Is(err, trust.ErrNoUser) {
			unknown, err = err, nil
		} else if err == nil {
			user, err = v.Name(id)
		}
		if err != nil {
			return err
		}
		if q, err = readQuestion(v, ids[0], user); err == nil && q.refusal != nil {
			return refusePrediction(v.Stats().Context, q.refusal)
		}
		return err
	})
	if err != nil {
		return err
	}
	p, err := q.answer(ctx)
	if err != nil {
		return err
	}
	if unknown != nil {
		a.Notef("Note: %v", unknown)
	}
	switch {
	case a.JSON:
		return a.PrintJSON(newPredictionJSON(q, p))
	case a.Terminal:
		return a.showPrediction(q, p)
	case p.Doubt != predict.NoDoubt:
		a.Notef("%s", p.Conclusion(q.shown()))
	}
	a.pipePrediction(q.viewer, q.user, p)
	return nil
}

func (q *predictQuestion) shown() (viewer, user string) {
	return q.names.Show(q.viewer), q.names.Show(q.user)
}

// addPrediction follows another command's result: below it on a terminal, and else on standard error.
func (a *app) addPrediction(ctx context.Context, q *predictQuestion) error {
	if err := a.Out().Flush(); err != nil {
		return err
	}
	if q.graph == nil {
		a.Notef("No prediction: %v.", q.refusal)
		return nil
	}
	p, err := q.answer(ctx)
	if err != nil {
		return err
	}
	if a.ForPerson() {
		a.Printf("\n")
		return a.showPrediction(q, p)
	}
	a.Notef("%s", p.Conclusion(q.shown()))
	for _, r := range p.Reasons(q.shown()) {
		if r.Source.Buyable() {
			r.Text += " (fakes could buy this)"
		}
		a.Notef("  odds %-6s %s", r.Odds(), r.Text)
	}
	return nil
}

func (a *app) showPrediction(q *predictQuestion, p predict.Prediction) error {
	a.Printf("%s\n", p.Conclusion(q.shown()))
	reasons := p.Reasons(q.shown())
	if len(reasons) == 0 {
		return nil
	}
	a.Printf("Knowing nothing, it would be %s. Each reason changes the odds:\n\n", format.Chance(p.Base()))
	table := a.Table("odds", "reason", "fakes_could_buy_it")
	for _, r := range reasons {
		table.Row(console.Text(r.Odds()), console.Text(r.Text), console.Bool(r.Source.Buyable()))
	}
	err := table.End()
	a.Printf("\nWithout the reasons that fake accounts could buy, the chance is %s.\n", format.Chance(p.Guarded))
	return err
}

func (a *app) pipePrediction(viewer, user model.Name, p predict.Prediction) {
	a.Printf("%s\t%s\t%v\n", viewer, user, model.Weight(probability(p.Chance)))
}

// probability keeps enough digits to order the surest predictions.
func probability(chance float64) float64 { return significant(chance, 9) }

func doubtCell(d predict.Doubt) console.Cell {
	if d == predict.NoDoubt {
		return console.Cell{}
	}
	return console.Text(d.String())
}

type predictionJSON struct {
	Viewer      model.Name   `json:"viewer"`
	User        model.Name   `json:"user"`
	Probability float64      `json:"probability"`
	Doubt       console.Cell `json:"doubt"`
	Guarded     float64      `json:"probability_without_buyable"`
	Base        float64      `json:"base_probability"`
	Reasons     []reasonJSON `json:"reasons"`
}

type reasonJSON struct {
	Reason  string  `json:"reason"`
	LogOdds float64 `json:"log_odds"`
	Buyable bool    `json:"buyable"`
}

func newPredictionJSON(q *predictQuestion, p predict.Prediction) *predictionJSON {
	j := &predictionJSON{q.viewer, q.user, probability(p.Chance), doubtCell(p.Doubt), probability(p.Guarded), probability(p.Base()), []reasonJSON{}}
	for _, r := range p.Reasons(q.shown()) {
		j.Reasons = append(j.Reasons, reasonJSON{r.Text, significant(r.Effect, 6), r.Source.Buyable()})
	}
	return j
}
