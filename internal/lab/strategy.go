package lab

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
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
	// Measured is how many of those maps were worked through. If it is fewer, Write is scaled up from that sample.
	Measured int
	Write    Costs
	// Reads are of the author's map: to depth 1, which is the map itself, then to 2, and so on.
	Reads []Costs
	// Agree reports whether all strategies came to the same maps. They differ only if a stored map has drifted.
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

// CompareStrategies runs each strategy, short of committing: once on the change that puts
// subject into the author's trustmap, or takes them out if they are in it, and on reads
// of the author's map to each depth up to the given one. If subject is empty, it picks one.
func CompareStrategies(ctx context.Context, v *trust.View, author, subject model.Name, depth trust.Ring) (Comparison, error) {
	c := Comparison{Change: model.Change{From: author, To: subject, Weight: model.DefaultWeight}, Agree: true}
	jobs, err := v.Jobs(0, 0)
	if err != nil {
		return c, err
	}
	if slices.ContainsFunc(jobs, func(job trust.Job) bool { return job.Damaged }) {
		return c, errors.New("the queue holds a damaged job: sweep it first")
	}
	from, err := v.Lookup(author)
	if err != nil {
		return c, err
	}
	if err := c.chooseChange(v, from); err != nil {
		return c, err
	}
	maps := &storedMaps{view: v}
	if len(jobs) > 0 {
		maps.through = jobs[len(jobs)-1].Seq
	}
	v = v.Debug().Through(func(s trust.Snapshot) trust.Snapshot { maps.Snapshot = s; return maps })
	if err := maps.count(from); err != nil {
		return c, err
	}
	for ring := trust.Indirect; ring <= max(depth, trust.Indirect); ring++ {
		if err := c.compareReads(ctx, v, from, ring); err != nil {
			return c, err
		}
	}
	return c, c.compareWrites(ctx, v, maps, from)
}

// chooseChange takes for a missing subject the first member of the author's trustmap, or else the next user.
func (c *Comparison) chooseChange(v *trust.View, author model.StoredID) error {
	said, err := v.Statements(author)
	if err == nil && c.Change.To == "" {
		c.Change.To, err = v.Name(append(said.Trustmap(), (author+1)%model.StoredID(v.Stats().Users))[0])
	}
	if err := cmp.Or(err, c.Change.Validate()); err != nil {
		return err
	}
	subject, known, err := v.Find(c.Change.To)
	if known && said.About(subject).Trusts() {
		c.Change.Weight = 0
	}
	return err
}

func (c *Comparison) compareReads(ctx context.Context, v *trust.View, viewer model.StoredID, depth trust.Ring) error {
	// The unmeasured read warms the cache of names, which the first strategy would pay for.
	want, err := v.Walk(ctx, viewer, depth, trust.Query{SkipWarnings: true})
	var costs Costs
	for strategy, source := range [...]trust.Source{ComputeOnRead: trust.Naive, RecalculateAffected: trust.Stored, SpecificChange: trust.Stored} {
		view, m := metered(v)
		err = errors.Join(err, m.time(func() error {
			got, err := view.Walk(ctx, viewer, depth, trust.Query{Source: source, SkipWarnings: true})
			c.Agree = c.Agree && slices.Equal(got.Entries, want.Entries)
			return err
		}))
		costs[strategy] = m.cost()
	}
	c.Reads = append(c.Reads, costs)
	return err
}

// sampledEntries is how many entries recalculating may touch before the rest is estimated.
const sampledEntries = 40_000_000

func (c *Comparison) compareWrites(ctx context.Context, v *trust.View, maps *storedMaps, author model.StoredID) error {
	var runs [len(Strategies)]dryRun
	for _, strategy := range Strategies {
		run := &runs[strategy]
		run.view, run.meter = metered(v)
		if err := run.time(func() error { return run.begin(strategy, author, c.Change) }); err != nil {
			return err
		}
	}
	slow, fast := runs[RecalculateAffected], runs[SpecificChange]
	measure := func(viewers ...model.StoredID) error {
		if err := maps.count(viewers...); err != nil {
			return err
		}
		recounted, slowErr := slow.updateAll(viewers)
		patched, fastErr := fast.updateAll(viewers)
		if err := cmp.Or(slowErr, fastErr, ctx.Err()); err != nil {
			return err
		}
		same, err := sameMaps(maps, recounted, patched)
		c.Agree, c.Measured = c.Agree && same, c.Measured+len(viewers)
		return err
	}
	if err := measure(author); err != nil {
		return err
	}
	for strategy, run := range runs {
		c.Write[strategy] = run.cost()
	}
	followers := fast.followers
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(followers), func(i, j int) { followers[i], followers[j] = followers[j], followers[i] })
	for rest := followers; len(rest) > 0 && slow.cost().Entries < sampledEntries; {
		some := rest[:min(len(rest), 16+c.Measured/8)]
		if err := measure(some...); err != nil {
			return err
		}
		rest = rest[len(some):]
	}
	c.Affected = 1 + len(followers)
	for strategy, run := range runs {
		c.Write[strategy] = run.cost().scaled(c.Write[strategy], format.Share(len(followers), c.Measured-1))
	}
	return nil
}

// sameMaps reports whether whole maps and patched ones come to the same.
func sameMaps(stored trust.Snapshot, whole, patched []trust.MapUpdate) (same bool, err error) {
	var base model.Counts
	for i, u := range patched {
		if !u.Rebased {
			if base, err = stored.Base(u.Viewer, base); err != nil {
				return false, err
			}
			u.Base = base
		}
		if !slices.Equal(u.Base.Plus(u.Patch.Deltas), whole[i].Base) {
			return false, nil
		}
	}
	return true, nil
}
