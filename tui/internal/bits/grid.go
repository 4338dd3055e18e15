package bits

import (
	"context"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

func (s *Screen) gridKeys() []screen.Binding {
	v := &s.grid
	return []screen.Binding{
		screen.Bind("enter", "go in", "Zoom in; on a single bit, show the key that set it", s.goIn),
		screen.BindPair("left h", "right l", "", "Move a cell", v.move),
		screen.BindPair("up k", "down j", "", "Move a row", func(delta int) { v.move(delta * v.columns) }),
		screen.BindPair("pgup", "pgdown", "", "Move a page", func(delta int) {
			v.top += delta * v.rows
			v.move(delta * v.columns * v.rows)
		}),
		screen.BindPair("home g", "end G", "", "Go to the first or last bit", func(delta int) { v.cursor = max(delta*(v.bits-1), 0) }),
	}
}

// showGrid brings the grid into view with the focus, and then does something there.
func (s *Screen) showGrid(then func()) {
	if !s.panes.Has(gridPane) {
		return
	}
	if !s.shows(workbench.GridView) {
		s.bench.View = workbench.GridView
	}
	s.panes.Focus(gridPane)
	s.arrange(s.size)
	then()
}

func (s *Screen) goIn() {
	if s.grid.perCell() > 1 {
		s.grid.magnify(1)
		return
	}
	setup, bit := s.bench.Setup(), s.grid.cursor
	if r := s.bench.Reading; r != nil && s.cursorCount(r) == 0 {
		s.env.Say("No key has set bit %s.", format.Count(bit))
		return
	}
	screen.Run(s.lookup, func(ctx context.Context) (string, error) { return setup.Setter(ctx, bit) }, func(key string) {
		if key == "" && setup.Feed() != nil {
			s.env.Say("Piped keys are not kept, so nothing tells which set bit %s.", format.Count(bit))
			return
		} else if key == "" {
			s.env.Say("Bit %s was set in the file, which does not tell by which key.", format.Count(bit))
			return
		}
		s.bench.Key = key
	})
}

// visitProbe goes to the key's next bit after the cursor's, or for -1 to the one before.
func (s *Screen) visitProbe(delta int) {
	probes := s.bench.Reading.Probes
	at := slices.IndexFunc(probes, func(p workbench.Probe) bool { return p.Index == s.grid.cursor })
	for range probes { // two probes can share a bit
		if at = screen.Cycle(max(at, min(-delta, 0)), delta, len(probes)); probes[at].Index != s.grid.cursor {
			break
		}
	}
	s.showBit(probes[at].Index)
}

func (s *Screen) showBit(bit int) { s.showGrid(func() { s.grid.show(min(bit, s.grid.bits-1)) }) }

func (s *Screen) askBit() {
	s.askNumber("go to bit", format.ParseCount, func(bit int) error {
		if last := s.bitCount() - 1; bit > last {
			return fmt.Errorf("the last bit is %s", format.Count(last))
		}
		s.showBit(bit)
		return nil
	})
}

// drawGrid draws the window that was last read, which is a moment behind the viewport at most.
func (s *Screen) drawGrid(c canvas.Canvas) (caption string) {
	r, v := s.bench.Reading, &s.grid
	c.OnScroll(func(delta int) { v.magnify(-delta) })
	if r == nil || len(r.Cells) == 0 {
		return ""
	}
	window, scale, pitch := r.Request.Window, contrastOf(r), 1
	if v.spaced {
		pitch = 2
	}
	rows := min(divideUp(len(r.Cells), v.columns), v.rows)
	block := c.Sub(0, 0, c.W, v.rows).Middle(v.gutter+v.columns*pitch, rows)
	cells := block.Sub(v.gutter, 0, block.W, rows)
	for y := range rows {
		block.Line(y).Number(v.gutter-1, canvas.Muted, format.Count(window.First+y*v.columns*window.PerCell))
	}
	widget.BitGrid{
		Bits:  uint64(min(r.Bits, window.First+len(r.Cells)*window.PerCell)),
		First: uint64(window.First), PerCell: uint64(window.PerCell), Spaced: v.spaced,
		Marks: append(cellMarks(r, scale), s.keyMarks(r)...),
		Count: func(from, to uint64) uint64 {
			return min(uint64(r.Cells[(int(from)-window.First)/window.PerCell]), to-from)
		},
		OnClick: s.clickBit,
	}.Draw(cells)
	if at := cellOf(r, v.cursor); s.showsCursor() && at >= 0 {
		cells.Sub(at%v.columns*pitch, at/v.columns, 1, 1).Restyle(canvas.Reverse)
	}
	drawLegend(c.Below(max(min(rows+(v.rows-rows)/2, v.rows), c.H-1)), r, scale)
	return s.gridCaption(r, c.W)
}

// showsCursor hides the cursor on a lesson's page until it is used. There the grid may have the focus only because it is the sole pane.
func (s *Screen) showsCursor() bool {
	return s.onGrid() && (!s.cutDown() || s.grid.cursor != 0 || s.grid.zoom != 0)
}

func (s *Screen) clickBit(bit uint64) {
	if per := s.grid.perCell(); int(bit)/per == s.grid.cursor/per {
		s.goIn()
		return
	}
	s.grid.cursor = int(bit)
}

// cellOf returns the cell of a reading that holds a bit, or -1.
func cellOf(r *workbench.Reading, bit int) int {
	window := r.Request.Window
	if bit < window.First || bit >= window.First+len(r.Cells)*window.PerCell {
		return -1
	}
	return (bit - window.First) / window.PerCell
}

// cursorCount returns the count of the cell under the cursor, or -1 if it has not been read.
func (s *Screen) cursorCount(r *workbench.Reading) int {
	if at := cellOf(r, s.grid.cursor); at >= 0 {
		return r.Cells[at]
	}
	return -1
}

func (s *Screen) gridCaption(r *workbench.Reading, width int) string {
	per, count := r.Request.Window.PerCell, s.cursorCount(r)
	first := s.grid.cursor / per * per
	switch {
	case !s.showsCursor() || count < 0:
		set, cell := format.Count(r.Stats.Set)+" of "+format.Counted(r.Bits, "bit")+" set", "a cell is "+format.Counted(per, "bit")
		if per == 1 {
			return fitting(width-2, set+"; "+cell, set, cell)
		}
		return fitting(width-2, set+"; "+cell, cell)
	case per > 1:
		size := min(per, r.Bits-first)
		return fitting(width,
			fmt.Sprintf("%s of %s set, from bit %s", format.Count(count), format.Count(size), format.Count(first)),
			fmt.Sprintf("%s set, from bit %s", format.PrecisePercent(format.Share(count, size)), format.Count(first)))
	case count == 0:
		return "bit " + format.Count(first) + " is clear"
	case showsCounters(r):
		return fmt.Sprintf("bit %s has a count of %d", format.Count(first), count)
	}
	return "bit " + format.Count(first) + " is set"
}
