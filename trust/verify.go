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

// A Difference sets one user's stored voucher count beside the true one.
type Difference struct {
	User         model.Name
	Stored, True int
}

// Verify compares every stored map with a recalculation, and returns those that
// differ, in order of name.
func (v *View) Verify(ctx context.Context, progress model.ProgressFunc) ([]Drift, error) {
	trusts, _, err := adjacencies[model.StoredID](ctx, v)
	if err != nil {
		return nil, err
	}
	viewers, err := v.UsersByName()
	if err != nil {
		return nil, err
	}
	counters := sync.Pool{New: func() any { return newCounter(trusts) }}
	const mapsPerReport = 8192
	var drifts []Drift
	done := 0
	for some := range slices.Chunk(viewers, mapsPerReport) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		found, err := inParallel(some, func(viewer model.StoredID) (*Drift, error) {
			if stored, err := v.IsStored(viewer); !stored && !errors.Is(err, ErrDamaged) {
				return nil, err
			}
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
		done += len(some)
		progress.Report("Verifying "+string(v.header.Context), done, len(viewers))
	}
	return drifts, nil
}

// compare returns how a viewer's stored map differs from the truth, or nil.
func (v *View) compare(viewer model.StoredID, truth model.Counts) (*Drift, error) {
	var own model.StoredStatements
	if len(v.queue.jobs) > 0 { // only catching up needs them
		var err error
		if own, err = v.Statements(viewer); err != nil {
			return nil, err
		}
	}
	b := spareMapBuffers.Get().(*mapBuffers)
	defer spareMapBuffers.Put(b)
	stored, err := v.counts(viewer, own, Stored, &b.base)
	drift := &Drift{Damaged: errors.Is(err, ErrDamaged)}
	if !drift.Damaged {
		if err != nil || slices.Equal(stored, truth) {
			return nil, err
		}
		if drift.Differences, err = v.differences(truth.Minus(stored), stored, truth); err != nil {
			return nil, err
		}
	}
	drift.Viewer, err = v.Name(viewer)
	return drift, err
}

// differences returns both counts of each of the users.
func (v *View) differences(users, stored, truth model.Counts) ([]Difference, error) {
	return inParallel(users, func(c model.Count) (Difference, error) {
		name, err := v.Name(c.User)
		return Difference{User: name, Stored: stored.Of(c.User), True: truth.Of(c.User)}, err
	})
}
