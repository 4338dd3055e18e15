package bloom

import (
	"fmt"
	"slices"
)

// AddAll adds every key of r. It stops with the error of [Filter.CheckLoad],
// which it calls at the end and often enough to cut an endless stream short.
func (f *Filter) AddAll(r *KeyReader, planned int) error {
	f.make()
	added, nextCheck := 0, 2*planned
	err := r.stream(func(p *piece) {
		if f.path >= remixing {
			p.hashes = f.digestAll(slices.Grow(p.hashes[:0], len(p.keys)), p.keys)
		}
	}, func(p *piece) error {
		if f.path < remixing {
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

// RemoveAll calls [Filter.Remove] for every key of r. After an error, the keys before it are gone.
func (f *Filter) RemoveAll(r *KeyReader) error {
	if f.counters == nil {
		return ErrNotCounting
	}
	return r.Each(func(keys, lines [][]byte) error {
		if removed := f.removeBatch(keys); removed < len(keys) {
			return fmt.Errorf("cannot remove %.60q: %w", lines[removed], ErrAbsent)
		}
		return nil
	})
}

// Select tests every key of r, on all cores, and hands visit the lines for which
// [Filter.Test] equals present, in order and in batches that are valid only during the call.
func (f *Filter) Select(r *KeyReader, present bool, visit func(lines [][]byte) error) error {
	return r.stream(func(p *piece) {
		p.test(f)
		kept := 0
		for i, answer := range p.answers {
			if p.lines[kept] = p.lines[i]; answer == present {
				kept++
			}
		}
		p.lines = p.lines[:kept]
	}, func(p *piece) error { return visit(p.lines) })
}
