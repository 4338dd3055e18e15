package numbered

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A matrixReader reads Matrix Market: row i, column j is what user i says about user j.
type matrixReader struct {
	reader
	dense, pattern, symmetric, skew bool

	declared, entries int
	row, column       int // of the last entry
	// byRows and byColumns say that the entries so far have come in that order.
	byRows, byColumns bool
}

// ReadMatrixMarket fills d from text.
func ReadMatrixMarket(text *input.Text, d *collect.Document) error {
	d.Report.Format = "Matrix Market"
	m := &matrixReader{byRows: true, byColumns: true, reader: reader{Document: d, lines: format.NewLineReader(text, model.AtLine)}}
	if err := m.readBanner(); err != nil {
		return model.AtLine(max(m.lines.Line, 1), err)
	}
	err := m.readRows(func(cells []string) error {
		if m.sizeLine == 0 {
			return m.readSize(cells)
		}
		return m.readEntry(cells)
	})
	if err == nil && m.entries < m.declared {
		return model.AtLine(m.sizeLine, fmt.Errorf("%s are declared, but the file has %d; it may be cut off", format.Counted(m.declared, "entry"), m.entries))
	}
	if err == nil && !m.dense {
		return m.sumEntries()
	}
	return err
}

// sumEntries adds up the entries for one cell, as scipy does. A cell of 0 is no edge.
func (m *matrixReader) sumEntries() error {
	cellOf := func(at int) uint64 {
		e := m.Edges[at]
		if m.symmetric {
			e.From, e.To = min(e.From, e.To), max(e.From, e.To)
		}
		return uint64(e.From)<<32 | uint64(e.To)
	}
	type entry struct {
		cell uint64
		at   int
	}
	entries := make([]entry, 0, len(m.Edges))
	for at := 0; at < len(m.Edges) && m.Weight != value.None && !m.byRows && !m.byColumns; at++ {
		entries = append(entries, entry{cellOf(at), at})
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.cell, b.cell), a.at-b.at) })
	added := 0
	for i := 1; i < len(entries); i++ {
		if earlier, later := &m.Edges[entries[i-1].at], &m.Edges[entries[i].at]; entries[i-1].cell == entries[i].cell {
			earlier.Weight, later.Weight, added = 0, earlier.Weight+later.Weight, added+1
			if !later.Weight.Finite() {
				return errors.New("the entries for one cell add up to a number that is too large")
			}
		}
	}
	if added > 0 {
		m.Report.Note(format.Counted(added, "entry") + " added to an earlier one for the same cell")
	}
	before := len(m.Edges)
	m.Edges = slices.DeleteFunc(m.Edges, func(e collect.Edge) bool { return e.Weight == 0 })
	m.Report.Skip(before-len(m.Edges)-added, "cell", "of 0")
	return nil
}

// followOrder notes whether the entries still come in order, in which case no cell has two.
func (m *matrixReader) followOrder(cells []string) {
	i, _ := format.ParseDigits(cells[0])
	j, _ := format.ParseDigits(cells[1])
	row, column := int(i), int(j)
	inTriangle := row >= column || !m.symmetric && !m.skew
	m.byRows = m.byRows && inTriangle && (row > m.row || row == m.row && column > m.column)
	m.byColumns = m.byColumns && inTriangle && (column > m.column || column == m.column && row > m.row)
	m.row, m.column = row, column
}

func (m *matrixReader) readBanner() error {
	line, err := m.lines.Next()
	for err == nil && value.Trim(line) == "" {
		line, err = m.lines.Next()
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	words := strings.Fields(strings.ToLower(strings.TrimLeft(line, "% \t")))
	if len(words) != 5 || words[0] != "matrixmarket" || words[1] != "matrix" {
		return errors.New(`expected a banner such as "%%MatrixMarket matrix coordinate real general"`)
	}
	for _, word := range words[2:] {
		if !slices.Contains([]string{"coordinate", "array", "real", "double", "integer", "unsigned-integer", "pattern", "general", "symmetric", "hermitian", "skew-symmetric"}, word) {
			return fmt.Errorf("a matrix that is %.40q does not hold weights of trust", word)
		}
	}
	m.dense, m.pattern, m.symmetric, m.skew = words[2] == "array", words[3] == "pattern", words[4] == "symmetric" || words[4] == "hermitian", words[4] == "skew-symmetric"
	return nil
}

func (m *matrixReader) readSize(cells []string) error {
	if err := m.setSize(cells[0]); err != nil {
		return err
	}
	if value.At(cells, 1) != cells[0] {
		return fmt.Errorf("the matrix has %d rows and %.20q columns, so they are not the same users", m.size, value.At(cells, 1))
	}
	declared, ok := format.ParseDigits(value.At(cells, 2))
	switch size := uint64(m.size); {
	case m.dense && m.skew:
		declared, m.row = size*(size-1)/2, 1
	case m.dense && m.symmetric:
		declared = size * (size + 1) / 2
	case m.dense:
		declared = size * size
	case !ok:
		return errors.New("expected the numbers of rows, of columns and of entries")
	}
	if declared > input.MaxEdges {
		return input.TooMany("entries declared", input.MaxEdges)
	}
	m.declared, m.column = int(declared), 1
	return nil
}

func (m *matrixReader) readEntry(cells []string) (err error) {
	if m.entries++; m.entries > m.declared {
		return fmt.Errorf("there are more entries than the %d that line %d declares", m.declared, m.sizeLine)
	}
	before := len(m.Edges)
	switch {
	case m.dense && len(cells) == 1:
		m.nextCell()
		err = m.matrixCell(m.row, m.column, cells[0], collect.DirectionOf(m.symmetric))
	case !m.dense && (len(cells) == 3 || m.pattern && len(cells) == 2):
		m.followOrder(cells)
		err = m.edge(cells[0], cells[1], value.At(cells, 2), collect.DirectionOf(m.symmetric))
	default:
		err = fmt.Errorf("an entry with %s does not fit the banner", format.Counted(len(cells), "number"))
	}
	if err != nil || !m.skew || len(m.Edges) == before {
		return err
	}
	mirror := m.Edges[before]
	mirror.From, mirror.To, mirror.Weight = mirror.To, mirror.From, -mirror.Weight
	return m.AddEdge(mirror.Edge, mirror.Direction)
}

// nextCell goes down each column in turn: all of it, or its part below the diagonal.
func (m *matrixReader) nextCell() {
	if m.row++; m.row <= m.size {
		return
	}
	switch m.column++; {
	case m.skew:
		m.row = m.column + 1
	case m.symmetric:
		m.row = m.column
	default:
		m.row = 1
	}
}
