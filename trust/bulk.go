package trust

import (
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A change by itself costs about as much as a load spends on bulkRatio statements.
// Below leastBulk changes, neither way takes long.
const (
	bulkRatio = 16
	leastBulk = 5000
)

// UpdateInBulk is [Engine.Update] for a caller who has no use for the jobs. If the updates are
// many for the size of the context, it stores the whole context afresh, as a load does, which
// is quicker. No job is then pending, and the users may have other ids.
func (e *Engine) UpdateInBulk(ctx context.Context, c model.Context, updates ...model.Update) (outcomes []Outcome, err error) {
	stats, _ := e.Stats(c)
	if len(updates) < max(leastBulk, (stats.Users+stats.Trusts+stats.Distrusts)/bulkRatio) || !slices.ContainsFunc(updates, leavesARecord) {
		return e.Update(c, updates...)
	}
	valid, stop := validPart(updates)
	e.writing.Lock()
	defer e.writing.Unlock()
	if err := e.create(c); err != nil {
		return nil, err
	}
	var builds []Build
	err = e.View(c, func(v *View) (err error) {
		d := newDraft(v)
		d.bulk = true
		outcomes, err = d.fill(valid)
		if _, refused := errors.AsType[*CapError](err); refused {
			stop, err = err, nil
		}
		if err == nil && d.entries > 0 {
			builds = make([]Build, 1)
			builds[0], err = d.wholeContext(ctx)
		}
		return err
	})
	if err == nil && builds != nil {
		err = e.storeWhole(ctx, builds)
	}
	if err != nil {
		return nil, err
	}
	return outcomes, stop
}

// wholeContext returns the context with the draft's changes made. The maps that are stored are those that would be after a commit.
func (d *draft) wholeContext(ctx context.Context) (Build, error) {
	g, err := d.view.graphAfter(d.batch)
	if err != nil {
		return Build{}, err
	}
	next := nextContext{graph: g, loaded: Loaded{Stats: d.batch.Header.Stats}}
	next.loaded.Pending = 0
	if d.view.header.Unbuilt == 0 {
		next.wasStored = slices.Repeat([]bool{true}, len(g.Users))
	} else {
		if err := next.noteStored(d.view); err != nil {
			return Build{}, err
		}
		for name, id := range d.ids {
			if _, changed := d.batch.Statements[id]; changed || int(id) >= d.view.header.Users {
				user, _ := g.Find(name)
				next.wasStored[user] = true
			}
		}
	}
	build, err := next.newBuild(ctx, LoadOptions{Build: BuildNone}, &loadMeter{})
	build.Header.Seq, build.Header.QueueHead = d.batch.Header.Seq, d.batch.Header.Seq+1
	return build, err
}
