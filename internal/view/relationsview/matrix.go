package relationsview

import (
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Matrix is events by members. It is a relation, held whole, or a trust
// context: viewers by the users in their computed maps, read a row at a time.
// Nothing changes a Matrix once it is made.
type Matrix struct {
	Name model.Name
	// Events is in byte order.
	Events []model.Name
	Roster relation.Roster
	// Members leaves out the empty places of Roster.
	Members int
	// Relation is nil for a context.
	Relation *relation.Relation
	// Place has no Context for a relation, and no Database either for one that is not saved.
	Place session.Place

	revision trust.Revision
}

// NewMatrix returns pairs as a relation that is not saved.
func NewMatrix(name model.Name, pairs *model.Pairs) (*Matrix, error) {
	r, err := (&relation.Relation{Name: name}).Merge(pairs)
	if err != nil {
		return nil, err
	}
	return matrixOf(r, nil), nil
}

func matrixOf(r *relation.Relation, db *session.Database) *Matrix {
	m := &Matrix{Name: r.Name, Events: r.EventNames(), Roster: r.Roster, Members: r.Roster.Members(), Relation: r, Place: session.Place{Database: db}}
	m.revision = m.Latest()
	return m
}

// storedMatrix reads a relation from a database.
func storedMatrix(db *session.Database, name model.Name) (*Matrix, error) {
	before := db.RelationRevision(name)
	r, err := db.Relations.Get(name)
	m := matrixOf(r, db)
	m.revision = before
	return m, err
}

// ContextMatrix reads the users of a context, and none of their maps.
func ContextMatrix(place session.Place) (*Matrix, error) {
	m := &Matrix{Name: model.Name(place.Context), Place: place, revision: place.Database.Engine.Revision(place.Context)}
	err := place.View(func(v *trust.View) error {
		users, err := v.Users()
		m.Events = slices.Sorted(slices.Values(users))
		return err
	})
	m.Roster, m.Members = m.Events, len(m.Events)
	return m, err
}

// Saved reports whether what the matrix shows will outlast the explorer.
func (m *Matrix) Saved() bool { return m.Place.Database != nil && !m.Place.Database.InMemory }

// Names returns how a context's users are shown. For a relation it is nil, which shows each name as it is.
func (m *Matrix) Names() *naming.Directory {
	if m.Relation != nil {
		return nil
	}
	return m.Place.Names()
}

// sharesRoster reports whether two matrices, which must have members, differ only by toggles.
func (m *Matrix) sharesRoster(other *Matrix) bool { return &m.Roster[0] == &other.Roster[0] }

// Latest returns the revision of what the matrix was read from. A relation's changes only when another process changes it.
func (m *Matrix) Latest() trust.Revision {
	switch db := m.Place.Database; {
	case db == nil:
		return 0
	case m.Relation != nil:
		return db.RelationRevision(m.Name)
	default:
		return db.Engine.Revision(m.Place.Context)
	}
}

// Outdated reports whether what the matrix was read from has changed since.
func (m *Matrix) Outdated() bool { return m.revision != m.Latest() }

// Reread returns a context or a stored relation as it is now. One that is gone is empty.
func (m *Matrix) Reread() (*Matrix, error) {
	if m.Relation == nil {
		next, err := ContextMatrix(m.Place)
		return next, session.UnlessDropped(err)
	}
	next, err := storedMatrix(m.Place.Database, m.Name)
	if errors.Is(err, relation.ErrUnknown) {
		err = nil
	}
	return next, err
}

// Row returns an event's row, which is empty if there is no such event.
// Only for a context does it read the database.
func (m *Matrix) Row(event model.Name) (row relation.Row, err error) {
	if m.Relation == nil {
		return session.Read(m.Place, func(v *trust.View) (relation.Row, error) { return m.mapRow(v, event) })
	}
	if i, found := m.Relation.Find(event); found {
		row = m.Relation.Events[i].Row
	}
	return row, err
}

// Window returns the rows of some events, and reads only those that are not known already.
func (m *Matrix) Window(ctx context.Context, events []model.Name, known map[model.Name]relation.Row) (map[model.Name]relation.Row, error) {
	rows := make(map[model.Name]relation.Row, len(events))
	for _, event := range events {
		row, found := known[event]
		err := ctx.Err()
		if !found && err == nil {
			row, err = m.Row(event)
		}
		if err != nil {
			return nil, err
		}
		rows[event] = row
	}
	return rows, nil
}

// mapRow goes by names, since ids do not outlast a reload. Users who are newer than the matrix are left out.
func (m *Matrix) mapRow(v *trust.View, viewer model.Name) (relation.Row, error) {
	id, found, err := v.Find(viewer)
	if err != nil || !found {
		return relation.Row{}, err
	}
	computed, err := v.Map(id, trust.Query{SkipWarnings: true})
	if err != nil {
		return relation.Row{}, err
	}
	indexes := make([]model.MemberIndex, 0, len(computed.Entries))
	for _, entry := range computed.Entries {
		if i, found := slices.BinarySearch(m.Events, entry.Name); found {
			indexes = append(indexes, model.MemberIndex(i))
		}
	}
	return relation.NewRow(indexes), nil
}

// Save stores a relation in the user's database, and returns it as stored. It never replaces another.
func (m *Matrix) Save(ctx context.Context, sess *session.Session, as string) (*Matrix, error) {
	name, err := model.ParseName(as)
	if err != nil {
		return nil, err
	}
	db, err := sess.Home(true)
	if err != nil {
		return nil, err
	}
	r := &relation.Relation{Name: name, Roster: m.Roster, Events: m.Relation.Events}
	return matrixOf(r, db), db.Relations.Create(ctx, r)
}
