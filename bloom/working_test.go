package bloom

import (
	"math/bits"
	"slices"
	"testing"
)

func TestTheToyHashAddsUpTheLetters(t *testing.T) {
	c := Config{Hash: Toy, Bits: 16, Hashes: 2}
	// 3 + 1 + 20 is 24, and (3 × 2 + 1) × 2 + 20 is 34.
	for _, key := range []string{"cat", "CAT"} {
		if got := c.AppendIndexes(nil, []byte(key)); !slices.Equal(got, []int{24 % 16, 34 % 16}) {
			t.Errorf("%s sets %v", key, got)
		}
	}
}

func TestTheWorkingLeadsToTheRealBits(t *testing.T) {
	keys := append(keysOf(Random, 0, 50), []byte("polygenelubricants"), []byte("é😀\xff"), nil)
	for _, hash := range Hashes() {
		c := Config{Hash: hash, Bits: 1000, Hashes: 3}
		f := must(New(c))
		for _, key := range keys {
			w, probes := c.Working(key), f.Probes(key)
			if w.Hash != probes[0].Hash || bits.Len64(w.Hash) > c.HashWidth() {
				t.Errorf("%s of %q: %+v, but the probe is %+v", hash, key, w, probes[0])
			}
			if n := len(w.Steps); (n > 0) != ((hash == Toy || hash == Java) && len(key) > 0) || n > 0 && uint32(w.Steps[n-1].After) != uint32(w.Hash) {
				t.Errorf("%s of %q: the steps miss the hash: %+v", hash, key, w)
			}
			for _, p := range probes {
				index, _ := bits.Mul64(p.Hash, 1000)
				if dividend, divided := c.Dividend(p.Hash); divided {
					index = dividend % 1000
				}
				if int(index) != p.Index {
					t.Errorf("%s of %q: worked out %d for %+v", hash, key, index, p)
				}
			}
		}
	}
}

func TestTheWorkingOfASplitBlockFilterSelectsItsBlock(t *testing.T) {
	for _, hash := range Hashes() {
		c, key := Config{Kind: SplitBlock, Hash: hash, Bits: 1000 * BlockBits}.Fitted(), []byte("some key")
		if got, want := c.Working(key).Hash*1000>>32, c.AppendIndexes(nil, key)[0]/BlockBits; int(got) != want {
			t.Errorf("%s: block %d, want %d", hash, got, want)
		}
	}
}
