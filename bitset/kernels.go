package bitset

import "math/bits"

// An operation is what a kernel does to each word of a and the word of b beside it.
type operation int

const (
	and operation = iota
	andNot
	or
	xor
)

// kernelWords is how many words the assembly takes at a step. Fewer are not worth the call.
const kernelWords = 16

// The portable loops are inlined where op is a constant, and shrink to one operation there.

func (op operation) apply(a, b uint64) uint64 {
	switch op {
	case and:
		return a & b
	case andNot:
		return a &^ b
	case or:
		return a | b
	default:
		return a ^ b
	}
}

func combinePortably(op operation, a, b []uint64) {
	for i, word := range b[:len(a)] {
		a[i] = op.apply(a[i], word)
	}
}

func countPortably(op operation, a, b []uint64) (n int) {
	for i, word := range b[:len(a)] {
		n += bits.OnesCount64(op.apply(a[i], word))
	}
	return n
}

func anyPortably(op operation, a, b []uint64) bool {
	var set uint64
	for i, word := range b[:len(a)] {
		set |= op.apply(a[i], word)
	}
	return set != 0
}

func count(words []uint64) (n int) {
	if len(words) >= kernelWords {
		return countLong(and, words, words)
	}
	for _, word := range words {
		n += bits.OnesCount64(word)
	}
	return n
}

// combineRest and countRest choose the loop once, for what the assembly leaves.

func combineRest(op operation, a, b []uint64) {
	switch op {
	case and:
		combinePortably(and, a, b)
	case andNot:
		combinePortably(andNot, a, b)
	case or:
		combinePortably(or, a, b)
	case xor:
		combinePortably(xor, a, b)
	}
}

func countRest(op operation, a, b []uint64) int {
	switch op {
	case and:
		return countPortably(and, a, b)
	case andNot:
		return countPortably(andNot, a, b)
	case or:
		return countPortably(or, a, b)
	default:
		return countPortably(xor, a, b)
	}
}
