package workspace

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A User is a name, with how many they trust and how many trust them.
type User struct {
	Name              model.Name
	Trusts, Followers int
}

func describe(v *trust.View, ids []model.UserID) ([]User, error) {
	users := make([]User, len(ids))
	for i, id := range ids {
		said, err := v.Statements(id)
		if err != nil {
			return nil, err
		}
		users[i].Trusts = said.Trusted()
		if users[i].Name, err = v.Name(id); err != nil {
			return nil, err
		}
		if users[i].Followers, err = v.FollowerCount(id); err != nil {
			return nil, err
		}
	}
	return users, nil
}

// A Roster is a stretch of a context's users in order of name, around the focused one.
type Roster struct {
	Scene Scene
	// Users starts at position First, of Total.
	Users        []User
	First, Total int

	order []model.UserID
}

// Position returns where the stretch has a user among all, if it has them.
func (r *Roster) Position(name model.Name) (int, bool) {
	i := slices.IndexFunc(r.Users, func(u User) bool { return u.Name == name })
	return r.First + i, i >= 0
}

// At returns the user at a position among all, if the stretch covers it.
func (r *Roster) At(position int) (User, bool) {
	if i := position - r.First; 0 <= i && i < len(r.Users) {
		return r.Users[i], true
	}
	return User{}, false
}

// AroundFocus stands for the focused user's position in [ReadRoster].
const AroundFocus = -1

// ReadRoster reads the users within reach of a position. It takes over the order
// of the previous roster, if nothing has changed since.
func ReadRoster(scene Scene, position, reach int, previous Roster) (r Roster, err error) {
	r.Scene = scene
	err = scene.View(func(v *trust.View) (err error) {
		r.order, r.Total = previous.order, v.Stats().Users
		if previous.Scene.Place != scene.Place || previous.Scene.Revision != scene.Revision || len(r.order) != r.Total {
			if r.order, err = v.UsersByName(); err != nil {
				return err
			}
		}
		if position == AroundFocus {
			focus, _, err := v.Find(scene.Focus)
			if err != nil {
				return err
			}
			position = slices.Index(r.order, focus)
		}
		r.First = min(max(position-reach, 0), r.Total)
		r.Users, err = describe(v, r.order[r.First:min(position+reach+1, r.Total)])
		return err
	})
	return r, err
}

// Search returns the users whose names best match what was typed: the name
// itself, then those that start with it, hold it, or hold its letters in order.
// Case counts only for the first. The shorter name wins a tie.
func (p Place) Search(ctx context.Context, typed string, limit int) (users []User, err error) {
	err = p.View(func(v *trust.View) error {
		names, err := v.Users()
		if err != nil {
			return err
		}
		ids := matches(ctx, names, typed, limit)
		users, err = describe(v, ids)
		return err
	})
	return users, err
}

// Match returns the best of [Place.Search], or an error with the nearest names.
func (p Place) Match(ctx context.Context, typed string) (model.Name, error) {
	name, err := model.ParseName(typed)
	if err != nil {
		return "", err
	}
	best, err := p.Search(ctx, typed, 1)
	if len(best) > 0 {
		return best[0].Name, err
	}
	return "", cmp.Or(err, p.View(func(v *trust.View) error {
		_, err := v.Lookup(name)
		return err
	}))
}

// SearchNames is [Place.Search] among names that are at hand, of which it skips the empty.
func SearchNames(ctx context.Context, names []model.Name, typed string, limit int) (found []model.Name) {
	for _, i := range matches(ctx, names, typed, limit) {
		if names[i] != "" {
			found = append(found, names[i])
		}
	}
	return found
}

func matches(ctx context.Context, names []model.Name, typed string, limit int) (best []model.UserID) {
	typed = strings.TrimSpace(typed)
	if name, err := model.ParseName(typed); err == nil {
		typed = string(name)
	}
	type match struct {
		id    model.UserID
		grade int
	}
	var found []match
	query := strings.ToLower(typed)
	for id, name := range names {
		if id%4096 == 0 && ctx.Err() != nil {
			return nil
		}
		at := strings.Index(strings.ToLower(string(name)), query)
		if at < 0 {
			continue
		}
		m := match{model.UserID(id), (1+min(at, 1))*model.MaxNameBytes + len(name)}
		if string(name) == typed || typed == "" {
			m.grade = 0
		}
		if len(found) < limit || m.grade < found[limit-1].grade {
			place, _ := slices.BinarySearchFunc(found, m.grade+1, func(m match, grade int) int { return m.grade - grade })
			found = slices.Insert(found[:min(len(found), limit-1)], place, m)
		}
	}
	for _, m := range found {
		best = append(best, m.id)
	}
	if len(best) < limit {
		for _, m := range fuzzy.FindFrom(typed, nameSource(names)) {
			if id := model.UserID(m.Index); len(best) < limit && !slices.Contains(best, id) {
				best = append(best, id)
			}
		}
	}
	return best
}

type nameSource []model.Name

func (ns nameSource) Len() int            { return len(ns) }
func (ns nameSource) String(i int) string { return string(ns[i]) }
