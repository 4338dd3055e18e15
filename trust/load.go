package trust

import (
	"context"
	"errors"
	"fmt"

	"github.com/bloomvine/bloomvine/model"
)

// A LoadMode says what a load does to a context that has statements.
type LoadMode int

const (
	// LoadNew refuses it with [ErrOccupied].
	LoadNew LoadMode = iota
	// LoadMerge adds to it. Where both speak of one pair, the load wins, unless both have a time and its own is earlier.
	LoadMerge
	// LoadReplace discards its users and statements, and keeps its cap.
	LoadReplace
)

// LoadOptions adjust [Engine.Load].
type LoadOptions struct {
	Mode  LoadMode
	Build BuildMode
	// Starter sets [Stats.Starter]. A load without it clears that.
	Starter bool
	// DryRun makes every check and stores nothing.
	DryRun   bool
	Progress model.ProgressFunc
}

// Loaded describes a context after a load.
type Loaded struct {
	Stats
	// Created is set if the context is new, and CapRaised if the load needed a higher cap.
	Created, CapRaised bool
	// Outdated is how many statements, withdrawals and lists of a merge were passed over, since what stood was newer.
	Outdated int
}

// Load stores whole networks, each in its own context, all or nothing. It counts
// their maps on all cores. Only a merge of a few rows queues jobs: it makes them as
// changes, in one commit. It refuses a graph that [model.Graph.Validate] does.
func (e *Engine) Load(ctx context.Context, graphs []*model.Graph, options LoadOptions) ([]Loaded, error) {
	e.writing.Lock()
	defer e.writing.Unlock()
	return e.load(ctx, graphs, options)
}

func (e *Engine) load(ctx context.Context, graphs []*model.Graph, options LoadOptions) ([]Loaded, error) {
	named := map[model.Context]bool{}
	for _, g := range graphs {
		if err := g.Validate(); err != nil {
			return nil, err
		}
		if named[g.Context] {
			return nil, fmt.Errorf("the context %q comes twice in one load", g.Context)
		}
		named[g.Context] = true
	}
	if len(graphs) == 1 && e.isSmallMerge(graphs[0], options) {
		if loaded, err := e.mergeAsChanges(ctx, graphs[0], options); !errors.Is(err, ErrBatchTooLarge) {
			return loaded, err
		}
	}
	var (
		results []Loaded
		builds  []Build
		meter   = &loadMeter{report: options.Progress}
	)
	for _, g := range graphs {
		next, err := e.contextAfter(g, options.Mode)
		if err != nil {
			return nil, err
		}
		next.loaded.Starter = options.Starter
		build, err := next.newBuild(ctx, options, meter)
		if err != nil {
			return nil, err
		}
		next.loaded.Stats = build.Header.Stats
		results, builds = append(results, next.loaded), append(builds, build)
	}
	if options.DryRun {
		return results, nil
	}
	if err := e.storeWhole(ctx, builds); err != nil {
		return nil, err
	}
	return results, nil
}

// A nextContext is a context as it will be after a load.
type nextContext struct {
	graph  *model.Graph
	loaded Loaded
	// wasStored marks, in a merge, the users whose maps are stored already.
	wasStored []bool
}

// contextAfter returns the context as it will be once g is loaded, or the reason why it may not be.
func (e *Engine) contextAfter(g *model.Graph, mode LoadMode) (next nextContext, err error) {
	old, err := e.Stats(g.Context)
	next.graph, next.loaded.Created = g, errors.Is(err, ErrNoContext)
	if next.loaded.Created {
		old = Stats{Context: g.Context, Cap: model.DefaultCap}
	}
	if mode == LoadNew && old.Trusts+old.Distrusts > 0 {
		return next, fmt.Errorf("context %q %w", g.Context, ErrOccupied)
	}
	if mode != LoadReplace && !next.loaded.Created {
		if err := e.View(g.Context, next.mergeInto); err != nil {
			return next, err
		}
	}
	next.loaded.Stats = Stats{Context: g.Context, Totals: next.graph.Totals(), Cap: old.Cap, CapFixed: old.CapFixed}
	if widest, size := next.graph.Widest(); size > old.Cap {
		return next, next.loaded.raiseCap(next.graph.Users[widest], size)
	}
	return next, nil
}

// raiseCap makes room for a trustmap that passes the cap, unless that is fixed.
func (l *Loaded) raiseCap(user model.Name, size int) error {
	if l.CapFixed {
		return &CapError{Context: l.Context, User: user, Size: size, Cap: l.Cap}
	}
	l.Cap, l.CapRaised = raisedCap(size), true
	return nil
}

// storeWhole stores whole contexts, turns readers to them, and drops those they replace.
func (e *Engine) storeWhole(ctx context.Context, builds []Build) error {
	stored, err := e.store.Publish(ctx, builds)
	if err != nil {
		return err
	}
	var replaced []ContextStore
	e.committing.Lock()
	for _, cs := range stored {
		s := newState(cs)
		if old, err := e.state(s.header.Context); err == nil {
			replaced = append(replaced, old.store)
		}
		e.setState(s.header.Context, s)
	}
	e.committing.Unlock()
	for _, cs := range replaced {
		if err := cs.Drop(); err != nil {
			return fmt.Errorf("the load is stored, but clearing away what it replaced failed: %w", err)
		}
	}
	return nil
}
