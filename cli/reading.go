package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust"
)

// tableFlags say how to read a table, of edges or of anything else.
type tableFlags struct {
	columns, levels  string
	header, noHeader bool
	given            netfile.Options
}

// register takes the usual order of the columns, such as "event,member".
func (f *tableFlags) register(cmd *cobra.Command, columns string, formats []netfile.Format) {
	flags := cmd.Flags()
	flags.SortFlags = false
	choiceFlag(cmd, &f.given.Format, "format", "the format, where the content does not tell", formats...)
	choiceFlag(cmd, &f.given.Separator, "separator", "what divides the cells of a table, where its rows do not tell", netfile.Separators...)
	flags.StringVar(&f.columns, "columns", "", "`LIST` what each column holds ("+columns+", or - for nothing), or the columns to read, by name or number")
	flags.BoolVar(&f.header, "header", false, "the first row names the columns")
	flags.BoolVar(&f.noHeader, "no-header", false, "the first row is data")
	flags.StringVar(&f.given.Sheet, "sheet", "", "the `NAME` of the sheet to read, in a workbook that has several")
	flags.StringVar(&f.levels, "levels", "", "a `LIST` of weights for words, such as Master=1,Journeyer=0.8,Observer=0")
	flags.StringVar(&f.given.Encoding, "encoding", "", "the `CHARSET` of a file that is not UTF-8, such as windows-1252")
}

func (f *tableFlags) options() (options netfile.Options, err error) {
	options = f.given
	options.Columns = netfile.ParseColumns(f.columns)
	if f.levels != "" {
		if options.Levels, err = netfile.ParseLevels(f.levels); err != nil {
			return options, usagef("--levels: %w", err)
		}
	}
	switch {
	case f.header && f.noHeader:
		return options, usagef("choose one of --header and --no-header")
	case f.header:
		options.Header = netfile.WithHeader
	case f.noHeader:
		options.Header = netfile.NoHeader
	}
	return options, nil
}

// readingFlags say how to read a network, for load and explore alike.
type readingFlags struct {
	table                       tableFlags
	namesColumns, labelsColumns string
	given                       source.Network
}

func (f *readingFlags) register(cmd *cobra.Command) {
	flags, reading := cmd.Flags(), &f.table.given
	f.table.register(cmd, "from,to,weight,time", netfile.ReadFormats)
	flags.StringVar(&reading.Weight, "weight", "", "the column or `ATTRIBUTE` that holds the weights, or none")
	flags.StringVar(&reading.Time, "time", "", "the column or `ATTRIBUTE` that holds the times, or none")
	flags.Float64Var((*float64)(&reading.MinWeight), "min-weight", 0, "leave out trust below this `WEIGHT`; distrust stays")
	flags.BoolVar(&reading.Undirected, "undirected", false, "read every edge as mutual")
	flags.Var(parsedFlag[model.Until]{&reading.Until, "DATE", model.ParseUntil}, "until", "read the network as it stood at the end of a `DATE`, such as 2020, 2020-06 or 2020-06-30")
	flags.StringVar(&f.given.NamesFile, "names", "", "a `FILE` of names for numeric ids: one a line, or rows of id and name")
	flags.StringVar(&f.namesColumns, "names-columns", "", "`LIST` the columns of that file with the id and the name, where it does not tell")
	flags.StringVar(&f.given.LabelsFile, "labels", "", "a `FILE` of labels to show for the users: rows of id and label, which need not be complete or distinct")
	flags.StringVar(&f.labelsColumns, "labels-columns", "", "`LIST` the columns of that file with the id and the label, where it does not tell")
	choiceFlag(cmd, &f.given.Build, "build", "which maps to store; auto is all unless the network is large and dense", trust.BuildAuto, trust.BuildAll, trust.BuildNone)
	flags.IntVar(&f.given.Fixture.Users, "users", 0, "give a generated fixture `N` users")
	flags.Uint64Var(&f.given.Fixture.Seed, "seed", 0, "generate a fixture from the seed `N`")
	cmd.ValidArgsFunction = completeNetworks
}

// source checks the flags, and returns the network that they and a name describe.
func (f *readingFlags) source(name string, c model.Context) (from source.Network, err error) {
	from = f.given
	from.Name, from.Context, from.NamesColumns = name, c, netfile.ParseColumns(f.namesColumns)
	from.LabelsColumns = netfile.ParseColumns(f.labelsColumns)
	if least := f.table.given.MinWeight; least < 0 || !least.Finite() {
		return from, usagef("--min-weight must be a number from 0 up, not %v", least)
	}
	from.Reading, err = f.table.options()
	return from, err
}

// readNetwork reads FILE, FIXTURE or "-" under a progress bar, and opens no database.
func (a *app) readNetwork(ctx context.Context, flags *readingFlags, name string) (*source.Loading, error) {
	from, err := flags.source(name, a.context)
	if err != nil {
		return nil, err
	}
	from.Files = a.Files()
	show, stop := a.startReading(name)
	defer stop()
	return source.Read(ctx, from, show)
}

// startReading puts up the progress bar for a source.
func (a *app) startReading(name string) (show model.ProgressFunc, stop func()) {
	if info, _ := a.Files().Stat(name); info.Terminal {
		return nil, func() {} // a bar would overwrite what is being typed
	}
	bar := a.Progress("Reading")
	return bar.Show, bar.Stop
}
