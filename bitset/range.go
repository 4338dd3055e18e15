package bitset

import (
	"fmt"
	"math/bits"
)

// SetRange sets the bits from from up to, but not including, to.
// Like a slice expression, it panics unless 0 ≤ from ≤ to ≤ Len.
func (b *Bitset) SetRange(from, to int) {
	b.updateRange(from, to, func(word, mask uint64) uint64 { return word | mask })
}

// ClearRange clears the bits of a range, given as for [Bitset.SetRange].
func (b *Bitset) ClearRange(from, to int) {
	b.updateRange(from, to, func(word, mask uint64) uint64 { return word &^ mask })
}

// FlipRange inverts the bits of a range, given as for [Bitset.SetRange].
func (b *Bitset) FlipRange(from, to int) {
	b.updateRange(from, to, func(word, mask uint64) uint64 { return word ^ mask })
}

// CountRange returns the number of set bits in a range, given as for [Bitset.SetRange].
func (b *Bitset) CountRange(from, to int) int {
	words, head, tail := b.span(from, to)
	if len(words) == 0 {
		return 0
	}
	return count(words) - bits.OnesCount64(words[0]&^head) - bits.OnesCount64(words[len(words)-1]&^tail)
}

func (b *Bitset) updateRange(from, to int, update func(word, mask uint64) uint64) {
	words, mask, tail := b.span(from, to)
	for i, word := range words {
		if i == len(words)-1 {
			mask &= tail
		}
		words[i] = update(word, mask)
		mask = ^uint64(0)
	}
}

// span returns the words that a range touches, and which bits of the first and the last are inside it.
func (b *Bitset) span(from, to int) (words []uint64, head, tail uint64) {
	if from < 0 || from > to || to > b.len {
		panic(fmt.Sprintf("bitset: range [%d:%d] out of range with length %d", from, to, b.len))
	}
	if from == to {
		return nil, 0, 0
	}
	last := to - 1
	return b.words[from/wordBits : last/wordBits+1],
		^uint64(0) << (from % wordBits),
		^uint64(0) >> (wordBits - 1 - last%wordBits)
}
