package relation

import (
	"context"

	"github.com/bloomvine/bloomvine/model"
)

// A Store keeps relations. Each write is all or nothing, and on disk when it
// returns. A [Catalog] makes one write at a time, but reads may come at any moment.
type Store interface {
	// Relations lists them in byte order of name.
	Relations() ([]Summary, error)
	// ReadRelation calls read with a snapshot, unless there is no such relation.
	ReadRelation(name model.Name, read func(Snapshot) error) (found bool, err error)
	// PutRelation stores a whole relation in place of any with its name.
	PutRelation(ctx context.Context, r *Relation) error
	// EditRelation changes one event, and creates the relation if need be.
	EditRelation(edit Edit) error
	// DropRelation deletes a relation.
	DropRelation(name model.Name) error
}

// A Snapshot reads parts of one stored relation as it was at one moment.
type Snapshot interface {
	Summary() Summary
	Roster() (Roster, error)
	// FindMember spares a caller who wants one index the cost of the whole roster.
	FindMember(name model.Name) (index model.MemberIndex, found bool, err error)
	Row(event model.Name) (row Row, found bool, err error)
	// Events returns them all, in byte order of name.
	Events() ([]Event, error)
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
