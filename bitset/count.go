package bitset

import "math/bits"

func countPortably(words []uint64) int {
	n := 0
	for _, word := range words {
		n += bits.OnesCount64(word)
	}
	return n
}

func countAndPortably(a, b []uint64) int {
	n := 0
	for i, word := range b[:len(a)] {
		n += bits.OnesCount64(a[i] & word)
	}
	return n
}
