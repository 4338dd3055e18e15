package relation

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// MaxIndexes is the number of indexes that one relation can ever give out.
const MaxIndexes = model.MaxMemberIndexes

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

// present returns the members in order of index, without the empty places.
func (r Roster) present() []model.Name {
	return slices.DeleteFunc(slices.Clone(r), func(name model.Name) bool { return name == "" })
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
	if other, isID := model.OtherSalesforceID(name); isID && i < 0 {
		i = slices.Index(r, other)
	}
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
type Summary = model.RelationSummary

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

// EventNames returns the names of the events in byte order.
func (r *Relation) EventNames() []model.Name { return namesOf(r.Events) }

func namesOf(events []Event) []model.Name {
	names := make([]model.Name, len(events))
	for i, e := range events {
		names[i] = e.Name
	}
	return names
}

// Find returns the position of the event with this name, or where it would go.
func (r *Relation) Find(event model.Name) (position int, found bool) {
	return slices.BinarySearchFunc(r.Events, event, func(e Event, name model.Name) int { return cmp.Compare(e.Name, name) })
}

// Pairs yields the pairs in byte order of event, and then of member.
func (r *Relation) Pairs() iter.Seq[model.Pair] {
	return func(yield func(model.Pair) bool) {
		// Sorting the roster once leaves only numbers to sort for each event.
		sorted := Roster(slices.Sorted(slices.Values(r.Roster)))
		rankOf := make([]model.MemberIndex, len(r.Roster))
		for i, name := range r.Roster.All() {
			rank, _ := slices.BinarySearch(sorted, name)
			rankOf[i] = model.MemberIndex(rank)
		}
		var ranks []model.MemberIndex
		for _, event := range r.Events {
			ranks = ranks[:0]
			for i := range event.Row.All() {
				ranks = append(ranks, rankOf[i])
			}
			for rank := range NewRow(ranks).All() {
				if !yield(model.Pair{Event: event.Name, Member: sorted[rank]}) {
					return
				}
			}
		}
	}
}

// WithRow returns the relation with another row for the event at a position.
func (r *Relation) WithRow(event int, row Row) *Relation {
	next := &Relation{Name: r.Name, Roster: r.Roster, Events: slices.Clone(r.Events)}
	next.Events[event].Row = row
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
