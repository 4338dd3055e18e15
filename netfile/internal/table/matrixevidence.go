package table

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// findAdjacencyMatrix returns nil for a table that is no matrix.
func (l *edgeList) findAdjacencyMatrix() (m *matrix, err error) {
	switch {
	case !l.options.Matrix && (l.options.Columns != nil || l.width < 3 || l.namesFields(headings(l.header))):
		return nil, nil
	case l.width < 2:
		return nil, errors.New("a matrix needs at least two columns")
	case l.header == nil:
		m, err = l.matrixWithoutHeader()
	default:
		m, err = l.matrixUnderHeader()
	}
	if m != nil {
		l.isMatrix, l.ragged = true, l.text.Sheet != ""
	}
	return m, err
}

// matrixWithoutHeader finds a matrix with names down its side. One without any names looks like an edge list, so the user must say.
func (l *edgeList) matrixWithoutHeader() (*matrix, error) {
	side, labelled, bare := l.columns[0], l.newMatrix(0, 1), l.newMatrix(noColumn, 0)
	// pandas writes 0,1,2 above a matrix that has no names, which is also how an edge list may begin.
	if first := l.body[0]; l.options.guessesHeader() && isCounter(first.cells) && len(l.body) == l.width+1 && bare.isSquare(l.body[1:]) {
		return nil, errMayBeHeader(first.row, "may number the columns of a matrix")
	}
	hasNames := side.kind == words && side.unique && l.whole
	switch {
	case hasNames && l.options.Matrix && len(side.cells) != len(labelled.cells):
		return nil, fmt.Errorf("a matrix without a header needs a column for each row, and this has %s and %s beside their names",
			format.Counted(len(side.cells), "row"), format.Counted(len(labelled.cells), "column"))
	case hasNames && (l.options.Matrix || l.width > 3 && labelled.looksSquare()):
		labelled.names = side.cells
		return labelled, nil
	case l.options.Matrix:
		return bare, nil
	case bare.looksSquare(), l.width > 4 && labelled.looksSquare():
		return nil, model.ChoiceErrorf("a square of numbers may be a matrix, or a list of edges").
			Offer("read it as a matrix, whose users are numbered from 1", model.OptionFormat.Set("matrix")).Offer("read each row as an edge", l.askColumns())
	}
	return nil, nil
}

// matrixUnderHeader finds a matrix whose headings are the names down its side, or a square with names only along its top.
func (l *edgeList) matrixUnderHeader() (*matrix, error) {
	side, labelled, bare := l.columns[0], l.newMatrix(0, 1), l.newMatrix(noColumn, 0)
	if side.kind == empty && l.header[0] == "" {
		bare = l.newMatrix(noColumn, 1)
	}
	matched := labelled.matchLabels()
	mostMatch := side.kind == words && 2*matched >= min(len(labelled.names), len(l.body))
	sideIsNoCells := l.header[0] == "" || !all(side.cells, isMark) || l.whole && len(l.body) != l.width
	headsValues := slices.ContainsFunc(headings(l.header), func(h heading.Heading) bool { return h.Has(heading.Weight | heading.Time) })
	if side.unique && matched > 1 && (mostMatch || labelled.looksSquare()) {
		labelled.setRemarksAside()
		return labelled, nil
	} else if m := l.matrixLabelledLater(); m != nil {
		return m, nil
	}
	switch {
	case l.options.Matrix && sideIsNoCells:
		return labelled, nil
	case l.options.Matrix, bare.looksSquare() && !headsValues:
		return bare, nil
	case l.width > 3 && len(l.body) > 1 && side.unique && labelled.hasOnlyMarks() && labelled.isMostlyBinary() && !l.isPositional() && !l.hasCountedHeadings():
		return nil, model.ChoiceErrorf("this looks like a matrix whose rows and columns are different things").
			Offer("if they are events and members, load it", model.OptionLoadRelation.Set("FILE")).Offer("if all are users, read it", model.OptionFormat.Set("matrix"))
	}
	return nil, nil
}

