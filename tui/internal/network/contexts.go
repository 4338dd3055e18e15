package network

import (
	"context"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// offerPlaces returns each place under a text of its own: a context in memory may
// have the name of one in the database.
func (s *Screen) offerPlaces() (offers []widget.Suggestion, byText map[string]session.Place) {
	byText = map[string]session.Place{}
	for _, place := range s.session.Places() {
		text := string(place.Context)
		if _, taken := byText[text]; taken {
			text += " (in memory)"
		}
		offers, byText[text] = append(offers, widget.Suggestion{Text: text, Note: s.describe(place)}), place
	}
	return offers, byText
}

func (s *Screen) askContext() {
	offers, places := s.offerPlaces()
	s.prompt.Ask(widget.Question{
		Label: "context", Placeholder: "one of these, or a new name", Verb: "switch",
		Changed: func(text string) { s.prompt.Suggest(widget.Narrow(offers, text)) },
		Accept: func(text string) {
			name, err := model.ParseContext(text)
			if place, known := places[string(name)]; known {
				s.switchTo(place)
			} else if err == nil {
				s.switchTo(session.Place{Database: s.state.Database, Context: name})
			} else if text != "" {
				s.env.Fail(err)
			}
		},
	})
}

func (s *Screen) describe(place session.Place) string {
	stats := place.Stats()
	note := fmt.Sprintf("%s, %s", format.Counted(stats.Users, "user"), format.Counted(stats.Trusts+stats.Distrusts, "statement"))
	if place.Database.InMemory {
		note += ", not saved"
	}
	if place == s.state.Place {
		note += ", on screen"
	}
	return note
}

func (s *Screen) switchTo(place session.Place) {
	s.searching.Cancel()
	screen.Mutate(s.env, func(context.Context) (created bool, err error) {
		return place.Database.Engine.Revision(place.Context) == 0, s.session.Enter(place)
	}, func(created bool) {
		if created {
			s.env.Say("Created the context %q.", place.Context)
		}
	}).HoldKeys()
}
