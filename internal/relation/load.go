package relation

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A LoadMode says what a load does to a relation that already has pairs.
type LoadMode int

const (
	// Create refuses with [ErrExists].
	Create LoadMode = iota
	// Merge adds the new pairs to the old.
	Merge
	// Replace keeps only the new pairs. Members who stay keep their indexes,
	// and the others are removed.
	Replace
)

// ErrExists is wrapped by [Catalog.Create], and by a load in [Create] mode into a relation that has pairs.
var ErrExists = errors.New("exists already")

// Loaded tells what a load did.
type Loaded struct {
	Summary
	// Repeats counts the rows whose pair had come before, in the load or in what it was merged with.
	Repeats int
}

// Load stores pairs under a name, all or nothing.
func (c *Catalog) Load(ctx context.Context, name model.Name, pairs *model.Pairs, mode LoadMode) (Loaded, error) {
	c.writing.Lock()
	defer c.writing.Unlock()
	old, err := c.getOrEmpty(name)
	if err != nil {
		return Loaded{}, err
	}
	kept := old.Summary().Pairs
	switch {
	case mode == Replace && kept > 0 && len(pairs.Members) == 0:
		return Loaded{}, fmt.Errorf("the file has no pairs, so it does not replace those of %q; drop the relation to empty it", name)
	case mode == Replace:
		old, kept = &Relation{Name: name, Roster: old.Roster.keepOnly(pairs.Members)}, 0
	case mode == Create && kept > 0:
		return Loaded{}, fmt.Errorf("the relation %q %w", name, ErrExists)
	}
	next, err := old.Merge(pairs)
	if err != nil {
		return Loaded{}, err
	}
	summary := next.Summary()
	return Loaded{Summary: summary, Repeats: kept + pairs.Len() - summary.Pairs}, c.put(ctx, next)
}

func (c *Catalog) getOrEmpty(name model.Name) (*Relation, error) {
	r, err := c.Get(name)
	if errors.Is(err, ErrUnknown) {
		return &Relation{Name: name}, nil
	}
	return r, err
}

// Create stores a relation as it is, unless its name is taken.
func (c *Catalog) Create(ctx context.Context, r *Relation) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	taken, err := c.readIfAny(r.Name, func(snapshot) error { return nil })
	if err != nil {
		return err
	}
	if taken {
		return fmt.Errorf("the relation %q %w", r.Name, ErrExists)
	}
	return c.put(ctx, r)
}

// Merge returns the relation with more pairs in it. New members get the next
// indexes, in the order in which pairs lists them.
func (r *Relation) Merge(pairs *model.Pairs) (*Relation, error) {
	roster, enrolled := r.Roster.addMembers(pairs.Members)
	if len(roster) > MaxIndexes {
		return nil, ErrTooManyMembers
	}
	next := &Relation{Name: r.Name, Roster: roster, Events: slices.Clone(r.Events)}
	var indexes []model.MemberIndex
	for e, name := range pairs.Events {
		indexes = indexes[:0]
		for _, member := range pairs.TookPart[e] {
			indexes = append(indexes, enrolled[member])
		}
		if i, found := r.Find(name); found {
			indexes = slices.AppendSeq(indexes, r.Events[i].Row.All())
			next.Events[i].Row = NewRow(indexes)
		} else {
			next.Events = append(next.Events, Event{Name: name, Row: NewRow(indexes)})
		}
	}
	slices.SortFunc(next.Events, func(a, b Event) int { return cmp.Compare(a.Name, b.Name) })
	return next, nil
}

// addMembers returns a roster that also holds these distinct names, and the index of each.
func (r Roster) addMembers(names []model.Name) (Roster, []model.MemberIndex) {
	known := r.indexes()
	next := slices.Clone(r)
	indexes := make([]model.MemberIndex, len(names))
	for i, name := range names {
		index, found := findIndex(known, name)
		if !found {
			index = model.MemberIndex(len(next))
			next = append(next, name)
		}
		indexes[i] = index
	}
	return next, indexes
}

// keepOnly returns the roster with every other place emptied.
func (r Roster) keepOnly(names []model.Name) Roster {
	known := r.indexes()
	next := make(Roster, len(r))
	for _, name := range names {
		if i, found := findIndex(known, name); found {
			next[i] = r[i]
		}
	}
	return next
}

// findIndex takes either form of a Salesforce id. A member keeps the form in which they first came.
func findIndex(known map[model.Name]model.MemberIndex, name model.Name) (index model.MemberIndex, found bool) {
	if index, found = known[name]; found || len(known) == 0 {
		return index, found
	}
	other, isID := model.OtherSalesforceID(name)
	index, found = known[other]
	return index, found && isID
}

func (r Roster) indexes() map[model.Name]model.MemberIndex {
	indexes := make(map[model.Name]model.MemberIndex, len(r))
	for i, name := range r.All() {
		indexes[name] = i
	}
	return indexes
}
