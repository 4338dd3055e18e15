package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) verifyCommand() *cobra.Command {
	var repair bool
	cmd := &cobra.Command{
		Use:   "verify",
		Short: "Check the database for damage, and every stored map against a recalculation",
		Long: `Check every file of the database for damage. Then compare every stored map, in every
context or in -c, with a recalculation. Each wrong voucher count is a row, and the
exit code is then 1. A map that only waits for a pending job is not wrong.

--repair recalculates the maps that have drifted. It mends damaged files too, and keeps
them in a subfolder, unless that would lose a statement: see backup --salvage.`,
		Example: `  bloomvine verify
  bloomvine verify --repair`,
		RunE: func(cmd *cobra.Command, _ []string) error { return a.verify(cmd.Context(), repair) },
	}
	cmd.Flags().BoolVar(&repair, "repair", false, "mend damage, and recalculate the maps that have drifted")
	return cmd
}

func (a *app) verify(ctx context.Context, repair bool) error {
	err := a.checkFiles(ctx)
	if repair && errors.Is(err, trust.ErrDamaged) {
		err = a.repairFiles(ctx)
	}
	if err == nil && repair && !a.memory { // the database exists, and must be opened again for writing
		err, a.access = a.closeStore(), toChange
	}
	if err != nil {
		return err
	}
	table := a.Table("context", "viewer", "user", "stored", "true")
	maps, drifted := 0, 0
	err = a.eachContext(ctx, func(engine *trust.Engine, c model.Context) error {
		bar := a.Progress("Verifying " + string(c))
		defer bar.Stop()
		var drifts []trust.Drift
		err := engine.View(c, func(v *trust.View) (err error) {
			maps += v.Stats().Users - v.Stats().Unbuilt
			drifts, err = v.Verify(ctx, bar.Show)
			return err
		})
		if err != nil {
			return err
		}
		for _, drift := range drifts {
			addDrift(table, engine, c, drift)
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
		a.Notef("Verified %s: no drift.", format.Counted(maps, "map"))
	case repair:
		a.Notef("Repaired %s of %s.", format.Count(drifted), format.Counted(maps, "map"))
	default:
		return fmt.Errorf("%s of %s drifted; 'bloomvine verify --repair' recalculates those", format.Count(drifted), format.Counted(maps, "map"))
	}
	return err
}

func (a *app) checkFiles(ctx context.Context) error {
	a.access = toCopy
	store, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	defer a.Progress("Checking the files").Stop()
	return store.Check(ctx)
}

func (a *app) repairFiles(ctx context.Context) error {
	if err := a.refuseBesideHolder(); err != nil {
		return fmt.Errorf("the files are damaged, and cannot be repaired while %w", err)
	}
	_ = a.closeStore() // it can only tell of the damage again
	bar := a.Progress("Repairing the files")
	report, kept, err := badgerstore.Repair(ctx, a.databaseDir())
	if bar.Stop(); err != nil {
		return err
	}
	a.noteRecovery(report)
	a.Notef("Repaired the database, and nothing is missing.")
	a.noteKept(kept)
	return nil
}

func (a *app) noteRecovery(report badgerstore.Recovery) {
	if report.Corrected > 0 {
		a.Notef("Put right %s, which checksums pointed to.", format.Counted(report.Corrected, "changed byte"))
	}
	for _, c := range report.Rebuilt {
		a.Notef("Rebuilt the maps of %s from its statements.", c)
	}
}

func (a *app) noteKept(dir string) {
	a.Notef("The damaged files are kept in %s; delete that folder once you are satisfied.", dir)
}

func addDrift(table *console.Table, engine *trust.Engine, c model.Context, drift trust.Drift) {
	users := []model.Name{drift.Viewer}
	for _, d := range drift.Differences {
		users = append(users, d.User)
	}
	names := namesIn(engine, c, users...)
	user := func(name model.Name) console.Cell { return console.Text(name).Shown(names.Show(name)) }
	if drift.Damaged {
		var unknown console.Cell
		table.Row(console.Text(c), user(drift.Viewer), unknown.Shown("(unreadable)"), unknown, unknown)
	}
	for _, d := range drift.Differences {
		table.Row(console.Text(c), user(drift.Viewer), user(d.User), console.Int(d.Stored), console.Int(d.True))
	}
}
