package bloom

import "errors"

// MaxCount is where a [Counting] filter's counters saturate. One that gets
// there has lost count and stays there, so that no removal clears a bit that another key needs.
const MaxCount = 1<<counterBits - 1

var (
	// ErrNotCounting is returned by [Filter.Remove] for the other kinds.
	ErrNotCounting = errors.New("only a counting filter can remove keys")
	// ErrAbsent is returned by [Filter.Remove] for a key that is surely not in the filter.
	ErrAbsent = errors.New("the key is not in the filter")
)

// Remove undoes one Add of a key in a [Counting] filter.
//
// Remove only keys that were added. It refuses most others with [ErrAbsent],
// but it cannot tell a false positive, and removing one takes bits from keys that are present.
func (f *Filter) Remove(key []byte) error {
	if f.counters == nil {
		return ErrNotCounting
	}
	var room [16]int
	if !f.removeAt(f.appendIndexes(room[:0], key)) {
		return ErrAbsent
	}
	return nil
}

// removeAt lowers the counters of one key's bits. If any is 0, it changes nothing and returns false.
func (f *Filter) removeAt(indexes []int) bool {
	counters, words := f.counters, f.open.words
	for _, i := range indexes {
		if counters.get(i) == 0 {
			return false
		}
	}
	for _, i := range indexes {
		words[uint(i)/64] &^= counters.decrement(i) << (uint(i) % 64)
	}
	return true
}

// raiseCounters is the counters' part of adding one key, given by its digest.
func (f *Filter) raiseCounters(hash uint64) {
	for range f.config.Hashes {
		f.counters.increment(int(reduce(hash, f.config.Bits)))
		hash = remix(hash)
	}
}

// cachedWords of counters stay in the processor's cache, where preloading them would only cost time.
const cachedWords = 1 << 16

// addCounted adds keys to a large counting filter, by their digests.
func (f *Filter) addCounted(hashes []uint64) {
	var room [indexRoom]int
	counters, words := f.counters, f.open.words
	for from, step := 0, indexRoom/f.open.hashes; from < len(hashes); from += step {
		indexes := f.open.appendIndexes(room[:0], hashes[from:min(from+step, len(hashes))]...)
		f.preload(indexes)
		for _, i := range indexes {
			words[uint(i)/64] |= 1 << (uint(i) % 64)
			counters.increment(i)
		}
	}
}

// removeBatch removes keys in order, until one is absent. It returns how many it removed.
func (f *Filter) removeBatch(keys [][]byte) (removed int) {
	var room [indexRoom]int
	for removed < len(keys) {
		indexes, perKey := room[:0], f.open.hashes
		for _, key := range keys[removed:min(removed+indexRoom/perKey, len(keys))] {
			indexes = f.appendIndexes(indexes, key)
		}
		for f.preload(indexes); len(indexes) > 0; indexes, removed = indexes[perKey:], removed+1 {
			if !f.removeAt(indexes[:perKey]) {
				return removed
			}
		}
	}
	return removed
}

// preload brings some counters and their bits into the processor's cache. The loop does nothing else, so
// dozens of cache misses are in flight at once. Its result only keeps the compiler from dropping the loads.
//
//go:noinline
func (f *Filter) preload(indexes []int) (unused uint64) { //nolint:unparam // see above
	counters, words := f.counters, f.open.words
	for _, i := range indexes {
		unused |= counters[uint(i)/countersPerWord] | words[uint(i)/64]
	}
	return unused
}

// Counter returns the counter of bit i. In a filter without counters, a set bit counts as 1.
func (f *Filter) Counter(i int) int {
	switch {
	case !f.Bits().Get(i):
		return 0
	case f.counters == nil:
		return 1
	default:
		return f.counters.get(i)
	}
}
