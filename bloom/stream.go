package bloom

import (
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
)

// Each calls visit with every batch that [KeyReader.Next] returns, until the end or the first error.
func (r *KeyReader) Each(visit func(keys, lines [][]byte) error) error {
	for {
		keys, lines, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = visit(keys, lines)
		}
		if err != nil {
			return err
		}
	}
}

// Count reads to the end and returns the number of keys, repeats included.
func (r *KeyReader) Count() (int, error) {
	n := 0
	err := r.Each(func(keys, _ [][]byte) error {
		n += len(keys)
		return nil
	})
	return n, err
}

// List reads to the end and returns the distinct keys, in order.
func (r *KeyReader) List() (List, error) {
	var list List
	seen := map[string]bool{}
	err := r.Each(func(keys, _ [][]byte) error {
		for _, key := range keys {
			if !seen[string(key)] {
				list = append(list, string(key))
				seen[list[len(list)-1]] = true
			}
		}
		return nil
	})
	return list, err
}

// AddAll adds every key of r. It stops with the error of [Filter.CheckLoad],
// which it calls at the end and often enough to cut an endless stream short.
func (f *Filter) AddAll(r *KeyReader, planned int) error {
	added, nextCheck := 0, 2*planned
	err := r.Each(func(keys, _ [][]byte) error {
		f.AddBatch(keys)
		if added += len(keys); added < nextCheck {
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

// Select tests every key of r, and hands visit batches of the lines whose answer is present.
func (f *Filter) Select(r *KeyReader, present bool, visit func(lines [][]byte) error) error {
	var answers []bool
	return r.Each(func(keys, lines [][]byte) error {
		answers = slices.Grow(answers[:0], len(keys))[:len(keys)]
		f.TestBatch(keys, answers)
		kept := 0
		for i, answer := range answers {
			if lines[kept] = lines[i]; answer == present {
				kept++
			}
		}
		return visit(lines[:kept])
	})
}
