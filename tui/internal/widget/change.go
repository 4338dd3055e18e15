package widget

import (
	"context"
	"errors"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A TypedChange is a change that a person typed, in which a name may be meant as somebody's label, or have the wrong capitals.
type TypedChange struct {
	Place  session.Place
	Change model.Change
	// Create is set once they have said that such a name is a new user's.
	Create bool
}

// A Doubt is a typed name that is no user's, and the users who may have been meant.
type Doubt struct {
	typed model.Name
	users []naming.Labelled
	// capitals is set if their names are the same but for capitals. Otherwise it is their label.
	capitals bool
}

// Resolve returns the change with its users' names, or else the doubt about one of them.
func (t TypedChange) Resolve() (model.Change, *Doubt, error) {
	change, err := t.Place.Resolve(t.Change, t.Create)
	if label, ok := errors.AsType[*naming.LabelError](err); ok {
		return change, &Doubt{typed: label.Typed, users: label.Users}, nil
	}
	if err != nil || t.Create || t.Place.Stats().Users == 0 {
		return change, nil, err
	}
	for _, name := range []model.Name{change.From, change.To} {
		users, err := session.Read(t.Place, func(v *trust.View) ([]naming.Labelled, error) { return naming.SameButForCapitals(v, name) })
		if err != nil {
			return change, nil, err
		} else if len(users) > 0 {
			return change, &Doubt{name, users, true}, nil
		}
	}
	return change, nil, nil
}

// Apply makes a typed change, once it is clear whom it is about, and calls done with what came of it.
func (p *Prompt) Apply(env *screen.Env, sess *session.Session, typed TypedChange, done func(session.Edit)) {
	type result struct {
		edits []session.Edit
		doubt *Doubt
	}
	mutation := screen.Mutate(env, func(context.Context) (r result, err error) {
		change, doubt, err := typed.Resolve()
		if r.doubt = doubt; doubt == nil && err == nil {
			r.edits, err = sess.Apply(typed.Place, change)
		}
		return r, typed.Place.Names().InError(err)
	}, func(r result) {
		if r.doubt == nil {
			done(r.edits[0])
			return
		}
		p.AskWhom(env, typed, r.doubt, func(meant TypedChange) { p.Apply(env, sess, meant, done) })
	})
	if typed.Place.Names().HasLabels() { // the next keys may be for the question
		mutation.HoldKeys()
	}
}

// AskWhom offers the users who may have been meant and, after those, to create a user of that name.
func (p *Prompt) AskWhom(env *screen.Env, typed TypedChange, doubt *Doubt, then func(TypedChange)) {
	var offers []Suggestion
	for _, user := range doubt.users {
		offers = append(offers, UserSuggestion(typed.Place.Names(), user.Name, "trusted by "+format.Count(user.Followers)))
	}
	create := "create " + string(doubt.typed)
	offers = append(offers, Suggestion{Text: create, Note: "a new user with that name"})
	label, likeliest := string(doubt.typed)+" is a label, not a name. Who is meant?", ""
	if doubt.capitals {
		label, likeliest = "There is no "+string(doubt.typed)+", and capitals matter. Did you mean:", string(doubt.users[0].Name)
	}
	p.Ask(Question{
		Label: label, Text: likeliest, Placeholder: "press tab", Verb: string(typed.Change.Verb()),
		Changed: func(string) { p.Suggest(offers) },
		Accept: func(text string) {
			switch name, err := model.ParseName(text); {
			case strings.TrimSpace(text) == create:
				typed.Create = true
			case errors.Is(err, model.ErrEmptyName):
				p.AskWhom(env, typed, doubt, then)
				return
			case err != nil:
				env.Fail(err)
				return
			case typed.Change.From == doubt.typed:
				typed.Change.From = name
			default:
				typed.Change.To = name
			}
			then(typed)
		},
	})
}
