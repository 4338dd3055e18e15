package bitset

import (
	"iter"
	"math/bits"
)

// All yields the index of each set bit, in ascending order.
func (b *Bitset) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for w, word := range b.words {
			for ; word != 0; word &= word - 1 {
				if !yield(w*wordBits + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// Next returns the first set bit at or after from, and whether there is one.
func (b *Bitset) Next(from int) (int, bool) {
	i := b.next(from, 0)
	return max(i, 0), i >= 0
}

// NextClear returns the first clear bit at or after from, and whether there is one.
func (b *Bitset) NextClear(from int) (int, bool) {
	if i := b.next(from, ^uint64(0)); uint(i) < uint(b.len) {
		return i, true
	}
	return 0, false
}

// next returns the first bit from there on that differs from those of skipped, or -1.
func (b *Bitset) next(from int, skipped uint64) int {
	start, words := uint(max(from, 0)), b.words
	w := start / wordBits
	if w >= uint(len(words)) {
		return -1
	}
	if word := (words[w] ^ skipped) >> (start % wordBits); word != 0 {
		return int(start) + bits.TrailingZeros64(word)
	}
	for w++; w < uint(len(words)); w++ {
		if word := words[w] ^ skipped; word != 0 {
			return int(w)*wordBits + bits.TrailingZeros64(word)
		}
		for w+runWords < uint(len(words)) && allAre(skipped, (*[runWords]uint64)(words[w+1:])) {
			w += runWords
		}
	}
	return -1
}

// Previous returns the last set bit at or before from, and whether there is one.
func (b *Bitset) Previous(from int) (int, bool) {
	if from = min(from, b.len-1); from < 0 {
		return 0, false
	}
	words, w := b.words, int(uint(from)/wordBits)
	if word := words[w] << (^uint(from) % wordBits); word != 0 {
		return from - bits.LeadingZeros64(word), true
	}
	for w--; w >= 0; w-- {
		if word := words[w]; word != 0 {
			return w*wordBits + bits.Len64(word) - 1, true
		}
		for w >= runWords && allAre(0, (*[runWords]uint64)(words[w-runWords:])) {
			w -= runWords
		}
	}
	return 0, false
}

// A search passes over runWords words with one decision.
const runWords = 8

func allAre(word uint64, run *[runWords]uint64) bool {
	return (run[0]^word)|(run[1]^word)|(run[2]^word)|(run[3]^word)|(run[4]^word)|(run[5]^word)|(run[6]^word)|(run[7]^word) == 0
}

// Rank returns the number of set bits before bit i. It panics unless 0 ≤ i ≤ Len.
func (b *Bitset) Rank(i int) int {
	if uint(i) > uint(b.len) {
		panic(indexError{i, b.len})
	}
	w, n := uint(i)/wordBits, 0
	if w < uint(len(b.words)) {
		n = bits.OnesCount64(b.words[w] & (1<<(uint(i)%wordBits) - 1))
	}
	if w >= kernelWords {
		return n + countLong(and, b.words[:w], b.words[:w])
	}
	return n + countPortably(and, b.words[:w], b.words[:w])
}

// Select returns the set bit that has rank set bits before it, and whether there is one.
// It is the inverse of [Bitset.Rank].
func (b *Bitset) Select(rank int) (int, bool) {
	words, first := b.words, 0
	if rank < 0 {
		return 0, false
	}
	// No word holds more than 64 bits, so the one that is sought lies beyond rank/64 words.
	for rank >= kernelWords*wordBits && first < len(words) {
		run := words[first:min(first+rank/wordBits&^(kernelWords-1), len(words))]
		rank, first = rank-countLong(and, run, run), first+len(run)
	}
	for w := first; w < len(words); w++ {
		n := bits.OnesCount64(words[w])
		if rank < n {
			return w*wordBits + selectInWord(words[w], rank), true
		}
		rank -= n
	}
	return 0, false
}

// selectInWord finds the byte by the running counts of all eight at once, and then the bit.
func selectInWord(word uint64, rank int) int {
	const eachByte = 0x0101010101010101
	counts := word - word>>1&(0x55*eachByte)
	counts = counts&(0x33*eachByte) + counts>>2&(0x33*eachByte)
	running := (counts + counts>>4) & (0x0f * eachByte) * eachByte
	beyond := (running + uint64(0x7f-rank)*eachByte) & (0x80 * eachByte) // the bytes whose running count is above rank
	shift := uint(bits.TrailingZeros64(beyond)) & 56
	word >>= shift
	for range rank - int(uint8(running<<8>>shift)) {
		word &= word - 1
	}
	return int(shift) + bits.TrailingZeros64(word)
}
