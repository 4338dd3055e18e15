package bloom

const (
	counterBits     = 4
	countersPerWord = 64 / counterBits
)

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

// decrement leaves a counter of 0 or [MaxCount] alone. It returns 1 if the counter has come down to 0, and else 0.
func (c counters) decrement(i int) (emptied uint64) {
	const lowered = 1<<MaxCount - 2 // a bit for each count from 1 to MaxCount-1, since a branch would be hard to predict
	word, shift := c.locate(i)
	count := *word >> shift & MaxCount
	*word -= lowered >> count & 1 << shift
	return 2 >> count & 1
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
