package netfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// TableOptions settle what a table leaves open. The zero value suits most files.
type TableOptions struct {
	// Encoding names the character set of a file that is not UTF-8 and has no byte-order mark.
	Encoding string
	// Columns lists either the field in each column, with "-" for none, or the
	// name or number of the column for each field.
	Columns []string
	Header  Header
}

// A Table reads chosen fields from rows of text, as people and their tools save them.
type Table struct {
	records recordReader
	fields  []Field
	close   func()

	comments []string // those above the first row
	titles   int
	header   []string // nil if there is none
	body     sample
	width    int
	// ragged allows rows to leave out optional cells at their end.
	ragged bool
	// positional says that no header named the required fields.
	positional bool

	columns []int // of each field
	row     []string
	repeats tally // of the header, where files were joined
}

var errEmpty = errors.New("there are no rows")

var anySeparator = []separator{tabs, semicolons, commas, bars, spaces}

// OpenTable tells the layout of a table, plain or gzipped, and finds the fields in it.
func OpenTable(ctx context.Context, source io.Reader, fields []Field, options TableOptions) (*Table, error) {
	text, err := openText(ctx, source, options.Encoding)
	if err != nil {
		return nil, err
	}
	t, err := newTable(text, anySeparator, fields, options)
	if err != nil {
		text.close()
	}
	return t, err
}

func newTable(text *text, separators []separator, fields []Field, options TableOptions) (*Table, error) {
	t := &Table{
		records: recordReader{lines: &lineReader{source: text}},
		fields:  fields, close: text.close,
		columns: slices.Repeat([]int{absent}, len(fields)), row: make([]string, len(fields)),
	}
	if err := t.readComments(); err != nil {
		return nil, err
	}
	if err := t.readTop(separators, options.Header); err != nil {
		return nil, err
	}
	return t, t.bind(options.Columns)
}

// readComments passes over the comments and blank lines before the first row.
func (t *Table) readComments() error {
	for {
		line, err := t.records.lines.next()
		if isEOF(err) {
			return errEmpty
		} else if err != nil {
			return err
		}
		if comment, ok := cutComment(line); ok {
			t.records.line = t.records.lines.number
			// The last one kept is always the latest, which may be a header.
			t.comments = append(t.comments[:min(len(t.comments), maxTitleRows)], strings.Clone(comment))
		} else if trim(line) != "" {
			// Under exactly the header that we write, nothing is quoted.
			t.records.literal = line == strings.ReplaceAll(t.fieldNames(), ",", "\t") && len(t.comments) == 0
			t.records.lines.unread(line)
			return nil
		}
	}
}

// readTop settles the separator, and passes over the titles and the header.
func (t *Table) readTop(separators []separator, header Header) error {
	lastComment, ahead := t.records.line, t.records.lines.peek(headBytes)
	t.records.separator = chooseSeparator(ahead, separators, t.fields)
	rows := takeSample(ahead, t.records.separator, t.records.literal)

	if i := slices.IndexFunc(rows, func(row sampleRow) bool { return len(row.cells) > maxColumns }); i >= 0 {
		return atLine(rows[i].line, errTooMany("columns", maxColumns))
	}
	var titles sample
	titles, t.header, t.body = rows.splitTop(t.fields, header)
	t.titles, t.ragged = len(titles), t.header != nil
	if len(t.comments) > 0 && len(rows) > 0 {
		comment := t.comments[len(t.comments)-1]
		names := headerInComment(comment, t.records.separator, t.fields, len(rows[0].cells))
		switch {
		case names != nil && header != NoHeader && rows.findHeader(t.fields) < 0:
			t.titles, t.header, t.body, t.ragged, t.positional = 0, names, rows, false, true
		case names == nil && t.header == nil && t.records.isRowlike(comment):
			t.records.rowlike.add(lastComment)
		}
	}
	for range len(rows) - len(t.body) {
		if _, err := t.records.next(); err != nil {
			return err
		}
	}
	if len(t.body) == 0 {
		_, err := t.records.next()
		if isEOF(err) || err == nil {
			return errEmpty
		}
		return err
	}
	if t.width = len(t.header); t.header == nil {
		t.width = len(t.body[0].cells)
	}
	return nil
}

