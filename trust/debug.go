package trust

import (
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// Debug is the one way into the engine's workings, for experiments and tests. An
// application has no use for it, and some of its methods make maps wrong.
type Debug struct{ view *View }

// Debug is good for as long as the view is.
func (v *View) Debug() Debug { return Debug{v} }

// Through returns the same view, reading through a wrapper of its snapshot.
func (d Debug) Through(wrap func(Snapshot) Snapshot) *View {
	wrapped := *d.view
	wrapped.snapshot = wrap(wrapped.snapshot)
	return &wrapped
}

// DryRun returns what [Engine.Apply] would commit for a change, whatever the cap, and a
// function that returns what the worker would then write to a follower's map.
func (d Debug) DryRun(change model.Change) (*Batch, func(follower model.StoredID) (MapUpdate, error), error) {
	draft := newDraft(d.view)
	draft.batch.Header.Cap = math.MaxInt
	_, err := draft.apply(change)
	if err == nil {
		err = draft.finish()
	}
	after := *d.view.state
	after.header, after.queue = draft.batch.Header, newQueue(slices.Concat(after.queue.jobs, draft.batch.Queued))
	return draft.batch, (&View{state: &after, snapshot: d.view.snapshot}).catchUp, err
}

// Retire deletes a job undelivered. The maps that it had not reached drift.
func (d Debug) Retire(seq model.Seq) error {
	return d.withJob(seq, func(e *Engine, v *View, job []model.DirtyUsers) error {
		if err := e.retire(v.header.Context, job); err != nil {
			return err
		}
		// Reads are different now, so the context needs a new revision.
		return e.View(v.header.Context, func(v *View) error { return e.commit(v.state, &Batch{Header: v.header}) })
	})
}

// Stall makes the worker pass over a job until it is swept or the engine restarts. Reads stay exact.
func (d Debug) Stall(seq model.Seq) error {
	return d.withJob(seq, func(e *Engine, v *View, _ []model.DirtyUsers) error {
		next := *v.state
		next.stalled, next.plan = append(slices.Clone(next.stalled), seq), &plan{}
		e.setState(v.header.Context, &next)
		return nil
	})
}

// Deliver carries a job to all its followers and leaves it in the queue, as if the worker had died just before deleting it.
func (d Debug) Deliver(seq model.Seq) (done Delivery, err error) {
	err = d.withJob(seq, func(e *Engine, v *View, job []model.DirtyUsers) error {
		viewers, err := v.followersOf(job)
		if err != nil {
			return err
		}
		done.Visited = len(viewers)
		return inBatches(viewers, drainBatch, func(some []model.StoredID) error {
			updated, err := e.deliver(v.header.Context, some, nil)
			if err == nil {
				done.Updated += updated
			}
			return err
		})
	})
	return done, err
}

// Restart makes the engine forget all that it holds in memory about the context, and read it from the store again.
func (d Debug) Restart() error {
	e := d.view.engine
	return e.write(d.view.header.Context, func(v *View) error {
		s, err := openState(v.store)
		if err == nil {
			e.setState(v.header.Context, s)
		}
		return err
	})
}

// withJob acts on the latest state, which may be newer than the view's.
func (d Debug) withJob(seq model.Seq, do func(*Engine, *View, []model.DirtyUsers) error) error {
	e := d.view.engine
	return e.write(d.view.header.Context, func(v *View) error {
		at, pending := findJob(v.queue.jobs, seq)
		if !pending {
			return fmt.Errorf("job %d is not in the queue", seq)
		}
		return do(e, v, v.queue.jobs[at:at+1])
	})
}
