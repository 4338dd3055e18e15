package lab

import (
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Faults makes a context's queue go wrong on purpose, to show what the design
// absorbs and what it takes a repair to mend. Use it only on a scratch store.
type Faults struct {
	Engine  *trust.Engine
	Context model.Context
}

func (f Faults) debug(fault func(trust.Debug) error) error {
	return f.Engine.View(f.Context, func(v *trust.View) error { return fault(v.Debug()) })
}

// Lose deletes a job undelivered.
func (f Faults) Lose(seq model.Seq) error {
	return f.debug(func(d trust.Debug) error { return d.Retire(seq) })
}

// Stall makes the worker pass over a job.
func (f Faults) Stall(seq model.Seq) error {
	return f.debug(func(d trust.Debug) error { return d.Stall(seq) })
}

// Deliver delivers a job and leaves it in the queue, so that it can be delivered again.
func (f Faults) Deliver(seq model.Seq) (done trust.Delivery, err error) {
	err = f.debug(func(d trust.Debug) (err error) {
		done, err = d.Deliver(seq)
		return err
	})
	return done, err
}

// Crash loses all that the engine holds in memory.
func (f Faults) Crash() error { return f.debug(trust.Debug.Restart) }
