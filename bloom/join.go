package bloom

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

var (
	// ErrMismatch is returned by [Filter.Union] and [Filter.Intersect] for filters that send keys to different bits.
	ErrMismatch = errors.New("the filters differ")
	// ErrScalable is returned by them for [Scalable] filters, which keep a key in whichever stage was open when it came.
	ErrScalable = errors.New("scalable filters cannot be joined")
)

// Union adds every key of other. If their configurations differ it changes
// nothing and returns an [ErrMismatch] that names the differences.
func (f *Filter) Union(other *Filter) error {
	if err := f.join(other); err != nil {
		return err
	}
	f.bits.Or(&other.bits)
	for w, word := range other.counters {
		f.counters[w] = addCounters(f.counters[w], word)
	}
	return nil
}

// Intersect keeps the keys that other has too, and fails as [Filter.Union] does. A key then
// passes exactly if it passed both. The filter is fuller than one of the shared keys alone
// would be, so [Stats] overestimates them.
func (f *Filter) Intersect(other *Filter) error {
	if err := f.join(other); err != nil {
		return err
	}
	f.bits.And(&other.bits)
	for w, word := range other.counters {
		f.counters[w] = leastCounters(f.counters[w], word)
	}
	return nil
}

// join checks that other's bits mean the same, and keeps only what is known of both.
func (f *Filter) join(other *Filter) error {
	ours, theirs := &f.config, &other.config
	if f.path == unmade || other.path == unmade || ours.Kind == Scalable || theirs.Kind == Scalable {
		return ErrScalable
	}
	if !ours.sameLayout(theirs) {
		if err := ours.match(*theirs); err != nil {
			return err
		}
	}
	if ours.EncodingAssumed {
		ours.Encoding = theirs.Encoding // the better guess
	}
	ours.EncodingAssumed = ours.EncodingAssumed || theirs.EncodingAssumed
	if theirs.Target > ours.Target {
		ours.Target = theirs.Target
	}
	return nil
}

func (c Config) match(other Config) error {
	if c.EncodingAssumed || other.EncodingAssumed {
		other.Encoding = c.Encoding
	}
	differences := slices.Concat(
		difference("kind", c.Kind, other.Kind),
		difference("bits", c.Bits, other.Bits),
		difference("hashes", c.Hashes, other.Hashes),
		difference("hash function", c.Hash, other.Hash),
		difference("seed", c.Seed, other.Seed),
		difference("key encoding", c.Encoding, other.Encoding),
	)
	if len(differences) > 0 {
		return fmt.Errorf("%w in %s", ErrMismatch, strings.Join(differences, ", "))
	}
	return nil
}

func difference[T comparable](what string, a, b T) []string {
	if a == b {
		return nil
	}
	return []string{fmt.Sprintf("%s (%v and %v)", what, a, b)}
}
