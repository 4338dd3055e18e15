package cli

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session/export"
	"github.com/bloomvine/bloomvine/internal/session/picture"
	"github.com/bloomvine/bloomvine/internal/wholefile"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust"
)

type exportFlags struct {
	// format stays empty only for a table on a terminal.
	format   netfile.Format
	output   string
	computed bool
	around   string
	depth    int
	layout   bool
	picture  picture.Options
}

func (a *app) exportCommand() *cobra.Command {
	var flags exportFlags
	cmd := &cobra.Command{
		Use:   "export",
		Short: "Write a context's statements, its computed maps, or a picture of it",
		Long: `Write a context's statements: a header, then from, to, weight and time.
Loading an export gives back the same statements.

The format is that of --format, else of the extension of -o, else TSV.
A file whose name ends in .gz is gzipped. SVG is a picture, of the whole
web or of the neighbourhood, and cannot be loaded.`,
		Example: `  bloomvine export > trust.tsv
  bloomvine export -c work -o work.graphml
  bloomvine export -o web.svg --dark
  bloomvine export --around alice -o alice.svg
  bloomvine export --layout -o for-gephi.graphml
  bloomvine export --computed`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := a.settleExport(cmd, &flags); err != nil {
				return err
			}
			if flags.computed {
				return a.exportMaps(cmd.Context(), flags)
			}
			return a.exportStatements(cmd.Context(), flags)
		},
	}
	choiceFlag(cmd, &flags.format, "format", "the format", exportFormats...)
	cmd.Flags().StringVarP(&flags.output, "output", "o", "-", "write to `FILE`, whole or not at all")
	a.addForceFlag(cmd)
	cmd.Flags().BoolVar(&flags.computed, "computed", false, "write every computed map: viewer, user, kind, vouchers")
	cmd.Flags().StringVar(&flags.around, "around", "", "write only the neighbourhood of `USER`, with all who trust or distrust them")
	cmd.Flags().IntVar(&flags.depth, "depth", 1, "with --around, reach as far as map does with the same `N`; 0 is the trustmap")
	cmd.Flags().BoolVar(&flags.layout, "layout", false, "in GraphML, give each user a position and a community")
	cmd.Flags().BoolVar(&flags.picture.Dark, "dark", false, "in SVG, draw on a dark background, not on white")
	addSeedFlag(cmd, &flags.picture.Seed)
	completeFlag(cmd, "around", a.completeUsers(1))
	return cmd
}

func (a *app) settleExport(cmd *cobra.Command, flags *exportFlags) (err error) {
	toFile := flags.output != "-" && flags.output != ""
	if a.JSON && cmp.Or(flags.format, netfile.JSON) != netfile.JSON {
		return usagef("choose one of --json and --format %s", flags.format)
	} else if a.JSON {
		flags.format = netfile.JSON
	}
	if toFile || !a.Terminal {
		if flags.format, err = exportFormat(flags.format, flags.output, exportFormats...); err != nil {
			return err
		}
	}
	switch around := cmd.Flags().Changed("around"); {
	case around && flags.computed:
		return usagef("choose one of --around and --computed; 'bloomvine map' prints one user's map")
	case around && flags.around == "":
		return usagef("--around needs a name")
	case flags.depth < 0 || !around && cmd.Flags().Changed("depth"):
		return usagef("--depth goes with --around, and counts from 0")
	case flags.computed && (flags.format == netfile.GraphML || flags.format == netfile.DOT || flags.format == svgFormat || flags.format == netfile.JSON && toFile):
		return usagef("--computed writes tsv or csv, or json to standard output")
	}
	if err := flags.checkDrawing(cmd); err != nil {
		return err
	}
	return a.checkExport(flags.output)
}

// exportFormat returns the format that was asked for, else that of the file's extension, else TSV.
func exportFormat(asked netfile.Format, path string, written ...netfile.Format) (netfile.Format, error) {
	format := cmp.Or(asked, formatOfOutput(path), netfile.TSV)
	if slices.Contains(written, format) {
		return format, nil
	}
	return "", usagef("the extension stands for %s, which is not written; end the name in one of %v, or choose a --format", format, written)
}

