package bloom

import "errors"

// MaxCount is where a [Counting] filter's counters saturate. One that gets
// there has lost count and stays there, so that no removal clears a bit that another key needs.
const MaxCount = 1<<counterBits - 1

const (
	counterBits     = 4
	countersPerWord = 64 / counterBits
)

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
	if !f.Test(key) {
		return ErrAbsent
	}
	f.config.probe(key, func(_ uint64, i int) bool {
		count := f.counters.get(i)
		if count > 0 && count < MaxCount {
			f.counters.set(i, count-1)
		}
		if count == 1 {
			f.bits.Clear(i)
		}
		return true
	})
	return nil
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

// counters packs sixteen counters into each word, lowest first.
type counters []uint64

func counterWords(n int) int { return roundUp(n, countersPerWord) / countersPerWord }

func (c counters) locate(i int) (word *uint64, shift uint) {
	return &c[uint(i)/countersPerWord], uint(i) % countersPerWord * counterBits
}

func (c counters) get(i int) int {
	word, shift := c.locate(i)
	return int(*word >> shift & MaxCount)
}

func (c counters) set(i, count int) {
	word, shift := c.locate(i)
	*word = *word&^(MaxCount<<shift) | uint64(count)<<shift
}

func (c counters) increment(i int) {
	word, shift := c.locate(i)
	saturated := (*word>>shift&MaxCount + 1) >> counterBits
	*word += (1 - saturated) << shift
}

// The counters of a word are worked on side by side: the even ones and then the odd, each in a byte of its own.
const evenCounters, carries = 0x0f0f0f0f0f0f0f0f, 0x1010101010101010

func addCounters(a, b uint64) uint64 {
	add := func(a, b uint64) uint64 {
		sum := a&evenCounters + b&evenCounters
		return (sum | sum&carries>>counterBits*MaxCount) & evenCounters
	}
	return add(a, b) | add(a>>counterBits, b>>counterBits)<<counterBits
}

func leastCounters(a, b uint64) uint64 {
	least := func(a, b uint64) uint64 {
		a, b = a&evenCounters, b&evenCounters
		notBelow := ((a | carries) - b) & carries >> counterBits * MaxCount
		return b&notBelow | a&^notBelow
	}
	return least(a, b) | least(a>>counterBits, b>>counterBits)<<counterBits
}

// inUse returns the words of a bitset in which the counters that are not 0 are set.
func (c counters) inUse() []uint64 {
	const perWord = 64 / countersPerWord
	words := make([]uint64, roundUp(len(c), perWord)/perWord)
	for w, word := range c {
		// Fold each counter into its lowest bit, then close the gaps between those.
		word |= word >> 2
		word = (word | word>>1) & 0x1111111111111111
		word = (word | word>>3) & 0x0303030303030303
		word = (word | word>>6) & 0x000f000f000f000f
		word = (word | word>>12) & 0x000000ff000000ff
		word = (word | word>>24) & 0xffff
		words[w/perWord] |= word << (w % perWord * countersPerWord)
	}
	return words
}
