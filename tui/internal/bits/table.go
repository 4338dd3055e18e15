package bits

import (
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

func (s *Screen) simulate() {
	if !s.shows(workbench.CapacityView) || s.bench.Setup().HasParts() {
		s.simulating.Suspend()
		return
	}
	params, keep := s.bench.CapacityParams(), func(t workbench.Table) { s.table = &t }
	screen.ReadStream(s.simulating, params, screen.NoRevision, params.Simulate, keep, keep)
}

// figureWidth keeps millions short: a simulation is right to about 1%.
const figureWidth = 7

// A tableLine is one of the figures that can be given for a capacity.
type tableLine struct {
	label string
	keys  func(c bloom.Capacity, quoted int) int
}

var (
	simulatedLine = tableLine{"", func(c bloom.Capacity, _ int) int { return c.Keys }}
	quotedLine    = tableLine{"quoted", func(_ bloom.Capacity, quoted int) int { return quoted }}
	theoryLine    = tableLine{"theory", func(c bloom.Capacity, _ int) int { return c.Theory }}
	lowLine       = tableLine{"low", func(c bloom.Capacity, _ int) int { return c.Low }}
	highLine      = tableLine{"high", func(c bloom.Capacity, _ int) int { return c.High }}
)

func (s *Screen) drawTable(c canvas.Canvas) (caption string) {
	t := s.table
	if t == nil {
		return "simulating"
	}
	halves := c.Rows(canvas.Flex(1), c.H%2, canvas.Flex(1))
	if c.W >= 84 {
		halves = c.Cols(canvas.Flex(1), 3, canvas.Flex(1))
	}
	drawCapacities(halves[0], t, workbench.Undercount)
	drawCapacities(halves[2], t, workbench.FalsePositives)
	switch {
	case t.Progress() < 1:
		return "simulating " + format.WholePercent(t.Progress()) + "; ~ is theory"
	case t.SimulatedBits < t.Config.Bits:
		return "keys that fit, scaled up from " + format.Short(t.SimulatedBits) + " bits"
	}
	return "keys that fit in " + format.Counted(t.Config.Bits, "bit")
}

// drawCapacities gives each capacity as many lines as there is room for.
func drawCapacities(c canvas.Canvas, t *workbench.Table, measure workbench.Measure) {
	lines := []tableLine{simulatedLine, theoryLine, lowLine, highLine}
	if _, quoted := t.At(measure, 0, len(t.Errors)-1); quoted > 0 {
		lines = []tableLine{simulatedLine, quotedLine, theoryLine}
	}
	const headings, labels = 2, 7
	pitch := min(max((c.H-headings)/len(t.Errors), 1), len(lines)+1)
	if lines = lines[:min(pitch, len(lines))]; len(lines) == 3 && lines[2].label == lowLine.label {
		lines = lines[:2]
	}
	columns := tableColumns(t, (c.W-labels)/(figureWidth-1))
	width := min((c.W-labels)/len(columns), figureWidth+4)
	top := min(max(c.H-pitch*len(t.Errors), 1), headings)
	heading := c.Line(top-1).Cell(labels, canvas.Info, "hashes")
	if top == headings {
		c.Line(0).Put(canvas.Info|canvas.Bold, "By "+measure.String())
	}
	for _, column := range columns {
		heading.Number(width, canvas.Info, strconv.Itoa(t.Hashes[column]))
	}
	for row, limit := range t.Errors {
		for i, line := range lines {
			pen := c.Line(top + row*pitch + i)
			if i == 0 {
				pen.Cell(labels, canvas.Info, format.ExactPercent(limit))
			} else {
				pen.Cell(labels, canvas.Muted, " "+line.label)
			}
			for _, column := range columns {
				capacity, quoted := t.At(measure, column, row)
				cell := capacityText(line, capacity, quoted, min(width-1, figureWidth))
				if i == 0 && capacity.Done && t.Hashes[column] == t.Config.Hashes && limit == t.Target {
					cell.Style |= canvas.Reverse
				}
				pen.Number(width, cell.Style, cell.Text)
			}
		}
	}
}

// tableColumns returns as many columns as there is room for, with that of the present hashes among them.
func tableColumns(t *workbench.Table, room int) (columns []int) {
	first := max(slices.Index(t.Hashes, t.Config.Hashes)+1-max(room, 1), 0)
	for column := first; column < min(first+max(room, 1), len(t.Hashes)); column++ {
		columns = append(columns, column)
	}
	return columns
}

func capacityText(line tableLine, c bloom.Capacity, quoted, width int) canvas.Span {
	keys := line.keys(c, quoted)
	switch {
	case line.label != "" && keys == 0:
		return canvas.Span{}
	case line.label != "":
		return canvas.Muted.Span(format.CountWithin(width, keys))
	case !c.Done:
		return canvas.Muted.Span("~" + format.CountWithin(width-1, c.Theory))
	case c.AtLeast:
		return canvas.Bold.Span("≥" + format.CountWithin(width-1, keys))
	case keys < c.Theory*3/4-1:
		return (canvas.Bad | canvas.Bold).Span("▼" + format.CountWithin(width-1, keys))
	}
	return canvas.Bold.Span(format.CountWithin(width, keys))
}
