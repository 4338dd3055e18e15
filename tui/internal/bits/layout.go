package bits

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

const borders = 2

// From this size on, the key has a place of its own, and other views are shown below the chosen one.
var roomy = canvas.Size{W: 132, H: 32}

func (s *Screen) layOut(size canvas.Size) pane.Layout {
	if size.W < roomy.W || size.H < roomy.H || s.cutDown() {
		return s.compactLayout(size)
	}
	view, setup := s.bench.View, s.bench.Setup()
	left, keyRows := min(size.W*3/8, 62), max(setup.Config.Hashes+2, 6)+borders
	below := companions(view, setup)
	return pane.Cols(0,
		pane.Rows(left,
			pane.At(filterPane, s.filterRows()), pane.At(ratesPane, rateRows+borders), pane.At(keyPane, keyRows),
			pane.At(latestPane, canvas.Flex(1)).OpenIf(size.H-s.filterRows()-rateRows-borders-keyRows >= latestFromRows)),
		pane.Rows(canvas.Flex(1),
			pane.At(viewPanes[view], mainRows(canvas.Size{W: size.W - left, H: size.H}, view, s.bitCount())),
			pane.Cols(canvas.Flex(1), pane.At(viewPanes[below[0]], canvas.Flex(11)), pane.At(viewPanes[below[1]], canvas.Flex(9)))))
}

// latestFromRows is the least that is worth giving to the latest keys.
const latestFromRows = borders + 2

func (s *Screen) filterRows() int {
	return max(len(pane.Keep(s.panes, filterPane, sliderParts, func(part pane.Name) pane.Name { return part })), 1) + borders
}

func (s *Screen) compactLayout(size canvas.Size) pane.Layout {
	view, setup := s.bench.View, s.bench.Setup()
	filter, steps := min(size.H-borders-headlineRows, s.filterRows()), view == workbench.StepsView
	latest, rates := size.H-filter-rateRows-borders >= latestFromRows && !steps && s.panes.Has(latestPane), canvas.Flex(1)
	if latest {
		rates = rateRows + borders
	}
	keyRows := max(min(max(setup.Config.Hashes, 3)+1+borders, size.H/2), 1)
	if s.cutDown() {
		keyRows = setup.Config.Hashes + 2 + borders
	}
	sliders := pane.At(filterPane, max(filter, 1))
	main := pane.Rows(canvas.Flex(1), pane.At(viewPanes[view], canvas.Flex(1)),
		pane.At(keyPane, keyRows).OpenIf(view == workbench.GridView || view == workbench.CapacityView && setup.HasParts()))
	if !s.panes.Has(ratesPane) && !s.panes.Has(latestPane) && (!steps || !s.panes.Has(gridPane)) {
		return pane.Rows(0, sliders, main) // the sliders need no column to themselves
	}
	left := min(max(size.W*3/8, 34), 44)
	if s.cutDown() && size.W >= roomy.W {
		left = size.W * 3 / 8
	}
	return pane.Cols(0,
		pane.Rows(left, sliders, pane.At(gridPane, canvas.Flex(1)).When(steps),
			pane.At(ratesPane, rates).OpenIf(!steps), pane.At(latestPane, canvas.Flex(1)).OpenIf(latest)),
		main)
}

// companions returns the views that go best with one, the best first.
func companions(view workbench.View, setup workbench.Setup) []workbench.View {
	others := []workbench.View{workbench.ChartView, workbench.GridView, workbench.SpreadView}
	switch {
	case view == workbench.StepsView || view == workbench.AvalancheView:
		others = []workbench.View{workbench.AvalancheView, workbench.StepsView, workbench.GridView}
	case setup.HasParts():
		others = []workbench.View{workbench.CapacityView, workbench.GridView, workbench.ChartView}
	case view == workbench.ChartView:
		others = []workbench.View{workbench.GridView, workbench.HashesView}
	}
	return slices.DeleteFunc(others, func(v workbench.View) bool { return v == view })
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

// within returns the size of a pane's padded inside.
func within(pane canvas.Size) canvas.Size {
	return canvas.Size{W: pane.W - borders - 2, H: pane.H - borders}
}
