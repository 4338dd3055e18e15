package trust

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A Strategy is one way to give each viewer their computed map.
type Strategy int

const (
	// ComputeOnRead stores statements alone, and counts a map whenever it is asked for.
	ComputeOnRead Strategy = iota
	// RecalculateAffected stores the maps, and counts afresh each one that a change touches.
	RecalculateAffected
	// SpecificChange stores the maps, and adds to each only what a change moves. It is the engine's way.
	SpecificChange
)

// Strategies lists them all.
var Strategies = [...]Strategy{ComputeOnRead, RecalculateAffected, SpecificChange}

func (s Strategy) String() string {
	return [...]string{"compute on read", "recalculate", "specific change"}[s]
}

// Costs is indexed by [Strategy].
type Costs [len(Strategies)]Cost

// A Comparison is what each [Strategy] spends on the same change and the same read.
type Comparison struct {
	// Change is what was measured, and Affected how many maps it touches.
	Change   model.Change
	Affected int
	Write    Costs
	// Reads are of the author's map: to depth 1, which is the map itself, then to 2, and so on.
	Reads []Costs
	// Agree reports whether all came to the same maps. Only drift keeps them from it.
	Agree bool
}

// BreakEven returns how many reads of the map it takes, for each such change, until
// storing it has touched fewer entries than computing it on read. If storing never
// pays, because reading the stored map is no cheaper, ok is false.
func (c Comparison) BreakEven() (reads int, ok bool) {
	spent := c.Write[SpecificChange].Entries - c.Write[ComputeOnRead].Entries
	saved := c.Reads[0][ComputeOnRead].Entries - c.Reads[0][SpecificChange].Entries
	if saved <= 0 {
		return 0, false
	}
	return spent/saved + 1, true
}

// Compare runs each strategy, short of committing: once on the change that puts
// subject into the author's trustmap, or takes them out if they are in it, and on reads
// of the author's map to each depth up to the given one.
// If subject is empty, it picks one.
func (v *View) Compare(ctx context.Context, author, subject model.Name, depth Ring) (Comparison, error) {
	c := Comparison{Change: model.Change{From: author, To: subject, Weight: model.DefaultWeight}, Agree: true}
	if v.queue.damaged {
		return c, errors.New("the queue holds a damaged job: sweep it first")
	}
	from, err := v.Lookup(author)
	if err != nil {
		return c, err
	}
	if subject == "" {
		if c.Change.To, err = v.anySubject(from); err != nil {
			return c, err
		}
	}
	if err := c.Change.Validate(); err != nil {
		return c, err
	}
	before, _, err := newDraft(v).standing(c.Change)
	if err != nil {
		return c, err
	}
	if before.Trusts() {
		c.Change.Weight = 0
	}
	for ring := Indirect; ring <= max(depth, Indirect); ring++ {
		if err := v.compareReads(ctx, from, ring, &c); err != nil {
			return c, err
		}
	}
	return c, v.compareWrites(ctx, from, &c)
}

// anySubject returns the first member of the author's trustmap, or else the next user.
func (v *View) anySubject(author model.UserID) (model.Name, error) {
	said, err := v.Statements(author)
	if err != nil {
		return "", err
	}
	return v.Name(append(said.Trustmap(), (author+1)%model.UserID(v.header.Users))[0])
}

func (v *View) compareReads(ctx context.Context, viewer model.UserID, depth Ring, c *Comparison) error {
	// The unmeasured read warms the cache of names, which the first strategy would pay for.
	want, err := v.Walk(ctx, viewer, depth, Query{})
	var costs Costs
	for strategy, source := range [...]Source{ComputeOnRead: Naive, RecalculateAffected: Stored, SpecificChange: Stored} {
		metered, m := v.metered()
		err = errors.Join(err, m.time(func() error {
			got, err := metered.Walk(ctx, viewer, depth, Query{Source: source})
			c.Agree = c.Agree && slices.Equal(got.Entries, want.Entries)
			return err
		}))
		costs[strategy] = m.cost()
	}
	c.Reads = append(c.Reads, costs)
	return err
}

// A dryRun is one strategy's dry run of a change.
type dryRun struct {
	*meter
	draft     *draft
	followers []model.UserID
}

func (v *View) compareWrites(ctx context.Context, author model.UserID, c *Comparison) error {
	var runs [len(Strategies)]dryRun
	for _, strategy := range Strategies {
		t := &runs[strategy]
		var metered *View
		metered, t.meter = v.metered()
		t.draft = newDraft(metered)
		if err := t.time(func() error { return t.begin(strategy, author, c.Change) }); err != nil {
			return err
		}
	}
	slow, fast := runs[RecalculateAffected], runs[SpecificChange]
	affected := append([]model.UserID{author}, fast.followers...)
	for some := range slices.Chunk(affected, recalculateBatch) {
		recounted, err := slow.update(some, slow.recalculate)
		if err != nil {
			return err
		}
		patched, err := fast.update(some, fast.patch)
		if err != nil {
			return err
		}
		same, err := v.sameMaps(recounted, patched)
		if err = errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		c.Agree = c.Agree && same
	}
	c.Affected = len(affected)
	for strategy, t := range runs {
		c.Write[strategy] = t.cost()
	}
	return nil
}

// begin does all that a strategy must before it turns to the followers' maps.
func (t *dryRun) begin(strategy Strategy, author model.UserID, change model.Change) (err error) {
	d := t.draft
	if strategy == SpecificChange {
		d.batch.Header.Cap = math.MaxInt
		if _, err = d.apply(change); err == nil {
			err = d.finish()
		}
		// From here on, read as the worker would once the draft was committed.
		after := *d.view.state
		after.header, after.queue = d.batch.Header, newQueue(slices.Concat(after.queue.jobs, d.batch.Queued))
		d.view.state = &after
	} else if _, _, err = d.standing(change); err == nil {
		d.record(author, model.Statement{To: d.intern(change.To, &Receipt{}), Weight: change.Weight})
	}
	t.writes(len(d.batch.Statements[author]))
	if err == nil && strategy != ComputeOnRead {
		t.followers, err = d.view.Followers(author)
	}
	return err
}

func (t dryRun) update(viewers []model.UserID, f func(model.UserID) (MapUpdate, error)) (updates []MapUpdate, err error) {
	err = t.time(func() (err error) { updates, err = inParallel(viewers, f); return err })
	for _, u := range updates {
		t.writes(len(u.Base) + len(u.Patch.Deltas))
	}
	return updates, err
}

func (t dryRun) recalculate(viewer model.UserID) (MapUpdate, error) {
	own, err := t.draft.statements(viewer)
	if err != nil {
		return MapUpdate{}, err
	}
	counts, err := recount(own, t.draft.statements)
	return rebased(viewer, counts, 0), err
}

func (t dryRun) patch(viewer model.UserID) (MapUpdate, error) {
	if own := t.draft.batch.Maps[0]; own.Viewer == viewer {
		return own, nil
	}
	return t.draft.view.catchUp(viewer)
}

// sameMaps reports whether whole maps and patched ones come to the same.
func (v *View) sameMaps(whole, patched []MapUpdate) (same bool, err error) {
	var stored model.Counts
	for i, u := range patched {
		if !u.Rebased {
			if stored, err = v.snapshot.Base(u.Viewer, stored); err != nil {
				return false, err
			}
			u.Base = stored
		}
		if !slices.Equal(fold(u.Base, u.Patch.Deltas), whole[i].Base) {
			return false, nil
		}
	}
	return true, nil
}
