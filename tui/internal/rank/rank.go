// Package rank is the Rank screen: one user's view under every trust metric,
// side by side and step by step, and a lab in which fake users attack them all.
package rank

import (
	"context"
	"fmt"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// Trust reaches a new ring in each of the first steps, which are worth watching. The rest only settle.
const (
	slowSteps = 6
	slowPace  = 900 * time.Millisecond
	fastPace  = 120 * time.Millisecond
)

// A Screen shows [rankview.State] for the focused user of a session.
type Screen struct {
	env     *screen.Env
	session *session.Session
	ranks   *rankview.State
	size    canvas.Size
	place   session.Place

	rankings   *screen.Query
	lab        attackPane
	evaluation evaluationView
	working    workingView
	player     *screen.Timer
	playing    bool

	table   widget.List
	sliders widget.Sliders
	panes   *pane.Set
	// stepping is set while the drawing has taken the room of the table.
	stepping bool
	// chosen is the user whom the cursor follows when the table's order changes, if any.
	chosen model.Name
	// trail holds the viewers from whom the user has walked on.
	trail  []model.Name
	prompt widget.Prompt
	search *screen.Task
}

// New returns the screen.
func New(env *screen.Env, sess *session.Session, ranks *rankview.State) *Screen {
	s := &Screen{env: env, session: sess, ranks: ranks, rankings: env.Query(), player: env.Timer(), search: env.Task()}
	s.lab.resultQuery, s.lab.curveQuery = env.Query(), env.Query()
	s.evaluation.query, s.working.query = env.Query(), env.Query()
	s.table.OnMove = func() {
		user, _ := s.selected()
		s.chosen = s.ranks.Rankings.Name(user)
	}
	s.table.OnOpen = s.walk
	s.panes, s.evaluation.panes = s.newPanes(), s.evaluation.newPanes()
	s.focusSliders(s.inLab())
	return s
}

func (s *Screen) queries() []*screen.Query {
	return []*screen.Query{s.rankings, s.lab.resultQuery, s.lab.curveQuery, s.evaluation.query, s.working.query}
}

func (s *Screen) eachQuery(do func(*screen.Query)) {
	for _, q := range s.queries() {
		do(q)
	}
}

// keyOf returns the inputs without their revision, as the key of a query.
func keyOf(in rankview.Inputs) rankview.Inputs {
	in.State.Revision = 0
	return in
}

// caption writes into a pane's border that a query is running or was stopped, and otherwise the usual words.
func caption(pane canvas.Canvas, q *screen.Query, usual string) {
	switch {
	case q.Stopped():
		pane.Caption(canvas.Warn, "out of date · r runs it")
	case q.Running() && q.Progress.Done > 0:
		pane.Caption(canvas.Warn, fmt.Sprintf("%3s done · esc cancels", format.WholePercent(q.Progress.Share())))
	default:
		pane.Caption(canvas.Muted, usual)
	}
}

// Refresh starts the work that the state calls for.
func (s *Screen) Refresh(size canvas.Size) {
	s.size = size
	s.followSteps()
	in := s.ranks.Inputs(s.session.State())
	if in.State.Place != s.place || in.State.Focus == "" {
		s.Hide()
		s.rankings.Reset()
		s.place, s.trail, s.ranks.Rankings = in.State.Place, nil, nil
		s.evaluation.close()
		s.working.query.Reset()
		s.working.shown = nil
	}
	if in.State.Focus == "" {
		return
	}
	screen.ReadStream(s.rankings, keyOf(in), in.State.Revision, func(ctx context.Context, report func(model.Progress)) (*rankview.Rankings, error) {
		return s.ranks.Ranker.Rankings(ctx, in, report)
	}, s.rankings.SetProgress, s.show)
	unlimited := in // limits hide rows, and change no score
	unlimited.State.Limits = trust.Limits{}
	s.refreshLab(unlimited)
	s.refreshEvaluation(unlimited)
	s.refreshWorking(unlimited)
	s.placeCursor()
	if s.playing && !s.player.Running() && !s.rankings.Running() && !s.working.query.Running() {
		pace := fastPace
		if max(s.ranks.Step, s.ranks.WorkingStep) <= slowSteps {
			pace = slowPace
		}
		s.player.After(pace, s.playStep)
	}
}

func (s *Screen) playStep() {
	if s.ranks.ShowWorking {
		s.stepWorking(1)
		return
	}
	s.ranks.Advance(1)
	s.playing = s.ranks.Step > 0
}

func (s *Screen) show(rankings *rankview.Rankings) {
	if old := s.ranks.Rankings; old == nil || old.Name(old.Viewer) != rankings.Name(rankings.Viewer) {
		s.chosen = ""
		s.table.Select(0)
	}
	s.ranks.Rankings = rankings
}

// Hide stops the playing and the work.
func (s *Screen) Hide() {
	s.pause()
	s.eachQuery((*screen.Query).Suspend)
}

func (s *Screen) pause() {
	s.playing = false
	s.player.Stop()
}

// Input returns the search prompt, while it is open.
func (s *Screen) Input() screen.Input { return s.prompt.Input() }
