package trust

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/bloomvine/bloomvine/model"
)

// An Engine applies changes to the contexts of a [Store] and reads them back.
// It is safe for concurrent use: writes take turns, and reads wait for nothing
// longer than one commit.
type Engine struct {
	store Store

	// writing is held from a writer's first read to its commit.
	writing sync.Mutex
	// committing keeps a reader from pairing a snapshot with the queue of another moment.
	committing sync.RWMutex

	mu       sync.Mutex // guards the fields below, and is never held over I/O
	contexts map[model.Context]*state
	changed  chan struct{}
	revision Revision
}

// A Revision stands for what the reads of a context return. It is different after
// each change, load and repair, and the same after a step of the worker.
type Revision uint64

// A state is one context between two commits. It never changes once readers can see it.
type state struct {
	store  ContextStore
	header Header
	queue  *queue
	// A writer sets revision to 0 to have [Engine.setState] give it a new one.
	revision Revision
	// namesRevision is the revision at which the users or their labels last changed, and is renewed in the same way.
	namesRevision Revision
	// stalled are the jobs that the worker has been made to pass over.
	stalled []model.Seq
	// plan belongs to whoever holds Engine.writing.
	plan *plan
	// labels is shared by the states between two changes to a label.
	labels *labelCache
	// lastWarnings is shared by all of a context's states.
	lastWarnings *atomic.Pointer[countedWarnings]
}

// Stats describes a context.
type Stats struct {
	Context model.Context
	model.Totals
	// Cap is the most users that a trustmap may hold.
	Cap int
	// CapFixed is set once [Engine.SetCap] has chosen the cap. Until then, loads and lists raise it as they need.
	CapFixed bool
	// Unbuilt is the number of maps that are not stored, and so are counted when they are read.
	Unbuilt int
	// Pending is the number of jobs in the queue.
	Pending int
	// Starter marks a context that was put there as an example, which nobody asked for.
	Starter bool
}

// Open starts an engine on a store. Jobs that were pending stay so until
// [Engine.Drain] or a [Worker] delivers them.
func Open(store Store) (*Engine, error) {
	stored, err := store.Contexts()
	if err != nil {
		return nil, err
	}
	e := &Engine{store: store, contexts: map[model.Context]*state{}, changed: make(chan struct{})}
	for _, cs := range stored {
		s, err := openState(cs)
		if err != nil {
			return nil, err
		}
		e.setState(s.header.Context, s)
	}
	return e, nil
}

func newState(cs ContextStore) *state {
	return &state{store: cs, header: cs.Header(), queue: newQueue(nil), plan: &plan{}, labels: &labelCache{}, lastWarnings: new(atomic.Pointer[countedWarnings])}
}

// openState is newState for a context that may have jobs pending.
func openState(cs ContextStore) (*state, error) {
	s := newState(cs)
	if s.header.Pending == 0 {
		return s, nil
	}
	snapshot, err := cs.Snapshot()
	if err != nil {
		return nil, err
	}
	defer snapshot.Close()
	jobs, err := snapshot.Jobs()
	s.queue, s.header.Pending = newQueue(jobs), len(jobs)
	return s, err
}

// Contexts describes every context, in order of name. It does no I/O.
func (e *Engine) Contexts() []Stats {
	e.mu.Lock()
	defer e.mu.Unlock()
	all := make([]Stats, 0, len(e.contexts))
	for _, c := range slices.Sorted(maps.Keys(e.contexts)) {
		all = append(all, e.contexts[c].header.Stats)
	}
	return all
}

// Stats describes one context. It does no I/O.
func (e *Engine) Stats(c model.Context) (Stats, error) {
	s, err := e.state(c)
	if err != nil {
		return Stats{}, err
	}
	return s.header.Stats, nil
}

// Revision returns the revision of a context, or 0 if there is no such context. It does no I/O.
func (e *Engine) Revision(c model.Context) Revision {
	s, err := e.state(c)
	if err != nil {
		return 0
	}
	return s.revision
}

// Changed returns a channel that is closed by the next commit, in any context.
// To miss nothing, take it before reading.
func (e *Engine) Changed() <-chan struct{} {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.changed
}

