package bloom

import (
	"errors"
	"fmt"
	"io"
	"math"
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

// ErrOverfull is returned by [Filter.AddAll] when the keys clearly exceed the plan.
var ErrOverfull = errors.New("too many keys")

// AddAll adds every key of r and returns their number, repeats included.
//
// Unless planned is 0, it stops with [ErrOverfull] once the filter's fill shows
// a tenth more distinct keys than that, beyond what chance explains. At a rate
// of 1%, a tenth more keys is half as many false positives again.
func (f *Filter) AddAll(r *KeyReader, planned int) (added int, err error) {
	nextCheck := 2 * planned
	err = r.Each(func(keys, _ [][]byte) error {
		f.AddBatch(keys)
		if added += len(keys); planned == 0 || added < nextCheck {
			return nil
		}
		nextCheck = 2 * added
		return f.checkLoad(added, planned)
	})
	if err == nil && planned > 0 {
		err = f.checkLoad(added, planned)
	}
	return added, err
}

func (f *Filter) checkLoad(added, planned int) error {
	tolerated := planned + planned/10 + int(math.Sqrt(float64(planned)))
	if added <= tolerated {
		return nil
	}
	if s := f.Stats(); s.Keys > tolerated || s.Saturated {
		return fmt.Errorf("%w: the filter was planned for %d, and after %d lines its false-positive rate is %.3g%% instead of %.3g%%",
			ErrOverfull, planned, added, 100*s.Rate, 100*f.config.Rate(planned))
	}
	return nil
}
