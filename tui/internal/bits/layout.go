package bits

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// An area is the place of a pane, or zero for a pane that is not shown.
type area struct {
	x, y int
	canvas.Size
	shown bool
}

func (a area) on(c canvas.Canvas) canvas.Canvas { return c.Sub(a.x, a.y, a.W, a.H) }

// cutTop takes rows from the top of a, and returns them.
func (a *area) cutTop(rows int) area {
	top := *a
	top.H = min(max(rows, 0), a.H)
	a.y, a.H = a.y+top.H, a.H-top.H
	return top
}

// cutLeft takes columns from the left of a, and returns them.
func (a *area) cutLeft(columns int) area {
	left := *a
	left.W = min(columns, a.W)
	a.x, a.W = a.x+left.W, a.W-left.W
	return left
}

// shareWithLatest returns a pane of so many rows and the rest for the latest keys, unless that is too little.
func (a area) shareWithLatest(rows int) (pane, latest area) {
	if a.H < rows+2*borders+2 {
		return a, area{}
	}
	pane = a.cutTop(rows + borders)
	return pane, a
}

// A layout is known before drawing, because the work to be done depends on the room for it.
type layout struct {
	size                        canvas.Size
	sliders, rates, key, latest area
	views                       [workbench.Views]area
}

const borders = 2

// From this size on, the key has a place of its own, and other views are shown below the chosen one.
var roomy = canvas.Size{W: 132, H: 32}

func newLayout(size canvas.Size, view workbench.View, setup workbench.Setup, bits int) (l layout) {
	l.size = size
	config := setup.Config
	rest := area{Size: size, shown: true}
	if size.W < roomy.W || size.H < roomy.H {
		left := rest.cutLeft(min(max(size.W*3/8, 34), 44))
		l.sliders = left.cutTop(min(size.H-borders-headlineRows, sliderRows+borders))
		l.rates, l.latest = left.shareWithLatest(rateRows)
		l.views[view] = rest
		if view == workbench.GridView || view == workbench.CapacityView && setup.HasParts() {
			l.views[view] = rest.cutTop(size.H - min(max(config.Hashes, 3)+1+borders, size.H/2))
			l.key = rest
		}
		return l
	}
	left := rest.cutLeft(min(size.W*3/8, 62))
	l.sliders, l.rates = left.cutTop(sliderRows+borders), left.cutTop(rateRows+borders)
	l.key, l.latest = left.shareWithLatest(max(config.Hashes+1, 6))
	l.views[view] = rest.cutTop(mainRows(rest.Size, view, bits))
	others := []workbench.View{workbench.ChartView, workbench.GridView, workbench.SpreadView}
	if setup.HasParts() {
		others = []workbench.View{workbench.CapacityView, workbench.GridView, workbench.ChartView}
	}
	others = slices.DeleteFunc(others, func(v workbench.View) bool { return v == view })
	l.views[others[0]] = rest.cutLeft(rest.W * 11 / 20)
	l.views[others[1]] = rest
	return l
}

// mainRows leaves to the other views what a grid of few bits does not need.
func mainRows(size canvas.Size, view workbench.View, bits int) int {
	rows := size.H * 11 / 20
	if view == workbench.GridView {
		var grid viewport
		grid.fit(within(canvas.Size{W: size.W, H: rows}), bits)
		return min(rows, max(grid.rowsInAll()+legendRows(rows)+borders, size.H/3))
	}
	return rows
}

func (l layout) shows(view workbench.View) bool { return l.views[view].shown }

func (l layout) inside(view workbench.View) canvas.Size { return within(l.views[view].Size) }

// within returns the size of a pane's padded inside.
func within(pane canvas.Size) canvas.Size {
	return canvas.Size{W: pane.W - borders - 2, H: pane.H - borders}
}
