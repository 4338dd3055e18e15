package trust

import (
	"context"
	"errors"
	"sync"
	"time"
)

const (
	// While changes keep coming the worker holds back, so that each follower's map
	// is written once for many of them. It sets to work after a lull, or when the
	// backlog has grown long or old.
	lull         = 25 * time.Millisecond
	longBacklog  = 100_000
	oldBacklog   = 3 * time.Second
	sweepEvery   = time.Minute
	defaultBatch = 1024
)

// A Pace is how fast a [Worker] goes.
type Pace struct {
	// Batch is the most followers in one step.
	Batch int
	// Rest is the wait after each step.
	Rest   time.Duration
	Paused bool
}

// FullSpeed is the pace of a new worker. Its steps are short, so that a change never waits long.
var FullSpeed = Pace{Batch: defaultBatch}

// A Worker delivers an engine's jobs in the background, and sweeps away those
// that have got stuck. With an empty queue it sleeps.
type Worker struct {
	engine *Engine
	nudge  chan struct{}

	mu   sync.Mutex
	pace Pace
}

// NewWorker returns a worker that does nothing until it is [Worker.Run].
func NewWorker(engine *Engine) *Worker {
	return &Worker{engine: engine, nudge: make(chan struct{}, 1), pace: FullSpeed}
}

// Pace returns how fast the worker goes.
func (w *Worker) Pace() Pace {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.pace
}

// SetPace pauses, slows or resumes the worker, from its next step.
// To step a paused worker by hand, call [Engine.Step].
func (w *Worker) SetPace(pace Pace) {
	w.mu.Lock()
	w.pace = pace
	w.mu.Unlock()
	select {
	case w.nudge <- struct{}{}:
	default:
	}
}

// Run works until ctx ends, and then returns nil, or until the store fails.
func (w *Worker) Run(ctx context.Context) error {
	lastSweep := time.Now()
	for ctx.Err() == nil {
		changed := w.engine.Changed()
		if w.Pace().Paused || w.backlog() == 0 {
			w.wait(ctx, changed, nil)
			continue
		}
		w.gather(ctx)
		changed = w.engine.Changed()
		worked, err := w.round(ctx)
		if err == nil && time.Since(lastSweep) >= sweepEvery && !w.Pace().Paused {
			lastSweep, err = time.Now(), w.sweep(ctx)
		}
		if err != nil && ctx.Err() == nil {
			return err
		}
		if !worked { // all that is left is stalled
			w.wait(ctx, changed, time.After(sweepEvery))
		}
	}
	return nil
}

func (w *Worker) backlog() int {
	jobs := 0
	for _, stats := range w.engine.Contexts() {
		jobs += stats.Pending
	}
	return jobs
}

// wait returns at a commit, at the timeout, or when the pace is changed. Either channel may be nil.
func (w *Worker) wait(ctx context.Context, changed <-chan struct{}, timeout <-chan time.Time) {
	select {
	case <-changed:
	case <-w.nudge:
	case <-timeout:
	case <-ctx.Done():
	}
}

// gather waits for a lull in the changes. It looks only now and then, since waking
// at each commit would slow the writer down.
func (w *Worker) gather(ctx context.Context) {
	for start := time.Now(); time.Since(start) < oldBacklog && w.backlog() < longBacklog && ctx.Err() == nil; {
		changed := w.engine.Changed()
		if w.wait(ctx, nil, time.After(lull)); changed == w.engine.Changed() && !w.engine.busy() {
			return
		}
	}
}

// round steps each context until it has retired some jobs, and reports whether there was any work.
func (w *Worker) round(ctx context.Context) (worked bool, err error) {
	for _, stats := range w.engine.Contexts() {
		for pace := w.Pace(); stats.Pending > 0 && !pace.Paused && ctx.Err() == nil; pace = w.Pace() {
			done, err := w.engine.Step(stats.Context, pace.Batch)
			if err != nil && !errors.Is(err, ErrNoContext) {
				return worked, err
			}
			if done.Idle() {
				break
			}
			if worked = true; pace.Rest > 0 {
				w.wait(ctx, nil, time.After(pace.Rest))
			}
			if done.Retired > 0 {
				break
			}
		}
	}
	return worked || w.Pace().Paused, nil
}

func (w *Worker) sweep(ctx context.Context) error {
	for _, stats := range w.engine.Contexts() {
		if _, err := w.engine.Sweep(ctx, stats.Context, StaleAfter); err != nil && !errors.Is(err, ErrNoContext) {
			return err
		}
	}
	return nil
}

// busy reports whether somebody is writing.
func (e *Engine) busy() bool {
	if !e.writing.TryLock() {
		return true
	}
	e.writing.Unlock()
	return false
}
