package trust

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/model"
)

// A Drift is a stored map that, even when caught up, differs from a recalculation.
type Drift struct {
	Viewer model.Name
	// Damaged is set if the stored map cannot be read at all.
	Damaged     bool
	Differences []Difference
}

// A Difference is one wrong voucher count.
type Difference struct {
	User         model.Name
	Stored, True int
}

// Verify compares every stored map with a recalculation, and returns those that
// differ, in order of name. Progress may be nil.
func (v *View) Verify(ctx context.Context, progress func(done, total int)) ([]Drift, error) {
	trusts, err := v.trustmaps()
	if err != nil {
		return nil, err
	}
	viewers, err := v.UsersByName()
	if err != nil {
		return nil, err
	}
	counters := sync.Pool{New: func() any { return newCounter(trusts) }}
	var drifts []Drift
	done := 0
	for some := range slices.Chunk(viewers, drainBatch) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found, err := inParallel(some, func(viewer model.UserID) (*Drift, error) {
			c := counters.Get().(*counter)
			defer counters.Put(c)
			return v.compare(viewer, c.count(viewer))
		})
		if err != nil {
			return nil, err
		}
		for _, drift := range found {
			if drift != nil {
				drifts = append(drifts, *drift)
			}
		}
		if done += len(some); progress != nil {
			progress(done, len(viewers))
		}
	}
	return drifts, nil
}

// compare returns how a viewer's stored map differs from the truth, or nil.
func (v *View) compare(viewer model.UserID, truth model.Counts) (*Drift, error) {
	var own model.Statements
	if len(v.queue.jobs) > 0 { // only catching up needs them
		var err error
		if own, err = v.Statements(viewer); err != nil {
			return nil, err
		}
	}
	buffer := baseBuffers.Get().(*model.Counts)
	defer baseBuffers.Put(buffer)
	stored, err := v.counts(viewer, own, Stored, buffer)
	drift := &Drift{Damaged: errors.Is(err, ErrDamaged)}
	if !drift.Damaged {
		if err != nil || slices.Equal(stored, truth) {
			return nil, err
		}
		if drift.Differences, err = v.differences(stored, truth); err != nil {
			return nil, err
		}
	}
	drift.Viewer, err = v.Name(viewer)
	return drift, err
}

func (v *View) differences(stored, truth model.Counts) ([]Difference, error) {
	negated := slices.Clone(stored)
	for i := range negated {
		negated[i].Vouchers *= -1
	}
	var differences []Difference
	for _, wrong := range negated.Plus(truth) {
		name, err := v.Name(wrong.User)
		if err != nil {
			return nil, err
		}
		differences = append(differences, Difference{User: name, Stored: stored.Of(wrong.User), True: truth.Of(wrong.User)})
	}
	return differences, nil
}
