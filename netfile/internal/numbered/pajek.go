package numbered

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A pajekReader reads sections, each under a line that starts with an asterisk.
type pajekReader struct {
	reader
	// row reads a line of the present section.
	row       func(cells []string) error
	firstMode int // of a two-mode network, how many vertices are of the first kind
	relations int
	// relation is the name of the present section's, if it has one.
	relation string
	// position counts the cells of the present matrix, of which there are so many.
	position, matrixCells int
}

// pajekStyles may follow the two ends of an edge in place of a weight.
var pajekStyles = []string{"c", "l", "w", "p", "s", "a", "ap", "lp", "lr", "lphi", "lc", "la", "fos", "font", "h1", "h2", "a1", "a2", "k1", "k2"}

// ReadPajek fills d from text.
func ReadPajek(text *input.Text, d *collect.Document) error {
	d.Report.Format = "Pajek"
	p := &pajekReader{reader: reader{Document: d, lines: format.NewLineReader(text, model.AtLine)}}
	p.row = func([]string) error { return errors.New("expected *Vertices") }
	err := p.readRows(func(cells []string) error {
		if strings.HasPrefix(cells[0], "*") {
			return cmp.Or(p.endMatrix(), p.startSection(strings.ToLower(cells[0][1:]), cells[1:]))
		}
		return p.row(cells)
	})
	if err == nil && p.sizeLine == 0 {
		err = errors.New("expected *Vertices")
	}
	return cmp.Or(err, model.AtLine(p.lines.Line, p.endMatrix()))
}

func (p *pajekReader) endMatrix() error {
	if missing := p.matrixCells - p.position; missing > 0 {
		return fmt.Errorf("the matrix lacks its last %s; it may be cut off", format.Counted(missing, "cell"))
	}
	return nil
}

func (p *pajekReader) startSection(name string, rest []string) error {
	if p.relation = ""; strings.HasPrefix(value.At(rest, 0), ":") {
		p.relation = value.At(rest, 1)
		if p.relations++; p.relations == 2 {
			p.Report.Note("the file has several relations, which are read as one")
		}
	}
	direction := collect.DirectionOf(strings.HasPrefix(name, "edges"))
	switch name {
	case "network":
		if p.sizeLine > 0 {
			return errors.New("a second network follows the first")
		}
	case "vertices":
		if p.sizeLine > 0 {
			p.row = func([]string) error { return nil } // those of a partition or a vector
			return nil
		}
		firstMode, _ := format.ParseDigits(value.At(rest, 1))
		p.row, p.firstMode = p.readVertex, int(firstMode)
		return p.setSize(value.At(rest, 0))
	case "arcs", "edges":
		p.row = func(cells []string) error { return p.readEdge(cells, direction) }
	case "arcslist", "edgeslist":
		p.row = func(cells []string) error { return p.readList(cells, direction) }
	case "matrix":
		p.row, p.position, p.matrixCells = p.readMatrix, 0, cmp.Or(p.firstMode, p.size)*(p.size-p.firstMode)
	case "partition", "vector", "permutation", "cluster":
		p.Ignore(value.Quote("*" + name))
		p.row = func([]string) error { return nil }
	default:
		return fmt.Errorf("the section %.40q is not read", "*"+name)
	}
	return nil
}

func (p *pajekReader) readVertex(cells []string) error {
	id, err := p.checkID(cells[0])
	if err != nil {
		return err
	}
	if len(cells) > 2 {
		p.IgnoreOfNodes("positions and styles")
	}
	return p.Declare(id, strings.Clone(value.At(cells, 1)), p.lines.Line)
}

// readEdge takes what follows the weight for names and values, which are Pajek's styles or the attributes that networkx writes.
func (p *pajekReader) readEdge(cells []string, direction collect.Direction) error {
	var weight string
	rest, attrs := cells[min(len(cells), 2):], p.ofRelation()
	if len(rest) > 0 && !strings.HasPrefix(rest[0], "[") && !slices.Contains(pajekStyles, rest[0]) {
		weight, rest = rest[0], rest[1:]
	}
	for ; len(rest) > 0; rest = rest[min(len(rest), 2):] {
		switch name := rest[0]; {
		case strings.HasPrefix(name, "["):
			p.Ignore("the intervals of time")
			rest = rest[:min(len(rest), 1)]
		case name == "l":
			attrs = append(attrs, collect.Attribute{Name: "label", Value: value.At(rest, 1)})
		case slices.Contains(pajekStyles, name):
			p.Ignore("the styles of edges")
		case len(rest) == 1 || value.IsNumber(name):
			attrs, rest = append(attrs, collect.Attribute{Name: "unnamed value", Value: name}), rest[:1]
		default:
			attrs = append(attrs, collect.Attribute{Name: name, Value: rest[1]})
		}
	}
	// networkx writes 1.0 for an edge that has no weight.
	if weight == "1.0" && slices.ContainsFunc(attrs, func(a collect.Attribute) bool { return p.IsWeight(a.Name) }) {
		weight = ""
	}
	return p.edge(cells[0], value.At(cells, 1), weight, direction, attrs...)
}

// ofRelation gives an edge the name of its section, which may be one such as "dislikes".
func (p *pajekReader) ofRelation() collect.Attributes {
	if p.relation == "" {
		return nil
	}
	return collect.Attributes{{Name: "relation", Value: p.relation}}
}

func (p *pajekReader) readList(cells []string, direction collect.Direction) error {
	for _, to := range cells[1:] {
		if err := p.edge(cells[0], to, "", direction, p.ofRelation()...); err != nil {
			return err
		}
	}
	return nil
}

func (p *pajekReader) readMatrix(cells []string) error {
	width := max(p.size-p.firstMode, 1)
	switch left := width - p.position%width; {
	case p.position >= p.matrixCells:
		return errors.New("the matrix has more rows than there are vertices")
	case len(cells) > left: // a long row may be wrapped, but none starts in the middle of a line
		return fmt.Errorf("a row of the matrix, on this line or the one before, does not have %s", format.Counted(width, "cell"))
	}
	for _, weight := range cells {
		if err := p.matrixCell(1+p.position/width, 1+p.firstMode+p.position%width, weight, collect.OneWay, p.ofRelation()...); err != nil {
			return err
		}
		p.position++
	}
	return nil
}
