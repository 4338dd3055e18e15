// Package network is the explorer's main screen: the users of a context, the
// drawing around the focused one, their computed map, the same map as a Bloom
// filter, and the changes as they spread.
package network

import (
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/opener"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/web"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A mode is what has been opened over the panes.
type mode int

const (
	browsing mode = iota
	explaining
	previewing
	inOverview
	limiting
	inProfile
)

// A Screen is the Network screen of one session.
type Screen struct {
	env     *screen.Env
	session *session.Session
	state   session.State

	mode  mode
	panes *pane.Set
	// web takes the place of the panes while inWeb is set.
	web   *web.View
	inWeb bool
	depth trust.Ring
	trail []step
	// recommending is set if the recommendation was asked for before the map had been read.
	recommending bool
	// building is the last map that was to be built, which is not tried twice.
	building *networkview.Map
	prompt   widget.Prompt

	users     *userPane
	entries   mapPane
	around    aroundPane
	animation animation
	feed      *feedPane
	why       *whyView
	overview  *overviewView
	whatIf    whatIfView
	player    *player
	opener    *opener.Opener
	limits    widget.Sliders

	profile   *profileView
	predictor *predictor

	// reading is for the map, and scrolling for the opinions about rows that come into view.
	reading, scrolling *screen.Query
	searching          *screen.Task
}

// New returns the Network screen of a session.
func New(env *screen.Env, sess *session.Session) *Screen {
	s := &Screen{
		env: env, session: sess, depth: trust.Indirect,
		users: newUserPane(env, sess), feed: &feedPane{reading: env.Query()},
		why: &whyView{reading: env.Query(), counting: env.Query()}, overview: newOverview(env),
		player: &player{env: env, session: sess, clock: env.Timer(), finding: env.Task()}, opener: opener.New(env, sess),
		profile: &profileView{reading: env.Query()}, predictor: &predictor{fitting: env.Query()},
		animation: animation{timer: env.Animation(), streaming: env.Timer()},
		reading:   env.Query(), scrolling: env.Query(), searching: env.Task(),
	}
	s.player.prompt, s.panes = &s.prompt, s.newPanes()
	s.web, s.profile.panes = s.newWeb(), s.newProfilePanes()
	s.users.list.OnOpen = s.toMap
	s.entries.list.OnOpen = s.walkIn
	s.overview.trusted.list.OnOpen, s.overview.distrusted.list.OnOpen = s.visitLeader, s.visitLeader
	return s
}

// Import opens the import dialog on a network.
func (s *Screen) Import(from source.Network, replay bool) { s.opener.Import(from, replay) }

// Refresh reads whatever the panes now lack.
func (s *Screen) Refresh(size canvas.Size) {
	sizes := s.panes.Sizes(size)
	s.users.refresh(sizes[UsersPane])
	state := s.session.State()
	if state.Place != s.state.Place {
		s.trail, s.mode = nil, browsing
		s.entries.clear()
	}
	s.state = state
	if state.Database == nil {
		return
	}
	if n := len(s.trail); n > 0 && s.trail[n-1].to != state.Focus {
		s.trail = nil
	}
	s.player.refresh(state.Place)
	s.readMap(s.inView(sizes))
	if s.onMap() { // keys there are meant for the map that is coming
		s.reading.HoldKeys()
	}
	s.buildMap()
	s.readOpinions(s.inView(sizes))
	feed := s.session.Feed(state.Place)
	s.feed.refresh(state.Place, feed)
	s.animation.refresh(state.Place, feed, s.player.clock.Running() || s.inWeb, s.entries.computed, s.entries.before)
	_, opinionsShown := sizes[OpinionsPane]
	s.refreshViews(opinionsShown)
}

// refreshViews reads for whatever has been opened over the panes, or in their place.
func (s *Screen) refreshViews(opinionsShown bool) {
	state := s.state
	if s.mode == inProfile {
		s.profile.refresh(state)
	}
	s.predictor.refresh(state, s.mode == explaining || s.mode == inProfile && s.profile.user != state.Focus)
	if s.inWeb {
		s.web.Refresh(s.entries.computed)
	}
	if s.mode == inOverview {
		s.overview.refresh(state)
	}
	if entry, _ := s.entries.selected(); s.mode == explaining {
		s.why.refresh(state, s.why.key.user)
		s.why.count(state)
	} else if entry.Ring > trust.Indirect || opinionsShown && entry.Name != "" { // the panes draw its chains or its opinions
		s.why.refresh(s.entries.computed.State, entry.Name)
	}
}

// Hide stops the long reads, and pauses a replay.
func (s *Screen) Hide() {
	s.reading.Suspend()
	s.users.sorting.Suspend()
	s.animation.hide()
	s.overview.reading.Suspend()
	s.why.counting.Suspend()
	s.predictor.fitting.Suspend()
	s.profile.reading.Suspend()
	s.player.clock.Stop()
	s.web.Hide()
}

// Input returns the line that is being typed, if there is one.
func (s *Screen) Input() screen.Input {
	if s.opener.Showing() {
		return s.opener.Input()
	}
	return s.prompt.Input()
}

// Select gives the map the keys, and selects a user in it, now or once it has been read.
func (s *Screen) Select(user model.Name) {
	s.toMap()
	if shown := s.entries.computed; shown == nil || shown.State != s.session.State() || !s.entries.selectUser(user) {
		s.entries.wanted = user
	}
}

// selected returns the user who is selected in the map, if any.
func (s *Screen) selected() model.Name {
	entry, _ := s.entries.selected()
	return entry.Name
}
