package network

import (
	"context"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A step is one move of the focus that esc can take back.
type step struct{ from, to model.Name }

func (s *Screen) enter() {
	if s.onMap() {
		s.walkIn()
	}
	s.toMap()
}

func (s *Screen) walkIn() {
	if entry, ok := s.entries.selected(); ok {
		s.walkTo(entry.Name)
	}
}

func (s *Screen) walkTo(user model.Name) {
	if user != s.state.Focus {
		s.trail = append(s.trail, step{s.state.Focus, user})
		s.session.SetFocus(user)
	}
	s.mode = browsing
}

func (s *Screen) walkBack() {
	if len(s.trail) == 0 {
		s.toUsers()
		return
	}
	last := s.trail[len(s.trail)-1]
	s.trail, s.entries.wanted = s.trail[:len(s.trail)-1], last.to
	s.session.SetFocus(last.from)
}

// buildMap stores the map of a user who has been walked to, or whose map has been entered.
// The cursor may pass over any number in the list of users, and leaves theirs as they are.
func (s *Screen) buildMap() {
	shown := s.entries.computed
	if shown == nil || s.entries.stored || shown == s.building || !shown.Shows(s.state, s.depth) || !s.onMap() && len(s.trail) == 0 {
		return
	}
	s.building = shown
	screen.Mutate(s.env, func(context.Context) (bool, error) { return shown.State.BuildMap(), nil }, func(built bool) {
		s.entries.stored = s.entries.stored || built && s.entries.computed == shown
	})
}
