package netfile

import (
	"slices"
	"strings"
)

const sampleRows = 200

// A sample is the first rows of a table, from which its layout is told.
type sample []sampleRow

type sampleRow struct {
	line  int
	cells []string // without the empty ones at the end
}

// takeSample stops quietly at a fault, which the real reading meets again and reports.
func takeSample(ahead lineReader, by separator, literal bool) sample {
	records := recordReader{lines: &ahead, separator: by, literal: literal}
	var rows sample
	for len(rows) < sampleRows {
		cells, err := records.next()
		if err != nil {
			break
		}
		rows = append(rows, sampleRow{line: records.line, cells: slices.Clone(dropEmptyEnd(cells))})
	}
	return rows
}

func dropEmptyEnd(cells []string) []string {
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

// cellAt returns nothing for a column that the row does not have.
func cellAt(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}

// column returns the cells of a column that are not empty.
func (s sample) column(column int) []string {
	var cells []string
	for _, row := range s {
		if cell := cellAt(row.cells, column); cell != "" {
			cells = append(cells, cell)
		}
	}
	return cells
}

// all reports whether a column has cells, and each passes the test.
func (s sample) all(column int, test func(string) bool) bool {
	cells := s.column(column)
	return len(cells) > 0 && !slices.ContainsFunc(cells, func(cell string) bool { return !test(cell) })
}

func (s sample) count(test func(cells []string) bool) int {
	n := 0
	for _, row := range s {
		if test(row.cells) {
			n++
		}
	}
	return n
}

// hasNumericNames reports whether the first two columns hold only numbers.
func (s sample) hasNumericNames() bool { return s.all(0, isNumber) && s.all(1, isNumber) }

// mentions reports whether either name of another row comes up in s, which marks that row as data.
func (s sample) mentions(other sampleRow) bool {
	names := other.cells[:min(2, len(other.cells))]
	return s.count(func(cells []string) bool {
		return slices.ContainsFunc(cells[:min(2, len(cells))], func(cell string) bool { return cell != "" && slices.Contains(names, cell) })
	}) > 0
}

// chooseSeparator prefers one that reveals a header, and then the first that
// splits half of the rows. Spaces come last, because names contain them.
func chooseSeparator(ahead lineReader, candidates []separator, fields []Field) separator {
	samples := map[separator]sample{}
	for _, by := range candidates {
		samples[by] = takeSample(ahead, by, false)
		if samples[by].findHeader(fields) >= 0 {
			return by
		}
	}
	for _, by := range candidates {
		rows := samples[by]
		split := rows.count(func(cells []string) bool { return len(cells) >= 2 })
		if split > 0 && 2*split >= len(rows) && !samples[spaces].explains(rows, by, len(fields) > 2) {
			return by
		}
	}
	return candidates[len(candidates)-1]
}

// explains reports whether spaces, which gave s, are the separator even though
// another splits the rows too: "1 2<tab>5", or with weights "a b 0,8".
func (s sample) explains(rows sample, by separator, weighted bool) bool {
	switch {
	case by == tabs && s.hasNumericNames():
		return slices.ContainsFunc(rows.column(0), func(cell string) bool { return strings.Contains(cell, " ") })
	case by == commas && weighted:
		return s.all(2, isNumber) && !strings.Contains(strings.Join(append(s.column(0), s.column(1)...), ""), ",")
	}
	return false
}
