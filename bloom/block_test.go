package bloom

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestBlocksAgreeWithThePortablePath(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := blockWords * rapid.IntRange(1, 9).Draw(t, "blocks")
		hashes := rapid.SliceOfN(rapid.Map(rapid.Uint64(), scramble), 2, 300).Draw(t, "hashes")
		hashes = append(hashes, 0, ^uint64(0))
		fast, portable := make([]uint64, size), make([]uint64, size)
		addToBlocks(fast, hashes[:len(hashes)/2])
		addToBlocksPortably(portable, hashes[:len(hashes)/2])

		got, want := make([]bool, len(hashes)), make([]bool, len(hashes))
		testBlocks(fast, hashes, got)
		testBlocksPortably(portable, hashes, want)
		for _, hash := range hashes {
			got = append(got, testBlock(fast, hash), addToBlock(fast, hash))
			want = append(want, testBlockPortably(portable, hash), addToBlockPortably(portable, hash))
		}
		set, passing := countLanes(fast)
		if wantSet, wantPassing := countLanesPortably(fast); set != wantSet || passing != wantPassing {
			t.Fatalf("%d bits and %d ways, want %d and %d", set, passing, wantSet, wantPassing)
		}
		if !slices.Equal(got, want) || !slices.Equal(fast, portable) {
			t.Fatalf("answers %v, want %v\nwords %x, want %x", got, want, fast, portable)
		}
	})
}
