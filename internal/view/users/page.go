package users

import (
	"cmp"
	"slices"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A User is a name, with the counts of the statements by them and about them.
type User struct {
	Name model.Name
	trust.Degree
}

// describe returns a user whom the context does not know with no counts.
func describe(v *trust.View, name model.Name) (User, error) {
	id, known, err := v.Find(name)
	if !known {
		return User{Name: name}, err
	}
	said, saidErr := v.Statements(id)
	followers, followersErr := v.FollowerCount(id)
	distrusters, err := v.Authors(trust.Distrusting, id)
	trusts := said.Trusted()
	return User{name, trust.Degree{
		Trusts: int32(trusts), Followers: int32(followers), Distrusts: int32(len(said) - trusts), DistrustedBy: int32(len(distrusters)),
	}}, cmp.Or(saidErr, followersErr, err)
}

// A Page is a part of an [Order], with each user's counts.
type Page struct {
	State session.State
	Order *Order
	// Users starts at position First.
	Users []User
	First int
}

// Position returns where the page has a user among all, if it has them.
func (p *Page) Position(name model.Name) (int, bool) {
	i := slices.IndexFunc(p.Users, func(u User) bool { return u.Name == name })
	return p.First + i, i >= 0
}

// At returns the user at a position among all, if the page covers it.
func (p *Page) At(position int) (User, bool) {
	if i := position - p.First; 0 <= i && i < len(p.Users) {
		return p.Users[i], true
	}
	return User{}, false
}

// AroundFocus stands for the focused user's position in [Order.ReadPage].
const AroundFocus = -1

// ReadPage reads the users within reach of a position.
func (o *Order) ReadPage(state session.State, position, reach int) (Page, error) {
	p := Page{State: state, Order: o}
	err := state.View(func(v *trust.View) error {
		if position == AroundFocus {
			focus, _, err := v.Find(state.Focus)
			if err != nil {
				return err
			}
			position = slices.Index(o.ids, focus)
		}
		p.First = min(max(position-reach, 0), o.Len())
		for _, id := range o.ids[p.First:min(position+reach+1, o.Len())] {
			user, err := describe(v, o.names[id])
			if err != nil {
				return err
			}
			p.Users = append(p.Users, user)
		}
		return nil
	})
	return p, session.UnlessDropped(err)
}
