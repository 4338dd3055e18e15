package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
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
	// remarks are the columns of text or of row numbers beside the statements.
	remarks []*column
}

// isMark reports whether a cell could stand inside a matrix: a number, a yes or a no, a sign, or nothing.
func isMark(cell string) bool {
	return cell == "" || value.IsNumber(cell) || isFlag(cell) || value.IsMissing(cell) || value.IsPlus(cell) || value.IsMinus(cell)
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

// newMatrix takes the columns from first on for the cells.
func (t *table) newMatrix(label, first int) *matrix { return t.matrixOf(label, t.columns[first:]) }

// matrixOf takes some columns for the cells, except for a last column of totals.
func (t *table) matrixOf(label int, columns []*column) *matrix {
	m := &matrix{table: t, label: label, cells: columns}
	if last := len(m.cells) - 1; last > 0 && isTotalLabel(value.At(t.header, m.cells[last].at)) {
		m.cells = m.cells[:last]
	}
	for i, c := range m.cells {
		m.names = append(m.names, cmp.Or(value.At(t.header, c.at), strconv.Itoa(i+1)))
	}
	return m
}

func (m *matrix) hasTotals() bool {
	return m.cells[len(m.cells)-1].at < m.width-1 && isTotalLabel(value.At(m.header, m.width-1))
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
		name := value.At(m.names, place)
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

// nothingTest returns [isZero], unless the levels or a plus in the sample give some of those cells a meaning.
func (m *matrix) nothingTest(weights *value.WeightReader) func(cell string) bool {
	signs := slices.ContainsFunc(m.cells, func(c *column) bool { return slices.ContainsFunc(c.cells, value.IsPlus) })
	if !signs && weights.Levels == nil {
		return isZero
	}
	return func(cell string) bool {
		_, hasLevel := weights.Level(cell)
		return isZero(cell) && !hasLevel && (!signs || !value.IsMinus(cell))
	}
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
	saysNothing := m.nothingTest(&file.Weights)
	err = m.eachLine(func(name string, cells []string) (err error) {
		var e model.Edge
		e.From, err = into.User(name)
		for i := 0; i < len(ids) && err == nil; i++ {
			cell := value.At(cells, m.cells[i].at)
			if saysNothing(cell) {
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
