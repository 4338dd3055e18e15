package trust

import (
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/nearest"
	"github.com/bloomvine/bloomvine/model"
)

// A View reads one context as it stood at one moment, exactly, whether or not jobs
// are pending. It is safe for concurrent use until the function that was given it
// returns; what it returns stays good afterwards.
//
// A user keeps their id until their context is loaded again or dropped. A method that
// is given an id which is no user's returns [ErrNoUser]. A limit of 0 means all.
type View struct {
	*state
	engine   *Engine
	snapshot Snapshot
}

// View runs read on the present state of a context. Writers go on meanwhile.
func (e *Engine) View(c model.Context, read func(*View) error) error {
	v, err := e.openView(c)
	if err != nil {
		return err
	}
	defer v.snapshot.Close()
	return read(v)
}

func (e *Engine) openView(c model.Context) (*View, error) {
	e.committing.RLock()
	defer e.committing.RUnlock()
	s, err := e.state(c)
	if err != nil {
		return nil, err
	}
	snapshot, err := s.store.Snapshot()
	return &View{state: s, engine: e, snapshot: snapshot}, err
}

// Stats describes the context. The ids of its users run from 0 to Users-1.
func (v *View) Stats() Stats { return v.header.Stats }

// Revision is the [Engine.Revision] of what the view reads.
func (v *View) Revision() Revision { return v.revision }

// LastChange returns the number of the last change that the view knows of.
func (v *View) LastChange() model.Seq { return v.header.Seq }

// Name returns the name of a user.
func (v *View) Name(user model.StoredID) (model.Name, error) {
	return readUser(v, user, v.snapshot.Name)
}

func readUser[T any](v *View, user model.StoredID, read func(model.StoredID) (T, error)) (result T, err error) {
	if int(user) >= v.header.Users {
		return result, fmt.Errorf("%w with the id %d in context %q", ErrNoUser, user, v.header.Context)
	}
	return read(user)
}

// allIfZero gives a limit its meaning.
func allIfZero(limit int) int {
	if limit <= 0 {
		return math.MaxInt
	}
	return limit
}

// Find returns the id of the user with this name, if there is one.
func (v *View) Find(name model.Name) (id model.StoredID, found bool, err error) {
	return v.snapshot.Find(name)
}

// Lookup is [View.Find] for a user who ought to exist. For one who does not, it
// returns an [UnknownUserError] with the nearest names.
func (v *View) Lookup(name model.Name) (model.StoredID, error) {
	id, found, err := v.Find(name)
	if found || err != nil {
		return id, err
	}
	names, err := v.Users()
	if err != nil {
		return 0, err
	}
	return 0, &UnknownUserError{Context: v.header.Context, Name: name, Nearest: nearest.Names(name, names)}
}

// Users returns every user's name, indexed by id.
func (v *View) Users() ([]model.Name, error) {
	names := make([]model.Name, v.header.Users)
	for id := range names {
		var err error
		if names[id], err = v.snapshot.Name(model.StoredID(id)); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// UsersByName returns every user's id, in byte order of name.
func (v *View) UsersByName() ([]model.StoredID, error) {
	ids := make([]model.StoredID, v.header.Users)
	for i := range ids {
		ids[i] = model.StoredID(i)
	}
	return ids, v.SortByName(ids)
}

// Statements returns all that a user says.
func (v *View) Statements(user model.StoredID) (model.StoredStatements, error) {
	return readUser(v, user, v.statements)
}

// statements also takes the id of a user whom a draft has yet to store.
func (v *View) statements(user model.StoredID) (model.StoredStatements, error) {
	return v.snapshot.Statements(user, nil)
}

// StatementsOf is [View.Statements] for many users, read on all cores.
func (v *View) StatementsOf(users []model.StoredID) ([]model.StoredStatements, error) {
	return inParallel(users, v.Statements)
}

// Followers returns who trusts a user, in order of id.
func (v *View) Followers(user model.StoredID) ([]model.StoredID, error) {
	return v.Authors(Trusting, user)
}

// FollowerCount returns how many trust a user, without reading who they are.
func (v *View) FollowerCount(user model.StoredID) (int, error) { return v.AuthorCount(Trusting, user) }

// Authors returns who trusts a user, or who distrusts them, in order of id.
func (v *View) Authors(stance Stance, user model.StoredID) ([]model.StoredID, error) {
	return readUser(v, user, func(user model.StoredID) ([]model.StoredID, error) { return v.snapshot.Authors(stance, user) })
}

// AuthorCount returns how many [View.Authors] there are, without reading who they are.
func (v *View) AuthorCount(stance Stance, user model.StoredID) (int, error) {
	return readUser(v, user, func(user model.StoredID) (int, error) { return v.snapshot.AuthorCount(stance, user) })
}

// Vouchers returns the members of the viewer's trustmap who trust user, in order of id.
func (v *View) Vouchers(viewer, user model.StoredID) ([]model.StoredID, error) {
	own, err := v.Statements(viewer)
	if err != nil {
		return nil, err
	}
	followers, err := v.Followers(user)
	return slices.DeleteFunc(own.Trustmap(), func(friend model.StoredID) bool {
		_, follows := slices.BinarySearch(followers, friend)
		return !follows
	}), err
}
