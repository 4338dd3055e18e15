package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
)

func (a *app) relationLoadCommand() *cobra.Command {
	var table tableFlags
	var merge, replace, renumber bool
	cmd := &cobra.Command{
		Use:   "load NAME FILE",
		Short: "Store a table of events and members as a relation",
		Long: `Store a table with an event and a member in each row, all or nothing, and say how
it was read. FILE may also be a matrix of the two, a workbook or a packed file,
- for standard input, or the fixture campaign.

Members get indexes in order of first mention. With --merge or --replace, those
who were there before keep theirs. A file from 'relation export --indexes'
gives each member the index that it lists: load it first, and then the pairs.`,
		Example: `  bloomvine relation load spring attendance.csv
  bloomvine relation load spring report.csv --columns "Event Name,Contact ID" --merge
  bloomvine relation load spring campaign`,
		ValidArgsFunction: a.completeRelationAndFile,
		RunE: func(cmd *cobra.Command, args []string) error {
			reading, err := table.options()
			if err != nil {
				return err
			}
			from, mode := source.Pairs{Name: args[1], Reading: reading}, relation.Create
			if merge {
				mode = relation.Merge
			} else if replace {
				mode = relation.Replace
			}
			return a.loadRelation(cmd.Context(), args[0], from, mode, renumber)
		},
	}
	cmd.Flags().BoolVar(&merge, "merge", false, "add to a relation that has pairs")
	cmd.Flags().BoolVar(&replace, "replace", false, "discard the pairs that the relation has")
	cmd.Flags().BoolVar(&renumber, "renumber", false, "take the indexes that FILE lists, even for members who have others")
	cmd.PreRunE = chooseOne("merge", "replace")
	table.register(cmd, "event,member", netfile.TableFormats)
	cmd.Flags().StringVar(&table.given.Weight, "weight", "", "the `COLUMN` that says whether the member took part, or none")
	return cmd
}

func (a *app) loadRelation(ctx context.Context, typed string, from source.Pairs, mode relation.LoadMode, renumber bool) error {
	from.Indexes = new([]model.Name)
	pairs, report, err := a.readPairs(ctx, from)
	switch {
	case err != nil:
		return err
	case pairs == nil && mode == relation.Replace:
		return usagef("--replace is for pairs, and this file lists indexes; to change those, use --renumber")
	case pairs == nil:
		return a.loadIndexes(ctx, typed, *from.Indexes, renumber)
	case renumber:
		return usagef("--renumber is for a file of indexes, with the headings member and index")
	}
	return a.withRelation(ctx, typed, func(catalog *relation.Catalog, name model.Name) error {
		bar := a.Progress("Storing")
		loaded, err := catalog.Load(ctx, name, pairs, mode)
		if bar.Stop(); errors.Is(err, relation.ErrExists) {
			return fmt.Errorf("%w; add to it with --merge, or discard its pairs with --replace", err)
		} else if err != nil {
			return err
		}
		report.Skip(loaded.Repeats, "repeat", "of a pair")
		for _, fact := range source.ReportFacts(report) {
			a.Notef("%v", fact)
		}
		figures := append(relationFigures(loaded.Summary), console.Named("repeats", console.Int(loaded.Repeats)))
		return a.done(source.Fact{Label: "relation", Text: describeRelation(loaded.Summary)}.String(), figures...)
	})
}

func (a *app) readPairs(ctx context.Context, from source.Pairs) (*model.Pairs, model.ReadReport, error) {
	if err := a.preferHolder(); err != nil {
		return nil, model.ReadReport{}, err
	}
	from.Files = a.Files()
	show, stop := a.startReading(from.Name)
	defer stop()
	return from.Read(ctx, show)
}
