package network

import (
	"fmt"
	"math/bits"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// drawFilter draws the map as a Bloom filter, with the bits of the selected entry lit.
func (p *mapPane) drawFilter(c canvas.Canvas) {
	title := "The same map as a Bloom filter"
	if len(title) > c.W-4 {
		title = "As a Bloom filter"
	}
	inside := c.Pane(title, false).Pad(1)
	if p.outlook == nil {
		return
	}
	f := p.outlook.Filter
	var probes []int
	if entry, ok := p.selected(); ok {
		probes = f.Indexes(string(entry.Name))
	}
	rows := inside.Rows(canvas.Flex(1), 1, 1)
	grid, size := rows[0], f.Filter.Bits().Len()
	// Where single bits do not fit, each of the selected entry's gets a close-up.
	if size > grid.W*grid.H && grid.H >= 2*f.Filter.Config().Hashes {
		parts := grid.Rows(canvas.Flex(1), f.Filter.Config().Hashes)
		for y, bit := range probes {
			drawCloseUp(parts[1].Row(y), f, bit)
		}
		grid = parts[0]
	}
	caption := fmt.Sprintf("%s bits · %d hashes", widget.Count(size), f.Filter.Config().Hashes)
	if per := drawBits(grid, f, probes); per > 1 && c.W > len(caption)+20 {
		caption += fmt.Sprintf(" · %s to a cell", widget.Count(per))
	}
	c.Caption(canvas.Muted, caption)

	pen := rows[1].Line(0).Put(canvas.Muted, "fill ").Right(canvas.Plain, " "+widget.Percent(f.Stats.Fill))
	widget.Gauge(pen.Take(pen.Room()), canvas.Info, f.Stats.Fill)
	pen = rows[2].Line(0).Put(canvas.Muted, "false positives ≈ ").Put(canvas.Plain, widget.Percent(f.Stats.Rate)).Skip(1)
	if len(p.rates) > 1 {
		widget.Sparkline(pen.Take(pen.Room()), canvas.Warn, p.rates)
	}
}

func gridOf(f *workspace.MapFilter, probes []int) widget.BitGrid {
	all := f.Filter.Bits()
	g := widget.BitGrid{Bits: uint64(all.Len()), Count: func(from, to uint64) uint64 {
		return uint64(all.CountRange(int(from), int(to)))
	}}
	for bit := range f.Fresh.All() {
		g.Marks = append(g.Marks, widget.Fresh(uint64(bit)))
	}
	for _, bit := range probes {
		if !f.Fresh.Get(bit) { // what has just been set stays marked as that
			g.Marks = append(g.Marks, widget.Probed(uint64(bit), true))
		}
	}
	return g
}

// drawBits draws the whole filter, and returns the bits in a cell.
func drawBits(c canvas.Canvas, f *workspace.MapFilter, probes []int) uint64 {
	g := gridOf(f, probes)
	size, room := int(g.Bits), max(c.W*c.H, 1)
	g.PerCell = uint64((size + room - 1) / room)
	// Rows of a power of two make a rectangle.
	switch across, spaced := 1<<bits.Len(uint(c.W))/2, 1<<bits.Len(uint(c.W+1))/4; {
	case spaced*c.H >= size:
		across = min(spaced, max(size/4, 16))
		g.Spaced, c = true, c.Middle(2*across-1, size/across)
	case across*c.H >= size:
		c = c.Middle(across, size/across)
	case c.W/8*8*c.H >= size:
		c = c.Middle(c.W/8*8, c.H)
	}
	g.Draw(c)
	return g.PerCell
}

// drawCloseUp draws one bit among its neighbours.
func drawCloseUp(c canvas.Canvas, f *workspace.MapFilter, bit int) {
	size := f.Filter.Bits().Len()
	pen := c.Line(0).Put(canvas.Muted, "bit ").Number(len(widget.Count(size)), canvas.Accent, widget.Count(bit)).Skip(1)
	g := gridOf(f, []int{bit})
	g.First = uint64(max(min(bit-pen.Room()/2, size-pen.Room()), 0))
	g.Draw(pen.Take(pen.Room()))
}
