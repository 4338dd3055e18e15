package bitset

import (
	"fmt"
	"math/bits"
)

// SetRange sets the bits from from up to, but not including, to.
// Like a slice expression, it panics unless 0 ≤ from ≤ to ≤ Len.
func (b *Bitset) SetRange(from, to int) {
	if b.isEmptyRange(from, to) {
		return
	}
	words, head, tail := b.span(from, to)
	last := len(words) - 1
	first, final := words[0]|head, words[last]|tail
	if last >= kernelWords {
		combineWithOnes(or, words)
	} else {
		for i := 1; i < last; i++ {
			words[i] = ^uint64(0)
		}
	}
	words[last], words[0] = final, first
}

// ClearRange clears the bits of a range, given as for [Bitset.SetRange].
func (b *Bitset) ClearRange(from, to int) {
	if b.isEmptyRange(from, to) {
		return
	}
	words, head, tail := b.span(from, to)
	last := len(words) - 1
	first, final := words[0]&^head, words[last]&^tail
	if last >= kernelWords {
		clear(words)
	} else {
		for i := 1; i < last; i++ {
			words[i] = 0
		}
	}
	words[last], words[0] = final, first
}

// FlipRange inverts the bits of a range, given as for [Bitset.SetRange].
func (b *Bitset) FlipRange(from, to int) {
	if b.isEmptyRange(from, to) {
		return
	}
	words, head, tail := b.span(from, to)
	last := len(words) - 1
	first, final := words[0]^head, words[last]^tail
	if last >= kernelWords {
		combineWithOnes(xor, words)
	} else {
		for i := 1; i < last; i++ {
			words[i] = ^words[i]
		}
	}
	words[last], words[0] = final, first
}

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
	head, tail = ^uint64(0)<<(uint(from)%wordBits), ^uint64(0)>>(uint(-to)%wordBits)
	if len(words) == 1 {
		head &= tail
	}
	return words, head, tail
}

func combineWithOnes(op operation, words []uint64) {
	for done := combineOnes(op, words); done < len(words); done += kernelWords {
		combineRest(op, words[done:min(done+kernelWords, len(words))], allOnes[:])
	}
}
