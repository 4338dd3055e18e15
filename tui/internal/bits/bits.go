// Package bits is the Bits screen: a workbench for one bitset or Bloom filter.
// What it shows is worked out by [workbench.Workbench], in the background.
package bits

import (
	"context"
	"errors"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A Screen shows a workbench, and follows any change that is made to it.
type Screen struct {
	env   *screen.Env
	bench *workbench.Workbench
	saved workbench.SavedFilters

	panes *pane.Set
	// size is the screen's, and sizes are those of the panes that are drawn: the work to be done depends on the room for it.
	size    canvas.Size
	sizes   map[pane.Name]canvas.Size
	sliders widget.Sliders
	grid    viewport
	// keyLine is typed within the key's pane, and prompt over the bottom of the screen.
	keyLine, prompt widget.Prompt

	observing, predicting, spreading, simulating, trying *screen.Query

	lookup *screen.Task
	stream *screen.Timer
	// ticks counts the times that a feed has been due for another look.
	ticks int
	parts widget.List

	unreadable error // why the workbench has no reading
	prediction *workbench.Prediction
	spreads    []workbench.Spread
	table      *workbench.Table
	trials     trialsResult
	plans      []bloom.Plan // for what is on the line, while a plan is asked for
}

// New returns the screen for a workbench. Without a session, nothing can be saved or opened.
func New(env *screen.Env, bench *workbench.Workbench, sess *session.Session) *Screen {
	s := &Screen{env: env, bench: bench, saved: workbench.SavedFilters{Session: sess}, lookup: env.Task(), stream: env.Timer()}
	s.observing, s.predicting, s.spreading, s.simulating, s.trying = env.Query(), env.Query(), env.Query(), env.Query(), env.Query()
	s.panes = s.newPanes()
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
	s.runTrials()
	s.keepStreaming()
}

func (s *Screen) arrange(size canvas.Size) {
	s.size, s.sizes = size, s.panes.Sizes(size)
	if s.shows(workbench.GridView) {
		s.grid.fit(s.inside(workbench.GridView), s.bitCount())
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
	if s.shows(workbench.GridView) {
		window = s.grid.window()
	}
	request := s.bench.Request(window)
	keep := func(o observation) { s.bench.Reading, s.unreadable = o.reading, o.unreadable }
	screen.ReadStream(s.observing, request, s.ticks, func(ctx context.Context, report func(*workbench.Reading)) (observation, error) {
		reading, err := s.bench.Observe(ctx, request, report)
		if errors.Is(err, workbench.ErrFileChanged) {
			return observation{unreadable: err}, nil
		}
		return observation{reading: reading}, err
	}, func(r *workbench.Reading) { keep(observation{reading: r}) }, keep)
}

// An observation is a reading, or the reason why there is none. The last reading must then go, since it is of another filter.
type observation struct {
	reading    *workbench.Reading
	unreadable error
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
	s.trying.Suspend()
}

// Input returns the line that is being typed, if there is one.
func (s *Screen) Input() screen.Input {
	if s.prompt.Open() {
		return s.prompt.Input()
	}
	return s.keyLine.Input()
}

// Panes implements [pane.Owner].
func (s *Screen) Panes() *pane.Set { return s.panes }

// Draw draws the panes, and over them a line that is being typed and has no pane.
func (s *Screen) Draw(c canvas.Canvas) {
	s.panes.Draw(c)
	if s.keyLinePane() == "" {
		s.keyLine.Draw(c)
	}
	if s.prompt.Open() {
		s.drawPlans(c)
		s.prompt.Draw(c)
	}
}

// try shows the error of an action, if it had one, and reports whether it went well.
func (s *Screen) try(err error) bool {
	if err != nil {
		s.env.Fail(err)
	}
	return err == nil
}
