package session

import (
	"cmp"
	"context"
	"errors"
	"sort"
	"sync"
	"sync/atomic"

	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Replay plays a network's events into an engine. An event is a row, or one version of a list. They
// come in order of time if all have one, and otherwise as they came. Every user and label is there
// from the start, so that anyone can be watched and the position alone fixes the state.
//
// It is safe for concurrent use, and only [Replay.Seek] ever waits.
type Replay struct {
	// Context is where it plays.
	Context model.Context
	// Timed says that the events are in order of time.
	Timed bool
	// Focus is a user worth watching.
	Focus model.Name

	engine  *trust.Engine
	history history
	users   int
	build   trust.BuildMode

	seeking  sync.Mutex
	position atomic.Int64
}

// newReplay empties the first context of a loading in engine, which should be a
// scratch one, and stands before the first event.
func newReplay(ctx context.Context, engine *trust.Engine, loading *source.Loading) (*Replay, error) {
	network, final := loading.Networks[0], loading.Graphs[0]
	r := &Replay{Context: network.Context, Focus: loading.Start, engine: engine, history: newHistory(network), users: len(final.Users), build: loading.Build}
	if widest, _ := final.Widest(); r.Focus == "" && len(final.Users) > 0 {
		r.Focus = final.Users[widest]
	}
	r.Timed = r.history.timed()
	if err := r.rebuild(ctx, 0); err != nil {
		return nil, err
	}
	if stats, err := engine.Stats(r.Context); err != nil || r.history.widest() <= stats.Cap {
		return r, err
	}
	return r, engine.SetCap(r.Context, 2*r.history.widest()) // as a load leaves room
}

// Len returns the number of events.
func (r *Replay) Len() int { return r.history.len() }

// Final returns the network as it is after the last event.
func (r *Replay) Final() *model.Graph { return r.history.rows(r.Len()).Settle() }

// Position returns how many events have been played.
func (r *Replay) Position() int { return int(r.position.Load()) }

// Time returns that of the event which leads from position i to the next.
func (r *Replay) Time(i int) model.Time { return r.history.time(i) }

// Dated reports whether the events are in order of times that are dates.
func (r *Replay) Dated() bool { return r.Timed && !model.AreCounts(r.Time(0), r.Time(r.Len()-1)) }

// At returns the position that holds what a load with this limit would.
func (r *Replay) At(until model.Until) (position int, err error) {
	if !r.Timed {
		return 0, errors.New("some rows have no time, so the replay goes in the order of the file")
	}
	limit, err := until.Among(r.Time(0), r.Time(r.Len()-1))
	return sort.Search(r.Len(), func(i int) bool { return limit.Before(r.Time(i)) }), err
}

// NextAbout returns the nearest position after another, or for a step of -1 before it, at which the last
// event played is by a user or changes what is said about them. It may look at every event.
func (r *Replay) NextAbout(user model.Name, from, step int) (position int, found bool) {
	isAbout := r.history.about(user)
	for position = from + step; 0 < position && position <= r.Len(); position += step {
		if isAbout(position - 1) {
			return position, true
		}
	}
	return from, false
}

// Seek goes to a position, or as near as there is one.
//
// A near position is reached event by event, forwards or by undoing, through
// the engine's incremental path: the receipts tell of those changes, whose jobs
// are left to the worker. For a far one it is quicker to load all before it
// afresh, and play only the last event. It has then jumped, and other edits to the context are gone.
func (r *Replay) Seek(ctx context.Context, position int) (receipts []trust.Receipt, jumped bool, err error) {
	r.seeking.Lock()
	defer r.seeking.Unlock()
	from, to := r.Position(), min(max(position, 0), r.Len())
	if jumped = r.isFar(from, to); jumped {
		from = max(to-1, 0)
		if err := r.rebuild(ctx, from); err != nil {
			return nil, false, err
		}
	}
	var updates []model.Update
	for i := from; i < to; i++ {
		updates = append(updates, r.history.do(i))
	}
	for i := from - 1; i >= to; i-- {
		updates = append(updates, r.history.undo(i))
	}
	if len(updates) == 0 {
		return nil, jumped, nil
	}
	outcomes, err := r.engine.Update(r.Context, updates...)
	r.position.Add(int64(cmp.Compare(to, from) * len(outcomes)))
	for _, outcome := range outcomes {
		receipts = append(receipts, outcome.Receipts...)
	}
	return receipts, jumped, err
}

// isFar reports whether the events between two positions cost more than loading the second.
func (r *Replay) isFar(from, to int) bool {
	const always, rowsPerChange = 1000, 40
	first, end := min(from, to), max(from, to)
	return end-first > 1 && r.history.size(end)-r.history.size(first) > max(always, (r.history.size(to)+r.users)/rowsPerChange)
}

func (r *Replay) rebuild(ctx context.Context, position int) error {
	_, err := r.engine.Load(ctx, []*model.Graph{r.history.rows(position).Settle()}, trust.LoadOptions{Mode: trust.LoadReplace, Build: r.build})
	if err == nil {
		r.position.Store(int64(position))
	}
	return err
}
