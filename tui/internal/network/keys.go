package network

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// maxDepth is the deepest walk that the keys reach. Few networks go further.
const maxDepth trust.Ring = 9

// Keys returns the bindings.
func (s *Screen) Keys() []screen.Group {
	covered := s.mode != browsing || s.opener.Showing()
	return slices.Concat([]screen.Group{
		s.prompt.Keys(),
		{Title: "Replay", Off: covered || s.player.replay == nil, Bindings: s.player.bindings()},
	}, s.web.Keys(s.inWeb && !covered), []screen.Group{
		{Title: "Matrix, with the focus on the drawing", Off: covered || s.inWeb || s.panes.Focused() != AroundPane || !s.around.onMatrix, Bindings: s.matrixKeys()},
		{Title: "What friends say, with the focus there", Off: covered || s.inWeb || s.panes.Focused() != OpinionsPane, Bindings: []screen.Binding{
			screen.BindPair("pgup", "pgdown", "scroll", "Scroll the vouchers and warnings", s.why.opinions.scroll),
		}},
		{Title: "Walk", Off: covered || s.inWeb, Bindings: s.walkKeys()},
		{Title: "Change", Off: covered, Bindings: s.changeKeys()},
		{Title: "Look closer", Off: covered || s.inWeb, Bindings: s.lookKeys()},
		{Title: "Users", Off: covered || s.inWeb || s.state.Focus == "", Bindings: s.users.bindings()},
		{Title: "Limits", Off: s.mode != limiting, Bindings: s.limitKeys()},
		{Title: "Profile", Off: s.mode != inProfile, Bindings: s.profileKeys()},
		{Title: "Why", Off: s.mode != explaining, Bindings: []screen.Binding{
			s.closeKey("esc y"),
			screen.Bind("/", "another user", "Ask about any other user", s.askWhy),
			screen.Bind("i", "profile", "Show the user's profile", func() { s.ShowProfile(s.why.key.user) }),
			screen.BindPair("up k", "down j", "scroll", "Scroll the vouchers and warnings", s.why.opinions.scroll),
		}},
		{Title: "What if", Off: s.mode != previewing, Bindings: []screen.Binding{
			screen.Bind("enter", "do it", "Make the change", s.makePreviewed),
			s.closeKey("esc w"),
			screen.BindPair("up k", "down j", "scroll", "Scroll the differences", s.whatIf.list.Move),
		}},
		{Title: "Overview", Off: s.mode != inOverview, Bindings: []screen.Binding{
			s.closeKey("esc"),
			screen.Bind("v W", "whole web", "Go on to the whole web", s.openWeb),
			screen.BindPair("up k", "down j", "choose", "Choose a user", s.overview.focusedList().list.Move),
			screen.Bind("enter", "walk", "Walk to that user", s.visitLeader),
		}},
	}, s.opener.Keys())
}

func (s *Screen) closeKey(keys string) screen.Binding {
	return screen.Bind(keys, "close", "Go back to the panes", func() {
		s.mode = browsing
		s.overview.reading.Suspend()
		s.why.counting.Suspend()
		s.profile.reading.Suspend()
	})
}

func (s *Screen) walkKeys() []screen.Binding {
	list, enter, back := &s.users.list, "map", ""
	if s.onMap() {
		list, enter = &s.entries.list, "walk"
	}
	if s.onMap() || len(s.trail) > 0 {
		back = "back"
	}
	backKeys := "esc backspace"
	if s.panes.Enlarged() {
		backKeys = "backspace"
	}
	return slices.Concat([]screen.Binding{
		s.needsUser(screen.Bind("enter", enter, "From the users go to the map; in the map, walk to the selected user", s.enter)),
		screen.Bind(backKeys, back, "Walk back to the user before", s.walkBack),
		screen.BindPair("left h", "right l", "", "Go to the users, or to the map", func(delta int) {
			s.toUsers()
			if delta > 0 {
				s.toMap()
			}
		}),
	}, list.Bindings(), []screen.Binding{
		s.needsUser(screen.Bind("/", "find", "Find a user by any part of their name or label; in the map, find their row", s.askUser)),
		s.needsUser(screen.Bind("R", "recommend", "Select the best user whom the viewer does not trust yet", s.recommend)),
		s.needsUser(screen.Bind("y", "why", "Show why the selected user is in the map: vouchers, warnings and chains", s.explain)),
		s.needsUser(screen.Bind("i", "profile", "Show the selected user's profile: all that is said about them and by them", s.openProfile)),
	})
}

