package screen

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/conc/panics"
)

// An Env is a screen's link to the explorer around it. All screens share one.
// Its methods are for the event loop only, unless they say otherwise.
type Env struct {
	// Notice is what the footer shows in place of the hints, until the next key or click.
	Notice Notice
	// Tabs is set by the shell.
	Tabs Tabs
	// Copy asks the terminal to put text on the clipboard. Not every terminal does.
	Copy func(text string)

	clock       Clock
	events      chan Event
	ctx         context.Context
	cancel      context.CancelFunc
	running     sync.WaitGroup
	busy        map[chan struct{}]bool // each piece of work whose end the event loop has not seen; closed at that end
	mutations   []*Mutation            // those not yet reported, oldest first
	outcome     Notice                 // what mutations have said since Dismiss
	holder      runner                 // the work for which keys wait, if any
	holdTimeout *Timer
	animation   *Timer
}

// A runner is a [Task] or a [Mutation].
type runner interface{ Running() bool }

// Tabs switches between screens.
type Tabs interface {
	// Shown returns the tab that is shown: in a lesson, not that of the screen inside it.
	Shown() Tab
	// ShowMap switches to a screen, and calls it if it is a [MapOpener].
	ShowMap(tab Tab)
}

// A Notice is a sentence for the user.
type Notice struct {
	Text   string
	Failed bool
}

// An Event is the end of some work, or of a wait. The event loop calls it.
type Event func()

// A Clock calls f, on any goroutine, after d. Tests bring their own.
type Clock func(d time.Duration, f func())

// NewEnv returns an Env that must be closed.
func NewEnv(clock Clock) *Env {
	ctx, cancel := context.WithCancel(context.Background())
	e := &Env{Copy: func(string) {}, clock: clock, events: make(chan Event), busy: map[chan struct{}]bool{}, ctx: ctx, cancel: cancel}
	e.holdTimeout, e.animation = e.Timer(), e.Timer()
	return e
}

// Say shows a sentence in the footer.
func (e *Env) Say(format string, args ...any) { e.Notice = Notice{Text: fmt.Sprintf(format, args...)} }

// Fail shows an error in the footer.
func (e *Env) Fail(err error) { e.Notice = Notice{Text: err.Error(), Failed: true} }

// Dismiss clears the footer, once the user has had the chance to read it.
func (e *Env) Dismiss() { e.Notice, e.outcome = Notice{}, Notice{} }

// Animation returns the timer of whatever animation is on screen. Any key or click stops it, and then acts as usual.
func (e *Env) Animation() *Timer { return e.animation }

// Next waits for an event, on any goroutine. It returns nil once e is closed.
func (e *Env) Next() Event {
	select {
	case event := <-e.events:
		return event
	case <-e.ctx.Done():
		return nil
	}
}

// Post hands an event to the event loop, from any other goroutine, and waits until it is taken.
func (e *Env) Post(event Event) {
	select {
	case e.events <- event:
	case <-e.ctx.Done():
	}
}

// Busy reports whether a task or a mutation is under way.
func (e *Env) Busy() bool { return len(e.busy) > 0 }

func (e *Env) holdKeys(holder runner) {
	const longest = 250 * time.Millisecond
	e.holder = holder
	e.holdTimeout.After(longest, func() {})
}

// Holding reports whether keys should wait: see [Task.HoldKeys].
func (e *Env) Holding() bool {
	if e.holder != nil && (!e.holder.Running() || !e.holdTimeout.Running()) {
		e.holder = nil
	}
	return e.holder != nil
}

// Close stops all work and waits for it, after which the database may be closed.
func (e *Env) Close() {
	e.StopMutations()
	e.cancel()
	e.running.Wait()
}

// Go runs a service, such as a queue's worker, until it returns or e is closed.
// Any goroutine may call it. A panic is carried to the event loop, so that
// the terminal is restored before it is reported.
func (e *Env) Go(service func(ctx context.Context)) {
	e.running.Go(func() {
		if cause := panics.Try(func() { service(e.ctx) }); cause != nil {
			e.Post(func() { panic(cause) })
		}
	})
}

// start runs work in the background, and then the event that it returns.
func (e *Env) start(work func() Event) {
	ended := make(chan struct{})
	e.busy[ended] = true
	e.Go(func(context.Context) {
		done := work()
		e.Post(func() {
			delete(e.busy, ended)
			close(ended)
			done()
		})
	})
}

// Release calls release in the background, once all the work that has been asked
// for has ended: cancelled work may still be reading what is to be closed.
// If e is closed first, release is not called.
func (e *Env) Release(release func() error) {
	earlier := slices.Collect(maps.Keys(e.busy))
	e.Task().Do(func(ctx context.Context) error {
		for _, ended := range earlier {
			select {
			case <-ended:
			case <-ctx.Done():
				return nil
			}
		}
		return release()
	})
}
