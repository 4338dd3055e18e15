package users

import (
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

// describe reads the counts of some columns. A user whom the context does not know has none.
func describe(v *trust.View, name model.Name, columns ...Column) (User, error) {
	id, known, err := v.Find(name)
	u, count := User{Name: name}, 0
	if known && (slices.Contains(columns, Trusts) || slices.Contains(columns, Distrusts)) {
		var said model.StoredStatements
		said, err = v.Statements(id)
		u.Trusts = int32(said.Trusted())
		u.Distrusts = int32(len(said)) - u.Trusts
	}
	if known && err == nil && slices.Contains(columns, Followers) {
		count, err = v.FollowerCount(id)
		u.Followers = int32(count)
	}
	if known && err == nil && slices.Contains(columns, DistrustedBy) {
		count, err = v.AuthorCount(trust.Distrusting, id)
		u.DistrustedBy = int32(count)
	}
	return u, err
}

// A Page is a part of an [Order], with each user's counts.
type Page struct {
	Request
	// Users starts at position First.
	Users []User
	First int
}

// Position returns a user's position in the whole order, if they are on the page.
func (p *Page) Position(name model.Name) (int, bool) {
	i := slices.IndexFunc(p.Users, func(u User) bool { return u.Name == name })
	return p.First + i, i >= 0
}

// At returns the user at a position in the whole order, if the page covers it.
func (p *Page) At(position int) (User, bool) {
	if i := position - p.First; 0 <= i && i < len(p.Users) {
		return p.Users[i], true
	}
	return User{}, false
}

// AroundFocus stands for the focused user's position in a [Request].
const AroundFocus = -1

// A Request asks for the users within reach of a position.
type Request struct {
	State           session.State
	Order           *Order
	Position, Reach int
	// Wide asks for every count. Otherwise distrust is read only for the column that the order is by.
	Wide bool
}

// Read returns the page. It reuses the counts of a previous page, if they still hold.
func (r Request) Read(previous Page) (Page, error) {
	o, columns := r.Order, []Column{Trusts, Followers, r.Order.Sort.Column}
	if r.Wide {
		columns = append(columns, DistrustedBy)
	}
	if previous.Order != o || previous.State.Revision != r.State.Revision || previous.Wide != r.Wide {
		previous = Page{}
	}
	p := Page{Request: r}
	err := r.State.View(func(v *trust.View) (err error) {
		if r.Position == AroundFocus {
			focus, _, err := v.Find(r.State.Focus)
			if err != nil {
				return err
			}
			r.Position = o.position(focus)
		}
		p.First = min(max(r.Position-r.Reach, 0), o.Len())
		for i := p.First; i < min(r.Position+r.Reach+1, o.Len()) && err == nil; i++ {
			user, known := previous.At(i)
			if !known {
				user, err = describe(v, o.names[o.ids[i]], columns...)
			}
			p.Users = append(p.Users, user)
		}
		return err
	})
	return p, session.UnlessDropped(err)
}