// otherExtensions stand for kinds of file that are not written, although text in a file of that name would pass for one.
const otherExtensions = " png jpg jpeg gif webp bmp tif tiff svg pdf ps eps html htm xml md rtf tex doc docx ppt pptx xls xlsx xlsm ods odt numbers" +
	" zip tar tgz bz2 xz zst lz4 7z rar parquet arrow feather avro orc sqlite sqlite3 db duckdb sql pkl pickle gpickle npy npz mat rds rdata h5" +
	" yaml yml toml rdf ttl net paj sif tgf dl vna gdf gephi cys xgmml graph6 g6 bloom backup "

// formatOfOutput is [netfile.FormatOfPath] for a file to be written. It knows more extensions, so that they can be refused.
func formatOfOutput(path string) netfile.Format {
	extension := strings.TrimPrefix(filepath.Ext(strings.TrimSuffix(strings.ToLower(path), ".gz")), ".")
	if extension == "jsonl" || extension == "ndjson" || strings.Contains(otherExtensions, " "+extension+" ") {
		return netfile.Format(extension)
	}
	return netfile.FormatOfPath(path)
}

// checkExport comes before the database is opened. A file must not be replaced by the export of no database.
func (a *app) checkExport(path string) error {
	if path != "" && path != "-" {
		a.access = toCopy
	}
	return a.checkOutput(path, textFile)
}

func (a *app) exportStatements(ctx context.Context, flags exportFlags) error {
	var users []string
	if flags.around != "" {
		users = []string{flags.around}
	}
	g, around, err := a.readGraph(ctx, users)
	if err != nil {
		return err
	}
	steps := min(flags.depth, len(g.Users)) + 1
	if flags.format == svgFormat {
		return a.exportPicture(ctx, g, around, steps, flags)
	}
	if len(around) > 0 {
		g = export.Neighbourhood(g, around[0], steps)
	}
	if flags.layout {
		return a.exportPlaced(ctx, g, flags)
	}
	if flags.format != "" {
		return a.writeExport(flags.output, func(w io.Writer) error { return export.Statements(w, g, flags.format) })
	}
	names := a.graphNames(g, g.Users)
	table := labelled(a.Table("from", "to", "weight", "time"), names, "from", "to")
	for e := range g.Edges() {
		if table.Row(userCell(names, g.Users[e.From]), userCell(names, g.Users[e.To]), console.Float(e.Weight), console.Text(e.Time.String())) != nil {
			break
		}
	}
	return table.End()
}

func (a *app) exportMaps(ctx context.Context, flags exportFlags) error {
	return a.ask(ctx, nil, func(v *trust.View, _ []model.StoredID) error {
		if flags.format == "" || flags.format == netfile.JSON {
			return a.printMaps(ctx, v)
		}
		var progress model.ProgressFunc
		if flags.output != "-" || !a.Terminal {
			bar := a.Progress("Writing the maps")
			defer bar.Stop()
			progress = bar.Show
		}
		return a.writeExport(flags.output, func(w io.Writer) error { return export.Computed(ctx, w, v, flags.format, progress) })
	})
}

func (a *app) printMaps(ctx context.Context, v *trust.View) error {
	viewers, err := v.UsersByName()
	if err != nil {
		return err
	}
	names, err := naming.Read(ctx, v)
	if err != nil {
		return err
	}
	table := labelled(a.Table(export.ComputedColumns...), names, "viewer", "user")
	for _, viewer := range viewers {
		name, err := v.Name(viewer)
		m, failed := v.Map(viewer, trust.Query{SkipWarnings: true})
		for _, e := range m.Entries {
			err = cmp.Or(err, table.Row(userCell(names, name), userCell(names, e.Name), ringCell(e.Ring), console.Int(e.Vouchers)))
		}
		if err := cmp.Or(err, failed); err != nil {
			return err
		}
	}
	return table.End()
}

func (a *app) writeExport(path string, write func(io.Writer) error) error {
	return a.Output(path, wholefile.Shared, func(w io.Writer) error {
		if !strings.HasSuffix(strings.ToLower(path), ".gz") {
			return write(w)
		}
		packed := gzip.NewWriter(w)
		return cmp.Or(write(packed), packed.Close())
	})
}
