//go:build !purego

package bloom

import "testing"

func TestOlderProcessorsCountLanesAlike(t *testing.T) {
	f := filled(Config{Kind: SplitBlock, Bits: 100 * BlockBits, Hashes: BlockHashes}, keysOf(Random, 0, 3000))
	want := f.Stats()
	defer func(was bool) { countsLanes = was }(countsLanes)
	if countsLanes = false; f.Stats() != want {
		t.Errorf("%+v, want %+v", f.Stats(), want)
	}
}
