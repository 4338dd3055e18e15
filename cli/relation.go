package cli

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func (a *app) relationCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "relation",
		Short: "Store who took part in what as bitsets, and compare the ways to do it",
		Long: `A relation records which members took part in which events. It is kept exactly:
each member has an index, and each event a bitset. Hashed bitsets and Bloom filters
are derived from it, to compare them or to paste one into a text field.`,
		Example: `  bloomvine relation load spring campaign
  bloomvine relation count spring webinar-opened --not webinar-attended
  bloomvine relation compare spring`,
	}
	cmd.AddCommand(
		a.relationLoadCommand(), a.relationListCommand(), a.relationExportCommand(), a.relationDropCommand(),
		a.relationAddCommand(), a.relationRemoveCommand(), a.relationHasCommand(),
		a.relationMembersCommand(), a.relationEventsCommand(), a.relationCountCommand(), a.relationOverlapCommand(),
		a.relationCompareCommand(), a.relationFieldCommand(), a.relationFieldsCommand(), a.relationDecodeCommand(),
	)
	return cmd
}

// withRelation runs work on the relation that was typed, and then closes the
// database, so that the results can be piped into another bloomvine.
func (a *app) withRelation(ctx context.Context, typed string, work func(*relation.Catalog, model.Name) error) error {
	name, err := model.ParseName(typed)
	if err != nil {
		return err
	}
	catalog, err := a.openRelations(ctx)
	if err != nil {
		return err
	}
	if err = work(catalog, name); err == nil && a.db != nil && a.access < toAsk {
		a.db.RelationChanged(name)
	}
	return cmp.Or(err, a.closeStore())
}

// askRelation is withRelation for work that changes nothing.
func (a *app) askRelation(ctx context.Context, typed string, work func(*relation.Catalog, model.Name) error) error {
	a.access = max(a.access, toAsk)
	return a.withRelation(ctx, typed, work)
}

func (a *app) readRelation(ctx context.Context, typed string) (r *relation.Relation, err error) {
	err = a.askRelation(ctx, typed, func(catalog *relation.Catalog, name model.Name) (err error) {
		r, err = catalog.Get(name)
		return err
	})
	return r, err
}

func (a *app) relationListCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "list",
		Short:   "List the relations and their sizes",
		Example: "  bloomvine relation list",
		RunE: func(cmd *cobra.Command, _ []string) error {
			a.access = toAsk
			catalog, err := a.openRelations(cmd.Context())
			if err != nil {
				return err
			}
			relations, err := catalog.List()
			if err != nil {
				return err
			}
			if len(relations) == 0 && a.Terminal {
				a.Notef("There are no relations. Try 'bloomvine relation load spring campaign'.")
			}
			table := a.Table("relation", "events", "members", "pairs")
			for _, r := range relations {
				table.Row(console.Text(r.Name), console.Int(r.Events), console.Int(r.Members), console.Int(r.Pairs))
			}
			return table.End()
		},
	}
}

func (a *app) relationDropCommand() *cobra.Command {
	return &cobra.Command{
		Use:               "drop NAME",
		Short:             "Delete a relation, with its members' indexes",
		Example:           "  bloomvine relation drop spring",
		ValidArgsFunction: a.completeRelation(),
		RunE: func(cmd *cobra.Command, args []string) error {
			a.access = toChange
			return a.withRelation(cmd.Context(), args[0], func(catalog *relation.Catalog, name model.Name) error {
				dropped, err := catalog.Drop(name)
				if err != nil {
					return err
				}
				return a.done("Dropped "+describeRelation(dropped), relationFigures(dropped)...)
			})
		},
	}
}

func describeRelation(s relation.Summary) string {
	return string(s.Name) + ": " + format.Counted(s.Pairs, "pair") + " of " + format.Counted(s.Events, "event") + " and " + format.Counted(s.Members, "member") + "."
}

func relationFigures(s relation.Summary) []console.Field {
	return []console.Field{
		console.Named("relation", console.Text(s.Name)),
		console.Named("events", console.Int(s.Events)),
		console.Named("members", console.Int(s.Members)),
		console.Named("pairs", console.Int(s.Pairs)),
	}
}
