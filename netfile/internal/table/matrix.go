package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A matrix is a table whose cells are the statements: the row's user about the column's, or that a member took part in an event.
type matrix struct {
	*table
	// label is the column that names the rows, or noColumn if they go by their place.
	label int
	// cells are the columns of the statements, and names what each is called.
	cells []*column
	names []string
	// remarks are the columns of text beside the statements.
	remarks []*column
}

// isMark reports whether a cell could be one of a matrix.
func isMark(cell string) bool {
	return cell == "" || value.IsNumber(cell) || isFlag(cell) || value.IsMissing(cell)
}

func isZero(cell string) bool {
	if cell == "0" || cell == "" {
		return true
	}
	yes, ok := value.Flag(cell)
	number, err := format.ParseNumber(cell, true)
	return ok && !yes || err == nil && number == 0 || value.IsMissing(cell)
}

func isTotalLabel(label string) bool { return label == "All" || totalLabel().MatchString(label) }

// newMatrix takes the columns from first on for the cells, but for one of totals.
func (t *table) newMatrix(label, first int) *matrix {
	m := &matrix{table: t, label: label, cells: t.columns[first:]}
	if last := len(m.cells) - 1; last > 0 && isTotalLabel(cellAt(t.header, m.cells[last].at)) {
		m.cells = m.cells[:last]
	}
	for i, c := range m.cells {
		m.names = append(m.names, cmp.Or(cellAt(t.header, c.at), strconv.Itoa(i+1)))
	}
	return m
}

func (m *matrix) hasTotals() bool {
	return m.cells[len(m.cells)-1].at < m.width-1 && isTotalLabel(cellAt(m.header, m.width-1))
}

