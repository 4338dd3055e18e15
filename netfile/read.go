// Package netfile reads and writes the files that hold networks: tables such as
// CSV, GraphML, GEXF, GML, DOT, Pajek, Matrix Market, node-link JSON, Nostr events and gpg's listings.
// Start with [ReadFile] and [Write].
//
// A reader gives the right network, or an error that names the line
// ([model.LineError]) and the cause. Where a file could mean two things, the
// error holds a [model.ChoiceError], which lists the options that would settle it.
// Memory goes to what a file holds, never to the sizes that it declares.
package netfile

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/table"
)

// Options settle what a file leaves open. The zero value suits most files.
type Options struct {
	// Format is detected from the content if it is empty.
	Format Format
	// Encoding names the character set of a file that is not UTF-8 and has no byte-order mark.
	Encoding string
	// Sheet names the sheet of a workbook that has several.
	Sheet string
	// Separator is that of a table, unless it is to be found.
	Separator Separator
	// Columns lists either the field in each column of a table ("from", "to", "weight",
	// "time", or "-" for none), or the name or number of the column for each field.
	Columns []string
	Header  Header
	// Weight and Time each name the column or attribute to read, or are [None].
	Weight, Time string
	// Levels give weights to words, whatever their case.
	Levels map[string]model.Weight
	// MinWeight leaves out trust that is weaker. Distrust always stays.
	MinWeight model.Weight
	// Undirected makes every edge mutual.
	Undirected bool
	// Until leaves out what came later, and the rows that have no time.
	Until model.Until
	// Names replace the numeric ids of the users.
	Names *Names
	// Context takes all edges, whatever a context column says.
	Context model.Context
	// LayoutOnly reads just enough to fill the Table of the report, and no rows. It is for a quick preview.
	LayoutOnly bool
}

// A Separator divides the rows of a table into cells.
type Separator string

// The separators. Space stands for any run of spaces and tabs.
const (
	Comma     Separator = "comma"
	Tab       Separator = "tab"
	Semicolon Separator = "semicolon"
	Bar       Separator = "bar"
	Space     Separator = "space"
)

// Separators lists them all.
var Separators = []Separator{Comma, Tab, Semicolon, Bar, Space}

// None is the [Options.Weight] or [Options.Time] that ignores what the file has.
const None = "none"

// A Header says whether a table starts with the names of its columns.
type Header int

// The answers. GuessHeader goes by the table itself.
const (
	GuessHeader Header = iota
	WithHeader
	NoHeader
)

// A File is what was read.
type File struct {
	// Networks has an entry for each context, in the order of their first rows, and at
	// least one. [model.Rows.Settle] makes a graph of it.
	Networks []*model.Rows
	Report   model.ReadReport
}

// ReadFile reads a whole network file, plain or packed. Its name, up to the
// first dot, is the context unless the file or the options give one.
func ReadFile(ctx context.Context, path string, options Options) (*File, error) {
	source, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	file, err := Read(ctx, source, path, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", model.Printable(path), err)
	}
	return file, nil
}

// Read is [ReadFile] for an open source. The path may be empty.
func Read(ctx context.Context, source io.Reader, path string, options Options) (*File, error) {
	text, err := input.Open(ctx, source, options.Encoding, options.Sheet)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	into := &collect.File{
		Weight: options.Weight, Time: options.Time, MinWeight: options.MinWeight, Undirected: options.Undirected, Until: options.Until,
		Context: options.Context, DefaultContext: ContextOfPath(path),
	}
	if into.Weights.SetLevels(options.Levels); options.Names != nil {
		into.Rename = options.Names.names.Rename
	}
	if err = readFormat(text, cmp.Or(text.Entry, path), options, into); err == nil && options.LayoutOnly {
		return &File{Report: into.Report}, nil
	} else if err == nil {
		// A damaged packed file shows only at its end.
		_, err = io.Copy(io.Discard, text)
	}
	var networks []*model.Rows
	if err = cmp.Or(ctx.Err(), into.Weights.Err(), err); err == nil {
		networks, err = into.Finish()
	}
	if err != nil {
		return nil, table.Explain(err, into.Report.Table)
	}
	noteEntry(text, &into.Report)
	return &File{Networks: networks, Report: into.Report}, nil
}

