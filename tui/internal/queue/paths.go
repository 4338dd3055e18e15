package queue

import (
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// pathsHeight is that of the pane, with its borders.
const pathsHeight = 6

var pathCaps = []int{5, 10, 20, 50, 100, 200, 500, 1000}

// paths is the pane that shows how fast the paths from one user multiply.
type paths struct {
	cap     int
	sliders widget.Sliders
}

func (p *paths) sliderList() []widget.Slider {
	return []widget.Slider{widget.NewSlider("everyone trusts", pathCaps, p.cap, format.Count, func(n int) { p.cap = n })}
}

func (p *paths) draw(c canvas.Canvas, focused bool) {
	inside := c.Pane("Paths to follow from one user", focused)
	p.sliders.Draw(inside.Row(0), focused, p.sliderList())
	names := []string{"to friends", "to friends of friends", "to their friends in turn"}
	growth, last, pitch := lab.Growth{Cap: p.cap}, len(names)-1, 1
	if inside.H > 2*len(names) {
		pitch = 2
	}
	for depth, name := range names {
		count := growth.Paths(trust.Ring(depth))
		pen := widget.Heading(inside, (depth+1)*pitch).Line(0).Cell(len(names[last]), canvas.Plain, name)
		pen.Number(len("  1,000,000,000"), canvas.Bold, format.Count(int64(count))).Skip(1)
		widget.Bar(pen.Take(pen.Room()), canvas.Info, count/growth.Paths(trust.Ring(last)))
	}
}
