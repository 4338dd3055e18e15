package network

import (
	"context"
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/screen"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// A step is one move of the focus that esc can take back.
type step struct{ from, to model.Name }

func (s *Screen) enter() {
	if s.onMap {
		s.walkIn()
	}
	s.onMap = true
}

func (s *Screen) walkIn() {
	if entry, ok := s.entries.selected(); ok {
		s.walkTo(entry.Name)
	}
}

func (s *Screen) walkTo(user model.Name) {
	if user != s.scene.Focus {
		s.trail = append(s.trail, step{s.scene.Focus, user})
		s.session.SetFocus(user)
	}
	s.mode = browsing
}

func (s *Screen) walkBack() {
	if len(s.trail) == 0 {
		s.onMap = false
		return
	}
	last := s.trail[len(s.trail)-1]
	s.trail, s.entries.wanted = s.trail[:len(s.trail)-1], last.to
	s.session.SetFocus(last.from)
}

func (s *Screen) askUser() { s.prompt.AskUser(s.searching, s.scene.Place, "find", "go", s.walkTo) }

// labelled returns each place under a text of its own: a context in memory may
// have the name of one in the database.
func labelled(places []workspace.Place) (labels []string, byLabel map[string]workspace.Place) {
	byLabel = map[string]workspace.Place{}
	for _, place := range places {
		label := string(place.Context)
		if _, taken := byLabel[label]; taken {
			label += " (in memory)"
		}
		labels, byLabel[label] = append(labels, label), place
	}
	return labels, byLabel
}

func (s *Screen) askContext() {
	labels, places := labelled(s.session.Places())
	s.prompt.Ask(widget.Question{
		Label: "context", Placeholder: "one of these, or a new name", Verb: "switch",
		Changed: func(text string) {
			var suggestions []widget.Suggestion
			for _, label := range labels {
				if strings.Contains(strings.ToLower(label), strings.ToLower(text)) {
					suggestions = append(suggestions, widget.Suggestion{Text: label, Note: s.describe(places[label])})
				}
			}
			s.prompt.Suggest(suggestions)
		},
		Accept: func(text string) {
			if place, ok := places[text]; ok {
				s.switchTo(place)
			} else if name, err := model.ParseContext(text); err == nil {
				s.switchTo(workspace.Place{Database: s.scene.Database, Context: name})
			} else if text != "" {
				s.env.Fail(err)
			}
		},
	})
}

func (s *Screen) describe(place workspace.Place) string {
	stats := place.Stats()
	note := fmt.Sprintf("%s, %s", widget.Counted(stats.Users, "user"), widget.Counted(stats.Trusts+stats.Distrusts, "edge"))
	if place.Database.InMemory {
		note += ", not saved"
	}
	if place == s.scene.Place {
		note += ", on screen"
	}
	return note
}

func (s *Screen) switchTo(place workspace.Place) {
	screen.Run(s.searching, func(context.Context) (created bool, err error) {
		return place.Database.Engine.Revision(place.Context) == 0, s.session.Enter(place)
	}, func(created bool) {
		if created {
			s.env.Say("Created the context %q.", place.Context)
		}
	})
	s.searching.HoldKeys()
}
