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

// The searches are small enough to be inlined, which matters more than speed over long runs: most end in their first word.

// Next returns the first set bit at or after from, and whether there is one.
func (b *Bitset) Next(from int) (int, bool) {
	from = max(from, 0)
	if w := from / wordBits; w < len(b.words) {
		if word := b.words[w] >> (from % wordBits); word != 0 {
			return from + bits.TrailingZeros64(word), true
		}
		w++
		for i, word := range b.words[w:] {
			if word != 0 {
				return (w+i)*wordBits + bits.TrailingZeros64(word), true
			}
		}
	}
	return 0, false
}

// NextClear returns the first clear bit at or after from, and whether there is one.
func (b *Bitset) NextClear(from int) (int, bool) {
	from = max(from, 0)
	if words, w := b.words, uint(from)/wordBits; from < b.len {
		word := words[w] | (1<<(uint(from)%wordBits) - 1)
		for word == ^uint64(0) {
			if w++; w >= uint(len(words)) {
				break
			}
			word = words[w]
		}
		if from = int(w)*wordBits + bits.TrailingZeros64(^word); from < b.len {
			return from, true
		}
	}
	return 0, false
}

// Previous returns the last set bit at or before from, and whether there is one.
func (b *Bitset) Previous(from int) (int, bool) {
	words, wanted := b.words, ^uint64(0)
	w := len(words) - 1
	if from < b.len {
		w, wanted = from>>6, wanted>>(^uint(from)%wordBits)
	}
	for ; uint(w) < uint(len(words)); w, wanted = w-1, ^uint64(0) {
		if word := words[w] & wanted; word != 0 {
			return w*wordBits + bits.Len64(word) - 1, true
		}
	}
	return 0, false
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
