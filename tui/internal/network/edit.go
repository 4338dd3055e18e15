package network

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// askChange asks whom the focused user's change is about. In an empty context it first asks who they are.
func (s *Screen) askChange(verb model.Verb) {
	if s.state.Focus != "" {
		s.askSubject(verb, string(s.state.Focus))
		return
	}
	s.prompt.Ask(widget.Question{
		Label: "who " + string(verb) + "s?", Placeholder: "a name for the first user", Verb: "next",
		Accept: func(text string) {
			if name, err := model.ParseName(text); err != nil {
				s.env.Fail(err)
			} else {
				s.askSubject(verb, string(name))
			}
		},
	})
}

func (s *Screen) askSubject(verb model.Verb, author string) {
	q := widget.Question{Label: s.state.Names().Show(model.Name(author)) + " " + string(verb) + "s", Placeholder: "a name, known or new", Verb: string(verb)}
	q.Changed = func(string) { s.prompt.SuggestNames(s.searching, s.state.Place) }
	if verb == model.Untrust {
		q.Placeholder, q.Changed = "one of these", s.suggestStatements
	}
	selected := s.subject()
	if selected != "" {
		q.Placeholder = s.state.Names().Show(selected) + ", or type a name"
	}
	q.Accept = func(text string) {
		if text == "" {
			text = string(selected)
		}
		if change, err := model.NewChange(verb, author, text, model.DefaultWeight); err == nil {
			s.apply(users.TypedChange{Place: s.state.Place, Change: change})
		} else if text != "" {
			s.env.Fail(err)
		}
	}
	s.prompt.Ask(q)
}

// suggestStatements offers those about whom the focused user says something.
func (s *Screen) suggestStatements(text string) {
	var all []widget.Suggestion
	if shown := s.entries.computed; shown != nil {
		for _, friend := range shown.Ring(trust.Direct) {
			all = append(all, widget.UserSuggestion(shown.State.Names(), friend.Name, "trusted"))
		}
		for _, name := range shown.Distrusted {
			all = append(all, widget.UserSuggestion(shown.State.Names(), name, "distrusted"))
		}
	}
	s.prompt.Suggest(widget.Narrow(all, text))
}

func (s *Screen) apply(typed users.TypedChange) {
	s.selectSubject(typed.Change)
	s.prompt.Apply(s.env, s.session, typed, func(edit session.Edit) {
		r := edit.Receipt
		if r.Change.To != typed.Change.To {
			s.selectSubject(r.Change)
		}
		// The feed tells the rest, and leaves the hints in place.
		if !r.Changed() || len(r.Created) > 0 {
			s.env.Say("%s", session.DescribeReceipt(typed.Place.Context, r, typed.Place.Names(), " "))
		}
	})
}

// selectSubject has the next map select whom the focused user comes to trust.
func (s *Screen) selectSubject(change model.Change) {
	if change.From == s.state.Focus && change.Weight > 0 {
		s.entries.wanted = change.To
	}
}

// reverse undoes or redoes.
func (s *Screen) reverse(do func(session.Place) (session.Edit, error)) {
	place := s.state.Place
	screen.Mutate(s.env, func(context.Context) (session.Edit, error) { return do(place) }, func(session.Edit) {})
}
