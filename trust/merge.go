package trust

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// mergeInto replaces the graph with what a stored context becomes by taking it in.
func (next *nextContext) mergeInto(v *View) error {
	stored, err := v.Graph()
	if err != nil || len(stored.Users)+len(stored.Labels)+len(stored.Withdrawals()) == 0 {
		return err
	}
	next.graph, next.loaded.Outdated = stored.Merge(next.graph)
	return next.noteStored(v)
}

// noteStored marks the users of the graph whose maps a view has stored.
func (next *nextContext) noteStored(v *View) error {
	next.wasStored = make([]bool, len(next.graph.Users))
	for viewer := range model.StoredID(v.header.Users) {
		name, err := v.Name(viewer)
		if err != nil {
			return err
		}
		user, _ := next.graph.Find(name)
		if next.wasStored[user], err = v.IsStored(viewer); err != nil {
			return err
		}
	}
	return nil
}

// isSmallMerge reports whether a load is quicker as changes to its context than by storing that afresh.
func (e *Engine) isSmallMerge(g *model.Graph, options LoadOptions) bool {
	old, err := e.Stats(g.Context)
	buildsMaps := options.Build == BuildAll && old.Unbuilt > 0
	return options.Mode == LoadMerge && err == nil && !buildsMaps && 2*g.Len() < old.Trusts+old.Distrusts && g.Len() <= mostEntries/entriesPerKey
}

// mergeAsChanges merges a graph in one commit, at the cost of its rows alone.
// If they do not fit one commit, it does nothing and returns [ErrBatchTooLarge].
func (e *Engine) mergeAsChanges(ctx context.Context, g *model.Graph, options LoadOptions) (loaded []Loaded, err error) {
	if !options.DryRun {
		if err := e.sweepDamaged(ctx, g.Context); err != nil {
			return nil, err
		}
	}
	err = e.View(g.Context, func(v *View) error {
		d := newDraft(v)
		d.merging, d.batch.Header.Starter = true, options.Starter
		result, err := d.merge(g)
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return err
		}
		d.batch.Header.Stats, loaded = result.Stats, []Loaded{result}
		if options.DryRun {
			return nil
		}
		return e.commit(v.state, d.batch)
	})
	if err != nil {
		return nil, err
	}
	return loaded, nil
}

// merge lays all of a graph over the draft, in the order in which [model.Graph.Merge] does.
func (d *draft) merge(g *model.Graph) (loaded Loaded, err error) {
	for _, name := range g.Users {
		if _, err := d.find(name); err != nil {
			return loaded, err
		}
		d.intern(name, &Receipt{})
	}
	updates := g.Updates()
	outcomes, err := d.fill(updates)
	if err != nil {
		return loaded, err
	} else if len(outcomes) < len(updates) {
		return loaded, fmt.Errorf("the merge is %w", ErrBatchTooLarge)
	}
	for i, outcome := range outcomes {
		if _, isLabel := updates[i].(model.LabelUpdate); outcome.Outdated && !isLabel {
			loaded.Outdated++
		}
	}
	loaded.Stats = d.batch.Header.Stats
	widest := &draftUser{}
	for _, id := range slices.Sorted(maps.Keys(d.batch.Statements)) {
		if d.users[id].trusted > widest.trusted {
			widest = d.users[id]
		}
	}
	if widest.trusted > loaded.Cap {
		name, err := d.name(widest.id)
		if err == nil {
			err = loaded.raiseCap(name, widest.trusted)
		}
		if err != nil {
			return loaded, err
		}
	}
	return loaded, d.finish()
}
