package workspace

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// namedFollowers is how many followers an [Outlook] names.
const namedFollowers = 64

// An Outlook is all that the focused user sees at one moment: their map, the
// same as a filter, and who is around them. It does not change once made.
type Outlook struct {
	Scene Scene
	Depth trust.Ring
	// Walk is the whole map, out to Depth.
	trust.Walk
	Filter *MapFilter
	// Followers names a few of the FollowerCount, first those who are trusted back.
	Followers     []model.Name
	FollowerCount int
	// Distrusted are in order of name.
	Distrusted []model.Name
	// Moves are the differences from the outlook before a change, by name.
	Moves map[model.Name]trust.Move

	// friends is what each member of the trustmap says, in the order of Entries.
	friends []model.Statements
}

// ReadOutlook reads an outlook. If previous, which may be nil, is the same one
// before some changes, the result tells what they did.
func ReadOutlook(ctx context.Context, scene Scene, depth trust.Ring, previous *Outlook) (*Outlook, error) {
	o := &Outlook{Scene: scene, Depth: depth}
	err := scene.ViewFocus(func(v *trust.View, focus model.UserID) (err error) {
		if o.Walk, err = v.Walk(ctx, focus, depth, trust.Query{}); err != nil {
			return err
		}
		if err = o.readFriends(ctx, v); err != nil {
			return err
		}
		return o.readOthers(v, focus)
	})
	if err != nil {
		return nil, err
	}
	var before *MapFilter
	if previous != nil && previous.Shows(scene, depth) {
		before, o.Moves = previous.Filter, moves(previous.Entries, o.Entries)
	}
	names := make([]string, len(o.Entries))
	for i, e := range o.Entries {
		names[i] = string(e.Name)
	}
	o.Filter, err = NewMapFilter(names, before)
	return o, err
}

// Shows reports whether o is this user's outlook at this depth, though perhaps of an earlier moment.
func (o *Outlook) Shows(scene Scene, depth trust.Ring) bool {
	return o.Scene.Place == scene.Place && o.Scene.Focus == scene.Focus && o.Depth == depth
}

// Ring returns the entries of one ring.
func (o *Outlook) Ring(ring trust.Ring) []trust.Entry {
	if int(ring) >= len(o.Sizes) {
		return nil
	}
	first := 0
	for _, size := range o.Sizes[:ring] {
		first += size
	}
	return o.Entries[first : first+o.Sizes[ring]]
}

// Says returns the weight of what the friend at a position of the map says about a user, or 0.
func (o *Outlook) Says(friend int, user model.UserID) model.Weight {
	return o.friends[friend].About(user).Weight
}

// Vouchers returns the first few vouchers of a direct or indirect entry, in the map's order.
func (o *Outlook) Vouchers(e trust.Entry, limit int) (names []model.Name) {
	for friend := 0; friend < len(o.friends) && len(names) < min(limit, e.Vouchers); friend++ {
		if o.Says(friend, e.User) > 0 {
			names = append(names, o.Entries[friend].Name)
		}
	}
	return names
}

func (o *Outlook) readFriends(ctx context.Context, v *trust.View) error {
	for _, friend := range o.Ring(trust.Direct) {
		said, err := v.Statements(friend.User)
		if err != nil {
			return err
		}
		o.friends = append(o.friends, said)
	}
	return ctx.Err()
}

func (o *Outlook) readOthers(v *trust.View, focus model.UserID) error {
	own, err := v.Statements(focus)
	if err != nil {
		return err
	}
	var distrusted []model.UserID
	for _, s := range own {
		if !s.Trusts() {
			distrusted = append(distrusted, s.To)
		}
	}
	if o.Distrusted, err = namesOf(v, distrusted); err != nil {
		return err
	}
	slices.Sort(o.Distrusted)

	followers, err := v.Followers(focus)
	if err != nil {
		return err
	}
	var named []model.UserID
	for i, friend := range o.Ring(trust.Direct) {
		if len(named) < namedFollowers && o.Says(i, focus) > 0 {
			named = append(named, friend.User)
		}
	}
	for _, follower := range followers[:min(len(followers), 2*namedFollowers)] {
		if len(named) < namedFollowers && !own.About(follower).Trusts() {
			named = append(named, follower)
		}
	}
	o.FollowerCount = len(followers)
	o.Followers, err = namesOf(v, named)
	return err
}

func namesOf(v *trust.View, ids []model.UserID) (names []model.Name, err error) {
	names = make([]model.Name, len(ids))
	for i, id := range ids {
		if names[i], err = v.Name(id); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// moves goes by name, since a load may have come between and renumbered the users.
func moves(before, after []trust.Entry) map[model.Name]trust.Move {
	standing := func(e trust.Entry) trust.Standing {
		return trust.Standing{Listed: true, Ring: e.Ring, Vouchers: e.Vouchers}
	}
	was := make(map[model.Name]trust.Standing, len(before))
	for _, e := range before {
		was[e.Name] = standing(e)
	}
	moved := map[model.Name]trust.Move{}
	for _, e := range after {
		if was[e.Name] != standing(e) {
			moved[e.Name] = trust.Move{Name: e.Name, Before: was[e.Name], After: standing(e)}
		}
		delete(was, e.Name)
	}
	for name, gone := range was {
		moved[name] = trust.Move{Name: name, Before: gone}
	}
	return moved
}
