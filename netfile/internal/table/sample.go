package table

import (
	"slices"

	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// So many rows decide the separator, and so many the rest of the layout.
const (
	separatorRows = 200
	sampleRows    = 1000
)

// A sample is the first rows of a table, from which its layout is decided.
type sample []sampleRow

// A sampleRow lacks the empty cells at its end, which its width counts.
type sampleRow struct {
	row
	width int
	// comment is the last one above it.
	comment string
}

// takeSample stops quietly at a fault, which the real reading meets again and reports. The splitter stands after the sample.
func takeSample(from position, d dialect, most int) (rows sample, s splitter) {
	s = splitter{dialect: d, position: from}
	for len(rows) < most && s.next() {
		r := s.row
		r.cells = slices.Clone(dropEmptyEnd(r.cells))
		rows = append(rows, sampleRow{r, len(s.row.cells), s.comment})
	}
	return rows, s
}

func dropEmptyEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func filled(cells []string) []string {
	return slices.DeleteFunc(slices.Clone(cells), func(cell string) bool { return cell == "" })
}

// column returns the cells of a column that are not empty.
func (s sample) column(column int) []string {
	var cells []string
	for _, row := range s {
		if cell := value.At(row.cells, column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// all reports whether a column has cells, and each passes the test.
func (s sample) all(column int, test func(string) bool) bool { return all(s.column(column), test) }

func (s sample) count(test func(cells []string) bool) int {
	return count(s, func(r sampleRow) bool { return test(r.cells) })
}

// names returns the cells of the first two columns, which usually hold the users.
func (s sample) names() []string { return append(s.column(0), s.column(1)...) }

// hasNumericNames reports whether the first two columns hold only numbers.
func (s sample) hasNumericNames() bool { return s.all(0, value.IsNumber) && s.all(1, value.IsNumber) }

// repeats counts the cells of another row that come up again in s, which marks that row as data.
// A copy of the whole row does not count, since joining files repeats their header.
func (s sample) repeats(cells []string) int {
	wanted := map[string]bool{}
	for _, cell := range filled(cells) {
		wanted[cell] = true
	}
	before := len(wanted)
	for _, r := range s {
		for i := 0; i < len(r.cells) && (i > 0 || !slices.Equal(r.cells, cells)); i++ {
			delete(wanted, r.cells[i])
		}
	}
	return before - len(wanted)
}
