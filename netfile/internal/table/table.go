package table

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// Options settle what a table leaves open.
type Options struct {
	// Separators are those to choose among, best first. Nil means any.
	Separators []Separator
	// Columns lists the field in each column, or the column of each field.
	Columns []string
	// Header, NoHeader and Matrix each overrule the evidence.
	Header, NoHeader, Matrix bool
	// LayoutOnly stops before the rows are read.
	LayoutOnly bool
}

func (o Options) guessesHeader() bool { return !o.Header && !o.NoHeader }

// A schema is what one kind of table has in its rows.
type schema struct {
	fields []value.Field
	// usualOrder lists the fields of a table that has no header, as we write them.
	usualOrder string
	// namesFields reports whether headings say where the required fields are.
	namesFields func([]heading.Heading) bool
	// repeatable is the role that several columns may have, if any.
	repeatable role
	// weighted says that a row may have a number after its names.
	weighted      bool
	columnsOption model.Option
}

// A layout is what the sample shows.
type layout struct {
	dialect
	// comments are those above the first row, and lastComment is the line of the last.
	comments    []string
	lastComment int
	titles      int
	header      []string // nil if there is none
	// exported says that the header is exactly the one that we write.
	exported, headerIsComment bool
	// body is the sample's rows of data, and whole says that there are no others.
	body  sample
	whole bool
	// bareHash is the first line that is only a #.
	bareHash int

	width int
	// ragged allows rows to leave out optional cells at their end.
	ragged  bool
	footers footerRule

	columns, nonEmpty []*column
	roles             []role // of each column
	isMatrix          bool
	// expectsWords says that the options allow for words where weights would be.
	expectsWords bool
}

// A table is a file that is being read: what it should hold, how it is laid out, and how far the reading is.
type table struct {
	schema
	layout
	stream
	options Options
	text    *input.Text
	lines   *format.LineReader
}

var errEmpty = errors.New("there are no rows")

func newTable(text *input.Text, s schema, options Options) *table {
	text.UseTableLimits()
	return &table{schema: s, options: options, text: text, lines: format.NewLineReader(text, model.AtLine)}
}

// readLayout decides all but the roles, and leaves the stream at the first row of data. If the evidence leaves
// the separator or the header open, it makes its best guess and returns the question, which a matrix may yet answer.
func (t *table) readLayout() (question, err error) {
	head, err := t.readHead()
	if err != nil {
		return nil, err
	}
	if t.literal {
		t.separator = Tabs
	} else {
		t.separator, question = t.chooseSeparator(head)
	}
	rows, after := takeSample(head, t.dialect, sampleRows)
	if i := slices.IndexFunc(rows, func(r sampleRow) bool { return len(r.cells) > input.MaxColumns }); i >= 0 {
		return nil, model.AtLine(rows[i].line(), input.TooMany("columns", input.MaxColumns))
	}
	t.whole, t.bareHash = t.whole && after.text == "", after.bareHash
	t.rows = splitter{dialect: t.dialect, position: head}
	if len(rows) > 0 {
		question = cmp.Or(question, t.splitAtHeader(rows))
		t.findHeaderInComments()
	}
	switch first := len(rows) - len(t.body); {
	case first == 0:
	case t.headerIsComment:
		t.rows.position = rows[first].start
	default: // just below the header, so that the comments there are counted
		_, below := takeSample(rows[first-1].start, t.dialect, 1)
		t.rows.position = below.position
	}
	t.exported = t.isExportHeader(t.header) && t.text.Sheet == ""
	t.body = slices.DeleteFunc(slices.Clone(t.body), func(r sampleRow) bool { return slices.Equal(r.cells, t.header) })
	t.footers = t.footerRuleFor(t.body)
	t.body = t.withoutFooter(t.body)
	t.measureWidth()
	return question, nil
}

// readHead consumes the comments and empty lines before the first row, and returns the lines from there on that make the sample.
func (t *table) readHead() (head position, err error) {
	for t.literal = t.text.Sheet != ""; head.text == ""; {
		line, err := t.lines.Next()
		if err != nil {
			return head, cmp.Or(exceptEOF(err), errEmpty)
		}
		if comment, ok := cutComment(line); ok && !t.literal {
			// The last one kept is always the latest, which may be a header.
			t.comments, t.lastComment = append(t.comments[:min(len(t.comments), maxTitleRows)], strings.Clone(comment)), t.lines.Line
		} else if value.Trim(line) != "" {
			// Under exactly the header that we write, nothing is quoted.
			t.literal = t.literal || line == strings.ReplaceAll(t.usualOrder, ",", "\t") && len(t.comments) == 0
			head = position{line + "\n", t.lines.Line - 1}
		}
	}
	// A few rows are needed, however wide they are.
	for err == nil && (len(head.text) < input.HeadBytes || t.lines.Line-head.line <= enoughRows) {
		var block string
		block, err = t.lines.Block(input.HeadBytes)
		head.text += block
	}
	t.whole = errors.Is(err, io.EOF)
	return head, exceptEOF(err)
}

func (t *table) measureWidth() {
	width := len(t.header)
	for _, r := range t.body {
		if t.header == nil && (r.width == t.body[0].width || t.text.Sheet != "") {
			width = max(width, len(r.cells))
		}
	}
	t.ragged = t.header != nil && !t.headerIsComment || t.text.Sheet != ""
	t.setWidth(width)
}

// setWidth may only widen the table.
func (t *table) setWidth(width int) {
	t.width, t.footers.width = width, width
	for len(t.columns) < width {
		t.columns, t.roles = append(t.columns, t.newColumn(len(t.columns))), append(t.roles, "")
	}
}

// checkEmpty accepts a table without rows only if it is the export of nothing.
func (t *table) checkEmpty() error {
	switch err := t.eachRow(func([]string) error { return errEmpty }); {
	case err != nil:
		return err
	case t.rows.rowComments > 0:
		return model.AtLine(t.rows.firstRowComment, fmt.Errorf("%w, only comments; a name that starts with # or %% needs quotes", errEmpty))
	case !t.exported:
		return errEmpty
	}
	return nil
}

// name returns the name in a cell, without the apostrophe that our CSV puts before a formula.
func (t *table) name(cell string) (string, error) {
	switch {
	case t.exported && t.literal:
	case t.exported && cell[0] == '\'':
		return format.UnescapeFormula(cell), nil
	case format.IsRoundedID(cell):
		return "", value.Rounded(cell)
	}
	return cell, nil
}

// exceptEOF turns the end of the input into success.
func exceptEOF(err error) error {
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
