package table

import (
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// blockBytes of text are read at a time.
const blockBytes = 128 << 10

// A stream is the state of reading a table's rows in order.
type stream struct {
	rows splitter
	// visit takes a row of data. A cell that it keeps should be cloned, as it holds on to the text around it.
	visit func(cells []string) error
	// line is that of the row being visited.
	line int
	// open is the start of a row whose quote runs on past the text read so far.
	open position
	// footer holds the last rows, for as long as they may be a footer. Apart says that
	// one of those, an empty row or a total has come since the last row of data.
	footer []row
	apart  bool

	dataRows, totals, headerRepeats int
	// lateColumn says that a column which is empty in the sample had a value later.
	lateColumn bool
}

// eachRow visits every row of data.
func (t *table) eachRow(visit func(cells []string) error) error {
	t.visit = visit
	var err error
	for block := t.rows.position; err == nil; {
		if err = t.readText(block); err == nil {
			block.line = t.lines.Line
			block.text, err = t.lines.Block(blockBytes)
		}
	}
	return t.finish(err)
}

// finish takes the error that ended the reading.
func (t *table) finish(err error) error {
	if err = exceptEOF(err); err == nil && t.open.text != "" {
		return model.AtLine(t.open.line+1, errOpenQuote)
	}
	return err
}

// readText takes the rows in some lines, which follow those that it was last given.
func (t *table) readText(text position) error {
	if t.open.text != "" {
		text, t.open = position{t.open.text + text.text, t.open.line}, position{}
	}
	for t.rows.position, t.rows.err = text, nil; t.rows.next(); {
		if err := t.take(&t.rows.row); err != nil {
			return err
		}
	}
	if start := t.rows.row.start; errors.Is(t.rows.err, errOpenQuote) && len(start.text) <= format.MaxLineBytes {
		t.open = start
		return nil
	}
	return t.rows.err
}

// take passes over a row that is no data, and uses any other.
func (t *table) take(r *row) error {
	if t.header != nil && r.cells[0] == t.header[0] && slices.Equal(dropEmptyEnd(r.cells), t.header) {
		t.headerRepeats++
		return nil
	}
	if t.apart = t.apart || r.gap; t.dataRows > 0 && (t.apart || t.footers.mayBeRemark(r)) {
		if t.footers.isTotal(r, t.dataRows) {
			t.totals, t.apart = t.totals+1, true
			return nil
		} else if len(t.footer) < maxFooterRows && t.footers.mayBeFooter(r, t.apart, len(t.footer)) {
			t.footer, t.apart = append(t.footer, row{cells: slices.Clone(r.cells), start: position{line: r.start.line}}), true
			return nil
		}
	}
	if err := t.resume(1); err != nil {
		return err
	}
	return t.use(r)
}

// resume counts so many rows of data that are about to be used. They show that the rows held back as a footer are data too.
func (t *table) resume(rows int) error {
	for i := range t.footer {
		if err := t.use(&t.footer[i]); err != nil {
			return err
		}
	}
	t.dataRows += rows + len(t.footer)
	t.footer, t.apart = t.footer[:0], false
	return t.text.CheckRows(t.dataRows)
}

func (t *table) use(r *row) (err error) {
	t.line = r.line()
	if cells := r.cells; len(cells) != t.width && !t.allowsWidth(cells) {
		err = t.errWidth(dropEmptyEnd(cells))
	} else {
		err = t.visit(cells)
	}
	// A fault in a row that is not UTF-8 is most likely due to that.
	if err != nil && slices.ContainsFunc(r.cells, func(cell string) bool { return !utf8.ValidString(cell) }) {
		err = input.NotUTF8()
	}
	return model.AtLine(t.line, err)
}

// allowsWidth reports whether a row may have more or fewer cells than the table has columns.
func (t *table) allowsWidth(cells []string) bool {
	switch {
	case len(cells) > t.width:
		return len(dropEmptyEnd(cells)) <= t.width
	case len(cells) == 1: // most likely it has another separator
		return t.ragged && (t.text.Sheet != "" || t.isMatrix)
	}
	return t.ragged
}

// nameAt returns the name in a column, which must have one.
func (t *table) nameAt(cells []string, column int) (string, error) {
	if cell := value.At(cells, column); cell != "" {
		return t.name(cell)
	}
	return "", fmt.Errorf("a name is missing: %s is empty", t.columnName(column))
}

func (t *table) errWidth(cells []string) error {
	found := fmt.Sprintf("the row has %s separated by %ss", format.Counted(len(cells), "column"), t.separator)
	switch {
	case t.text.Sheet != "":
		return fmt.Errorf("the row has %s, and the table has %d", format.Counted(len(cells), "column"), t.width)
	case t.header != nil:
		return fmt.Errorf("%s, and the header has %d; a cell that holds the separator needs quotes", found, t.width)
	case len(cells) < 2 && t.separator != Spaces:
		return fmt.Errorf("%s, and needs two names", found)
	case len(cells) < 2:
		return fmt.Errorf("%s, and needs two names (an adjacency list, such as METIS writes, is not read)", found)
	}
	return model.ChoiceErrorf("%s, and the first has %d; a name with a %s needs quotes, and an adjacency list is not read", found, len(t.body[0].cells), t.separator).
		Offer("if each row is one edge, read rows of uneven length", t.askColumns())
}
