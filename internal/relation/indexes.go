package relation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// ErrOtherIndexes is wrapped by [Catalog.LoadIndexes] for a roster that would change what some bit means.
var ErrOtherIndexes = errors.New("the relation has other indexes")

// LoadIndexes gives the members of a relation the indexes of a roster, and creates the relation if need be.
// Its pairs stay. If any member has another index already, it fails unless renumber is set.
// Members who are not in the roster then get the indexes after its last.
func (c *Catalog) LoadIndexes(ctx context.Context, name model.Name, roster Roster, renumber bool) (Summary, error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	r, err := c.getOrEmpty(name)
	if err != nil {
		return Summary{}, err
	}
	if conflict := r.Roster.conflictWith(roster); conflict != "" && !renumber {
		return Summary{}, fmt.Errorf("%w: %s", ErrOtherIndexes, conflict)
	} else if conflict == "" && len(roster) < len(r.Roster) {
		roster = r.Roster
	}
	if r, err = r.renumbered(roster); err != nil {
		return Summary{}, err
	}
	return r.Summary(), c.put(ctx, r)
}

// conflictWith names the first difference between two rosters, or returns "" if one is the start of the other.
func (r Roster) conflictWith(file Roster) string {
	holder := func(name model.Name) string {
		if name == "" {
			return "retired"
		}
		return fmt.Sprintf("%q", name)
	}
	for i := range min(len(r), len(file)) {
		if r[i] != file[i] {
			return fmt.Sprintf("index %d is %s here, and %s in the file", i, holder(r[i]), holder(file[i]))
		}
	}
	return ""
}

func (r *Relation) renumbered(roster Roster) (*Relation, error) {
	roster, enrolled := roster.addMembers(r.Roster.present())
	if len(roster) > MaxIndexes {
		return nil, ErrTooManyMembers
	}
	moved := make([]model.MemberIndex, len(r.Roster))
	for i := range r.Roster.All() {
		moved[i], enrolled = enrolled[0], enrolled[1:]
	}
	next := &Relation{Name: r.Name, Roster: roster, Events: slices.Clone(r.Events)}
	var indexes []model.MemberIndex
	for e, event := range r.Events {
		indexes = indexes[:0]
		for i := range event.Row.All() {
			indexes = append(indexes, moved[i])
		}
		next.Events[e].Row = NewRow(indexes)
	}
	return next, nil
}

// PairsKeepIndexes reports whether loading [Relation.Pairs] into a new relation would give out the same indexes.
func (r *Relation) PairsKeepIndexes() bool {
	next := model.MemberIndex(0)
	for _, event := range r.Events {
		// Those who are new in this event must have the next indexes, in order of name.
		first := next
		for i := range event.Row.All() {
			if i < first {
				continue
			}
			if i != next || i > first && r.Roster[i] < r.Roster[i-1] {
				return false
			}
			next++
		}
	}
	return int(next) == len(r.Roster)
}
