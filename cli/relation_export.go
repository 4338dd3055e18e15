package cli

import (
	"cmp"
	"io"
	"iter"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/twocolumn"
	"github.com/bloomvine/bloomvine/netfile"
)

func (a *app) relationExportCommand() *cobra.Command {
	var (
		format  netfile.Format
		output  string
		indexes bool
	)
	cmd := &cobra.Command{
		Use:   "export NAME",
		Short: "Write a relation's pairs, or its members' indexes",
		Long: `Write a header, then event and member, both in byte order. Loading that gives back
the same pairs, but not always the same indexes. With --indexes, write each member's
index instead, which is their bit in an indexed field. That loads back too.

The format is that of --format, else of the extension of -o, else TSV.
A file whose name ends in .gz is gzipped.`,
		Example:           "  bloomvine relation export spring -o spring.csv\n  bloomvine relation export spring --indexes",
		ValidArgsFunction: a.completeRelation(),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if output != "-" || a.Piped() {
				format, err = exportFormat(format, output, netfile.TSV, netfile.CSV)
			}
			if format != "" && a.JSON {
				return usagef("a relation is written as tsv or csv, or with --json to standard output")
			}
			if err := cmp.Or(err, a.checkExport(output)); err != nil {
				return err
			}
			r, err := a.readRelation(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			if indexes {
				return a.exportColumns(output, format, twocolumn.MemberHeading, twocolumn.IndexHeading, indexRows(r))
			}
			if !r.PairsKeepIndexes() {
				a.Notef("Loading these pairs alone would renumber the members, and indexed fields would then name the wrong ones.\n" +
					"Export with --indexes too, and load that file first.")
			}
			return a.exportColumns(output, format, "event", "member", pairRows(r))
		},
	}
	choiceFlag(cmd, &format, "format", "the format", netfile.TSV, netfile.CSV)
	cmd.Flags().StringVarP(&output, "output", "o", "-", "write to `FILE`, whole or not at all")
	a.addForceFlag(cmd)
	cmd.Flags().BoolVar(&indexes, "indexes", false, "write member and index")
	return cmd
}

// exportColumns writes a file in a format. Without one, it prints a table for a person or as JSON.
func (a *app) exportColumns(output string, format netfile.Format, left, right string, rows iter.Seq2[string, string]) error {
	if format != "" {
		return a.writeExport(output, func(w io.Writer) error { return twocolumn.Write(w, format, left, right, rows) })
	}
	table := a.Table(left, right)
	for first, second := range rows {
		cell := console.Text(second)
		if n, err := strconv.Atoi(second); right == twocolumn.IndexHeading && err == nil {
			cell = console.Int(n)
		}
		if err := table.Row(console.Text(first), cell); err != nil {
			return err
		}
	}
	return table.End()
}

func pairRows(r *relation.Relation) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for pair := range r.Pairs() {
			if !yield(string(pair.Event), string(pair.Member)) {
				return
			}
		}
	}
}
