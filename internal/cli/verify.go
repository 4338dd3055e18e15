package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/internal/cli/console"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) verifyCommand() *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Compare every stored map with a recalculation",
		Long: `Compare every stored map, in every context or in -c, with a recalculation. Each
wrong voucher count is a row, and the exit code is then 1. Pending jobs are no drift.`,
		Example: `  bloomvine verify
  bloomvine verify --repair`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.verify(cmd.Context(), repair) },
	}
	cmd.Flags().BoolVar(&repair, "repair", false, "recalculate the maps that have drifted")
	return cmd
}

func (a *app) verify(ctx context.Context, repair bool) error {
	store, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	if err := store.CheckTables(); err != nil {
		return err
	}
	table := a.Table("context", "viewer", "user", "stored", "true")
	maps, drifted := 0, 0
	err = a.eachContext(ctx, func(engine *trust.Engine, c model.Context) error {
		bar := a.Progress("Verifying " + string(c))
		defer bar.Stop()
		var drifts []trust.Drift
		err := engine.View(c, func(v *trust.View) (err error) {
			maps += v.Stats().Users
			drifts, err = v.Verify(ctx, bar.Set)
			return err
		})
		if err != nil {
			return err
		}
		for _, drift := range drifts {
			addDrift(table, c, drift)
		}
		if drifted += len(drifts); !repair {
			return nil
		}
		bar.Stage("Repairing " + string(c))
		return engine.Repair(ctx, c, drifts)
	})
	if err != nil {
		return err
	}
	err = table.End()
	switch {
	case drifted == 0:
		a.Notef("Verified %s: no drift.", model.Counted(maps, "map"))
	case repair:
		a.Notef("Repaired %d of %s.", drifted, model.Counted(maps, "map"))
	default:
		return fmt.Errorf("%d of %s drifted; 'bloomvine verify --repair' recalculates those", drifted, model.Counted(maps, "map"))
	}
	return err
}

func addDrift(table *console.Table, c model.Context, drift trust.Drift) {
	if drift.Damaged {
		var unknown console.Cell
		table.Row(console.Text(c), console.Text(drift.Viewer), unknown.Shown("(unreadable)"), unknown, unknown)
	}
	for _, d := range drift.Differences {
		table.Row(console.Text(c), console.Text(drift.Viewer), console.Text(d.User), console.Int(d.Stored), console.Int(d.True))
	}
}
