package cli

import (
	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func (a *app) relationOverlapCommand() *cobra.Command {
	var limit int
	cmd := &cobra.Command{
		Use:   "overlap NAME",
		Short: "Rank the pairs of events by the members that they share",
		Long: `List each pair of events that share members, most shared first, and then by name.
The last column, jaccard, is the shared members as a share of those in either event.`,
		Example:           "  bloomvine relation overlap spring --limit 10",
		ValidArgsFunction: a.completeRelation(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if limit < 0 {
				return usagef("--limit cannot be negative")
			}
			var events []relation.Event
			err := a.askRelation(cmd.Context(), args[0], func(catalog *relation.Catalog, name model.Name) (err error) {
				events, err = catalog.Events(name)
				return err
			})
			if err != nil {
				return err
			}
			bar, table, found := a.Progress("Comparing events"), a.Table("event", "other_event", "shared", "jaccard"), false
			defer bar.Stop()
			err = relation.Overlaps(cmd.Context(), events, limit, bar.Show, func(o relation.Overlap) error {
				share := console.Float(o.Jaccard)
				if a.Terminal {
					share = share.Shown(format.PrecisePercent(o.Jaccard))
				}
				if !found {
					bar.Stop()
					found = true
				}
				return table.Row(console.Text(events[o.First].Name), console.Text(events[o.Second].Name), console.Int(o.Shared), share)
			})
			if err != nil {
				return err
			}
			if !found && a.Terminal {
				a.Notef("No two events share a member.")
			}
			return table.End()
		},
	}
	cmd.Flags().IntVarP(&limit, "limit", "n", 0, "list at most `N` pairs (default all)")
	return cmd
}
