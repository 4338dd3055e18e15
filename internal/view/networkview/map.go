// Package networkview is what the Network screen reads: above all the focused user's [Map].
package networkview

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/sourcegraph/conc"

	"github.com/bloomvine/bloomvine/internal/natural"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Map is what the screen shows of the focused user at one revision: their computed map, the
// same as a filter, and who is around them. It does not change once made.
type Map struct {
	State session.State
	Depth trust.Ring
	// Seq is the number of the last change that it knows of.
	Seq model.Seq
	// Walk is the whole map, out to Depth and within the state's limits. Its entries lack their warnings, which are in Opinions.
	trust.Walk
	// Stored is false for an unbuilt map, which was counted for this read.
	Stored bool
	Filter *MapFilter
	// Opinions are those about the entries that were in view, by position.
	Opinions map[int]Opinions
	// Around is nil unless the map is small.
	Around        *Neighbourhood
	FollowerCount int
	// Distrusted are in order of name.
	Distrusted []model.Name
	// Moves are the differences from the map before a change, by name.
	Moves map[model.Name]trust.Move

	// revision is that of the view that was read, which may be later than the state's.
	revision trust.Revision
}

// ReadMap returns nil if the focused user is not there. If previous, which may be nil,
// is the same map before some changes, the result tells what they did.
func ReadMap(ctx context.Context, state session.State, depth trust.Ring, in InView, previous *Map) (*Map, error) {
	m := &Map{State: state, Depth: depth}
	if previous != nil && (!previous.Shows(state, depth) || previous.State.Limits != state.Limits) {
		previous = nil
	}
	err := state.ViewFocus(func(v *trust.View, focus model.StoredID) (err error) {
		m.revision, m.Seq = v.Revision(), v.LastChange()
		if m.Walk, err = v.Walk(ctx, focus, depth, trust.Query{Limits: state.Limits, SkipWarnings: true}); err != nil {
			return err
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		var filterErr error
		var beside conc.WaitGroup
		beside.Go(func() { filterErr = m.compare(previous) })
		err = m.readAround(v, focus, in)
		beside.Wait()
		return cmp.Or(err, filterErr)
	})
	if errors.Is(err, trust.ErrNoUser) || state.Focus == "" {
		return nil, nil
	} else if err != nil {
		return nil, session.UnlessDropped(err)
	}
	return m, nil
}

// compare makes the filter, and finds how it and the entries differ from those of a previous map, if there is one.
func (m *Map) compare(previous *Map) (err error) {
	var before *MapFilter
	if previous != nil {
		before, m.Moves = previous.Filter, moves(previous.Entries, m.Entries)
	}
	m.Filter, err = newMapFilter(m.Entries, before)
	return err
}

// Shows reports whether m is this user's map at this depth, though perhaps of an earlier revision.
func (m *Map) Shows(state session.State, depth trust.Ring) bool {
	return m.State.Place == state.Place && m.State.Focus == state.Focus && m.Depth == depth
}

// Ring returns the entries of one ring.
func (m *Map) Ring(ring trust.Ring) []trust.Entry {
	if int(ring) >= len(m.Sizes) {
		return nil
	}
	first := 0
	for _, size := range m.Sizes[:ring] {
		first += size
	}
	return m.Entries[first : first+m.Sizes[ring]]
}

func (m *Map) readAround(v *trust.View, focus model.StoredID, in InView) (err error) {
	if m.Stored, err = v.IsStored(focus); err != nil {
		return err
	}
	if m.FollowerCount, err = v.FollowerCount(focus); err != nil {
		return err
	}
	own, err := v.Statements(focus)
	if err != nil {
		return err
	}
	if m.Distrusted, err = namesOf(v, distrusted(own)); err != nil {
		return err
	}
	slices.SortFunc(m.Distrusted, natural.Compare)
	if m.Around, err = m.readNeighbourhood(v, focus); err != nil {
		return err
	}
	m.Opinions, err = m.readOpinions(v, m.Positions(in))
	return err
}

func namesOf(v *trust.View, ids []model.StoredID) (names []model.Name, err error) {
	names = make([]model.Name, len(ids))
	for i, id := range ids {
		if names[i], err = v.Name(id); err != nil {
			return nil, err
		}
	}
	return names, nil
}
