// Package bits is the Bits screen: a workbench for one bitset or Bloom filter.
// What it shows is worked out by [workbench.Workbench], in the background.
package bits

import (
	"context"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A Screen shows a workbench, and follows any change that is made to it.
type Screen struct {
	env   *screen.Env
	bench *workbench.Workbench
	saved workbench.SavedFilters

	layout  layout
	sliders widget.Sliders
	grid    viewport
	onGrid  bool // the grid has the focus, and not the sliders
	// keyLine is typed within the key's pane, and prompt over the bottom of the screen.
	keyLine, prompt widget.Prompt

	observing, predicting, spreading, simulating *screen.Query

	lookup *screen.Task
	stream *screen.Timer
	// ticks counts the times that a feed has been due for another look.
	ticks int
	parts widget.List

	prediction *workbench.Prediction
	spreads    []workbench.Spread
	table      *workbench.Table
	plans      []bloom.Plan // for what is on the line, while a plan is asked for
}

// New returns the screen for a workbench. Without a session, nothing can be saved or opened.
func New(env *screen.Env, bench *workbench.Workbench, sess *session.Session) *Screen {
	s := &Screen{env: env, bench: bench, saved: workbench.SavedFilters{Session: sess}, lookup: env.Task(), stream: env.Timer()}
	s.observing, s.predicting, s.spreading, s.simulating = env.Query(), env.Query(), env.Query(), env.Query()
	return s
}

// Refresh starts the work for whatever is in view and out of date.
func (s *Screen) Refresh(size canvas.Size) {
	s.bench.DropEmptyFeed()
	s.arrange(size)
	s.observe()
	s.predict()
	s.spread()
	s.simulate()
	s.keepStreaming()
}

func (s *Screen) arrange(size canvas.Size) {
	s.layout = newLayout(size, s.bench.View, s.bench.Setup(), s.bitCount())
	s.onGrid = s.onGrid && s.layout.shows(workbench.GridView)
	if s.layout.shows(workbench.GridView) {
		s.grid.fit(s.layout.inside(workbench.GridView), s.bitCount())
	}
}

// bitCount returns the filter's size, which for a scalable one only a reading can tell.
func (s *Screen) bitCount() int {
	config := s.bench.Setup().Config
	if r := s.bench.Reading; r != nil && r.Request.Config == config {
		return r.Bits
	}
	return config.Bits
}

func (s *Screen) observe() {
	var window workbench.Window
	if s.layout.shows(workbench.GridView) {
		window = s.grid.window()
	}
	request, keep := s.bench.Request(window), func(r *workbench.Reading) { s.bench.Reading = r }
	screen.ReadStream(s.observing, request, s.ticks, func(ctx context.Context, report func(*workbench.Reading)) (*workbench.Reading, error) {
		return s.bench.Observe(ctx, request, report)
	}, keep, keep)
}

// predict takes the number of keys as the revision, since the stream changes it at every frame.
func (s *Screen) predict() {
	params := s.bench.TheoryParams()
	key := params
	key.Keys = 0
	screen.Read(s.predicting, key, params.Keys, params.Predict, func(f *workbench.Prediction) { s.prediction = f })
}

// Hide stops the stream and the work, which go on when the screen is shown again.
func (s *Screen) Hide() {
	s.stream.Stop()
	s.lookup.Cancel()
	s.observing.Suspend()
	s.predicting.Suspend()
	s.spreading.Suspend()
	s.simulating.Suspend()
}

// Input returns the line that is being typed, if there is one.
func (s *Screen) Input() screen.Input {
	if s.prompt.Open() {
		return s.prompt.Input()
	}
	return s.keyLine.Input()
}

// Draw draws the panes of the layout.
func (s *Screen) Draw(c canvas.Canvas) {
	if s.bench.Setup().Feed() != nil {
		s.drawFeed(s.layout.sliders.on(c))
	} else {
		s.drawSliders(s.layout.sliders.on(c))
	}
	s.drawRates(s.layout.rates.on(c))
	s.drawKey(s.layout.key.on(c))
	s.drawLatest(s.layout.latest.on(c))
	for view, area := range s.layout.views {
		if area.shown {
			s.drawView(area.on(c), workbench.View(view))
		}
	}
	if s.prompt.Open() {
		s.drawPlans(c)
		s.prompt.Draw(c)
	}
}

func (s *Screen) drawView(c canvas.Canvas, view workbench.View) {
	names := s.bench.Setup().ViewNames()
	inside := c.Pane(names[view], s.onGrid && view == workbench.GridView).Pad(1)
	if view == s.bench.View {
		widget.Views(c.Pad(1).Line(0), names, &s.bench.View)
	} else {
		c.Row(0).OnClick(func(int, int) { s.bench.View = view })
	}
	var caption string
	switch view {
	case workbench.GridView:
		caption = s.drawGrid(inside)
	case workbench.ChartView:
		caption = s.drawChart(inside)
	case workbench.SpreadView:
		caption = s.drawSpreads(inside)
	default:
		if s.bench.Setup().HasParts() {
			caption = s.drawParts(inside)
		} else {
			caption = s.drawTable(inside)
		}
	}
	c.Caption(canvas.Muted, caption)
}

// try shows the error of an action, if it had one, and reports whether it went well.
func (s *Screen) try(err error) bool {
	if err != nil {
		s.env.Fail(err)
	}
	return err == nil
}
