package widget

import (
	"context"
	"errors"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// Apply makes a typed change, once it is clear whom it is about, and calls done with what came of it.
func (p *Prompt) Apply(env *screen.Env, sess *session.Session, typed users.TypedChange, done func(session.Edit)) {
	type result struct {
		edits []session.Edit
		doubt *users.Doubt
	}
	mutation := screen.Mutate(env, func(context.Context) (r result, err error) {
		change, doubt, err := typed.Resolve()
		r.doubt = doubt
		if doubt == nil && err == nil {
			r.edits, err = sess.Apply(typed.Place, change)
		}
		return r, typed.Place.Names().InError(err)
	}, func(r result) {
		if r.doubt == nil {
			done(r.edits[0])
			return
		}
		p.AskWhom(env, typed, r.doubt, func(meant users.TypedChange) { p.Apply(env, sess, meant, done) })
	})
	if typed.Place.Names().HasLabels() { // the next keys may be for the question
		mutation.HoldKeys()
	}
}

// AskWhom offers the users who may have been meant and, after those, to create a user of that name.
func (p *Prompt) AskWhom(env *screen.Env, typed users.TypedChange, doubt *users.Doubt, then func(users.TypedChange)) {
	var offers []Suggestion
	for _, user := range doubt.Users {
		offers = append(offers, UserSuggestion(typed.Place.Names(), user.Name, "trusted by "+format.Count(user.Followers)))
	}
	create := "create " + string(doubt.Typed)
	offers = append(offers, Suggestion{Text: create, Note: "a new user with that name"})
	label, likeliest := string(doubt.Typed)+" is a label, not a name. Who is meant?", ""
	if doubt.Capitals {
		label, likeliest = "There is no "+string(doubt.Typed)+", and capitals matter. Did you mean:", string(doubt.Users[0].Name)
	}
	p.Ask(Question{
		Label: label, Text: likeliest, Placeholder: "press tab", Verb: string(typed.Change.Verb()),
		Changed: func(string) { p.Suggest(offers) },
		Accept: func(text string) {
			switch name, err := model.ParseName(text); {
			case strings.TrimSpace(text) == create:
				typed.New = append(typed.New, doubt.Typed)
			case errors.Is(err, model.ErrEmptyName):
				p.AskWhom(env, typed, doubt, then)
				return
			case err != nil:
				env.Fail(err)
				return
			case typed.Change.From == doubt.Typed:
				typed.Change.From = name
			default:
				typed.Change.To = name
			}
			then(typed)
		},
	})
}
