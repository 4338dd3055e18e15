package screen

import (
	"context"
	"errors"
	"slices"
	"strings"
)

// errPanicked is the outcome of a mutation whose work never returned.
var errPanicked = errors.New("a change broke off in the middle, and may or may not have been made")

// A Mutation is one piece of work that changes something. Unlike a [Task], it is
// never dropped: mutations run one at a time in the order asked, and the outcome of
// each is reported, in the footer or, if the explorer has ended, by [Env.Finish].
type Mutation struct {
	env    *Env
	cancel context.CancelFunc
	ended  chan struct{} // closed once the work has returned
	err    error         // may be read after that

	done   func()
	failed func()

	stoppable, stopping bool
	title               string
}

// Mutate queues work, and calls done on the event loop if it succeeds. An error goes
// to the footer instead. The context ends only for a [Mutation.Stoppable] one.
func Mutate[T any](e *Env, work func(ctx context.Context) (T, error), done func(T)) *Mutation {
	ctx, cancel := context.WithCancel(context.Background())
	var result T
	m := &Mutation{env: e, cancel: cancel, ended: make(chan struct{}), err: errPanicked, done: func() { done(result) }, failed: func() {}}
	var previous chan struct{}
	if n := len(e.mutations); n > 0 {
		previous = e.mutations[n-1].ended
	}
	e.mutations = append(e.mutations, m)
	// The queue moves on without the event loop, which a panic or a closed terminal ends.
	e.start(func() Event {
		defer close(m.ended)
		if previous != nil {
			<-previous
		}
		result, m.err = work(ctx)
		return func() {
			for m.Running() {
				e.reportOldest()
			}
		}
	})
	return m
}

// Mutate is [Mutate] for work that has no result.
func (e *Env) Mutate(work func(ctx context.Context) error, done func()) *Mutation {
	return Mutate(e, func(ctx context.Context) (struct{}, error) { return struct{}{}, work(ctx) }, func(struct{}) { done() })
}

// Else sets what is called in place of done, if the work fails or is stopped.
func (m *Mutation) Else(failed func()) *Mutation {
	m.failed = failed
	return m
}

// Stoppable lets [Mutation.Stop] and quitting end the work's context. The work must
// return the context's error only if it has changed nothing. A title, such as
// "Loading a.csv", begins the sentence that then says whether it stopped in time.
// Work whose progress the screen shows by itself needs none.
func (m *Mutation) Stoppable(title string) *Mutation {
	m.stoppable, m.title = true, title
	return m
}

// Stop asks a stoppable mutation to stop. It is running until it has said whether it did.
func (m *Mutation) Stop() {
	if m.Running() && m.stoppable {
		m.stopping = true
		m.cancel()
	}
}

// Running reports whether the outcome is still to come. A nil mutation has none to come.
func (m *Mutation) Running() bool { return m != nil && slices.Contains(m.env.mutations, m) }

// Stopping reports whether it is running, and has been asked to stop.
func (m *Mutation) Stopping() bool { return m.Running() && m.stopping }

// HoldKeys is as [Task.HoldKeys].
func (m *Mutation) HoldKeys() { m.env.holdKeys(m) }

// report says what became of the work.
func (m *Mutation) report() {
	e := m.env
	// The user who asked it to stop is told whether it did.
	switch told := m.stopping && m.title != ""; {
	case m.err == nil:
		if told {
			e.Notice = Notice{}
		}
		m.done()
		if told {
			e.Say("%s", strings.TrimSpace(m.title+" finished before it could be stopped.\n"+e.Notice.Text))
		}
	case m.stopping && errors.Is(m.err, context.Canceled):
		m.failed()
		if told {
			e.SayStopped(m.title)
		}
	default:
		e.Fail(m.err)
		m.failed()
	}
}

// SayStopped says that the work with this title has left everything as it was.
func (e *Env) SayStopped(title string) { e.Say("%s was stopped, and nothing has changed.", title) }

// reportOldest reports the oldest mutation, whose work must have returned.
func (e *Env) reportOldest() {
	m, before := e.mutations[0], e.Notice
	e.mutations = e.mutations[1:]
	m.cancel()
	m.report()
	if e.Notice == before || e.Notice.Text == "" {
		return
	}
	// A failure stays until the user has had the chance to read it.
	if earlier := e.outcome; earlier.Failed {
		if !strings.Contains(earlier.Text, e.Notice.Text) {
			earlier.Text += "\n" + e.Notice.Text
		}
		e.Notice = earlier
	}
	e.outcome = e.Notice
}

// Mutating reports whether the outcome of any mutation is still to come.
func (e *Env) Mutating() bool { return len(e.mutations) > 0 }

// StopMutations is [Mutation.Stop] for all of them.
func (e *Env) StopMutations() {
	for _, m := range e.mutations {
		m.Stop()
	}
}

// Outcome returns what mutations have said since [Env.Dismiss].
func (e *Env) Outcome() Notice { return e.outcome }

// Finish takes the place of an event loop that has ended. It cancels the tasks and the
// services, stops the mutations that can be stopped, and waits for and reports them all.
func (e *Env) Finish() {
	e.cancel()
	for e.Mutating() {
		e.StopMutations()
		<-e.mutations[0].ended
		e.reportOldest()
	}
}
