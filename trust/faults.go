package trust

import (
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// Faults makes an engine's queue go wrong on purpose, to show what the design
// absorbs and what it takes a repair to mend. Use it only on a scratch store.
type Faults struct {
	Engine  *Engine
	Context model.Context
}

// Lose deletes a job undelivered. The maps that it had not reached drift.
func (f Faults) Lose(seq model.Seq) error {
	return f.withJob(seq, func(_ *View, job []model.DirtyUsers) error {
		if err := f.Engine.retire(f.Context, job); err != nil {
			return err
		}
		// Reads are different now, so the context needs a new revision.
		return f.Engine.View(f.Context, func(v *View) error { return f.Engine.commit(v.state, &Batch{Header: v.header}) })
	})
}

// Stall makes the worker pass over a job until it is swept or the engine restarts.
// Reads stay exact.
func (f Faults) Stall(seq model.Seq) error {
	return f.withJob(seq, func(v *View, _ []model.DirtyUsers) error {
		next := *v.state
		next.stalled, next.plan = append(slices.Clone(next.stalled), seq), &plan{}
		f.Engine.publish(f.Context, &next)
		return nil
	})
}

// Deliver carries a job to all its followers and leaves it in the queue, as if
// the worker had died just before deleting it. Calling it again delivers the job twice.
func (f Faults) Deliver(seq model.Seq) (done Delivery, err error) {
	err = f.withJob(seq, func(v *View, job []model.DirtyUsers) error {
		viewers, err := v.followersOf(job)
		if err != nil {
			return err
		}
		done.Visited = len(viewers)
		return inBatches(viewers, drainBatch, func(some []model.UserID) error {
			updated, err := f.Engine.deliver(f.Context, some, nil)
			if err == nil {
				done.Updated += updated
			}
			return err
		})
	})
	return done, err
}

// Crash makes the engine forget all that it holds in memory about the context and
// read it again from the store, as a restart does.
func (f Faults) Crash() error {
	return f.Engine.write(f.Context, func(v *View) error {
		s, err := openState(v.store)
		if err == nil {
			f.Engine.publish(f.Context, s)
		}
		return err
	})
}

func (f Faults) withJob(seq model.Seq, do func(*View, []model.DirtyUsers) error) error {
	return f.Engine.write(f.Context, func(v *View) error {
		at, pending := findJob(v.queue.jobs, seq)
		if !pending {
			return fmt.Errorf("job %d is not in the queue", seq)
		}
		return do(v, v.queue.jobs[at:at+1])
	})
}
