package bits

import (
	"math/bits"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

const zoomFactor = 4

// legendRows returns the rows that a grid of some height leaves to its legend: the legend's own, and a blank one above.
func legendRows(height int) int {
	switch {
	case height >= 16:
		return 2
	case height >= 10:
		return 1
	}
	return 0
}

// A viewport is the part of the bits that the grid shows, and the cursor in it.
type viewport struct {
	cursor int // a bit
	zoom   int // bits in a cell, or 0 for as many as it takes to show all
	top    int // the first row in view

	// What follows from the room and the filter.
	bits, columns, rows int
	gutter              int // the width of the rows' addresses
	spaced              bool
}

// fit lays out so many bits in some room, and keeps the cursor in view.
func (v *viewport) fit(room canvas.Size, length int) {
	before := *v
	if v.bits != length {
		*v = viewport{bits: length}
	}
	v.rows = max(room.H-legendRows(room.H), 1)
	v.gutter = len(format.Count(length)) + 1
	singly := func(across int) bool { return length <= wholeBytes(across)*v.rows }
	if v.gutter > room.W/5 || singly(room.W) && !singly(room.W-v.gutter) {
		v.gutter = 0
	}
	across := room.W - v.gutter
	v.columns = wholeBytes(across)
	spaced := max(floorPowerOfTwo((across+1)/2), 8)
	if v.spaced = length <= spaced*v.rows; v.spaced {
		v.columns = spaced
	}
	if v.zoom >= v.whole() {
		v.zoom = 0
	}
	if row := v.row(); before.columns != v.columns {
		v.centre()
	} else {
		v.top = min(max(v.top, row-v.rows+1), row)
	}
	v.top = max(min(v.top, v.rowsInAll()-v.rows), 0)
}

// wholeBytes returns the cells in a row. A multiple of eight keeps the addresses round, and a hash's patterns upright.
func wholeBytes(across int) int { return max(across/8*8, 8) }

func floorPowerOfTwo(n int) int { return 1 << (bits.Len(uint(max(n, 1))) - 1) }

func divideUp(n, by int) int { return (n + by - 1) / by }

// whole returns the bits in a cell at which all are in view.
// It avoids a last cell with very few bits, which chance alone would show as empty or full.
func (v *viewport) whole() int {
	const smallCell, enough = 8, 32
	per := max(divideUp(v.bits, max(v.columns*v.rows, 1)), 1)
	for per >= smallCell && v.bits%per != 0 && v.bits%per < min(per/2, enough) {
		per++
	}
	return per
}

func (v *viewport) perCell() int {
	if v.zoom == 0 {
		return v.whole()
	}
	return v.zoom
}

func (v *viewport) perRow() int    { return v.perCell() * max(v.columns, 1) }
func (v *viewport) row() int       { return v.cursor / v.perRow() }
func (v *viewport) rowsInAll() int { return divideUp(v.bits, v.perRow()) }
func (v *viewport) centre()        { v.top = v.row() - v.rows/2 }

func (v *viewport) window() workbench.Window {
	return workbench.Window{First: v.top * v.perRow(), PerCell: v.perCell(), Cells: v.columns * v.rows}
}

// move moves the cursor by cells, and stops at the ends.
func (v *viewport) move(cells int) { v.cursor = min(max(v.cursor+cells*v.perCell(), 0), v.bits-1) }

// magnify zooms in by one step around the cursor, or for -1 out.
func (v *viewport) magnify(step int) {
	if step > 0 {
		v.zoom = floorPowerOfTwo(divideUp(v.perCell(), zoomFactor))
	} else if v.zoom *= zoomFactor; v.zoom >= v.whole() {
		v.zoom = 0
	}
	v.centre()
}

// toggle goes all the way in, or from there all the way out.
func (v *viewport) toggle() {
	if v.zoom == 1 {
		v.zoom = 0
	} else {
		v.show(v.cursor)
	}
}

// show goes all the way in, on a bit.
func (v *viewport) show(bit int) {
	v.cursor, v.zoom = bit, 1
	v.centre()
}
