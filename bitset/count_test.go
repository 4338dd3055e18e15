package bitset

import (
	"math"
	"testing"

	"pgregory.net/rapid"
)

func TestCountingAgreesWithThePortablePath(t *testing.T) {
	word := rapid.OneOf(rapid.Uint64(), rapid.Just[uint64](math.MaxUint64))
	rapid.Check(t, func(t *rapid.T) {
		n := rapid.IntRange(1, 200).Draw(t, "words")
		// Starting one word in puts the vectors off their alignment.
		a, b := rapid.SliceOfN(word, n, n).Draw(t, "a")[1:], rapid.SliceOfN(word, n, n).Draw(t, "b")[:n-1]
		if count(a) != countPortably(a) || countAnd(a, b) != countAndPortably(a, b) {
			t.Fatalf("count %d, want %d; of and %d, want %d", count(a), countPortably(a), countAnd(a, b), countAndPortably(a, b))
		}
	})
}

func TestALargeFullBitsetOverflowsNoCounter(t *testing.T) {
	b := New(1<<22 + 77)
	b.SetRange(0, b.Len())
	if b.Count() != b.Len() || b.AndCount(b) != b.Len() {
		t.Errorf("%d and %d of %d", b.Count(), b.AndCount(b), b.Len())
	}
}