// matrixLabelledLater finds a matrix whose rows are named after its row numbers, or after its cells.
func (l *edgeList) matrixLabelledLater() *matrix {
	// A last column without a heading is not yet part of the table.
	isHeading, columns := distinct(l.header), append(slices.Clone(l.columns), l.newColumn(l.width))
	label := slices.IndexFunc(columns, func(c *column) bool {
		matched := count(c.cells, func(cell string) bool { return isHeading[cell] || isHeading[nameInR(cell)] })
		return c.at > 0 && c.kind == words && c.unique && matched > 1 && 2*matched >= len(l.body)
	})
	if label < 0 {
		return nil
	} else if label == l.width {
		l.header = append(slices.Clone(l.header), "")
		l.setWidth(label + 1)
	}
	first := 0
	if side := l.columns[0]; !l.columns[label].distinct[l.header[0]] && l.numbersRows(side) {
		first = 1
	}
	m := l.matrixOf(label, slices.Concat(l.columns[first:label], l.columns[label+1:]))
	m.matchLabels()
	m.setRemarksAside()
	if m.remarks = slices.Concat(l.columns[:first], m.remarks); len(m.cells) == 0 {
		return nil
	}
	return m
}

func (m *matrix) hasOnlyMarks() bool {
	return all(m.cells, func(c *column) bool {
		return c.kind != words && c.kind != dates && c.kind != dictionaries || all(c.cells, isMark)
	})
}

// isMostlyBinary reports whether at least four cells in five are 0, 1 or the like.
func (m *matrix) isMostlyBinary() bool {
	others := 0
	for _, c := range m.cells {
		others += count(c.cells, func(cell string) bool { return !isZero(cell) && !isFlag(cell) })
	}
	return 5*others <= len(m.cells)*len(m.body)
}

// sampleRows leaves out the sample's row of totals.
func (m *matrix) sampleRows() sample {
	return slices.DeleteFunc(slices.Clone(m.body), func(r sampleRow) bool { return m.hasTotals() && isTotalLabel(value.At(r.cells, m.label)) })
}

func (m *matrix) looksSquare() bool { return m.isSquare(m.sampleRows()) }

// isSquare reports whether some rows are a square of numbers that has an empty diagonal, or is symmetric, or is mostly 0 and 1.
func (m *matrix) isSquare(rows sample) bool {
	if !m.hasOnlyMarks() || len(rows) > len(m.cells) || m.whole && len(rows) < len(m.cells) {
		return false
	}
	at := func(row, column int) string { return value.At(rows[row].cells, m.cells[column].at) }
	emptyDiagonal, symmetric := true, true
	for i := range rows {
		emptyDiagonal, symmetric = emptyDiagonal && isZero(at(i, i)), symmetric && at(i, i) == at(0, 0)
		for j := range i {
			symmetric = symmetric && at(i, j) == at(j, i)
		}
	}
	return emptyDiagonal || symmetric || m.isMostlyBinary()
}

// hasCountedHeadings reports whether just two headings differ by a count, as the ends of an edge may.
func (t *table) hasCountedHeadings() bool {
	steps := 0
	for i := 1; i < len(t.columns); i++ {
		if t.columns[i-1].heading.Precedes(t.columns[i].heading) {
			steps++
		}
	}
	return steps == 1
}

// matchLabels counts the rows whose label is also a heading. It allows for
// headings in another case, and for R, which makes X1 of 1 and Ann.Lee of Ann Lee in a header.
func (m *matrix) matchLabels() (matched int) {
	columns, inLowerCase := map[string]int{}, map[string]int{}
	for i, name := range m.names {
		columns[name], inLowerCase[strings.ToLower(name)] = i, i
	}
	labels := m.body.column(m.label)
	isLabel := distinct(labels)
	for _, label := range labels {
		i, found := columns[label]
		if !found {
			i, found = columns[nameInR(label)]
		}
		if !found {
			i, found = inLowerCase[strings.ToLower(label)]
			found = found && !isLabel[m.names[i]]
		}
		if found {
			m.names[i] = label
			matched++
		}
	}
	return matched
}

// setRemarksAside leaves out the columns that are no row's user, and hold only text.
func (m *matrix) setRemarksAside() {
	isLabel := m.columns[m.label].distinct
	m.cells = slices.Clone(m.cells)
	for i, c := range slices.Backward(slices.Clone(m.cells)) {
		if c.kind != empty && !isLabel[m.names[i]] && !slices.ContainsFunc(c.cells, isMark) {
			m.remarks = slices.Insert(m.remarks, 0, c)
			m.cells, m.names = slices.Delete(m.cells, i, i+1), slices.Delete(m.names, i, i+1)
		}
	}
}

func nameInR(label string) string {
	if label[0] < 'A' {
		label = "X" + label
	}
	return strings.Map(func(r rune) rune {
		if r < 0x80 && r != '_' && !input.IsWordByte(byte(r)) {
			return '.'
		}
		return r
	}, label)
}
