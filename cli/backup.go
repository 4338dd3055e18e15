package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/wholefile"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) backupCommand() *cobra.Command {
	var salvage bool
	cmd := &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the whole database into one file",
		Long: `Copy all that the database holds into one file: every context with its maps and
pending jobs, every relation and every saved filter.

A damaged database is refused. With --salvage, all that can still be read of it is
written to a new file. Each thing that could not be read is printed as a row of kind,
name and missing, and the exit code is then 1.`,
		Example: `  bloomvine backup trust.backup
  bloomvine backup - | bloomvine restore - --db copy
  bloomvine backup --salvage rescued.backup`,
		PreRunE: a.refuseContext,
		RunE: func(cmd *cobra.Command, args []string) error {
			path := args[0]
			if path == "" || path == "-" && a.Terminal {
				return usagef("a backup is not text: name a file, or redirect standard output")
			}
			if salvage {
				return a.salvage(cmd.Context(), path)
			}
			return a.backup(cmd.Context(), path)
		},
	}
	cmd.Flags().BoolVar(&salvage, "salvage", false, "save what can be read of a damaged database, and list what cannot")
	a.addForceFlag(cmd)
	return cmd
}

func (a *app) backup(ctx context.Context, path string) error {
	if err := a.checkOutput(path, backupFile); err != nil {
		return err
	}
	a.access = toCopy
	store, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	bar := a.Progress("Backing up")
	err = a.Output(path, wholefile.Private, func(w io.Writer) error { return store.Backup(ctx, w) })
	if bar.Stop(); err != nil || path == "-" {
		return err
	}
	return a.done(fmt.Sprintf("Backed up the database to %s.", path), console.Named("file", console.Text(path)))
}

func (a *app) salvage(ctx context.Context, path string) error {
	if a.memory || path == "-" {
		return usagef("--salvage reads a database on disk, and writes to a new file")
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists, and may be worth more than what can be salvaged; name a new file", path)
	}
	if err := a.checkOutput(path, backupFile); err != nil {
		return err
	}
	var report badgerstore.Recovery
	bar := a.Progress("Salvaging")
	err := a.Output(path, wholefile.Private|wholefile.OnlyNew, func(w io.Writer) (err error) {
		report, err = badgerstore.Salvage(ctx, a.databaseDir(), w)
		return err
	})
	if bar.Stop(); err != nil {
		return err
	}
	table := a.Table("kind", "name", "missing")
	for _, loss := range report.Losses {
		table.Row(console.Text(loss.Kind), console.Text(loss.Name), console.Text(loss.What))
	}
	err = table.End()
	if a.noteRecovery(report); len(report.Losses) > 0 {
		return fmt.Errorf("%s is written, but it is incomplete: the database is damaged, and what is listed could not be read", path)
	}
	a.Notef("Salvaged the whole database to %s: nothing is missing.", path)
	return err
}

func (a *app) restoreCommand() *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use:   "restore FILE",
		Short: "Fill an empty database from a backup",
		Long:  "Fill an empty database from a backup, all or nothing.",
		Example: `  bloomvine restore trust.backup --db restored
  bloomvine restore trust.backup --replace`,
		PreRunE: a.refuseContext,
		RunE:    func(cmd *cobra.Command, args []string) error { return a.restore(cmd.Context(), args[0], replace) },
	}
	cmd.Flags().BoolVar(&replace, "replace", false, "discard all that the database holds now")
	return cmd
}

func (a *app) restore(ctx context.Context, path string, replace bool) error {
	in, err := a.Open(path)
	if err != nil {
		return err
	}
	defer in.Close()
	a.role = alone
	store, err := a.openStore(ctx)
	if err == nil && replace {
		err = store.Check(ctx)
	}
	damaged := replace && errors.Is(err, trust.ErrDamaged)
	if err != nil && !damaged {
		return err
	}
	bar := a.Progress("Restoring")
	bar.Follow(in)
	if damaged {
		err = a.restoreOver(ctx, in)
	} else {
		err = store.Restore(ctx, in, replace)
	}
	if bar.Stop(); err != nil {
		return fmt.Errorf("cannot restore %s: %w", in.Name, err)
	}
	return a.done(fmt.Sprintf("Restored the database from %s.", in.Name), console.Named("file", console.Text(path)))
}

func (a *app) restoreOver(ctx context.Context, backup io.Reader) error {
	_ = a.closeStore() // it can only tell of the damage again
	kept, err := badgerstore.RestoreOver(ctx, a.databaseDir(), backup)
	if err == nil {
		a.noteKept(kept)
	}
	return err
}

// refuseContext keeps anyone from believing that "restore --replace -c NAME" spares the other contexts.
func (a *app) refuseContext(cmd *cobra.Command, _ []string) error {
	if a.context != "" {
		return usagef("%s works on the whole database, so it takes no -c; for one context, use export and load", cmd.Name())
	}
	return nil
}
