package console

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/internal/format"
)

const (
	// A terminal's columns are fitted to this many rows, so that a long result starts at once.
	measuredRows = 2000
	gutter       = "  "
)

// A Table writes rows as they come: aligned under a heading on a terminal,
// tab-separated in a pipe, or as a JSON list of objects.
type Table struct {
	console *Console
	columns []string
	rows    int
	// labelled holds the positions, last first, of the cells that are followed by their labels.
	labelled []int
	// piped is how many columns a pipe gets.
	piped int

	held   [][]Cell // a terminal's rows, until the columns are fitted
	widths []int
	right  []bool
}

// Table starts a table that has no header row in a pipe. The columns are
// the JSON keys, in snake_case. Call [Table.End] after the last row.
func (c *Console) Table(columns ...string) *Table {
	return &Table{console: c, columns: columns, piped: len(columns)}
}

// Piping gives a pipe only the first n columns. The rest are for a terminal and JSON.
func (t *Table) Piping(n int) *Table {
	t.piped = n
	return t
}

// WithHeader gives the table a header row in a pipe too.
func (t *Table) WithHeader() *Table {
	if c := t.console; c.Piped() {
		c.Printf("%s\n", strings.Join(t.columns[:t.piped], "\t"))
	}
	return t
}

// WithLabels adds a column after each of these, for the labels of their [Cell.Labelled] users. A pipe keeps
// its columns. In JSON the key is "label" after "user", and else such as "from_label".
func (t *Table) WithLabels(columns ...string) *Table {
	if t.console.Piped() {
		return t
	}
	for i, key := range slices.Backward(t.columns) {
		if slices.Contains(columns, key) {
			if key += "_label"; key == "user_label" || !t.console.JSON {
				key = "label"
			}
			t.columns, t.labelled = slices.Insert(slices.Clip(t.columns), i+1, key), append(t.labelled, i)
		}
	}
	return t
}

// Row writes one cell for each column. An error means that nothing more can be
// written; it sticks, so a short table need only check [Table.End].
func (t *Table) Row(cells ...Cell) error {
	t.rows++
	for _, i := range t.labelled {
		cells = slices.Insert(slices.Clip(cells), i+1, cells[i].labelCell())
	}
	b := t.console.results.AvailableBuffer()
	switch {
	case t.console.JSON:
		b = t.appendObject(b, cells)
	case !t.console.Terminal:
		for _, cell := range cells[:min(t.piped, len(cells))] {
			b = append(cell.appendPlain(b), '\t')
		}
		b[len(b)-1] = '\n'
	case t.rows > measuredRows:
		b = t.appendAligned(b, cells)
	default:
		if t.held = append(t.held, slices.Clone(cells)); t.rows == measuredRows {
			b = t.appendHeld(b)
		}
	}
	_, err := t.console.results.Write(b)
	return err
}

// End finishes the table and flushes it.
func (t *Table) End() error {
	switch c := t.console; {
	case c.JSON && t.rows == 0:
		c.Printf("[]\n")
	case c.JSON:
		c.Printf("\n]\n")
	case len(t.held) > 0:
		c.Printf("%s", t.appendHeld(nil))
	}
	return t.console.results.Flush()
}

func (t *Table) appendObject(b []byte, cells []Cell) []byte {
	opening := ",\n  {"
	if t.rows == 1 {
		opening = "[\n  {"
	}
	b = append(b, opening...)
	for i, cell := range cells {
		if i > 0 {
			b = append(b, ", "...)
		}
		b = appendJSONMember(b, t.columns[i], cell)
	}
	return append(b, '}')
}

// appendHeld fits the columns to the rows so far, and writes those under the heading.
func (t *Table) appendHeld(b []byte) []byte {
	t.widths, t.right = make([]int, len(t.columns)), make([]bool, len(t.columns))
	heading, rule := make([]Cell, len(t.columns)), make([]Cell, len(t.columns))
	for i, column := range t.columns {
		t.widths[i] = ansi.StringWidth(column)
		for _, row := range t.held {
			t.widths[i] = max(t.widths[i], ansi.StringWidth(row[i].forPerson()))
			t.right[i] = t.right[i] || row[i].isNumeric()
		}
		heading[i] = Text(strings.ReplaceAll(column, "_", " "))
		rule[i] = Text(strings.Repeat("─", ansi.StringWidth(column)))
	}
	for _, row := range append([][]Cell{heading, rule}, t.held...) {
		b = t.appendAligned(b, row)
	}
	t.held = nil
	return b
}

func (t *Table) appendAligned(b []byte, cells []Cell) []byte {
	var line strings.Builder
	for i, cell := range cells {
		words := cell.forPerson()
		if padding := spaces(t.widths[i] - ansi.StringWidth(words)); t.right[i] {
			line.WriteString(padding + words + gutter)
		} else {
			line.WriteString(format.LeftToRight(words) + padding + gutter)
		}
	}
	return append(append(b, strings.TrimRight(line.String(), " ")...), '\n')
}

func spaces(n int) string { return strings.Repeat(" ", max(n, 0)) }
