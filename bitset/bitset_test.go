package bitset

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// drawBits returns a bitset and the same bits as a plain slice.
func drawBits(t *rapid.T) (*Bitset, []bool) {
	n := rapid.OneOf(rapid.IntRange(0, 300), rapid.SampledFrom([]int{63, 64, 65, 128, 1024, 2200})).Draw(t, "length")
	plain := rapid.SliceOfN(rapid.Bool(), n, n).Draw(t, "bits")
	b := New(n)
	for i, set := range plain {
		if set {
			b.Set(i)
		}
	}
	return b, plain
}

func indexes(plain []bool) []int {
	var set []int
	for i, bit := range plain {
		if bit {
			set = append(set, i)
		}
	}
	return set
}

func mustMatch(t *rapid.T, b *Bitset, plain []bool) {
	want := indexes(plain)
	if got := slices.Collect(b.All()); !slices.Equal(got, want) || b.Count() != len(want) || b.Len() != len(plain) {
		t.Fatalf("%d of %d bits set: %v; want %v of %d", b.Count(), b.Len(), got, want, len(plain))
	}
}

func TestSingleBitsMatchASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, plain := drawBits(t)
		for i, was := range plain {
			if b.Get(i) != was {
				t.Fatalf("Get(%d) = %v", i, !was)
			}
			switch rapid.IntRange(0, 2).Draw(t, "operation") {
			case 0:
				b.Clear(i)
				plain[i] = false
			case 1:
				b.Flip(i)
				plain[i] = !was
			default:
				if b.TestAndSet(i) != was {
					t.Fatalf("TestAndSet(%d) = %v", i, !was)
				}
				plain[i] = true
			}
		}
		mustMatch(t, b, plain)
	})
}

func TestRangesMatchASlice(t *testing.T) {
	updates := []struct {
		apply func(b *Bitset, from, to int)
		bit   func(was bool) bool
	}{
		{(*Bitset).SetRange, func(bool) bool { return true }},
		{(*Bitset).ClearRange, func(bool) bool { return false }},
		{(*Bitset).FlipRange, func(was bool) bool { return !was }},
	}
	rapid.Check(t, func(t *rapid.T) {
		b, plain := drawBits(t)
		for _, update := range updates {
			from := rapid.IntRange(0, b.Len()).Draw(t, "from")
			to := rapid.IntRange(from, b.Len()).Draw(t, "to")
			if got, want := b.CountRange(from, to), len(indexes(plain[from:to])); got != want {
				t.Fatalf("CountRange = %d, want %d", got, want)
			}
			skip := slices.Index(plain[from:], true)
			if got, ok := b.Next(from); ok != (skip >= 0) || ok && got != from+skip {
				t.Fatalf("Next = %d, %v; want to skip %d", got, ok, skip)
			}
			update.apply(b, from, to)
			for i := from; i < to; i++ {
				plain[i] = update.bit(plain[i])
			}
			mustMatch(t, b, plain)
		}
	})
}

func TestAlgebraMatchesASlice(t *testing.T) {
	operations := map[string]struct {
		inPlace func(a, b *Bitset)
		count   func(a, b *Bitset) int
		bit     func(a, b bool) bool
		grows   bool
	}{
		"and":     {(*Bitset).And, (*Bitset).AndCount, func(a, b bool) bool { return a && b }, false},
		"and-not": {(*Bitset).AndNot, (*Bitset).AndNotCount, func(a, b bool) bool { return a && !b }, false},
		"or":      {(*Bitset).Or, (*Bitset).OrCount, func(a, b bool) bool { return a || b }, true},
		"xor":     {(*Bitset).Xor, (*Bitset).XorCount, func(a, b bool) bool { return a != b }, true},
	}
	for name, op := range operations {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			a, plainA := drawBits(t)
			b, plainB := drawBits(t)
			want := make([]bool, len(plainA))
			if op.grows {
				want = make([]bool, max(len(plainA), len(plainB)))
			}
			for i := range want {
				want[i] = op.bit(i < len(plainA) && plainA[i], i < len(plainB) && plainB[i])
			}
			if got := op.count(a, b); got != len(indexes(want)) {
				t.Fatalf("count = %d, want %d", got, len(indexes(want)))
			}
			result := a.Clone()
			op.inPlace(result, b)
			mustMatch(t, result, want)
			mustMatch(t, a, plainA)
			mustMatch(t, b, plainB)
		}))
	}
}

func TestResizeForgetsTheBitsItCuts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, plain := drawBits(t)
		n := rapid.IntRange(0, len(plain)).Draw(t, "cut")
		b.Resize(n)
		b.Resize(len(plain))
		clear(plain[n:])
		mustMatch(t, b, plain)
	})
}

func TestFlipAllCountsNoPadding(t *testing.T) {
	for _, n := range []int{0, 1, 63, 64, 65, 100, 128} {
		b := New(n)
		b.FlipRange(0, n)
		if b.Count() != n || b.CountRange(0, n) != n || b.CountRange(n, n) != 0 {
			t.Errorf("%d bits flipped: count %d", n, b.Count())
		}
	}
}

func TestOutOfRangePanics(t *testing.T) {
	b := New(100)
	for name, call := range map[string]func(){
		"in the padding":  func() { b.Set(100) },
		"negative index":  func() { b.Get(-1) },
		"range too long":  func() { b.SetRange(0, 101) },
		"range reversed":  func() { b.CountRange(2, 1) },
		"negative length": func() { New(-1) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("no panic")
				}
			}()
			call()
		})
	}
}

func TestFromWordsRefusesWhatDoesNotFit(t *testing.T) {
	for n, words := range map[int][]uint64{-1: nil, 65: {0}, 64: {0, 0}, 3: {8}} {
		if _, err := FromWords(words, n); err == nil {
			t.Errorf("FromWords(%v, %d) succeeded", words, n)
		}
	}
}
