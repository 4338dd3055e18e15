package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

type rankFlags struct {
	metric     string
	params     metrics.Params
	pretrusted []string
	weights    []float64
	global     bool
	limit      int
	limits     trust.Limits
}

func (a *app) rankCommand() *cobra.Command {
	f := rankFlags{metric: metrics.PageRank.Name, params: metrics.Defaults()}
	cmd := &cobra.Command{
		Use:   "rank [USER]",
		Short: "Rank everyone for a user by a trust metric",
		Long:  rankHelp(),
		Example: `  bloomvine rank alice --limit 20
  bloomvine rank alice --metric appleseed --spreading 0.5
  bloomvine rank alice --metric eigentrust --pretrusted bob,carol --pretrusted-weights 3,1
  bloomvine rank --global`,
		ValidArgsFunction: a.completeUsers(1),
		RunE: func(cmd *cobra.Command, viewer []string) error {
			metric, err := f.settle(cmd, len(viewer) > 0)
			if err != nil {
				return usageError{err}
			}
			return a.rank(cmd.Context(), metric, viewer, f)
		},
	}
	flags := cmd.Flags()
	choiceFlag(cmd, &f.metric, "metric", "the metric", metrics.Names()...)
	addRowLimitFlag(cmd, &f.limit, "list at most `N` users (default all)")
	addLimitFlags(cmd, &f.limits)
	flags.BoolVar(&f.global, "global", false, "rank from everyone alike, and not from USER")
	flags.StringSliceVar(&f.pretrusted, "pretrusted", nil, "eigentrust: the `USERS` to restart at, separated by commas (default USER)")
	flags.Float64SliceVar(&f.weights, "pretrusted-weights", nil, "eigentrust: `WEIGHTS` for those users, in their order (default all alike)")
	hideDefault(cmd, "pretrusted-weights")
	for _, m := range metrics.All() {
		for _, parameter := range m.Parameters {
			flags.Float64Var(parameter.In(&f.params), parameter.Name, parameter.Get(f.params), m.Name+": "+parameter.Meaning)
		}
	}
	flags.SortFlags = false
	return cmd
}

func rankHelp() string {
	var help strings.Builder
	help.WriteString("List everyone with a score, best first, except USER and those whom USER distrusts.\n\n")
	for _, m := range metrics.All() {
		fmt.Fprintf(&help, "  %-11s %s\n", m.Name, m.Idea)
	}
	return help.String() + `
A terminal and --json also show vouchers and warnings: the members of USER's trustmap who
trust each user, and who distrust them. USER may be left out with --global or --pretrusted,
and then everyone's trust and distrust is counted.`
}

// settle checks the flags against each other. Without --metric, a parameter picks the metric that has it.
func (f *rankFlags) settle(cmd *cobra.Command, hasViewer bool) (*metrics.Metric, error) {
	chosen, err := metrics.Find(f.metric)
	if err != nil {
		return nil, err
	}
	fixed := cmd.Flags().Changed("metric")
	for _, m := range metrics.All() {
		for _, flag := range flagsOf(m) {
			if !cmd.Flags().Changed(flag) {
				continue
			}
			if fixed && m != chosen {
				return nil, fmt.Errorf("--%s is for %s, and has no effect on %s", flag, m.Name, chosen.Name)
			}
			chosen, fixed = m, true
		}
	}
	if !hasViewer && !f.global && len(f.pretrusted) == 0 {
		return nil, fmt.Errorf("missing USER, or --global\nUsage: %s", cmd.UseLine())
	}
	return chosen, cmp.Or(chosen.Check(f.params, f.global), metrics.CheckWeights(len(f.pretrusted), f.weights))
}

func flagsOf(m *metrics.Metric) (flags []string) {
	for _, parameter := range m.Parameters {
		flags = append(flags, parameter.Name)
	}
	if m == metrics.EigenTrust {
		flags = append(flags, "pretrusted", "pretrusted-weights")
	}
	return flags
}

// rank takes a list of one viewer or none.
func (a *app) rank(ctx context.Context, metric *metrics.Metric, viewer []string, f rankFlags) error {
	bar := a.Progress("Reading the network")
	defer bar.Stop()
	graph, users, err := a.readGraph(ctx, slices.Concat(viewer, f.pretrusted))
	if err != nil {
		return err
	}
	web := metrics.NewWeb(graph)
	bar.Stage("Running " + metric.Name)
	q := metrics.Query{
		Viewer: metrics.Everyone, Pretrusted: users[len(viewer):], PretrustedWeights: f.weights, Params: f.params,
		Progress: func(done float64) { model.ProgressFunc(bar.Show).ReportShare("", done) },
	}
	shownTo := metrics.Everyone
	if len(viewer) > 0 {
		shownTo = users[0]
	}
	if !f.global {
		q.Viewer = shownTo
	}
	result, err := metric.Score(ctx, web, q)
	if bar.Stop(); err != nil {
		return err
	}
	if metric == metrics.EigenTrust && len(q.Pretrusted) == 0 {
		a.Notef("With no --pretrusted users, eigentrust restarts where pagerank does.")
	}
	ranking, tally := web.Rank(shownTo, result.Scores), web.Tally(shownTo)
	kept := slices.DeleteFunc(ranking, func(row metrics.Row) bool { return !tally.Keeps(row.User, f.limits.Admit) })
	defer a.noteHidden(len(ranking) - len(kept))
	return a.printRanking(web, firstN(kept, f.limit), tally)
}

func (a *app) printRanking(web *metrics.Web, ranking metrics.Ranking, tally metrics.Tally) error {
	if len(ranking) == 0 && a.Terminal {
		a.Notef("Nobody is ranked.")
	}
	users := make([]model.Name, len(ranking))
	for i, row := range ranking {
		users[i] = web.Graph.Users[row.User]
	}
	names := a.graphNames(web.Graph, users)
	table := labelled(a.Table("user", "score", "vouchers", "warnings").Piping(2), names, "user")
	for i, row := range ranking {
		score := significant(row.Score, metrics.Digits)
		if err := table.Row(userCell(names, users[i]), console.Float(score), console.Int(tally.Vouchers[row.User]), console.Int(tally.Warnings[row.User])); err != nil {
			return err
		}
	}
	return table.End()
}
