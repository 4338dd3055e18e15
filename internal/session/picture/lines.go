package picture

import (
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/svg"
	"github.com/bloomvine/bloomvine/model"
)

const (
	// Up to mostArrows statements are arrows. More are plain lines, of which a sample is drawn beyond mostLines.
	mostArrows, mostLines = 400, 30_000
	headLength            = 10
)

type statement struct {
	from, to model.UserID
	distrust bool
}

// statements visits all of trust, and then all of distrust.
func (p *Picture) statements(yield func(statement) bool) {
	for _, lists := range []*model.Adjacency{&p.Trusts, &p.Distrusts} {
		for from := range model.UserID(len(p.Users)) {
			for _, to := range lists.Of(from) {
				if !yield(statement{from, to, lists == &p.Distrusts}) {
					return
				}
			}
		}
	}
}

func (p *Picture) isMutual(s statement) bool {
	if s.distrust {
		return p.Distrusts.Holds(s.to, s.from)
	}
	return p.Trusts.Holds(s.to, s.from)
}

// paintOf gives trust within a community the colour of that community.
func (p *Picture) paintOf(s statement, width float32) svg.Paint {
	switch colour := p.marks[s.from].colour; {
	case s.distrust:
		return svg.Paint{Stroke: palette.Distrust, Width: width, Dash: 6}
	case p.tags != nil && colour == p.marks[s.to].colour:
		return svg.Paint{Stroke: colour, Width: width}
	}
	return svg.Paint{Stroke: palette.Grey, Width: width}
}

// drawLines draws statements as faint straight lines, and returns how many.
func (p *Picture) drawLines() (drawn int) {
	all := p.Trusts.Entries() + p.Distrusts.Entries()
	stride, i := all/(mostLines+1)+1, 0
	opacity := float32(min(max(14/math.Sqrt(float64(all/stride+1)), 0.09), 0.5))
	lines := batch{drawing: p.drawing, most: 12} // few, since lines of one shape do not darken each other
	for s := range p.statements {
		i++
		if i%stride == 0 {
			paint, from, to := p.paintOf(s, 0.7), p.marks[s.from].at, p.marks[s.to].at
			paint.Opacity = opacity
			if p.marks[s.from].isViewer || p.marks[s.to].isViewer {
				paint.Opacity = min(3*opacity, 0.8)
			}
			lines.add(paint, svg.Path{}.Move(from.X, from.Y).Line(to.X, to.Y))
			drawn++
		}
	}
	lines.finish()
	return drawn
}

// A curve is a parabola that is pulled towards via.
type curve struct{ from, via, to point }

func (c curve) at(t float32) point { return c.blossom(t, t) }

// blossom is the polar form of the curve: blossom(s, t) is the via of its part from s to t.
func (c curve) blossom(s, t float32) point {
	return c.from.Times((1 - s) * (1 - t)).Add(c.via.Times(s*(1-t) + t*(1-s))).Add(c.to.Times(s * t))
}

func (c curve) part(from, to float32) curve { return curve{c.at(from), c.blossom(from, to), c.at(to)} }

// distance returns how far a point is outside a mark.
func (m mark) distance(p point) float32 {
	straight := point{X: m.half.X - m.half.Y}
	return p.DistanceToLine(m.at.Sub(straight), m.at.Add(straight)) - m.half.Y
}

// route returns the straightest way for a statement that stays in the picture and touches no third user.
// If it can, it keeps its heads away from those of the other sign.
func (p *Picture) route(s statement) (way curve, found bool) {
	bends := []float32{0, 0.1, -0.1, 0.2, -0.2, 0.3, -0.3, 0.45, -0.45, 0.6, -0.6, 0.8, -0.8}
	if opposed := (statement{s.from, s.to, !s.distrust}); p.isMutual(opposed) { // each keeps to its own side
		bends = slices.DeleteFunc(bends, func(bend float32) bool { return bend <= 0 })
	}
	for _, bend := range bends {
		c, isClear := p.curveOf(s, bend)
		if !isClear {
			continue
		}
		if !slices.ContainsFunc(p.heads, func(h head) bool {
			return h.distrust != s.distrust && min(h.at.Sub(c.to).Length(), h.at.Sub(c.from).Length()) < 1.2*headLength
		}) {
			return c, true
		}
		if !found {
			way, found = c, true
		}
	}
	return way, found
}

