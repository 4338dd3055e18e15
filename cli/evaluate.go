package cli

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/trust/evaluate"
)

func (a *app) evaluateCommand() *cobra.Command {
	options := evaluate.Options{Seed: evaluate.DefaultSeed}
	cmd := &cobra.Command{
		Use:   "evaluate",
		Short: "Hide some statements, and score each way of predicting them",
		Long: `Hide a share of the statements, and score how well each predictor tells the hidden trust
from the hidden distrust: every metric of rank, vouchers less warnings, the share of trust
that a user receives, and predict. Without distrust, hidden trust is told from strangers.

The score is the area under the ROC curve (AUC): 0.5 is chance, and 1 is perfect. On a large
network all predictors are compared on one seeded sample of the viewers. Nothing is changed.`,
		Example: `  bloomvine evaluate
  bloomvine evaluate --hide 10% --seed 7 --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if options.Viewers != 0 && options.Viewers < evaluate.LeastViewers {
				return usagef("--viewers must be at least %d", evaluate.LeastViewers)
			}
			return a.evaluate(cmd.Context(), options)
		},
	}
	cmd.Flags().Var(parsedFlag[float64]{&options.Hide, "SHARE", format.ParseRate}, "hide", "the share of the statements to hide (default 20%)")
	amountFlag(cmd, &options.Viewers, "viewers", "sample this many viewers; more take longer, and narrow the margins (default by the size)")
	cmd.Flags().Uint64Var(&options.Seed, "seed", options.Seed, "draw the hidden statements and the sample with the seed `N`")
	return cmd
}

func (a *app) evaluate(ctx context.Context, options evaluate.Options) error {
	bar := a.Progress("Reading the network")
	defer bar.Stop()
	graph, _, err := a.readGraph(ctx, nil)
	if err != nil {
		return err
	}
	bar.Stage("Predicting the hidden statements")
	options.Progress = bar.Show
	result, err := evaluate.Run(ctx, graph, options)
	switch bar.Stop(); {
	case err != nil:
		return fmt.Errorf("cannot evaluate context %q: %w", graph.Context, err)
	case a.ForPerson():
		return a.showEvaluation(result)
	}
	a.Notef("%s\n%s", result.Method(), result.Conclusion())
	if a.JSON {
		return a.PrintJSON(scoresJSON(result))
	}
	table := a.Table("predictor", "auc")
	for _, s := range result.Scores {
		table.Row(console.Text(s.Predictor), console.Float(significant(s.AUC, aucDigits)))
	}
	return table.End()
}

const aucDigits = 4

type scoreJSON struct {
	Predictor   string               `json:"predictor"`
	AUC         float64              `json:"auc"`
	Margin      float64              `json:"margin"`
	Overall     console.Cell         `json:"auc_all_viewers"`
	Calibration evaluate.Calibration `json:"calibration,omitempty"`
}

func scoresJSON(r *evaluate.Result) (scores []scoreJSON) {
	for _, s := range r.Scores {
		j := scoreJSON{s.Predictor, significant(s.AUC, aucDigits), significant(s.Margin, 2), console.Float(significant(s.Overall, aucDigits)), nil}
		if s.Predictor == evaluate.Predict {
			j.Calibration = r.Calibration
		}
		scores = append(scores, j)
	}
	return scores
}

func (a *app) showEvaluation(r *evaluate.Result) error {
	const barCells = 20
	a.Printf("%s\n\n", wrapAdvice(r.Method()))
	columns := []string{"predictor", "auc", "margin", "0.5" + strings.Repeat(" ", barCells-4) + "1", "all_viewers"}
	if r.Sampled == r.Viewers {
		columns = columns[:len(columns)-1]
	}
	decimals := func(x float64, prefix string) console.Cell {
		if math.IsNaN(x) {
			return console.Cell{}
		}
		return console.Float(x).Shown(fmt.Sprintf("%s%.3f", prefix, x))
	}
	table := a.Table(columns...)
	for _, s := range r.Scores {
		bar := strings.Repeat("■", int(math.Round(s.AboveChance()*barCells)))
		cells := []console.Cell{console.Text(s.Predictor), decimals(s.AUC, ""), decimals(s.Margin, "±"), console.Text(bar), decimals(s.Overall, "")}
		table.Row(cells[:len(columns)]...)
	}
	if err := table.End(); err != nil {
		return err
	}
	if a.Printf("\n%s\n", wrapAdvice(r.Conclusion())); r.Strangers {
		return nil
	}
	return a.showCalibration(r.Calibration)
}

func (a *app) showCalibration(c evaluate.Calibration) error {
	const cells = 41
	a.Printf("\nAre predict's chances right? ○ is its chance of trust, and ● the true share.\n%s\n\n", c.Summary())
	table := a.Table("statements", "chance", "were_trust", "0%"+strings.Repeat(" ", cells-6)+"100%")
	for _, b := range c {
		chart := []rune(strings.Repeat("·", cells))
		chart[int(math.Round(b.Predicted*(cells-1)))] = '○'
		chart[int(math.Round(b.Actual*(cells-1)))] = '●'
		percent := func(share float64) console.Cell { return console.Float(share).Shown(format.Percent(share)) }
		table.Row(console.Int(b.Statements), percent(b.Predicted), percent(b.Actual), console.Text(string(chart)))
	}
	return table.End()
}
