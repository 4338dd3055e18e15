// Package relations is the Relations screen: events by members as a matrix,
// the ways to store the selected event, and two simulated uses of a Bloom filter.
package relations

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/importer"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// Screen implements [screen.Screen].
type Screen struct {
	env   *screen.Env
	state *relationsview.State

	panes, offers, cache *pane.Set
	// sizes are those of the panes of the matrix page that are drawn.
	sizes map[pane.Name]canvas.Size
	// detail is the bits or the field, for where only one fits.
	detail                  pane.Name
	events, collisions      widget.List
	sliders, scenarioCursor widget.Sliders
	prompt                  widget.Prompt
	progress                *widget.ProgressDialog
	importing               *importer.Dialog[*relationsview.Matrix]
	size                    canvas.Size
	grid                    grid

	opening, reading, naming, analysing, simulating *screen.Query
	openingMaps, suggesting                         *screen.Task
	// onOverlap gives the room of the forms to the events that share members.
	onOverlap   bool
	overlapping *screen.Query
	overlap     overlap
	// window is the rows of a context that are wanted.
	window window

	// rows holds the window that was read last, of the matrix rowsOf.
	rows   map[model.Name]relation.Row
	rowsOf *relationsview.Matrix
}

// A window is the events of a matrix that are in view.
type window struct {
	matrix     *relationsview.Matrix
	first, end int
}

// New returns the screen for a state, which it changes as the user works.
func New(env *screen.Env, state *relationsview.State) *Screen {
	s := &Screen{
		env: env, state: state, detail: bitsPane, progress: widget.NewProgressDialog(env),
		opening: env.Query(), reading: env.Query(), naming: env.Query(), analysing: env.Query(), simulating: env.Query(), overlapping: env.Query(),
		openingMaps: env.Task(), suggesting: env.Task(),
	}
	s.panes = s.newPanes()
	s.offers = s.scenarioPanes(offersHelp, offersStory, s.drawOffers, s.drawOffersChart)
	s.cache = s.scenarioPanes(cacheHelp, cacheStory, s.drawCache, s.drawCacheChart)
	s.events.OnMove = func() { state.Event = s.events.Cursor() }
	s.collisions.OnMove = s.followCollision
	s.importing = importer.New(env, importer.Action[*relationsview.Matrix]{Keys: "enter", Hint: "open", Help: "Open it", Do: func(m *relationsview.Matrix) {
		s.importing.Close()
		s.show(m)
	}})
	return s
}

// Input implements [screen.Screen].
func (s *Screen) Input() screen.Input {
	if s.importing.Showing() {
		return s.importing.Input()
	}
	return s.prompt.Input()
}

// Hide implements [screen.Screen].
func (s *Screen) Hide() {
	s.reading.Suspend()
	s.naming.Suspend()
	s.analysing.Suspend()
	s.overlapping.Suspend()
	s.simulating.Suspend()
}

// Refresh implements [screen.Screen].
func (s *Screen) Refresh(size canvas.Size) {
	s.size = size
	if s.state.Page != relationsview.MatrixPage {
		s.simulate()
		return
	}
	switch m := s.state.Matrix; {
	case m == nil && !s.progress.Running():
		s.openFirst()
	case m != nil && m.Outdated():
		screen.Read(s.opening, m, m.Latest(), func(context.Context) (*relationsview.Matrix, error) { return m.Reread() }, s.state.Update)
	}
	if s.state.HasCells() {
		s.sizes = s.panes.Sizes(size)
		s.events.SetLen(len(s.state.Matrix.Events))
		if s.events.Cursor() != s.state.Event {
			s.events.Jump(s.state.Event)
		}
		s.fitGrid()
		s.readRows()
		s.readNames()
		s.analyse()
		s.findOverlap()
	}
}

func (s *Screen) openFirst() {
	sess := s.state.Session
	screen.Read(s.opening, sess, screen.NoRevision, func(context.Context) (*relationsview.Matrix, error) {
		sources, err := relationsview.MatrixSources(sess)
		if err != nil {
			return nil, err
		}
		return sources[0].Open()
	}, func(m *relationsview.Matrix) {
		page := s.state.Page
		s.state.Open(m)
		s.state.Page = page
	})
}

// openMaps shows the session's context, at the focused user.
func (s *Screen) openMaps() {
	state := s.state.Session.State()
	if state.Focus == "" {
		s.env.Fail(session.ErrNobody)
		return
	}
	if name := s.Unsaved(); name != "" {
		s.env.Say("%s has toggles that are not saved. Save them with s, or open something else with o.", name)
		return
	}
	screen.Run(s.openingMaps, func(context.Context) (*relationsview.Matrix, error) {
		return relationsview.ContextMatrix(state.Place)
	}, func(m *relationsview.Matrix) {
		s.show(m)
		s.state.SelectEvent(state.Focus)
	})
}

// show drops the work on the matrix before, whose results would not fit this one.
func (s *Screen) show(m *relationsview.Matrix) {
	s.Hide()
	s.opening.Reset()
	s.openingMaps.Cancel()
	s.state.Open(m)
	s.panes.Focus(matrixPane)
}

// readRows fetches the rows of a context that are in view, and some either side.
func (s *Screen) readRows() {
	m, height := s.state.Matrix, s.eventRows()
	first, end := s.events.Window(height)
	if m.Relation != nil {
		return
	}
	if m != s.window.matrix || first < s.window.first || end > s.window.end {
		s.window = window{m, max(first-height/2, 0), min(end+height/2, len(m.Events))}
	}
	events := m.Events[s.window.first:s.window.end]
	known := s.rows
	if s.rowsOf != m {
		known = nil
	}
	screen.Read(s.reading, s.window, screen.NoRevision, func(ctx context.Context) (map[model.Name]relation.Row, error) {
		return m.Window(ctx, events, known)
	}, func(rows map[model.Name]relation.Row) { s.rows, s.rowsOf = rows, m })
}

// readNames brings the labels of a context up to date, since it may not be the one that the other screens show.
func (s *Screen) readNames() {
	if m := s.state.Matrix; m.Relation == nil {
		screen.Read(s.naming, m.Place, m.Place.NamesRevision(), func(ctx context.Context) (struct{}, error) {
			return struct{}{}, m.Place.ReadNames(ctx)
		}, func(struct{}) {})
	}
}

// row returns an event's row, unless it is still to be read. After a change to
// a context, the old rows stay until the new ones arrive, so that nothing flickers.
func (s *Screen) row(event int) (relation.Row, bool) {
	m := s.state.Matrix
	if m.Relation != nil {
		return m.Relation.Events[event].Row, true
	}
	row, read := s.rows[m.Events[event]]
	return row, read && s.rowsOf.Place == m.Place
}

func (s *Screen) analyse() {
	key, previous := s.state.AnalysisKey(), s.state.Analysis
	screen.Read(s.analysing, key, screen.NoRevision, func(ctx context.Context) (*relationsview.Analysis, error) {
		return key.Run(ctx, previous)
	}, func(analysis *relationsview.Analysis) {
		s.state.Analysis = analysis
		s.collisions.SetLen(len(analysis.Sketch.Uncounted) + len(analysis.Sketch.FalseYes))
	})
}
