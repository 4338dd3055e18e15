package web

import (
	"image"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

const blankBraille = 0x2800

// The arrowheads, clockwise from the one that points right.
var (
	trustHeads    = []rune("→↘↓↙←↖↑↗")
	distrustHeads = []rune("⇒⇘⇓⇙⇐⇖⇑⇗")
	// neighbours are the cells that they point at.
	neighbours = [...]image.Point{{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}
)

// A line is one statement, or two of the same sign between the same users.
type line struct {
	from, to         end
	distrust, mutual bool
	style            canvas.Style
}

// An end is a mark, or with no owner a place outside the view.
type end struct {
	owner owner
	dots  image.Point
}

// A meaning is what an arrowhead says of every line that passes it: the user whom it leads to, and its sign.
type meaning int32

const (
	noLine meaning = 0
	// mixed is that of a cell whose lines differ, or leave the view. No other line can share an arrowhead there.
	mixed meaning = -1
)

func (l line) towards(e end) meaning {
	switch {
	case e.owner == nobody:
		return mixed
	case l.distrust:
		return 2*meaning(e.owner) + 1
	}
	return 2 * meaning(e.owner)
}

// A step is the part of a line in one cell.
type step struct {
	cell    image.Point
	dots    uint8
	heading forcelayout.Point
}

// draw draws a line unless it would mislead, and reports whether it did. It bends to keep off other users' marks and
// names, and off arrowheads that are not true of it. Its own needs a cell through which no line goes anywhere else.
func (b *board) draw(l line) bool {
	return b.bend(l, true, 0, 0.15, -0.15, 0.32, -0.32) || b.bend(l, false, 0, 0.15, -0.15, 0.32, -0.32, 0.55, -0.55)
}

// bend draws a line with the first of the bends that will do. With clearance, it does not even pass next to another user.
func (b *board) bend(l line, clearance bool, bends ...float32) bool {
	passesOther := func(s step) bool {
		o := b.at(s.cell).beside
		return o != nobody && o != l.from.owner && o != l.to.owner
	}
	for _, bend := range bends {
		if !b.trace(l, bend) || clearance && slices.ContainsFunc(b.path, passesOther) {
			continue
		}
		n, back := len(b.path), 0
		if l.mutual {
			back = n / 2
		}
		// The first steps, up to back, lead back to where a mutual line starts.
		forth, found := b.headFor(l.towards(l.to), back, n, -1)
		home := -1
		if found && l.mutual {
			home, found = b.headFor(l.towards(l.from), 0, back, 1)
		}
		if found {
			b.commit(l, back, home, forth)
			return true
		}
	}
	return false
}

// trace sets the path to the cells between the ends of a curve, and reports whether those are nobody else's.
func (b *board) trace(l line, bend float32) bool {
	from := forcelayout.Point{X: float32(l.from.dots.X), Y: float32(l.from.dots.Y)}
	along := forcelayout.Point{X: float32(l.to.dots.X), Y: float32(l.to.dots.Y)}.Sub(from)
	aside := along.Turned().Times(2 * bend)
	dots := int(max(abs(along.X)+abs(aside.X), abs(along.Y)+abs(aside.Y))) + 1
	b.path = b.path[:0]
	for i := range dots + 1 {
		t := float32(i) / float32(dots)
		p := from.Add(along.Times(t)).Add(aside.Times(t * (1 - t)))
		x, y := int(p.X+1024.5)-1024, int(p.Y+1024.5)-1024
		cell := image.Pt(x>>1, y>>2)
		switch o := b.ownerAt(cell); {
		case !b.holds(cell) && l.from.owner != nobody && l.to.owner != nobody:
			return false
		case !b.holds(cell) && l.from.owner == nobody, o == l.from.owner && o != nobody:
			b.path = b.path[:0] // it has yet to leave its start
			continue
		case !b.holds(cell), o == l.to.owner && o != nobody:
			return true
		case o != nobody:
			return false
		}
		if n := len(b.path); n == 0 || b.path[n-1].cell != cell {
			b.path = append(b.path, step{cell: cell, heading: along.Add(aside.Times(1 - 2*t))})
		}
		if !l.distrust || i/3%2 == 0 {
			b.path[len(b.path)-1].dots |= webview.DotBit(x, y)
		}
	}
	return true
}

func abs(x float32) float32 { return max(x, -x) }

// headFor finds the step for an arrowhead among some steps of the path, as near as can be to
// the end at which it starts to look. There is none if the steps pass an arrowhead that means something else.
func (b *board) headFor(m meaning, from, to, direction int) (at int, found bool) {
	const furthest = 5
	agrees := func(s *square) bool { return s.lines == noLine || s.lines == m && m != mixed }
	for _, s := range b.path[from:to] {
		if square := b.at(s.cell); square.head && !agrees(square) {
			return 0, false
		}
	}
	if at = from; direction < 0 {
		at = to - 1
	}
	for range min(to-from, furthest) {
		if agrees(b.at(b.path[at].cell)) && !b.pointsAtOther(b.path[at], -direction, m) {
			return at, true
		}
		at += direction
	}
	return 0, false
}

// pointsAtOther reports whether an arrowhead would point straight at the mark or the name of a user other than its own.
func (b *board) pointsAtOther(s step, sign int, m meaning) bool {
	next := neighbours[octant(s.heading.Times(float32(sign)))]
	o := b.ownerAt(s.cell.Add(next))
	return o != nobody && (m == mixed || o != owner(m/2))
}

func octant(heading forcelayout.Point) int {
	return int(math.Round(math.Atan2(float64(heading.Y), float64(heading.X))/(math.Pi/4))) & 7
}

func (b *board) commit(l line, back, home, forth int) {
	heads := trustHeads
	if l.distrust {
		heads = distrustHeads
	}
	for i, s := range b.path {
		square, m, heading := b.at(s.cell), l.towards(l.to), s.heading
		if i < back {
			m, heading = l.towards(l.from), heading.Times(-1)
		}
		if square.lines == noLine { // the first line keeps its colour, and lines come in order of importance
			square.lines, square.style = m, l.style
			b.ink++
		} else if square.lines != m {
			square.lines = mixed
		}
		switch square.dots |= s.dots; {
		case square.head:
		case i == home || i == forth:
			square.head = true
			b.canvas.Set(s.cell.X, s.cell.Y, square.style|canvas.Bold, heads[octant(heading)])
		case square.dots != 0:
			b.canvas.Set(s.cell.X, s.cell.Y, square.style, blankBraille+rune(square.dots))
		}
	}
}
