package bits

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The panes that are not views, and the grid.
const (
	filterPane pane.Name = "filter"
	ratesPane  pane.Name = "rates"
	keyPane    pane.Name = "key"
	latestPane pane.Name = "latest"
	gridPane   pane.Name = "grid"
)

var viewPanes = [workbench.Views]pane.Name{
	workbench.GridView: gridPane, workbench.ChartView: "chart", workbench.SpreadView: "spread", workbench.CapacityView: "capacity",
	workbench.HashesView: "hashes", workbench.StepsView: "steps", workbench.AvalancheView: "avalanche", workbench.TrialsView: "trials",
}

func (s *Screen) newPanes() *pane.Set {
	return pane.NewSet(s.layOut,
		pane.Pane{Name: filterPane, About: "The filter's settings", Parts: append(slices.Clip(sliderParts), memoryPart), Help: filterHelp, Draw: s.drawSliders},
		s.viewPane(workbench.GridView, "Which bits are set", s.drawGrid),
		s.viewPane(workbench.ChartView, "The error as keys are added", s.drawChart),
		s.viewPane(workbench.SpreadView, "How evenly the hash spreads the keys", s.drawSpreads, figuresPart),
		s.viewPane(workbench.CapacityView, "How many keys fit, or the filter's parts", s.drawCapacity),
		s.viewPane(workbench.HashesView, "The error with each number of hashes", s.drawHashes),
		s.viewPane(workbench.StepsView, "From a key to its bit, a character at a time", s.drawSteps),
		s.viewPane(workbench.AvalancheView, "Which bits of the hash flip with each bit of the key", s.drawAvalanche, idealPart),
		s.viewPane(workbench.TrialsView, "How many keys it takes until one collides", s.drawTrials),
		pane.Pane{Name: keyPane, About: "One key's bits, and who set them", Parts: []pane.Name{hashPart, verdictPart}, Help: keyHelp, Draw: s.drawKey},
		pane.Pane{Name: ratesPane, About: "How often the filter is wrong", Parts: ratesParts, Help: ratesHelp, Draw: s.drawRates},
		pane.Pane{Name: latestPane, About: "The keys that were added last", Help: latestHelp, Draw: s.drawLatest})
}

func (s *Screen) viewPane(view workbench.View, about string, draw func(inside canvas.Canvas) (caption string), parts ...pane.Name) pane.Pane {
	return pane.Pane{Name: viewPanes[view], About: about, Parts: parts, Help: viewHelps[view], Draw: func(c canvas.Canvas, focused bool) {
		names := s.bench.Setup().ViewNames()
		if view != s.bench.View || s.cutDown() {
			c.Caption(canvas.Muted, draw(c.Pane(names[view], focused).Pad(1)))
			if !s.cutDown() {
				c.Row(0).OnClick(func(int, int) { s.bench.View = view })
			}
			return
		}
		c.Caption(canvas.Muted, draw(c.Pane("", focused).Pad(1)))
		widget.Views(c.Pad(1).Line(0), names, &s.bench.View)
	}}
}

func (s *Screen) drawCapacity(c canvas.Canvas) (caption string) {
	if s.bench.Setup().HasParts() {
		return s.drawParts(c)
	}
	return s.drawTable(c)
}

// showView moves the focus to the new view, if the old one had it.
func (s *Screen) showView(view workbench.View) {
	if !s.panes.Has(viewPanes[view]) {
		return
	}
	if s.panes.Focused() == viewPanes[s.bench.View] {
		s.panes.Focus(viewPanes[view])
	}
	s.bench.View = view
}

// turnView goes to the next view that there is, or for -1 to the one before.
func (s *Screen) turnView(delta int) {
	view := screen.Cycle(s.bench.View, delta, workbench.Views)
	for view != s.bench.View && !s.panes.Has(viewPanes[view]) {
		view = screen.Cycle(view, delta, workbench.Views)
	}
	s.showView(view)
}

// cutDown reports whether a lesson has left any pane out.
func (s *Screen) cutDown() bool {
	return slices.ContainsFunc(s.panes.Declared(), func(p pane.Pane) bool { return !s.panes.Has(p.Name) })
}

// hint is for a key that the footer mentions only on the whole screen.
func (s *Screen) hint(text string) string {
	if s.cutDown() {
		return ""
	}
	return text
}

func (s *Screen) shows(view workbench.View) bool {
	_, drawn := s.sizes[viewPanes[view]]
	return drawn
}

func (s *Screen) inside(view workbench.View) canvas.Size { return within(s.sizes[viewPanes[view]]) }

// onGrid reports whether the arrows belong to the grid, and not to the sliders.
func (s *Screen) onGrid() bool { return s.panes.Focused() == gridPane }
