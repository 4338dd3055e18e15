package cli

import (
	"context"
	"math/big"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/predict"
)

func (a *app) whyCommand() *cobra.Command {
	var chains int
	var noPredict bool
	cmd := &cobra.Command{
		Use:   "why A B",
		Short: "Show who vouches for B in A's eyes, who warns, and the shortest chains",
		Long: `Show the members of A's trustmap who trust B (vouchers) and who distrust B
(warnings), and the shortest chains of trust from A to B. No chain passes
through a user whom A distrusts. It also counts the independent chains: the most
chains, of any length, that share no user between A and B. Where the context has
distrust, it ends with what predict says, which takes a read of the whole context.

Into a pipe, the first field of each row tells its kind:
  own      A, then the weight and time of what A says about B
  voucher  the user, then the weight and time of what they say about B
  warning  the same, with a negative weight
  chain    the users from A to B`,
		Example: `  bloomvine why alice erin
  bloomvine why alice peggy --chains 50 --json`,
		ValidArgsFunction: a.completeUsers(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if chains < 1 || chains > trust.MaxChains {
				return usagef("--chains must be from 1 to %d", trust.MaxChains)
			}
			var e explanation
			var question *predictQuestion
			err := a.ask(cmd.Context(), args, func(v *trust.View, users []model.StoredID) (err error) {
				e, err = explain(cmd.Context(), v, users[0], users[1], chains)
				if err == nil && !noPredict && predict.Possible(v.Stats().Trusts, v.Stats().Distrusts) {
					question, err = readQuestion(v, users[0], e.Own.To)
				}
				return err
			})
			if err != nil {
				return err
			}
			return a.printWhy(cmd.Context(), e, question)
		},
	}
	cmd.Flags().IntVar(&chains, "chains", 10, "list at most `N` of the shortest chains")
	cmd.Flags().BoolVar(&noPredict, "no-predict", false, "leave out the prediction, which is quicker on a large network")
	return cmd
}

// printWhy takes a question that is nil if there is to be no prediction.
func (a *app) printWhy(ctx context.Context, e explanation, question *predictQuestion) (err error) {
	switch {
	case a.JSON:
		j := newWhyJSON(e)
		if question != nil {
			p, err := question.answer(ctx)
			if err != nil {
				return err
			}
			j.Prediction = newPredictionJSON(question, p)
		}
		return a.PrintJSON(j)
	case a.Terminal:
		err = a.showWhy(e)
	default:
		a.pipeWhy(e)
	}
	if err != nil || question == nil {
		return err
	}
	return a.addPrediction(ctx, question)
}

// An explanation is all that why prints.
type explanation struct {
	trust.Explanation
	independent int
	names       *naming.Directory
}

func explain(ctx context.Context, v *trust.View, viewer, user model.StoredID, chains int) (e explanation, err error) {
	if e.Explanation, err = v.Why(ctx, viewer, user, chains); err != nil {
		return e, err
	}
	if len(e.Chains) > 0 {
		if e.independent, err = v.IndependentChains(ctx, viewer, user); err != nil {
			return e, err
		}
	}
	e.names, err = naming.ReadFor(v, e.users()...)
	return e, err
}

// users returns everyone who is named, once.
func (e explanation) users() []model.Name {
	users := append(slices.Concat(e.Chains...), e.Own.From, e.Own.To)
	for _, o := range slices.Concat(e.Vouchers, e.Warnings) {
		users = append(users, o.Word.From)
	}
	slices.Sort(users)
	return slices.Compact(users)
}

func (a *app) pipeWhy(e explanation) {
	if a.Notef("%s.", e.names.Conclusion(e.Explanation)); !e.listsAllChains() {
		a.Notef("%s", e.chainsHeading())
	}
	if e.independent > 0 {
		a.Notef("%s.", trust.DescribeIndependent(e.independent))
	}
	row := func(kind string, said model.Change) {
		a.Printf("%s\t%s\t%v\t%v\n", kind, said.From, said.Weight, said.Time)
	}
	if e.Own.Weight != 0 {
		row("own", e.Own)
	}
	for _, o := range e.Vouchers {
		row("voucher", o.Word)
	}
	for _, o := range e.Warnings {
		row("warning", o.Word)
	}
	for _, chain := range e.Chains {
		a.Printf("chain\t%s\n", format.Join(chain, "\t"))
	}
}