func (t *Table) bind(entries []string) error {
	bind := t.bindByHeader
	if len(entries) > 0 {
		t.ragged, t.positional = true, false
		bind = func() error { return t.bindByOption(entries) }
	}
	if err := bind(); err != nil {
		return err
	}
	for f, field := range t.fields {
		switch {
		case field.Optional || t.columns[f] != absent:
		case len(entries) > 0:
			return fmt.Errorf("--columns does not say where %q is", field.Name)
		case t.header == nil:
			return atLine(t.body[0].line, t.errWidth(t.body[0].cells))
		default:
			return fmt.Errorf("no column is called %q; the columns are %s, and --columns says which is which", field.Name, t.columnNames())
		}
	}
	return nil
}

// Next returns the cell of each field in the next row, or [io.EOF]. An optional
// field may be empty. The slice is valid until the next call, and a cell that is
// kept for long should be cloned, as it holds on to the text around it.
func (t *Table) Next() ([]string, error) {
	cells, err := t.records.next()
	for err == nil && t.header != nil && cells[0] == t.header[0] && slices.Equal(dropEmptyEnd(cells), t.header) {
		t.repeats.add(t.Line())
		cells, err = t.records.next()
	}
	if err != nil {
		return nil, err
	}
	if len(cells) != t.width && (len(dropEmptyEnd(cells)) > t.width || len(cells) < t.width && !t.ragged || len(cells) == 1) {
		return nil, t.Fault(t.errWidth(dropEmptyEnd(cells)))
	}
	for f, column := range t.columns {
		t.row[f] = cellAt(cells, column)
		if t.row[f] == "" && !t.fields[f].Optional {
			return nil, t.Fault(fmt.Errorf("a name is missing: %s is empty", t.columnName(column)))
		}
	}
	return t.row, nil
}

func (t *Table) errWidth(cells []string) error {
	found := fmt.Sprintf("%s separated by %s", Plural(len(cells), "column"), t.records.separator)
	switch {
	case t.header != nil:
		return fmt.Errorf("the row has %s, and the header has %d; a cell that holds the separator needs quotes", found, t.width)
	case len(cells) < 2:
		return fmt.Errorf("the row has %s, and needs two names (an adjacency list, such as METIS writes, is not read)", found)
	}
	return fmt.Errorf("the row has %s, and the first has %d; an adjacency list is not read, and rows of uneven length need --columns %s",
		found, len(t.body[0].cells), t.fieldNames())
}

// Line returns where the row last read starts.
func (t *Table) Line() int { return t.records.line }

// Fault places an error about the row last read. If the row is not UTF-8, that is the error.
func (t *Table) Fault(err error) error {
	if slices.ContainsFunc(t.records.cells, func(cell string) bool { return !utf8.ValidString(cell) }) {
		err = errNotUTF8
	}
	return atLine(t.Line(), err)
}

// Close stops the reading. It does not close the source.
func (t *Table) Close() { t.close() }

// Report says how the table has been read so far.
func (t *Table) Report() Report {
	report := Report{Format: fmt.Sprintf("table separated by %s, with a header", t.records.separator)}
	if t.header == nil {
		report.Format = fmt.Sprintf("table separated by %s, no header", t.records.separator)
	}
	for f, column := range t.columns {
		if column != absent && column < t.width {
			report.Used = append(report.Used, Use{Field: t.fields[f].Name, Source: t.columnName(column)})
		}
	}
	for _, column := range t.ignoredColumns() {
		report.Ignored = append(report.Ignored, t.columnName(column))
	}
	report.Skip(t.titles, "title row", "above the table")
	report.Skip(t.repeats.count, "repeat", "of the header")
	report.Skip(t.records.rowlike.count, "comment", fmt.Sprintf("shaped like a row, first on line %d (a name that starts with # or %% needs quotes)", t.records.rowlike.firstLine))
	return report
}

func (t *Table) ignoredColumns() []int {
	var ignored []int
	for column := range t.width {
		if !slices.Contains(t.columns, column) {
			ignored = append(ignored, column)
		}
	}
	return ignored
}
