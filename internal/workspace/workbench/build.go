package workbench

import "github.com/bloomvine/bloomvine/bloom"

// maxExamples is how many collisions and false positives are kept to be shown.
const maxExamples = 100

// A build is a filter on its way through a setup's keys.
type build struct {
	setup  Setup
	filter *bloom.Filter
	at     cursor
	tally  Tally
	batch  batch
}

// A Tally is what happened as keys were added.
type Tally struct {
	// Keys is how many the filter holds so far, as [Setup.Keys] counts them.
	Keys int
	// Of the Added keys, Lost passed already: a count of new keys misses them.
	Added, Lost int
	// Collided lists the first of the lost keys.
	Collided []string
}

// Undercount returns the share of the added keys that were lost.
func (t Tally) Undercount() float64 { return float64(t.Lost) / float64(max(t.Added, 1)) }

func newBuild(s Setup) (*build, error) {
	b := &build{setup: s, tally: Tally{Keys: s.sealedKeys()}}
	if s.Sealed() {
		b.filter = s.Origin.Filter
		return b, nil
	}
	var err error
	b.filter, err = bloom.New(s.Config)
	return b, err
}

// step adds a few more keys, and reports whether there were any.
func (b *build) step() (bool, error) {
	next, more := b.at.next(b.setup, batchKeys)
	if !more {
		return false, nil
	}
	if b.setup.Sealed() && b.filter == b.setup.Origin.Filter {
		b.filter = b.filter.Clone()
	}
	if next.edit != nil {
		return true, b.apply(*next.edit)
	}
	for _, key := range b.batch.fill(next.from, next.to, b.setup.Shape.AppendKey) {
		b.tally.add(key, b.filter.TestAndAdd(key))
	}
	return true, nil
}

func (b *build) apply(e edit) error {
	key, err := b.setup.encode(e.Key)
	switch {
	case err != nil:
		return err
	case e.Removes:
		b.tally.Keys--
		return b.filter.Remove(key)
	}
	b.tally.add([]byte(e.Key), b.filter.TestAndAdd(key))
	return nil
}

// expectedUndercount leaves out the keys that a file came with, since nobody saw those being added.
func (b *build) expectedUndercount() float64 {
	lost := func(keys int) float64 { return b.setup.Config.Undercount(keys) * float64(keys) }
	before := b.setup.sealedKeys()
	return (lost(before+b.tally.Added) - lost(before)) / float64(max(b.tally.Added, 1))
}

func (t *Tally) add(key []byte, passed bool) {
	t.Keys++
	t.Added++
	if passed {
		if t.Lost++; len(t.Collided) < maxExamples {
			t.Collided = append(t.Collided, string(key))
		}
	}
}
