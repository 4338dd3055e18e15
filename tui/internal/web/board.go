package web

import (
	"image"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A board keeps track of what has been drawn in each cell of the picture, so that names and lines keep
// clear of each other, and a click finds its user.
type board struct {
	canvas canvas.Canvas
	size   image.Point
	cells  []square
	marks  []mark
	// leaders has, for each tag, the user whom a click on it selects.
	leaders []model.Name
	// lineCells is how many cells lines pass through.
	lineCells int
	path      []step // room for the line that is being tried
}

// An owner is a mark, counted from 1, or a tag, counted down from -1.
type owner int16

const nobody owner = 0

type square struct {
	// beside is a mark next to the cell, of which other users' lines keep clear if they can.
	owner, beside owner
	// lines is where the lines that pass here lead.
	lines meaning
	dots  uint8
	head  bool
	style canvas.Style
}

// A mark is a user who is drawn on their own.
type mark struct {
	user model.UserID
	name model.Name
	at   image.Point
	// pull is the sum of the directions of their statements. Their name goes on the other side.
	pull image.Point
}

func (b *board) begin(c canvas.Canvas) {
	b.canvas, b.size, b.lineCells = c, image.Pt(c.W, c.H), 0
	b.cells, b.marks, b.leaders = slices.Grow(b.cells[:0], c.W*c.H)[:c.W*c.H], b.marks[:0], b.leaders[:0]
	clear(b.cells)
}

func (b *board) holds(p image.Point) bool {
	return uint(p.X) < uint(b.size.X) && uint(p.Y) < uint(b.size.Y)
}

func (b *board) at(p image.Point) *square { return &b.cells[p.Y*b.size.X+p.X] }

func (b *board) ownerAt(p image.Point) owner {
	if !b.holds(p) {
		return nobody
	}
	return b.at(p).owner
}

func (b *board) userAt(p image.Point) (name model.Name, found bool) {
	switch o := b.ownerAt(p); {
	case o > 0:
		return b.marks[o-1].name, true
	case o < 0:
		return b.leaders[-o-1], true
	}
	return "", false
}

// fits reports whether some cells of a row are free, and those on either side are nobody else's.
func (b *board) fits(from image.Point, width int, own owner) bool {
	if !b.holds(from) || from.X+width > b.size.X {
		return false
	}
	for x := -1; x <= width; x++ {
		if o := b.ownerAt(from.Add(image.Pt(x, 0))); o != nobody && (o != own || 0 <= x && x < width) {
			return false
		}
	}
	return true
}

func (b *board) claim(from image.Point, width int, own owner) {
	for x := range width {
		b.at(from.Add(image.Pt(x, 0))).owner = own
	}
}

// addMark takes the cell for a user, or if that is taken one beside it, and returns their owner.
func (b *board) addMark(m mark) owner {
	for _, shift := range [...]image.Point{{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
		if at := m.at.Add(shift); b.holds(at) && b.at(at).owner == nobody {
			m.at = at
			b.marks = append(b.marks, m)
			b.at(at).owner = owner(len(b.marks))
			for _, next := range neighbours {
				if next = at.Add(next); b.holds(next) {
					b.at(next).beside = owner(len(b.marks))
				}
			}
			return b.at(at).owner
		}
	}
	return nobody
}

// label writes a name beside its mark, if there is room: on the side that their lines leave free.
func (b *board) label(own owner, style canvas.Style, text string) bool {
	m, width := b.marks[own-1], canvas.Width(text)
	right, left := image.Pt(1, 0), image.Pt(-width, 0)
	above, below := image.Pt(-(width-1)/2, -1), image.Pt(-(width-1)/2, 1)
	if m.pull.X > 0 {
		right, left = left, right
	}
	if m.pull.Y < 0 {
		above, below = below, above
	}
	for i, shift := range [...]image.Point{right, left, above, below} {
		from := m.at.Add(shift)
		// A name above or below one mark must not be as near to another.
		if b.fits(from, width, own) && (i < 2 || b.fits(from.Add(image.Pt(0, shift.Y)), width, own)) {
			b.claim(from, width, own)
			b.canvas.Text(from.X, from.Y, style, text)
			return true
		}
	}
	return false
}

// tag writes spans across a cell or near it, if there is room. A click on them selects the leader.
func (b *board) tag(at image.Point, leader model.Name, spans ...canvas.Span) bool {
	width := canvas.SpansWidth(spans)
	for _, y := range [...]int{0, 1, -1, 2, -2} {
		from := image.Pt(min(max(at.X-width/2, 0), b.size.X-width), at.Y+y)
		if b.fits(from, width, nobody) {
			b.leaders = append(b.leaders, leader)
			b.claim(from, width, owner(-len(b.leaders)))
			b.canvas.Line(from.Y).Skip(from.X).Spans(spans...)
			return true
		}
	}
	return false
}

// hasRoom reports whether a mark with a name after it would have free cells all round.
func (b *board) hasRoom(at image.Point, width int) bool {
	for y := -1; y <= 1; y++ {
		if from := at.Add(image.Pt(0, y)); (y == 0 || b.holds(from)) && !b.fits(from, 1+width, nobody) {
			return false
		}
	}
	return true
}
