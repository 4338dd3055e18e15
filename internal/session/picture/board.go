package picture

import (
	"iter"
	"math"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
)

// square is the side of the board's squares, in pixels.
const square = 3

// A board keeps track of what has been drawn where, so that names keep clear of each other and, if they can, of lines.
type board struct {
	area  forcelayout.Rect
	width int
	// costs says for each square how bad it is to write there.
	costs []int32
}

// The costs.
const (
	lineCost  = 1
	headCost  = 30
	markCost  = 100
	takenCost = 1 << 20
)

func newBoard(area forcelayout.Rect) board {
	width, height := int(area.Size().X/square)+1, int(area.Size().Y/square)+1
	return board{area, width, make([]int32, width*height)}
}

// squares visits the cost of each square under a rectangle.
func (b *board) squares(r forcelayout.Rect) iter.Seq[*int32] {
	from, to := r.Min.Sub(b.area.Min).Times(1.0/square), r.Max.Sub(b.area.Min).Times(1.0/square)
	return func(yield func(*int32) bool) {
		for y := max(int(from.Y), 0); y <= min(int(to.Y), len(b.costs)/b.width-1); y++ {
			for x := max(int(from.X), 0); x <= min(int(to.X), b.width-1); x++ {
				if !yield(&b.costs[y*b.width+x]) {
					return
				}
			}
		}
	}
}

func (b *board) raise(r forcelayout.Rect, least int32) {
	for cost := range b.squares(r) {
		*cost = max(*cost, least)
	}
}

func (b *board) take(r forcelayout.Rect) { b.raise(r, takenCost) }

func (b *board) cost(r forcelayout.Rect) (sum int) {
	for cost := range b.squares(r) {
		sum += int(*cost)
	}
	return sum
}

func (b *board) isFree(r forcelayout.Rect) bool { return b.cost(r) < takenCost }

// beside returns the middle of the best free place for a box, at a distance from a point.
func (b *board) beside(from, distance, half point) (best point, found bool) {
	least := math.MaxInt
	for _, side := range [...]point{{X: 1}, {X: -1}, {Y: -1}, {Y: 1}, {X: 0.8, Y: -0.9}, {X: -0.8, Y: -0.9}, {X: 0.8, Y: 0.9}, {X: -0.8, Y: 0.9}} {
		at := from.Add(point{X: side.X * distance.X, Y: side.Y * distance.Y})
		box := around(at, half)
		if cost := b.cost(box); cost < min(least, takenCost) && b.area.Holds(box.Min) && b.area.Holds(box.Max) {
			best, found, least = at, true, cost
		}
	}
	return best, found
}
