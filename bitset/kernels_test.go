package bitset

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestTheKernelsAgreeWithThePortablePath(t *testing.T) { rapid.Check(t, checkKernels) }

func checkKernels(t *rapid.T) {
	word := rapid.OneOf(rapid.Uint64(), rapid.Just[uint64](math.MaxUint64))
	n := rapid.IntRange(1, 200).Draw(t, "words")
	// Starting one word in puts the vectors off their alignment.
	a, b := rapid.SliceOfN(word, n, n).Draw(t, "a")[1:], rapid.SliceOfN(word, n, n).Draw(t, "b")[:n-1]
	for _, op := range []operation{and, andNot, or, xor} {
		if got, want := countLong(op, a, b), countPortably(op, a, b); got != want {
			t.Fatalf("operation %d counts %d, want %d", op, got, want)
		}
		got, want := slices.Clone(a), slices.Clone(a)
		combineLong(op, got, b)
		combinePortably(op, want, b)
		flip(got)
		for i := range want {
			if got[i] != ^want[i] {
				t.Fatalf("operation %d gives %x for word %d, want %x", op, ^got[i], i, want[i])
			}
		}
	}
}

func TestALongRangeIsCleared(t *testing.T) {
	b := New(2 * clearWords * wordBits)
	b.SetRange(1, b.Len())
	if b.ClearRange(3, b.Len()-1); b.Count() != 3 || !b.Get(2) || !b.Get(b.Len()-1) {
		t.Errorf("left %v", b)
	}
}

func TestALargeFullBitsetOverflowsNoCounter(t *testing.T) {
	b := New(1<<22 + 77)
	b.SetRange(0, b.Len())
	if b.Count() != b.Len() || b.AndCount(b) != b.Len() {
		t.Errorf("%d and %d of %d", b.Count(), b.AndCount(b), b.Len())
	}
}
