// Package queue is the Queue screen: the pending jobs and their worker, a
// follower's stored map beside the true one, what each strategy would cost, the
// keys behind it all, and a lab in which to break the queue and mend it.
package queue

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/queueview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// An overlay takes the place of all the panes until esc.
type overlay interface {
	refresh(*session.Session)
	hide()
}

// A Screen is the Queue screen. Its panes know nothing of it or of each other: it hands each what it needs.
type Screen struct {
	env *screen.Env
	// home is the session that the screen shows while no lab is open.
	home  *session.Session
	panes *pane.Set

	jobs     jobs
	follower follower
	costs    costs
	written  written
	// lab is nil outside the fault lab.
	lab     *faultPane
	opening *screen.Mutation

	growth  growth
	browser browser
	overlay overlay
}

// New returns the screen for a session.
func New(env *screen.Env, sess *session.Session) *Screen {
	s := &Screen{env: env, home: sess, growth: growth{query: env.Query(), paths: paths{cap: pathCaps[len(pathCaps)-1]}}, browser: browser{prefixQuery: env.Query(), keyQuery: env.Query()}}
	s.panes, s.browser.panes, s.growth.panes = s.newPanes(), s.browser.newPanes(), s.growth.newPanes()
	s.clearPanes()
	return s
}

func (s *Screen) clearPanes() {
	if !s.panes.Hidden(JobsPane) {
		s.panes.Focus(JobsPane)
	}
	s.jobs, s.follower = jobs{query: s.env.Query()}, follower{query: s.env.Query()}
	s.costs, s.written = costs{query: s.env.Query()}, written{query: s.env.Query()}
}

// switchTo shows a lab, or for nil the home session, on panes that hold nothing of the other.
func (s *Screen) switchTo(faults *faultPane) {
	for _, q := range []*screen.Query{s.jobs.query, s.follower.query, s.costs.query, s.written.query} {
		q.Reset()
	}
	s.lab = faults
	s.clearPanes()
}

// UseLab shows a lab that the caller has opened, and will close.
func (s *Screen) UseLab(l *lab.FaultLab) { s.switchTo(newFaultPane(s.env, l, nil)) }

func (s *Screen) enterLab() {
	s.opening = screen.Mutate(s.env, func(ctx context.Context) (*lab.FaultLab, error) {
		return lab.OpenFaultLab(ctx, s.home)
	}, func(l *lab.FaultLab) { s.switchTo(newFaultPane(s.env, l, func() { s.switchTo(nil) })) }).Stoppable("")
}

// Session returns the session on screen: the lab's while one is open.
func (s *Screen) Session() *session.Session {
	if s.lab != nil {
		return s.lab.Session
	}
	return s.home
}

// ShowGrowth opens the view of how the costs grow with the cap and the depth.
func (s *Screen) ShowGrowth() { s.show(&s.growth) }

func (s *Screen) worker() worker { return worker{s.env, s.Session().State().Place} }

func (s *Screen) empty() bool { return s.Session().State().Focus == "" }

// Refresh implements [screen.Screen].
func (s *Screen) Refresh(size canvas.Size) {
	if s.empty() {
		return
	}
	if s.overlay != nil {
		s.overlay.refresh(s.Session())
		return
	}
	// The panes are about the selected job's change, or else the last one made.
	state, change := s.Session().State(), queueview.LastChange(s.Session())
	if job := s.jobs.selected(); job != nil {
		change = job.Change
	}
	s.jobs.refresh(state.Place)
	s.follower.refresh(state.Place, change.From)
	if s.lab != nil {
		s.lab.refresh()
	}
	shown := s.panes.Sizes(canvas.Size{W: size.W, H: size.H - workerRows})
	if _, drawn := shown[CostsPane]; drawn && !s.jobs.query.Running() { // another job may be about to be selected
		s.costs.refresh(state, change)
	}
	if _, drawn := shown[KeysPane]; drawn {
		s.written.refresh(state)
	}
}

// Hide implements [screen.Screen].
func (s *Screen) Hide() {
	s.costs.query.Suspend()
	if s.overlay != nil {
		s.overlay.hide()
	}
}

// Input implements [screen.Screen]. Nothing here takes text.
func (*Screen) Input() screen.Input { return nil }

func (s *Screen) show(o overlay) {
	s.Hide()
	s.overlay = o
}

// Keys implements [screen.Screen].
func (s *Screen) Keys() []screen.Group {
	covered := s.overlay != nil || s.empty()
	off := func(name pane.Name) bool { return covered || s.panes.Focused() != name }
	return []screen.Group{
		{Title: "Key browser", Off: s.overlay != &s.browser, Bindings: s.browser.bindings()},
		{Title: "Paths", Off: s.overlay != &s.growth || s.growth.panes.Focused() != pathsPane, Bindings: s.growth.paths.sliders.Bindings(s.growth.paths.sliderList())[:1]},
		{Title: "Key browser and growth", Off: s.overlay == nil, Bindings: []screen.Binding{
			screen.Bind("esc", "back", "Go back to the queue", func() { s.show(nil) }),
		}},
		{Title: "Costs", Off: off(CostsPane), Bindings: []screen.Binding{
			screen.Bind("enter", "growth", "See how the costs grow with the cap and the depth", s.ShowGrowth),
		}},
		{Title: "Keys", Off: off(KeysPane), Bindings: append(s.written.list.Bindings(),
			screen.Bind("enter", "browse all", "Browse all keys by prefix", func() { s.show(&s.browser) }),
		)},
		{Title: "Jobs", Off: off(JobsPane) && off(LabPane), Bindings: s.jobs.list.Bindings()},
		{Title: "Follower", Off: off(FollowerPane), Bindings: s.follower.list.Bindings()},
		{Title: "Worker", Off: covered, Bindings: s.worker().bindings(s.jobs.selected())},
		{Title: "Queue", Off: covered, Bindings: []screen.Binding{
			screen.Bind("f", "fault lab", "Open the fault lab, on a copy in memory", s.enterLab).
				Unless(s.lab != nil, "The lab is open.").Unless(s.opening.Running(), "The lab is opening."),
			screen.BindPair("left h", "right l", "follower", "Show another follower's map", s.follower.turn),
		}},
		{Title: "Fault lab", Off: covered || s.lab == nil, Bindings: s.lab.bindings(s.jobs.selected(), s.panes)},
	}
}
