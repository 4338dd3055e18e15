package relation

import (
	"context"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/model"
)

// A Store keeps relations. Each write is all or nothing, and on disk when it
// returns. A [Catalog] makes one write at a time, but reads may come at any moment.
type Store interface {
	// Relations lists the relations in byte order of name.
	Relations() ([]Summary, error)
	// ReadRelation calls read, unless there is no such relation.
	ReadRelation(name model.Name, read func(model.StoredRelation) error) (found bool, err error)
	// PutRelation stores a whole relation in place of any with its name. The events are in byte order of name.
	PutRelation(ctx context.Context, summary Summary, members []model.Name, events []model.StoredEvent) error
	// EditRelation changes one event, and creates the relation if need be. If joined
	// is not empty, that member has got the last index.
	EditRelation(after Summary, event model.StoredEvent, joined model.Name) error
	// DropRelation deletes a relation.
	DropRelation(name model.Name) error
}

// A snapshot reads a stored relation in this package's types.
type snapshot struct{ model.StoredRelation }

func (s snapshot) Roster() (Roster, error) { return s.Members() }

// FindMember takes either form of a Salesforce id.
func (s snapshot) FindMember(name model.Name) (index model.MemberIndex, found bool, err error) {
	index, found, err = s.StoredRelation.FindMember(name)
	if other, isID := model.OtherSalesforceID(name); isID && !found && err == nil {
		return s.StoredRelation.FindMember(other)
	}
	return index, found, err
}

func (s snapshot) Row(event model.Name) (row Row, found bool, err error) {
	stored, found, err := s.Event(event)
	if err == nil {
		row, err = storedRow(stored)
	}
	return row, found, err
}

func (s snapshot) Events() ([]Event, error) {
	stored, err := s.StoredRelation.Events()
	events := make([]Event, len(stored))
	for i := 0; i < len(stored) && err == nil; i++ {
		events[i].Name = stored[i].Name
		events[i].Row, err = storedRow(stored[i])
	}
	return events, err
}

func storedRow(e model.StoredEvent) (Row, error) {
	if e.Words == nil {
		return NewRow(e.Listed), nil
	}
	bits, err := bitset.FromWords(e.Words, e.Span)
	if err != nil {
		return Row{}, err
	}
	return RowOf(bits), nil
}

func (e Event) stored() model.StoredEvent {
	if e.Row.bits == nil {
		return model.StoredEvent{Name: e.Name, Listed: e.Row.listed}
	}
	return model.StoredEvent{Name: e.Name, Words: e.Row.bits.Words(), Span: e.Row.Span()}
}

func (c *Catalog) put(ctx context.Context, r *Relation) error {
	events := make([]model.StoredEvent, len(r.Events))
	for i, e := range r.Events {
		events[i] = e.stored()
	}
	return c.store.PutRelation(ctx, r.Summary(), r.Roster, events)
}

// readIfAny calls read, unless there is no such relation.
func (c *Catalog) readIfAny(name model.Name, read func(snapshot) error) (found bool, err error) {
	return c.store.ReadRelation(name, func(s model.StoredRelation) error { return read(snapshot{s}) })
}

// An Edit is what adding or removing one pair writes.
type Edit struct {
	// Summary counts the relation after the edit.
	Summary Summary
	// Event has its new row.
	Event Event
	// Joined is the member who got the last index, if the edit brought one.
	Joined model.Name
}
