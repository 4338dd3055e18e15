package bitset

import (
	"fmt"
	"math/bits"
)

// SetRange sets the bits from from up to, but not including, to.
// Like a slice expression, it panics unless 0 ≤ from ≤ to ≤ Len.
func (b *Bitset) SetRange(from, to int) {
	if !b.isShortRange(from, to) {
		b.combineRange(or, from, to)
		return
	}
	words, mask, last := b.words, headMask(from), uint(to-1)/wordBits
	for w := uint(from) / wordBits; w < last; w, mask = w+1, ^uint64(0) {
		words[w] |= mask
	}
	words[last] |= mask & tailMask(to)
}

// ClearRange clears the bits of a range, given as for [Bitset.SetRange].
func (b *Bitset) ClearRange(from, to int) {
	if !b.isShortRange(from, to) {
		b.combineRange(andNot, from, to)
		return
	}
	words, mask, last := b.words, headMask(from), uint(to-1)/wordBits
	for w := uint(from) / wordBits; w < last; w, mask = w+1, ^uint64(0) {
		words[w] &^= mask
	}
	words[last] &^= mask & tailMask(to)
}

// FlipRange inverts the bits of a range, given as for [Bitset.SetRange].
func (b *Bitset) FlipRange(from, to int) {
	if !b.isShortRange(from, to) {
		b.combineRange(xor, from, to)
		return
	}
	words, mask, last := b.words, headMask(from), uint(to-1)/wordBits
	for w := uint(from) / wordBits; w < last; w, mask = w+1, ^uint64(0) {
		words[w] ^= mask
	}
	words[last] ^= mask & tailMask(to)
}

// isShortRange reports whether a range is valid, not empty, and too short for the kernels.
func (b *Bitset) isShortRange(from, to int) bool {
	return uint(to-from-1) < kernelWords*wordBits && from >= 0 && uint(to) <= uint(b.len)
}

func (b *Bitset) combineRange(op operation, from, to int) {
	if b.isEmptyRange(from, to) {
		return
	}
	words, head, tail := b.span(from, to)
	last := len(words) - 1
	first, final := op.apply(words[0], head), op.apply(words[last], tail)
	switch {
	case op == xor:
		flip(words)
	case op == andNot && len(words) > clearWords:
		clear(words)
	default:
		fill(words, op.apply(0, ^uint64(0)))
	}
	words[0], words[last] = first, final
}

// From clearWords on, the runtime clears faster than the kernel.
const clearWords = 4096

// CountRange returns the number of set bits in a range, given as for [Bitset.SetRange].
func (b *Bitset) CountRange(from, to int) int {
	if b.isEmptyRange(from, to) {
		return 0
	}
	words, head, tail := b.span(from, to)
	last := len(words) - 1
	n := bits.OnesCount64(words[0] & head)
	switch {
	case last == 0:
		return n
	case last >= kernelWords:
		n += countLong(and, words, words) - bits.OnesCount64(words[0]) - bits.OnesCount64(words[last])
	default:
		n += countPortably(and, words[1:last], words[1:last])
	}
	return n + bits.OnesCount64(words[last]&tail)
}

func (b *Bitset) isEmptyRange(from, to int) bool {
	if uint(from) > uint(to) || uint(to) > uint(b.len) {
		panic(rangeError{from, to, b.len})
	}
	return from == to
}

type rangeError struct{ from, to, len int }

func (e rangeError) Error() string {
	return fmt.Sprintf("bitset: range [%d:%d] out of range with length %d", e.from, e.to, e.len)
}

// span returns the words that a range touches, and which bits of the first and the last are inside it.
// If those are one word, head alone is right. The range must not be empty.
func (b *Bitset) span(from, to int) (words []uint64, head, tail uint64) {
	words = b.words[uint(from)/wordBits : uint(to-1)/wordBits+1]
	head, tail = headMask(from), tailMask(to)
	if len(words) == 1 {
		head &= tail
	}
	return words, head, tail
}

func headMask(from int) uint64 { return ^uint64(0) << (uint(from) % wordBits) }
func tailMask(to int) uint64   { return ^uint64(0) >> (uint(-to) % wordBits) }

func flip(words []uint64) {
	for i := flipMost(words); i < len(words); i++ {
		words[i] = ^words[i]
	}
}

func fill(words []uint64, word uint64) {
	for i := fillMost(words, word); i < len(words); i++ {
		words[i] = word
	}
}