// Create adds an empty context, unless there is one of that name.
func (e *Engine) Create(c model.Context) error {
	e.writing.Lock()
	defer e.writing.Unlock()
	return e.create(c)
}

func (e *Engine) create(c model.Context) error {
	if _, err := e.state(c); err == nil {
		return nil
	}
	_, err := e.load(context.Background(), []*model.Graph{model.NewBuilder(c).Network.Settle()}, LoadOptions{})
	return err
}

// SetCap fixes the cap of a context. A cap that some trustmap already exceeds is a [CapError].
func (e *Engine) SetCap(c model.Context, limit int) error {
	if limit < 1 {
		return fmt.Errorf("the cap must be at least 1, not %d", limit)
	}
	return e.write(c, func(v *View) error {
		if limit < v.header.Cap {
			if err := v.checkCap(limit); err != nil {
				return err
			}
		}
		batch := &Batch{Header: v.header}
		batch.Header.Cap, batch.Header.CapFixed = limit, true
		return e.commit(v.state, batch)
	})
}

// checkCap returns a [CapError] for the largest trustmap, if that is past a limit.
func (v *View) checkCap(limit int) error {
	widest, size := model.StoredID(0), 0
	err := v.snapshot.EachStatements(func(user model.StoredID, said model.StoredStatements) error {
		if n := said.Trusted(); n > size {
			widest, size = user, n
		}
		return nil
	})
	if err != nil || size <= limit {
		return err
	}
	name, err := v.Name(widest)
	return cmp.Or[error](err, &CapError{Context: v.header.Context, User: name, Size: size, Cap: limit})
}

// Drop deletes a context with all its users, statements, maps and jobs.
func (e *Engine) Drop(c model.Context) error {
	e.writing.Lock()
	defer e.writing.Unlock()
	s, err := e.state(c)
	if err != nil {
		return err
	}
	e.committing.Lock()
	e.setState(c, nil)
	e.committing.Unlock()
	if err = s.store.Drop(); err != nil {
		e.setState(c, s)
	}
	return err
}

func (e *Engine) state(c model.Context) (*state, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	s, ok := e.contexts[c]
	if !ok {
		return nil, fmt.Errorf("%w %q", ErrNoContext, c)
	}
	return s, nil
}

// setState makes s the state that readers see; nil removes the context.
func (e *Engine) setState(c model.Context, s *state) {
	e.mu.Lock()
	defer e.mu.Unlock()
	if s == nil {
		delete(e.contexts, c)
	} else {
		if s.revision == 0 {
			e.revision++
			s.revision = e.revision
		}
		s.namesRevision = cmp.Or(s.namesRevision, s.revision)
		e.contexts[c] = s
	}
	close(e.changed)
	e.changed = make(chan struct{})
}

// write runs f as the only writer, on a view of the latest state.
func (e *Engine) write(c model.Context, f func(*View) error) error {
	e.writing.Lock()
	defer e.writing.Unlock()
	return e.View(c, f)
}

// commit stores a batch that was made from the latest state, and turns readers to the state that results.
func (e *Engine) commit(from *state, batch *Batch) error {
	revised := *from
	revised.revision = 0
	return e.commitUnseen(&revised, batch)
}

// commitUnseen is commit for the worker's batches, which change no read.
func (e *Engine) commitUnseen(from *state, batch *Batch) error {
	batch.Header.Pending += len(batch.Queued) - len(batch.Retired)
	next := *from
	if len(batch.Retired) > 0 {
		next.queue = from.queue.without(batch.Retired)
		batch.Header.QueueHead = next.queue.head(batch.Header.Seq + 1)
	}
	next.header = batch.Header
	if len(batch.Labels) > 0 {
		next.labels = &labelCache{}
	}
	if len(batch.Labels)+len(batch.NewUsers) > 0 {
		next.namesRevision = 0
	}

	e.committing.Lock()
	defer e.committing.Unlock()
	if err := from.store.Commit(batch); err != nil {
		return err
	}
	next.queue = next.queue.with(batch.Queued)
	e.setState(next.header.Context, &next)
	return nil
}