func noteEntry(text *input.Text, report *model.ReadReport) {
	if text.Entry != "" {
		report.Format += fmt.Sprintf(", from %.80q in the archive", text.Entry)
	}
}

// openTable opens a source that can only be a table. Unless it fails, the caller must close the text.
func openTable(ctx context.Context, source io.Reader, options Options) (*input.Text, table.Options, error) {
	text, err := input.Open(ctx, source, options.Encoding, options.Sheet)
	if err != nil {
		return nil, table.Options{}, err
	}
	layout, err := options.forTable(text)
	if err != nil {
		text.Close()
	}
	return text, layout, err
}

// ReadPairs reads a table with an event and a member in each row, or a matrix of the two. The options for
// tables apply. Weight names a column that says whether the member took part, and Levels may give its words weights.
func ReadPairs(ctx context.Context, source io.Reader, options Options) (*model.Pairs, model.ReadReport, error) {
	text, layout, err := openTable(ctx, source, options)
	if err != nil {
		return nil, model.ReadReport{}, err
	}
	defer text.Close()
	pairs, report, err := table.ReadPairs(text, layout, options.Weight, options.Levels)
	noteEntry(text, &report)
	return pairs, report, table.Explain(err, report.Table)
}

// Names give names to users who are known by number.
type Names struct{ names table.Names }

// ReadNames reads one name a line, or a table of ids and names. The options for tables apply, and the fields are "id" and "name".
func ReadNames(ctx context.Context, source io.Reader, options Options) (*Names, error) {
	text, layout, err := openTable(ctx, source, options)
	if err != nil {
		return nil, err
	}
	defer text.Close()
	names, err := table.ReadNames(text, layout)
	if err != nil {
		return nil, err
	}
	return &Names{*names}, nil
}

// ReadLabels gives labels to the users of networks that have been read, from a file such as [ReadNames] reads. It may leave
// users out and repeat labels, and of two rows for one id the later counts. With [Options.Names], an id may be the old one or the name.
func ReadLabels(ctx context.Context, source io.Reader, options Options, networks ...*model.Rows) error {
	text, layout, err := openTable(ctx, source, options)
	if err != nil {
		return err
	}
	defer text.Close()
	var renamed *table.Names
	if options.Names != nil {
		renamed = &options.Names.names
	}
	return table.ReadLabels(text, layout, renamed, networks)
}

// OpenText returns the text of source as the readers see it: unpacked within
// their limits, and in UTF-8. Closing it leaves source open.
func OpenText(ctx context.Context, source io.Reader) (io.ReadCloser, error) {
	text, err := input.Open(ctx, source, "", "")
	if err != nil {
		return nil, err
	}
	return text, nil
}

// Unpack returns the bytes in a source that is packed in any way that [Read] knows, within the same limits.
// It hands on those of any other as they come. Closing it leaves source open.
func Unpack(ctx context.Context, source io.Reader) (io.ReadCloser, error) {
	return input.Unpack(ctx, source)
}

// ParseColumns reads [Options.Columns] from a list with commas, which may be empty.
func ParseColumns(list string) (columns []string) {
	if list == "" {
		return nil
	}
	for column := range strings.SplitSeq(list, ",") {
		columns = append(columns, strings.TrimSpace(column))
	}
	return columns
}

// ParseLevels reads [Options.Levels] from a list such as "Master=1,Journeyer=0.8,Observer=0".
func ParseLevels(list string) (map[string]model.Weight, error) {
	levels := map[string]model.Weight{}
	for entry := range strings.SplitSeq(list, ",") {
		word, number, _ := strings.Cut(entry, "=")
		weight, err := format.ParseNumber(strings.TrimSpace(number), false)
		if word = strings.ToLower(strings.TrimSpace(word)); err != nil || word == "" {
			return nil, fmt.Errorf("%.40q is not WORD=NUMBER, as in Master=1,Journeyer=0.8", entry)
		}
		if _, twice := levels[word]; twice {
			return nil, fmt.Errorf("%.40q is given twice", word)
		}
		levels[word] = model.Weight(weight)
	}
	return levels, nil
}