func (a *app) showWhy(e explanation) error {
	a.Printf("%s.\n", e.names.Conclusion(e.Explanation))
	if e.Own.Weight != 0 || len(e.Vouchers)+len(e.Warnings) > 0 {
		a.Printf("\n")
		calendar := e.calendar()
		table := labelled(a.Table("who", "says", "weight", "when", "viewer's weight for them"), e.names, "who")
		if e.Own.Weight != 0 {
			table.Row(append(e.statementCells(e.Own, string(e.Own.Verb())+"s", calendar), console.Cell{})...)
		}
		for _, o := range e.Vouchers {
			table.Row(append(e.statementCells(o.Word, "vouches", calendar), console.Float(o.Regard.Weight))...)
		}
		for _, o := range e.Warnings {
			table.Row(append(e.statementCells(o.Word, "warns", calendar), console.Float(o.Regard.Weight))...)
		}
		if err := table.End(); err != nil {
			return err
		}
	}
	if len(e.Chains) > 0 {
		a.Printf("\n%s\n", e.chainsHeading())
	}
	for _, chain := range e.Chains {
		a.Printf("  %s\n", e.names.Join(chain, " → "))
	}
	if e.independent > 0 {
		a.Printf("\n%s.\n", trust.DescribeIndependent(e.independent))
	}
	return nil
}

func (e explanation) calendar() model.Calendar {
	said := []model.Change{e.Own}
	for _, o := range slices.Concat(e.Vouchers, e.Warnings) {
		said = append(said, o.Word)
	}
	return model.CalendarOf(said...)
}

func (e explanation) statementCells(said model.Change, verb string, calendar model.Calendar) []console.Cell {
	return []console.Cell{userCell(e.names, said.From), console.Text(verb), console.Float(said.Weight), console.Text(calendar.Date(said.Time))}
}

func (e explanation) listsAllChains() bool { return e.ChainCount == len(e.Chains) }

func (e explanation) chainsHeading() string {
	if e.listsAllChains() {
		return e.CountedChains() + ":"
	}
	return format.Count(len(e.Chains)) + " of " + e.CountedChains() + " (--chains lists more):"
}

type whyJSON struct {
	Viewer            model.Name      `json:"viewer"`
	User              model.Name      `json:"user"`
	Kind              console.Cell    `json:"kind"`
	Own               *statementJSON  `json:"own"`
	Vouchers          []statementJSON `json:"vouchers"`
	Warnings          []statementJSON `json:"warnings"`
	Chains            []trust.Chain   `json:"chains"`
	ChainCount        *big.Int        `json:"chain_count"`
	IndependentChains int             `json:"independent_chains"`
	Prediction        *predictionJSON `json:"prediction"`
	// Labels has those of all the users above.
	Labels map[model.Name]string `json:"labels,omitempty"`
}

type statementJSON struct {
	User         model.Name   `json:"user"`
	Weight       model.Weight `json:"weight"`
	Time         console.Cell `json:"time"`
	ViewerWeight model.Weight `json:"viewer_weight,omitempty"`
}

func newWhyJSON(e explanation) whyJSON {
	j := whyJSON{
		Viewer: e.Own.From, User: e.Own.To, Vouchers: statementsJSON(e.Vouchers...), Warnings: statementsJSON(e.Warnings...),
		Chains: append([]trust.Chain{}, e.Chains...), ChainCount: e.ExactChainCount,
		IndependentChains: e.independent, Labels: map[model.Name]string{},
	}
	for _, user := range e.users() {
		if label := e.names.Label(user); label != "" {
			j.Labels[user] = label
		}
	}
	if ring, listed := e.Ring(); listed {
		j.Kind = console.Text(ring.String())
	}
	if e.Own.Weight != 0 {
		j.Own = &statementsJSON(trust.Opinion{Word: e.Own})[0]
	}
	return j
}

func statementsJSON(opinions ...trust.Opinion) []statementJSON {
	statements := make([]statementJSON, len(opinions))
	for i, o := range opinions {
		statements[i] = statementJSON{o.Word.From, o.Word.Weight, console.Float(o.Word.Time.Seconds()), o.Regard.Weight}
	}
	return statements
}
