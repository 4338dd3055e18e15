package bloom

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// AddAll adds every key of r. It stops with the error of [Filter.CheckLoad],
// which it calls at the end and often enough to cut an endless stream short.
func (f *Filter) AddAll(r *KeyReader, planned int) error {
	added, nextCheck := 0, 2*planned
	err := r.stream(func(p *piece) {
		if f.path != probing {
			p.hashes = f.digestAll(slices.Grow(p.hashes[:0], len(p.keys)), p.keys)
		}
	}, func(p *piece) error {
		if f.path == probing {
			f.AddBatch(p.keys)
		} else {
			f.addDigests(p.hashes)
		}
		if added += len(p.keys); added < nextCheck {
			return nil
		}
		nextCheck = 2 * added
		return f.CheckLoad(added, planned)
	})
	if err != nil {
		return err
	}
	return f.CheckLoad(added, planned)
}

// ErrOverfull is returned by [Filter.CheckLoad] when the keys clearly exceed the plan.
var ErrOverfull = errors.New("too many keys")

// CheckLoad fails if so many added keys, some of which may be repeats, have
// left the fill of a tenth more distinct keys than were planned, beyond what
// chance explains. That is half as many false positives again at a rate of 1%.
// A plan of 0 keys sets no limit.
func (f *Filter) CheckLoad(added, planned int) error {
	tolerated := planned + planned/10 + int(math.Sqrt(float64(planned)))
	if planned == 0 || added <= tolerated {
		return nil
	}
	if s := f.Stats(); s.Keys > tolerated || s.Saturated {
		return fmt.Errorf("%w: the filter was planned for %d, and after %d its false-positive rate is %.3g%% instead of %.3g%%",
			ErrOverfull, planned, added, 100*s.Rate, 100*f.config.Rate(planned))
	}
	return nil
}

// Select tests every key of r, on all cores, and hands visit the lines for which
// [Filter.Test] equals present, in order and in batches that are valid only during the call.
func (f *Filter) Select(r *KeyReader, present bool, visit func(lines [][]byte) error) error {
	return r.stream(func(p *piece) {
		p.answers = slices.Grow(p.answers[:0], len(p.keys))[:len(p.keys)]
		f.TestBatch(p.keys, p.answers)
		kept := 0
		for i, answer := range p.answers {
			if p.lines[kept] = p.lines[i]; answer == present {
				kept++
			}
		}
		p.lines = p.lines[:kept]
	}, func(p *piece) error { return visit(p.lines) })
}
