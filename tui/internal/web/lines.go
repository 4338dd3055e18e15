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

// bends are how far a line may curve, for its length, in the order in which they are tried.
var bends = [...]float32{0, 0.15, -0.15, 0.32, -0.32, 0.55, -0.55}

const wideBend = 0.4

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
	passesOther := func(s step) bool {
		o := b.at(s.cell).beside
		return o != nobody && o != l.from.owner && o != l.to.owner
	}
	// A way that is wide, or passes next to another user, is only taken if there is no better.
	second := make([]float32, 0, len(bends))
	for _, bend := range bends {
		switch {
		case !b.trace(l, bend):
		case abs(bend) > wideBend || slices.ContainsFunc(b.path, passesOther):
			second = append(second, bend)
		case b.drawPath(l):
			return true
		}
	}
	return slices.ContainsFunc(second, func(bend float32) bool { return b.trace(l, bend) && b.drawPath(l) })
}

// drawPath draws a line along the path, if there are places for its arrowheads.
func (b *board) drawPath(l line) bool {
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
	}
	return found
}

// trace sets the path to the cells between the ends of a curve, and reports whether those are nobody else's.
func (b *board) trace(l line, bend float32) bool {
	const origin = 1 << 12 // keeps the dots positive, so that converting them rounds down
	at := forcelayout.Point{X: float32(l.from.dots.X) + origin + 0.5, Y: float32(l.from.dots.Y) + origin + 0.5}
	along := forcelayout.Point{X: float32(l.to.dots.X - l.from.dots.X), Y: float32(l.to.dots.Y - l.from.dots.Y)}
	aside := along.Turned().Times(2 * bend)
	dots := int(max(abs(along.X)+abs(aside.X), abs(along.Y)+abs(aside.Y))) + 1
	turn := aside.Times(-2 / float32(dots*dots))
	heading := along.Add(aside).Times(1 / float32(dots)).Add(turn.Times(0.5))
	path, last, arrived := b.path[:0], image.Pt(origin, origin), false
	for i := 0; i <= dots && !arrived; i, at, heading = i+1, at.Add(heading), heading.Add(turn) {
		x, y := int(at.X)-origin, int(at.Y)-origin
		if cell := image.Pt(x>>1, y>>2); cell != last {
			switch last = cell; b.meets(l, cell) {
			case freeCell:
				path = append(path, step{cell: cell, heading: heading})
			case itsStart:
				path = path[:0]
			case itsEnd:
				arrived = true
			case obstacle:
				b.path = path
				return false
			}
		}
		if len(path) > 0 && !arrived && (!l.distrust || i/3%2 == 0) {
			path[len(path)-1].dots |= webview.DotBit(x, y)
		}
	}
	// A steep line meets a user from above or below. The cell beside them is for the lines that come from that side.
	beside := func(s step, e end) bool {
		return e.owner != nobody && s.cell.Y == e.dots.Y>>2 && abs(s.heading.Y) > abs(s.heading.X)
	}
	if n := len(path); n > 1 && beside(path[n-1], l.to) {
		path = path[:n-1]
	}
	if len(path) > 1 && beside(path[0], l.from) {
		path = slices.Delete(path, 0, 1)
	}
	b.path = path
	return true
}

// An encounter is what a cell is to a line that enters it.
type encounter int

const (
	freeCell encounter = iota
	itsStart
	itsEnd
	obstacle
)

func (b *board) meets(l line, cell image.Point) encounter {
	o := nobody // which is the owner of an end outside the view
	if b.holds(cell) {
		if o = b.at(cell).owner; o == nobody {
			return freeCell
		}
	}
	switch o {
	case l.from.owner:
		return itsStart
	case l.to.owner:
		return itsEnd
	default:
		return obstacle
	}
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
	at = from
	if direction < 0 {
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
			b.lineCells++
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