// A head is the end of an arrow that has been drawn.
type head struct {
	at       point
	distrust bool
}

// curveOf returns the part of a curve that lies between the two users' marks, and whether it is clear.
func (p *Picture) curveOf(s statement, bend float32) (way curve, isClear bool) {
	const gap, stepLength = 3, 2
	from, to := p.marks[s.from], p.marks[s.to]
	along := to.at.Sub(from.at)
	c := curve{from.at, from.at.Add(along.Times(0.5)).Add(along.Turned().Times(bend)), to.at}
	steps, start := int(along.Length()/stepLength)+2, float32(0)
	for i := range steps + 1 {
		switch t := float32(i) / float32(steps); {
		case from.distance(c.at(t)) < gap:
			start = t
		case to.distance(c.at(t)) < gap:
			way = c.part(start, t)
			return way, way.to.Sub(way.from).Length() > headLength
		case !p.board.area.Holds(c.at(t)) || p.touchesOther(c.at(t), s):
			return way, false
		}
	}
	return way, false
}

func (p *Picture) touchesOther(at point, s statement) bool {
	for user, m := range p.marks {
		clearance := max(m.half.Y*0.6, 4)
		if reach := m.half.X + clearance; at.Sub(m.at).Squared() < reach*reach && m.distance(at) < clearance {
			if id := model.UserID(user); id != s.from && id != s.to {
				return true
			}
		}
	}
	return false
}

// drawArrows draws each statement that has a clear way, and returns how many. A mutual pair is one line with two heads.
func (p *Picture) drawArrows() (drawn int) {
	for s := range p.statements {
		mutual := p.isMutual(s)
		if mutual && s.from > s.to {
			continue
		}
		way, found := p.route(s)
		if !found {
			continue
		}
		p.drawArrow(way, p.paintOf(s, 1.5), mutual)
		for t, step := float32(0), 1/way.to.Sub(way.from).Length(); t < 1; t += step {
			p.board.raise(around(way.at(t), point{}), lineCost)
		}
		drawn++
		if mutual {
			drawn++
		}
	}
	return drawn
}

// drawArrow ends a solid line in a point, and a dashed one in a bar.
func (p *Picture) drawArrow(way curve, paint svg.Paint, mutual bool) {
	drawHead := func(tip, via point) point {
		p.heads = append(p.heads, head{tip, paint.Dash > 0})
		back := via.Sub(tip).Times(1 / max(via.Sub(tip).Length(), 1e-6))
		side, base := back.Turned().Times(0.4*headLength), tip.Add(back.Times(headLength))
		p.board.raise(around(tip.Add(base).Times(0.5), point{X: headLength / 2, Y: headLength / 2}), headCost)
		if paint.Dash > 0 {
			tip, side = tip.Add(back.Times(2)), side.Times(1.5)
			p.drawing.Shape(svg.Paint{Stroke: paint.Stroke, Width: 3}, svg.Path{}.Move(tip.X+side.X, tip.Y+side.Y).Line(tip.X-side.X, tip.Y-side.Y))
			return tip
		}
		p.drawing.Shape(svg.Paint{Fill: paint.Stroke}, svg.Path{}.Move(tip.X, tip.Y).Line(base.X+side.X, base.Y+side.Y).Line(base.X-side.X, base.Y-side.Y).Close())
		return tip.Add(back.Times(headLength / 2))
	}
	way.to = drawHead(way.to, way.via)
	if mutual {
		way.from = drawHead(way.from, way.via)
	}
	p.drawing.Shape(paint, svg.Path{}.Move(way.from.X, way.from.Y).Curve(way.via.X, way.via.Y, way.to.X, way.to.Y))
}
