package workbench

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// maxExamples bounds the collisions and the false positives that are kept to be shown, and maxLatest the latest keys.
const maxExamples, maxLatest = 100, 40

// A build is a filter on its way through a setup's keys.
type build struct {
	setup     Setup
	filter    *bloom.Filter
	shared    bool // filter is the origin's own, so no key may be added to it
	at        cursor
	additions Additions
	generator generator
}

// Additions counts what happened as keys were added.
type Additions struct {
	// Keys is how many the filter holds so far, as [Setup.Keys] counts them.
	Keys int
	// Collisions counts those of the Added keys that looked present already: a count of new keys misses them.
	Added, Collisions int
	// Collided lists the first of those.
	Collided []string
	// Latest lists the last keys that were added, the newest first.
	Latest []Addition
}

// An Addition is a key, and its bits as it found them.
type Addition struct {
	Key    string
	Probes []bloom.Probe
	// Collided says that the key passed though it was new.
	Collided bool
	// Seen takes its place for a feed's keys, where a collision cannot be told from a repeat.
	Seen bool
}

// Undercount returns the share of the added keys that collided.
func (a Additions) Undercount() float64 { return format.Share(a.Collisions, a.Added) }

func newBuild(ctx context.Context, s Setup) (b *build, err error) {
	b = &build{setup: s, additions: Additions{Keys: s.unknownKeys()}}
	switch {
	case s.Feed() != nil:
		b.filter = s.Feed().filter
	case !s.HasUnknownKeys():
		b.filter, err = bloom.New(s.Config)
	case b.at.left(s) == 0:
		b.shared = true
		b.filter, err = s.original(ctx)
	case s.Origin.file != nil:
		b.filter, err = s.Origin.file.ownFilter(ctx)
	default:
		b.filter = s.Origin.Filter.Clone()
	}
	if err != nil {
		return nil, err
	}
	return b, nil
}

// carriesOver reports whether the build can go on to make the filter of another setup.
func (b *build) carriesOver(to Setup) bool {
	return b.at.carriesOver(b.setup, to) && (!b.shared || b.at.left(to) == 0)
}

// step adds a few more keys, and reports whether there were any. The last ones go in singly, so that their bits can be shown.
func (b *build) step() (bool, error) {
	unwatched := b.at.left(b.setup) - maxLatest
	next, more := b.at.next(b.setup, min(max(unwatched, 1), b.generator.size()))
	if !more {
		return false, nil
	}
	switch {
	case next.edit != nil:
		return true, b.apply(*next.edit, unwatched <= 0)
	case unwatched <= 0:
		return true, b.apply(edit{Key: b.setup.GeneratedKey(next.from)}, true)
	}
	for _, batch := range b.generator.generate(b.setup, next, func(*batch) {}) {
		b.filter.TestAndAddBatch(batch.keys, batch.picked)
		for i, passed := range batch.picked {
			b.additions.add(batch.texts[i], passed)
		}
	}
	b.additions.Latest = nil
	return true, nil
}

func (b *build) apply(e edit, watched bool) error {
	key, err := b.setup.encode(e.Key)
	if err != nil {
		return err
	}
	// Readings share the list, so it is never changed in place.
	latest := b.additions.Latest
	if e.Removes {
		b.additions.Keys += e.count()
		b.additions.Latest = slices.DeleteFunc(slices.Clone(latest), func(a Addition) bool { return a.Key == e.Key })
		return b.remove(key)
	}
	if b.additions.Latest = nil; watched {
		addition := Addition{Key: e.Key, Probes: b.filter.Probes(key), Collided: b.filter.Test(key)}
		b.additions.Latest = append([]Addition{addition}, latest[:min(len(latest), maxLatest-1)]...)
	}
	b.additions.add([]byte(e.Key), b.filter.TestAndAdd(key))
	return nil
}

// expectedUndercount leaves out the keys that a file came with, since nobody saw those being added.
func (b *build) expectedUndercount() float64 {
	collisions := func(keys int) float64 { return b.setup.Config.Undercount(keys) * float64(keys) }
	before := 0
	if b.setup.Origin != nil {
		before = b.setup.Origin.Keys
	}
	return max(collisions(before+b.additions.Added)-collisions(before), 0) / float64(max(b.additions.Added, 1))
}

func (a *Additions) add(text []byte, passed bool) {
	a.Keys++
	a.Added++
	if passed {
		if a.Collisions++; len(a.Collided) < maxExamples {
			a.Collided = append(a.Collided, string(text))
		}
	}
}
