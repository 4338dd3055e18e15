package bitset

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// drawRuns is drawBits with long runs of equal bits, which searches pass over in their own way.
func drawRuns(t *rapid.T) (*Bitset, []bool) {
	var plain []bool
	for range rapid.IntRange(0, 6).Draw(t, "runs") {
		length := rapid.OneOf(rapid.IntRange(1, 70), rapid.IntRange(500, 3000)).Draw(t, "run")
		plain = append(plain, slices.Repeat([]bool{rapid.Bool().Draw(t, "set")}, length)...)
	}
	b := New(len(plain))
	for _, i := range indexes(plain) {
		b.Set(i)
	}
	return b, plain
}

func drawEither(t *rapid.T) (*Bitset, []bool) {
	if rapid.Bool().Draw(t, "in runs") {
		return drawRuns(t)
	}
	return drawBits(t)
}

func TestSearchesMatchASlice(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, plain := drawEither(t)
		scan := func(from, step int, want bool) (int, bool) {
			for i := from; 0 <= i && i < len(plain); i += step {
				if plain[i] == want {
					return i, true
				}
			}
			return 0, false
		}
		for _, from := range rapid.SliceOfN(rapid.IntRange(-2, len(plain)+70), 10, 10).Draw(t, "from") {
			check := func(name string, search func(int) (int, bool), start, step int, bit bool) {
				want, exists := scan(start, step, bit)
				if got, found := search(from); got != want || found != exists {
					t.Fatalf("%s(%d) = %d, %v; want %d, %v", name, from, got, found, want, exists)
				}
			}
			check("Next", b.Next, max(from, 0), 1, true)
			check("NextClear", b.NextClear, max(from, 0), 1, false)
			check("Previous", b.Previous, min(from, len(plain)-1), -1, true)
		}
	})
}

func TestRankAndSelectAreInverses(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		b, plain := drawEither(t)
		set := indexes(plain)
		for rank, i := range set {
			if got, found := b.Select(rank); got != i || !found || b.Rank(i) != rank {
				t.Fatalf("Select(%d) = %d, %v, and Rank(%d) = %d", rank, got, found, i, b.Rank(i))
			}
		}
		for _, rank := range []int{-1, len(set), len(set) + 5000} {
			if _, found := b.Select(rank); found || b.Rank(b.Len()) != len(set) {
				t.Fatalf("Select(%d) found a bit among %d, or the last rank is %d", rank, len(set), b.Rank(b.Len()))
			}
		}
	})
}

func TestSubsetAndOverlapFollowTheCounts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a, _ := drawEither(t)
		b, _ := drawEither(t)
		inside, outside := a.Clone(), a.Clone()
		inside.And(b)
		outside.AndNot(b)
		for _, x := range []*Bitset{a, b, inside, outside} {
			if x.IsSubset(b) != (x.AndNotCount(b) == 0) || x.Overlaps(b) != (x.AndCount(b) > 0) {
				t.Fatalf("%v and %v: subset %v, overlap %v", x, b, x.IsSubset(b), x.Overlaps(b))
			}
		}
	})
}
