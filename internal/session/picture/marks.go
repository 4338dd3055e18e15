package picture

import (
	"slices"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/svg"
	"github.com/bloomvine/bloomvine/model"
)

// A symbol is the shape of a mark.
type symbol int

const (
	disc symbol = iota
	ring
	diamond
	hollowDiamond
	cross
)

// add adds a mark to a path, and returns the paint for it.
func (l look) add(path svg.Path, at point, radius float32) (svg.Paint, svg.Path) {
	const largestDot = 2
	filled, outline := svg.Paint{Fill: l.colour}, svg.Paint{Stroke: l.colour, Width: 1.5}
	if radius < 4 {
		outline.Width = 0.9
	}
	switch r := radius; l.symbol {
	case ring:
		return outline, path.Pill(at.X, at.Y, 2*r, 2*r)
	case cross:
		outline.Width = 2.5
		return outline, path.Move(at.X-r, at.Y-r).Line(at.X+r, at.Y+r).Move(at.X+r, at.Y-r).Line(at.X-r, at.Y+r)
	case diamond, hollowDiamond:
		r *= 1.2
		path = path.Move(at.X, at.Y-r).Line(at.X+r, at.Y).Line(at.X, at.Y+r).Line(at.X-r, at.Y).Close()
		if l.symbol == diamond {
			return filled, path
		}
		return outline, path
	default:
		if r < largestDot {
			return svg.Paint{Stroke: l.colour, Width: float32(int(4*r+0.5)) / 2, Round: true}, path.Dot(at.X, at.Y)
		}
		return filled, path.Pill(at.X, at.Y, 2*r, 2*r)
	}
}

// drawMarks gives the most important users a shape each, with a rim, on top. The rest share a few shapes.
func (p *Picture) drawMarks(byImportance []model.UserID) {
	const mostSingle = 500
	single := min(len(byImportance), mostSingle)
	crowd := batch{drawing: p.drawing, most: 1000}
	for _, user := range byImportance[single:] {
		m := p.marks[user]
		crowd.add(m.add(nil, m.at, m.half.X))
	}
	crowd.finish()
	for _, user := range slices.Backward(byImportance[:single]) {
		m := p.marks[user]
		paint, path := m.add(nil, m.at, m.half.X)
		if paint.Fill != "" {
			paint.Stroke, paint.Width = p.theme.Background, min(m.half.X/5, 1.5)
		} else if m.symbol == ring || m.symbol == hollowDiamond {
			paint.Fill = p.theme.Background
		}
		p.drawing.Shape(paint, path)
	}
}

// A batch joins paths that have one paint, so that a large picture is not a million shapes.
type batch struct {
	drawing *svg.Drawing
	most    int // paths in one shape
	open    []joined
}

type joined struct {
	paint svg.Paint
	path  svg.Path
	count int
}

func (b *batch) add(paint svg.Paint, path svg.Path) {
	i := slices.IndexFunc(b.open, func(j joined) bool { return j.paint == paint })
	if i < 0 {
		i, b.open = len(b.open), append(b.open, joined{paint: paint})
	}
	j := &b.open[i]
	j.path, j.count = append(j.path, path...), j.count+1
	if j.count == b.most {
		b.drawing.Shape(paint, j.path)
		j.path, j.count = j.path[:0], 0
	}
}

func (b *batch) finish() {
	for _, j := range b.open {
		b.drawing.Shape(j.paint, j.path)
	}
}

func (p *Picture) label(user model.UserID) string { return p.names.Fit(p.Users[user], 24) }

// textWidth is a generous guess, since the font is the reader's.
func textWidth(text string, size float32) float32 {
	return 0.6 * size * float32(ansi.StringWidth(text))
}

func around(at, half point) forcelayout.Rect {
	return forcelayout.Rect{Min: at.Sub(half), Max: at.Add(half)}
}

// Up to fewUsers are all named if there is room. Of more, only some are, and each of those is ringed.
const fewUsers, mostNamedOfMany = 250, 30

// drawNames names the most important users for whom there is room, and returns how many.
func (p *Picture) drawNames(byImportance []model.UserID) (named int) {
	const mostTried = 400
	many := len(p.Users) > fewUsers
	claimMarks := func(cost int32) {
		for i := 0; i < len(p.marks) && !many; i++ {
			p.board.raise(around(p.marks[i].at, p.marks[i].half), cost)
		}
	}
	claimMarks(markCost) // the name of a leader may cover other marks
	leaders := len(p.tags)
	for i, user := range byImportance[:min(len(byImportance), mostTried)] {
		if i == leaders {
			claimMarks(takenCost)
			p.drawTags()
		}
		if (!many || named < mostNamedOfMany) && p.drawName(user, many) {
			named++
		}
	}
	return named
}

func (p *Picture) drawName(user model.UserID, ringed bool) bool {
	m, text, size := p.marks[user], p.label(user), float32(textSize)
	if len(p.Users) > fewUsers/5 {
		size = 13
	}
	if ringed {
		if m.half = m.half.Times(1.2).Add(point{X: 2, Y: 2}); !p.board.isFree(around(m.at, m.half.Add(point{X: 8, Y: 8}))) {
			return false
		}
	}
	half := point{X: textWidth(text, size)/2 + 2, Y: 0.55 * size}
	at, found := p.board.beside(m.at, m.half.Add(half).Add(point{X: square, Y: square}), half)
	if !found {
		return false
	}
	p.board.take(around(at, half))
	p.board.take(around(m.at, m.half))
	if ringed {
		p.drawing.Shape(svg.Paint{Stroke: p.theme.Text, Width: 1}, svg.Path{}.Pill(m.at.X, m.at.Y, 2*m.half.X, 2*m.half.X))
	}
	p.drawing.Shape(svg.Paint{Fill: p.theme.Background, Opacity: 0.75}, svg.Path{}.Pill(at.X, at.Y, 2*half.X+2, 2*half.Y))
	font := svg.Font{Size: size, Anchor: svg.Middle, Bold: m.leads || m.isViewer}
	if at.X > m.at.X { // a name that is shorter than guessed still lies close to its mark
		font.Anchor, at.X = svg.Start, at.X-half.X+2
	} else if at.X < m.at.X {
		font.Anchor, at.X = svg.End, at.X+half.X-2
	}
	p.drawing.Text(at.X, at.Y, font, text)
	return true
}

// drawTags writes each community's number near its middle.
func (p *Picture) drawTags() {
	half := point{X: 13, Y: 11}
	for _, t := range p.tags {
		for distance := float32(0); distance < 90; distance += 15 {
			if at, found := p.board.beside(t.at, point{X: distance + 24, Y: distance + 24}, half.Times(1.4)); found {
				p.board.take(around(at, half))
				p.drawTag(at, t.colour, t.text)
				break
			}
		}
	}
}

func (p *Picture) drawTag(at point, colour palette.Colour, text string) {
	p.drawing.Shape(svg.Paint{Fill: colour, Stroke: p.theme.Background, Width: 1.5}, svg.Path{}.Rect(at.X-12, at.Y-11, 24, 22))
	p.drawing.Text(at.X, at.Y, svg.Font{Size: 15, Bold: true, Anchor: svg.Middle, Colour: p.theme.Background}, text)
}