func (s *Screen) changeKeys() []screen.Binding {
	verb := func(key string, verb model.Verb, help string) screen.Binding {
		return screen.Bind(key, string(verb), help, func() { s.askChange(verb) }).
			Unless(s.state.Database == nil, noNetwork).
			Unless(s.player.replay != nil, "Press e to end the replay before you make changes of your own.")
	}
	return []screen.Binding{
		verb("t", model.Trust, "The viewer trusts someone"),
		verb("d", model.Distrust, "The viewer distrusts someone"),
		s.needsUser(verb("x", model.Untrust, "Remove the viewer's trust or distrust of someone")),
		screen.Bind("u", "undo", "Undo the last change in this context", func() { s.reverse(s.session.Undo) }).
			Unless(s.player.replay != nil, "In a replay, press , to go one change back."),
		screen.Bind("U ctrl+r", "", "Redo the last change that was undone", func() { s.reverse(s.session.Redo) }),
		screen.Bind("c", "context", "Switch to another context, or create one", s.askContext).
			Unless(s.state.Database == nil, noNetwork),
		screen.Bind("o", "open", "Open a built-in network or a file in memory, or replay it", s.opener.Open),
	}
}

func (s *Screen) lookKeys() []screen.Binding {
	return []screen.Binding{
		s.webKey(),
		s.needsUser(screen.Bind("w", "what if", "Preview a change without making it", s.askWhatIf)),
		s.needsUser(screen.Bind("v", "overview", "Show the overview of the context", func() { s.mode = inOverview })),
		s.needsUser(screen.BindPair("-", "+ =", "depth", "Show the map less deep, or one step deeper", s.deepen)),
		s.needsUser(screen.Bind("F", "limits", "Hide indirect users with too few vouchers or too many warnings", s.openLimits)),
		s.needsUser(screen.Bind("T", "", "Switch the drawing between lines and the matrix", s.toggleMatrix)),
		screen.Bind("n", "", "Select the next user whom the last change moved", s.nextMoved),
		s.needsUser(screen.Bind("b", "bits", "Open the map on the Bits screen", func() { s.env.Tabs.ShowMap(screen.Bits) })).
			Unless(s.env.Tabs.Shown() != screen.Network, "The Bits screen cannot be opened from here."),
	}
}

const noNetwork = "There is no network here. Press o to open one."

func (s *Screen) needsUser(b screen.Binding) screen.Binding {
	return b.Unless(s.state.Database == nil, noNetwork).
		Unless(s.state.Focus == "", "There is nobody here yet. Press t to trust someone, or o to open a network.")
}

func (s *Screen) deepen(delta int) {
	if shown := s.entries.computed; delta > 0 && shown != nil && shown.Shows(s.state, s.depth) && len(shown.Ring(s.depth)) == 0 {
		s.env.Say("There is nobody further out.")
		return
	}
	s.depth = min(max(s.depth+trust.Ring(delta), trust.Indirect), maxDepth)
}

func (s *Screen) toggleMatrix() {
	if s.around.onMatrix && !s.around.matrixWanted {
		s.env.Say("Lines would tangle here, or need a larger pane.")
		return
	}
	s.around.matrixWanted = !s.around.matrixWanted
}

func (s *Screen) nextMoved() {
	if s.entries.selectNextMoved() {
		s.toMap()
	} else {
		s.env.Say("Nobody has moved.")
	}
}
