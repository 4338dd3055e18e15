package trust

import (
	"math"
	"slices"
	"strconv"
	"sync"

	"github.com/bloomvine/bloomvine/model"
)

// A Ring says how far from the viewer an entry of a map lies.
type Ring int

// The rings of a stored map. A deeper walk goes on with 2, 3 and so on.
const (
	Direct Ring = iota
	Indirect
)

// String returns "direct", "indirect", "indirect2" and so on.
func (r Ring) String() string {
	switch r {
	case Direct:
		return "direct"
	case Indirect:
		return "indirect"
	}
	return "indirect" + strconv.Itoa(int(r))
}

// An Entry is one row of a computed map.
type Entry struct {
	User     model.StoredID
	Name     model.Name
	Ring     Ring
	Vouchers int
	// Warnings counts the members of the viewer's trustmap who distrust the user. It plays no part in the order.
	Warnings int
}

// A Map is a viewer's computed map, or one page of it: their trustmap, then
// everyone else with a voucher, each part by most vouchers and then by name.
type Map struct {
	Entries []Entry
	// Direct and Indirect are the sizes of the whole map's two parts.
	Direct, Indirect int
	// Hidden counts the users whom the query's limits leave out of Indirect.
	Hidden int
}

// A Source is where a read gets its voucher counts.
type Source int

const (
	// Stored reads the stored map and catches it up with the pending jobs. An unbuilt map is counted afresh, whatever the source.
	Stored Source = iota
	// Naive counts the map afresh from the trustmaps.
	Naive
	// OnDisk reads the stored map as the worker has left it. It is not exact
	// while jobs are pending, and is there to show just that.
	OnDisk
)

// A Query picks a page of a map. The zero Query asks for all of the stored map.
type Query struct {
	Source Source
	Offset int
	// Limit is the most entries to return; 0 means all.
	Limit int
	// Limits apply before Offset and Limit do.
	Limits
	// SkipWarnings leaves the entries' Warnings at 0, and saves the reads that count them.
	SkipWarnings bool
}

// end returns the position after the last entry that q asks for.
func (q Query) end() int {
	if q.Limit <= 0 || q.Limit > math.MaxInt-q.Offset {
		return math.MaxInt
	}
	return q.Offset + q.Limit
}

// mapBuffers are the memory in which a map is read and ranked.
type mapBuffers struct {
	own          model.StoredStatements
	base, direct model.Counts
}

var spareMapBuffers = sync.Pool{New: func() any { return new(mapBuffers) }}

// Map returns the computed map of a viewer.
func (v *View) Map(viewer model.StoredID, q Query) (Map, error) {
	b := spareMapBuffers.Get().(*mapBuffers)
	defer spareMapBuffers.Put(b)
	own, err := readUser(v, viewer, func(user model.StoredID) (model.StoredStatements, error) { return v.snapshot.Statements(user, b.own) })
	if err != nil {
		return Map{}, err
	}
	b.own, b.direct = own, slices.Grow(b.direct, len(own))
	counts, err := v.counts(viewer, own, q.Source, &b.base)
	if err != nil {
		return Map{}, err
	}
	return v.rank(viewer, own, counts, b.direct, q)
}

// Ranked returns the entries of a viewer's map by [Ring], each ring in the order of [View.Map].
// It reads no names, which makes it quicker than that for a caller who wants many maps.
func (v *View) Ranked(viewer model.StoredID) (rings [2]model.Counts, err error) {
	b := spareMapBuffers.Get().(*mapBuffers)
	defer spareMapBuffers.Put(b)
	own, err := v.Statements(viewer)
	if err != nil {
		return rings, err
	}
	counts, err := v.counts(viewer, own, Stored, &b.base)
	if err != nil {
		return rings, err
	}
	rings[Direct], _ = split(viewer, own, counts, nil)
	rings[Indirect] = closeGaps(counts)
	for ring, unranked := range rings {
		if rings[ring], err = v.top(unranked, len(unranked)); err != nil {
			break
		}
	}
	return rings, err
}

// Counts returns the unranked voucher counts behind a viewer's map. They include
// the viewer and those whom the viewer distrusts.
func (v *View) Counts(viewer model.StoredID, source Source) (model.Counts, error) {
	own, err := v.Statements(viewer)
	if err != nil {
		return nil, err
	}
	return v.counts(viewer, own, source, new(model.Counts))
}

// counts may return the memory of buffer, which it grows as needed.
func (v *View) counts(viewer model.StoredID, own model.StoredStatements, source Source, buffer *model.Counts) (model.Counts, error) {
	// What a damaged job would have added is unknown, so the stored maps cannot be caught up.
	if source == Naive || source == Stored && v.queue.damaged {
		return recount(own, v.snapshot.Statements)
	}
	patch, stored, err := v.snapshot.Patch(viewer)
	if err != nil {
		return nil, err
	} else if !stored {
		return recount(own, v.snapshot.Statements)
	}
	if source == Stored {
		var owed votes
		v.queue.collect(&owed, own, patch.Through)
		patch.Deltas = patch.Deltas.Plus(owed.counts())
	}
	if *buffer, err = v.snapshot.Base(viewer, *buffer); err != nil {
		return nil, err
	}
	return fold(*buffer, patch.Deltas), nil
}

// fold adds a patch to a base. A count can fall below 0 only where a job was lost.
func fold(base, deltas model.Counts) model.Counts {
	if len(deltas) == 0 {
		return base
	}
	return slices.DeleteFunc(base.Plus(deltas), func(c model.Count) bool { return c.Vouchers < 0 })
}
