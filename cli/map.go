package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (a *app) mapCommand() *cobra.Command {
	var (
		query    trust.Query
		depth    int
		strategy = "stored"
	)
	cmd := &cobra.Command{
		Use:   "map USER",
		Short: "Show whom a user trusts, and whom those vouch for",
		Long: `Show a user's computed map: first whom they trust (direct), then everyone whom
those trust (indirect). Each part is ordered by vouchers, the members of the user's
trustmap who trust the entry, and then by name. Nobody the user distrusts is listed.

A terminal and --json also show warnings: the members of the trustmap who distrust the entry.`,
		Example: `  bloomvine map alice
  bloomvine map alice --limit 50 --offset 50
  bloomvine map alice --min-vouchers 2 --max-warnings 0
  bloomvine map alice --depth 3 --json`,
		ValidArgsFunction: a.completeUsers(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if query.Offset < 0 || depth < 1 {
				return usagef("--offset must be at least 0, and --depth at least 1")
			}
			if strategy == "naive" {
				query.Source = trust.Naive
			}
			return a.showMap(cmd.Context(), args[0], trust.Ring(depth), query)
		},
	}
	addRowLimitFlag(cmd, &query.Limit, "show at most `N` entries (default all)")
	cmd.Flags().IntVar(&query.Offset, "offset", 0, "skip the first `N` entries")
	cmd.Flags().IntVar(&depth, "depth", int(trust.Indirect), "follow trust for `N` steps beyond the trustmap")
	addLimitFlags(cmd, &query.Limits)
	choiceFlag(cmd, &strategy, "strategy", "read the stored map, or count it afresh", "stored", "naive")
	return cmd
}

func (a *app) showMap(ctx context.Context, user string, depth trust.Ring, query trust.Query) error {
	var (
		walk   trust.Walk
		names  *naming.Directory
		viewer model.Name
	)
	query.SkipWarnings = a.Piped()
	err := a.ask(ctx, []string{user}, func(v *trust.View, ids []model.StoredID) (err error) {
		if walk, err = v.Walk(ctx, ids[0], depth, query); err != nil || a.Piped() {
			return err
		}
		if viewer, err = v.Name(ids[0]); err != nil {
			return err
		}
		listed := []model.Name{viewer}
		for _, e := range walk.Entries {
			listed = append(listed, e.Name)
		}
		names, err = a.readNames(v, listed)
		return err
	})
	if err != nil {
		return err
	}
	table := labelled(a.Table("user", "kind", "vouchers", "warnings").Piping(3), names, "user")
	for _, e := range walk.Entries {
		if err := table.Row(userCell(names, e.Name), ringCell(e.Ring), console.Int(e.Vouchers), console.Int(e.Warnings)); err != nil {
			return err
		}
	}
	if err := table.End(); err != nil || !a.ForPerson() {
		return err
	}
	if walk.Len() == 0 {
		a.Notef("%s trusts nobody, so the map is empty.", names.Show(viewer))
	} else if len(walk.Entries) < walk.Len() {
		a.Notef("%s of %s", format.Count(len(walk.Entries)), format.Counted(walk.Len(), "entry"))
	}
	a.noteHidden(walk.Hidden)
	return nil
}

// ringCell says "depth 2" on a terminal, as the explorer does, and "indirect2" to programs.
func ringCell(ring trust.Ring) console.Cell {
	return console.Text(ring.String()).Shown(format.Depth(ring))
}
