package network

import (
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/web"
)

func (s *Screen) newWeb() *web.View {
	leave := func() {
		s.inWeb = false
		s.web.Hide()
	}
	return web.New(s.env, s.session, web.Host{
		Prompt: &s.prompt, Walk: s.walkTo, Leave: leave, Profile: s.ShowProfile,
		Why: func(user model.Name) {
			if user == s.state.Focus {
				s.askWhy()
				return
			}
			s.openWhy(user)
		},
		Back: func() {
			if len(s.trail) == 0 {
				leave()
			} else {
				s.walkBack()
			}
		},
		Replay: s.panes.Pane(ReplayPane), Changes: s.panes.Pane(ChangesPane),
	})
}

func (s *Screen) webKey() screen.Binding {
	return s.needsUser(screen.Bind("W", "whole web", "Show the whole web and its communities", s.openWeb))
}

func (s *Screen) openWeb() {
	s.mode, s.inWeb = browsing, true
	s.overview.reading.Suspend()
}

// subject returns whom a change is about if no name is typed: whoever else is selected.
func (s *Screen) subject() model.Name {
	switch {
	case s.inWeb && s.web.Selected() != s.state.Focus:
		return s.web.Selected()
	case !s.inWeb && s.onMap():
		return s.selected()
	}
	return ""
}

// shownPanes returns those of the whole web, or else those around the focused user.
func (s *Screen) shownPanes() *pane.Set {
	if s.inWeb {
		return s.web.Panes()
	}
	return s.panes
}
