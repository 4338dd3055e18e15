package relation

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// MaxIndexes is the number of indexes that one relation can ever give out.
// It keeps any row within one transaction.
const MaxIndexes = 1 << 24

// ErrTooManyMembers is returned for a change that needs more than [MaxIndexes] indexes.
var ErrTooManyMembers = fmt.Errorf("a relation holds at most %d members, removed ones included", MaxIndexes)

// A Roster lists the members by index. The place of a removed member stays
// empty, so that no field written earlier can ever be read as somebody else.
type Roster []model.Name

// All yields the members in order of index, and skips the empty places.
func (r Roster) All() iter.Seq2[model.MemberIndex, model.Name] {
	return func(yield func(model.MemberIndex, model.Name) bool) {
		for i, name := range r {
			if name != "" && !yield(model.MemberIndex(i), name) {
				return
			}
		}
	}
}

// Members returns the number of places that are not empty.
func (r Roster) Members() int {
	n := 0
	for range r.All() {
		n++
	}
	return n
}

// Find returns the index of the member with this name.
func (r Roster) Find(name model.Name) (model.MemberIndex, bool) {
	i := slices.Index(r, name)
	return model.MemberIndex(i), i >= 0 && name != ""
}

// Names returns the members of a row in byte order.
func (r Roster) Names(row Row) []model.Name {
	names := make([]model.Name, 0, row.Count())
	for i := range row.All() {
		names = append(names, r[i])
	}
	slices.Sort(names)
	return names
}

// An Event is a name and who took part.
type Event struct {
	Name model.Name
	Row  Row
}

// A Summary counts what a relation holds.
type Summary struct {
	Name                   model.Name
	Events, Members, Pairs int
	// Indexes is how many have been given out: the members, and those since removed.
	Indexes int
}

// A Relation is a whole relation in memory. Nothing changes one once it is made.
type Relation struct {
	Name   model.Name
	Roster Roster
	// Events is in byte order of name.
	Events []Event
}

// Summary counts the relation.
func (r *Relation) Summary() Summary {
	s := Summary{Name: r.Name, Events: len(r.Events), Members: r.Roster.Members(), Indexes: len(r.Roster)}
	for _, e := range r.Events {
		s.Pairs += e.Row.Count()
	}
	return s
}

// Find returns the position of the event with this name, or where it would go.
func (r *Relation) Find(event model.Name) (position int, found bool) {
	return slices.BinarySearchFunc(r.Events, event, func(e Event, name model.Name) int { return cmp.Compare(e.Name, name) })
}

// After returns the relation as an edit leaves it.
func (r *Relation) After(edit Edit) *Relation {
	next := &Relation{Name: r.Name, Roster: r.Roster, Events: slices.Clone(r.Events)}
	if edit.Joined != "" {
		next.Roster = append(slices.Clip(r.Roster), edit.Joined)
	}
	if i, found := r.Find(edit.Event.Name); found {
		next.Events[i] = edit.Event
	} else {
		next.Events = slices.Insert(next.Events, i, edit.Event)
	}
	return next
}

// withoutMember returns the relation with a member's place emptied and their bits cleared.
func (r *Relation) withoutMember(member model.MemberIndex) *Relation {
	next := &Relation{Name: r.Name, Roster: slices.Clone(r.Roster), Events: slices.Clone(r.Events)}
	next.Roster[member] = ""
	for i, e := range next.Events {
		next.Events[i].Row = e.Row.With(member, false)
	}
	return next
}
