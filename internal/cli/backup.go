package cli

import (
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/internal/cli/console"
)

func (a *app) backupCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Copy the whole database into one file",
		Long:  "Copy all that the database holds into one file: every context with its maps and\npending jobs, every relation and every saved filter.",
		Example: `  bloomvine backup trust.backup
  bloomvine backup - | bloomvine restore - --db copy`,
		PreRunE: a.refuseContext,
		RunE:    func(cmd *cobra.Command, args []string) error { return a.backup(cmd.Context(), args[0]) },
	}
}

func (a *app) backup(ctx context.Context, path string) error {
	if path == "" || path == "-" && a.Terminal {
		return usagef("a backup is not text: name a file, or redirect standard output")
	}
	// A mistyped --db must not replace a good backup with that of an empty database.
	if err := a.requireDatabase(); err != nil {
		return err
	}
	a.onlyReads = true
	store, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	bar := a.Progress("Backing up")
	err = a.PrivateOutput(path, func(w io.Writer) error { return store.Backup(ctx, w) })
	if bar.Stop(); err != nil || path == "-" {
		return err
	}
	return a.done(fmt.Sprintf("Backed up the database to %s.", path), console.Named("file", console.Text(path)))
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
	store, err := a.openStore(ctx)
	if err != nil {
		return err
	}
	bar := a.Progress("Restoring")
	bar.Follow(in)
	err = store.Restore(ctx, in, replace)
	if bar.Stop(); err != nil {
		return fmt.Errorf("cannot restore %s: %w", in.Name, err)
	}
	return a.done(fmt.Sprintf("Restored the database from %s.", in.Name), console.Named("file", console.Text(path)))
}

// refuseContext keeps anyone from believing that "restore --replace -c NAME" spares the other contexts.
func (a *app) refuseContext(cmd *cobra.Command, _ []string) error {
	if a.context != "" {
		return usagef("%s works on the whole database, so it takes no -c; for one context, use export and load", cmd.Name())
	}
	return nil
}
