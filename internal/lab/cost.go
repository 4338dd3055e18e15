package lab

import (
	"math"
	"sync/atomic"
	"time"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Cost is the work that something took. A trustmap, a list of followers and a
// computed map each count as one map.
type Cost struct {
	MapsRead, MapsWritten int
	// Entries is how many users stood in all that was read and written.
	Entries int
	// Took leaves out the commit, which costs more the more there is to write.
	Took time.Duration
}

// scaled multiplies what has been spent since an earlier cost, and leaves the earlier part as it is.
func (c Cost) scaled(earlier Cost, factor float64) Cost {
	scale := func(from, to int) int { return from + int(math.Round(float64(to-from)*factor)) }
	return Cost{
		MapsRead: scale(earlier.MapsRead, c.MapsRead), MapsWritten: scale(earlier.MapsWritten, c.MapsWritten),
		Entries: scale(earlier.Entries, c.Entries), Took: time.Duration(scale(int(earlier.Took), int(c.Took))),
	}
}

// A meter is a Snapshot that counts what is read through it.
type meter struct {
	trust.Snapshot
	read, written, entries atomic.Int64
	took                   time.Duration
}

// metered returns the same view, reading through a new meter.
func metered(v *trust.View) (*trust.View, *meter) {
	m := &meter{}
	return v.Debug().Through(func(s trust.Snapshot) trust.Snapshot { m.Snapshot = s; return m }), m
}

func (m *meter) cost() Cost {
	return Cost{MapsRead: int(m.read.Load()), MapsWritten: int(m.written.Load()), Entries: int(m.entries.Load()), Took: m.took}
}

// time adds the time that f takes.
func (m *meter) time(f func() error) error {
	defer func(start time.Time) { m.took += time.Since(start) }(time.Now())
	return f()
}

func (m *meter) reads(entries int) {
	m.read.Add(1)
	m.entries.Add(int64(entries))
}

func (m *meter) writes(entries int) {
	m.written.Add(1)
	m.entries.Add(int64(entries))
}

func (m *meter) Statements(user model.StoredID, buffer model.StoredStatements) (model.StoredStatements, error) {
	statements, err := m.Snapshot.Statements(user, buffer)
	m.reads(len(statements))
	return statements, err
}

func (m *meter) EachStatements(visit func(model.StoredID, model.StoredStatements) error) error {
	return m.Snapshot.EachStatements(func(user model.StoredID, statements model.StoredStatements) error {
		m.reads(len(statements))
		return visit(user, statements)
	})
}

func (m *meter) Authors(stance trust.Stance, user model.StoredID) ([]model.StoredID, error) {
	followers, err := m.Snapshot.Authors(stance, user)
	m.reads(len(followers))
	return followers, err
}

func (m *meter) Patch(viewer model.StoredID) (model.Patch, bool, error) {
	patch, stored, err := m.Snapshot.Patch(viewer)
	m.reads(len(patch.Deltas))
	return patch, stored, err
}

// Base is never read without its patch, which has counted the map already.
func (m *meter) Base(viewer model.StoredID, buffer model.Counts) (model.Counts, error) {
	base, err := m.Snapshot.Base(viewer, buffer)
	m.entries.Add(int64(len(base)))
	return base, err
}