// sampleRows leaves out the sample's row of totals.
func (m *matrix) sampleRows() sample {
	return slices.DeleteFunc(slices.Clone(m.body), func(r sampleRow) bool { return m.hasTotals() && isTotalLabel(cellAt(r.cells, m.label)) })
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

// looksSquare reports whether the cells are a square of numbers, with an empty diagonal, mostly 0 and 1, or the same on both sides of it.
func (m *matrix) looksSquare() bool {
	rows := m.sampleRows()
	if !m.hasOnlyMarks() || len(rows) > len(m.cells) || m.whole && len(rows) < len(m.cells) {
		return false
	}
	at := func(row, column int) string { return cellAt(rows[row].cells, m.cells[column].at) }
	emptyDiagonal, symmetric := true, true
	for i := range rows {
		emptyDiagonal, symmetric = emptyDiagonal && isZero(at(i, i)), symmetric && at(i, i) == at(0, 0)
		for j := range i {
			symmetric = symmetric && at(i, j) == at(j, i)
		}
	}
	return emptyDiagonal || symmetric || m.isMostlyBinary()
}

// findAdjacencyMatrix returns nil for a table that is none.
func (l *edgeList) findAdjacencyMatrix() (m *matrix, err error) {
	if !l.options.Matrix && (l.options.Columns != nil || l.width < 3 || l.namesFields(headings(l.header))) {
		return nil, nil
	}
	if l.width < 2 {
		return nil, errors.New("a matrix needs at least two columns")
	}
	// pandas writes 0,1,2 above a matrix that has no names, which is also how an edge list may begin.
	if first := l.body[0]; l.header == nil && l.options.guessesHeader() && isCounter(first.cells) && len(l.body) == l.width+1 {
		body := l.body
		if l.body = body[1:]; l.newMatrix(noColumn, 0).looksSquare() {
			l.body = body
			return nil, errMayBeHeader(first.row, "may number the columns of a matrix")
		}
		l.body = body
	}
	labels := l.columns[0]
	labelled, bare := l.newMatrix(0, 1), l.newMatrix(noColumn, costOf(labels.kind == empty && l.header != nil && l.header[0] == ""))
	switch matched := labelled.matchLabels(); {
	case l.header == nil && labels.kind == words && labels.unique && l.whole && (l.options.Matrix || l.width > 3 && labelled.looksSquare()):
		m, labelled.names = labelled, labels.cells
	case l.header != nil && labels.unique && matched > 1 && (labelled.looksSquare() || labels.kind == words && 2*matched >= min(len(labelled.names), len(l.body))):
		m = labelled
		m.setRemarksAside()
	case l.options.Matrix && l.header != nil && (l.header[0] == "" || !all(labels.cells, isMark) || l.whole && len(l.body) != l.width):
		m = labelled
	case l.options.Matrix, l.header != nil && bare.looksSquare() && !slices.ContainsFunc(headings(l.header), func(h heading.Heading) bool { return h.Has(heading.Weight | heading.Time) }):
		m = bare
	case bare.looksSquare() && l.header == nil, l.width > 4 && l.header == nil && labelled.looksSquare():
		return nil, model.ChoiceErrorf("a square of numbers may be a matrix, or a list of edges").
			Offer("read it as a matrix, whose users are numbered from 1", model.OptionFormat.Set("matrix")).Offer("read each row as an edge", l.askColumns())
	case l.header != nil && l.width > 3 && labels.unique && labelled.hasOnlyMarks() && labelled.isMostlyBinary() && !l.isPositional() && len(l.body) > 1 && !l.hasCountedHeadings():
		return nil, model.ChoiceErrorf("this looks like a matrix whose rows and columns are different things").
			Offer("if they are events and members, load it", model.OptionLoadRelation.Set("FILE")).Offer("if all are users, read it", model.OptionFormat.Set("matrix"))
	default:
		return nil, nil
	}
	l.isMatrix, l.ragged = true, l.text.Sheet != ""
	return m, nil
}

// hasCountedHeadings reports whether just two headings differ by a count, as the ends of an edge may.
func (t *table) hasCountedHeadings() bool {
	steps := 0
	for i := 1; i < len(t.columns); i++ {
		steps += costOf(t.columns[i-1].heading.Precedes(t.columns[i].heading))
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

// eachLine calls visit with the name of each row, and its cells.
func (m *matrix) eachLine(visit func(name string, cells []string) error) error {
	if i := slices.IndexFunc(m.cells, func(c *column) bool { return m.header != nil && m.header[c.at] == "" }); i >= 0 {
		return fmt.Errorf("column %d of the matrix has no name", m.cells[i].at+1)
	} else if len(distinct(m.names)) < len(m.names) {
		return errors.New("two columns of the matrix have the same name")
	}
	place := 0
	return m.eachRow(func(cells []string) (err error) {
		name := cellAt(m.names, place)
		if place++; m.label != noColumn {
			name, err = m.nameAt(cells, m.label)
		} else if name == "" {
			err = fmt.Errorf("the matrix has more rows than its %d columns, and they have no names", len(m.names))
		}
		if err != nil {
			return err
		} else if m.hasTotals() && isTotalLabel(name) {
			m.totals++
			return nil
		}
		return visit(name, cells)
	})
}

// readEdges makes a user of each row and column, and a statement of each cell that is not 0.
func (m *matrix) readEdges(file *collect.File) error {
	into, err := file.Network("")
	ids := make([]model.UserID, len(m.names))
	for i := 0; i < len(ids) && err == nil; i++ {
		ids[i], err = into.User(m.names[i])
	}
	if err != nil {
		return err
	}
	file.Weights.DecimalComma = m.separator == Semicolons
	file.Report.Used = []model.FieldSource{{Field: string(fromRole), Source: "the row"}, {Field: string(toRole), Source: "the column"}, {Field: string(weightRole), Source: "the cell"}}
	for _, c := range m.remarks {
		file.Report.Ignored = append(file.Report.Ignored, m.columnName(c.at))
	}
	err = m.eachLine(func(name string, cells []string) (err error) {
		var e model.Edge
		e.From, err = into.User(name)
		for i := 0; i < len(ids) && err == nil; i++ {
			cell := cellAt(cells, m.cells[i].at)
			if isZero(cell) {
				continue
			}
			if e.To, e.Weight = ids[i], model.DefaultWeight; file.Weight != value.None && (!isFlag(cell) || file.Weights.Levels != nil) {
				e.Weight, err = file.Weights.Read(cell, m.line)
			}
			if err == nil && e.Weight != 0 {
				err = into.AddEdge(e, file.Undirected)
			}
		}
		return err
	})
	if rows := m.dataRows; err == nil && m.label == noColumn && rows < len(m.names) {
		return fmt.Errorf("the matrix has %s and only %s; it may be cut off", format.Counted(len(m.names), "column"), format.Counted(rows, "row"))
	}
	return err
}
