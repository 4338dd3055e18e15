package cli

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"time"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) costsCommand() *cobra.Command {
	var depth int
	cmd := &cobra.Command{
		Use:   "costs [A B]",
		Short: "Measure three strategies for keeping computed maps",
		Long: `Measure three strategies for keeping computed maps: compute on read, recalculate
the affected maps, and apply the specific change, which is what bloomvine does.

With A and B, each strategy runs the change in which A trusts B (or withdraws that
trust, if it is there) and reads A's map. Nothing is saved. Without them, it shows
how the entries touched grow with the cap and the depth, on random networks in
which every trustmap is full.`,
		Example: `  bloomvine costs celebrity newcomer
  bloomvine costs alice bob --depth 3
  bloomvine costs`,
		Args:              cobra.MaximumNArgs(2),
		ValidArgsFunction: a.completeUsers(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case len(args) == 0 && !cmd.Flags().Changed("depth"):
				return a.showGrowth(cmd.Context())
			case len(args) < 2:
				return usagef("name two users, A and B")
			case depth < 1 || depth > deepestCost:
				return usagef("--depth must be from 1 to %d", deepestCost)
			}
			return a.showCosts(cmd.Context(), args[0], args[1], trust.Ring(depth))
		},
	}
	cmd.Flags().IntVar(&depth, "depth", int(trust.Indirect), "also read A's map to each depth up to `N`")
	return cmd
}

// deepestCost is past the diameter of any social network.
const deepestCost = 20

func (a *app) showCosts(ctx context.Context, author, subject string, depth trust.Ring) error {
	change, err := model.NewChange(model.Trust, author, subject, model.DefaultWeight)
	if err != nil {
		return err
	}
	var (
		c     lab.Comparison
		names *naming.Directory
	)
	err = a.ask(ctx, []string{author}, func(v *trust.View, _ []model.StoredID) (err error) {
		defer a.Progress("Measuring").Stop()
		if change, err = naming.Resolve(v, change, false); err != nil {
			return err
		}
		if names, err = naming.ReadFor(v, change.From, change.To); err == nil {
			c, err = lab.CompareStrategies(ctx, v, change.From, change.To, depth)
		}
		return err
	})
	if err != nil {
		return err
	}
	a.Notef("If %s, that affects %s.", names.InChange(c.Change), format.Counted(c.Affected, "map"))
	if c.Measured < c.Affected {
		a.Notef("The costs of the change are estimates, scaled up from a sample of %s of them.", format.Count(c.Measured))
	}
	table := a.Table("work", "strategy", "maps_read", "maps_written", "entries", "time")
	for work, costs := range measured(c) {
		for _, strategy := range lab.Strategies {
			cost := costs[strategy]
			table.Row(work, console.Text(strategy.String()), console.Int(cost.MapsRead), console.Int(cost.MapsWritten),
				console.Int(cost.Entries), console.Float(cost.Took.Seconds()).Shown(cost.Took.Round(time.Microsecond).String()))
		}
	}
	err = table.End()
	if !c.Agree {
		return errors.New("the strategies came to different maps; 'bloomvine verify' finds the drift")
	}
	if reads, pays := c.BreakEven(); pays {
		a.Notef("Storing is cheaper if the map is read %s or more times for each such change.", format.Count(reads))
	} else {
		a.Notef("Storing is never cheaper here: reading the stored map touches as many entries as computing it.")
	}
	return err
}

func (a *app) showGrowth(ctx context.Context) error {
	a.memory = true
	scratch, err := a.openEngine(ctx)
	if err != nil {
		return err
	}
	a.Notef("Entries touched, among %s with full trustmaps:", format.Counted(lab.GrowthUsers, "user"))
	bar := a.Progress("Measuring")
	defer bar.Stop()
	table := a.Table("cap", "work", "compute_on_read", "recalculate", "specific_change")
	err = lab.MeasureGrowth(ctx, scratch, lab.GrowthCaps, func(g lab.Growth) {
		for work, costs := range measured(g.Comparison) {
			table.Row(console.Int(g.Cap), work, console.Int(costs[lab.ComputeOnRead].Entries),
				console.Int(costs[lab.RecalculateAffected].Entries), console.Int(costs[lab.SpecificChange].Entries))
		}
	})
	if err != nil {
		return err
	}
	return table.End()
}

// measured yields the costs of the change, and then of the read to each depth.
func measured(c lab.Comparison) iter.Seq2[console.Cell, lab.Costs] {
	return func(yield func(console.Cell, lab.Costs) bool) {
		more := yield(console.Text("change"), c.Write)
		for i := 0; more && i < len(c.Reads); i++ {
			more = yield(console.Text(fmt.Sprint("read to depth ", i+1)), c.Reads[i])
		}
	}
}
