package users

import (
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A TypedChange is a change that a person typed, in which a name may be meant as somebody's label, or have the wrong capitals.
type TypedChange struct {
	Place  session.Place
	Change model.Change
	// New holds the names that the person has said are meant for new users.
	New []model.Name
}

// A Doubt is a typed name that is no user's, and the users who may have been meant.
type Doubt struct {
	Typed model.Name
	Users []naming.Labelled
	// Capitals is set if their names differ from the typed one only in capitals. Otherwise their labels look like it.
	Capitals bool
}

// Resolve returns the change with its users' names, or else the doubt about one of them.
func (t TypedChange) Resolve() (model.Change, *Doubt, error) {
	change, err := t.Place.Resolve(t.Change, true)
	if err != nil || t.Place.Stats().Users == 0 {
		return change, nil, err
	}
	for _, name := range []model.Name{change.From, change.To} {
		if slices.Contains(t.New, name) {
			continue
		}
		doubt, err := session.Read(t.Place, func(v *trust.View) (*Doubt, error) { return doubtAbout(v, name) })
		if doubt != nil || err != nil {
			return change, doubt, err
		}
	}
	return change, nil, nil
}

// doubtAbout returns nil if the name is a user's, or is like nobody's name or label.
func doubtAbout(v *trust.View, name model.Name) (*Doubt, error) {
	if _, found, err := v.Find(name); found || err != nil {
		return nil, err
	}
	err := naming.CheckNew(v, name)
	if label, ok := errors.AsType[*naming.LabelError](err); ok {
		return &Doubt{Typed: name, Users: label.Users}, nil
	} else if err != nil {
		return nil, err
	}
	alike, err := naming.SameButForCapitals(v, name)
	if len(alike) == 0 {
		return nil, err
	}
	return &Doubt{Typed: name, Users: alike, Capitals: true}, nil
}
