package bloom

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// batchSize keys are hashed before any of their bits is touched. A place in a batch fits a byte.
const batchSize = 256

// AddBatch adds every key. It is faster than a call for each, because their memory accesses overlap.
func (f *Filter) AddBatch(keys [][]byte) {
	if f.path == probing {
		for _, key := range keys {
			f.Add(key)
		}
		return
	}
	var room [batchSize]uint64
	for batch := range slices.Chunk(keys, batchSize) {
		f.addDigests(f.digestAll(room[:], batch))
	}
}

func (f *Filter) addDigests(hashes []uint64) {
	if f.path == blocked && len(hashes) > 0 {
		addToBlocks(f.bits.Words(), hashes)
		return
	}
	for _, hash := range hashes {
		f.addRemixed(hash)
		if f.counters != nil {
			f.countRemixed(hash)
		}
	}
}

// TestBatch stores the result of [Filter.Test] for keys[i] in present[i].
// It panics if present is shorter than keys.
func (f *Filter) TestBatch(keys [][]byte, present []bool) {
	present = slices.Clip(present)[:len(keys)]
	if f.path == probing {
		for i, key := range keys {
			present[i] = f.Test(key)
		}
		return
	}
	var room [batchSize]uint64
	for batch := range slices.Chunk(keys, batchSize) {
		hashes := f.digestAll(room[:], batch)
		if f.path == blocked {
			testBlocks(f.bits.Words(), hashes, present[:len(batch)])
		} else {
			f.testAllRemixed(hashes, present[:len(batch)])
		}
		present = present[len(batch):]
	}
}

// TestAndAddBatch stores the result of [Filter.TestAndAdd] for keys[i] in present[i],
// so a key passes on the bits of those before it. It panics if present is shorter than keys.
func (f *Filter) TestAndAddBatch(keys [][]byte, present []bool) {
	present = slices.Clip(present)[:len(keys)]
	if f.path == probing {
		for i, key := range keys {
			present[i] = f.TestAndAdd(key)
		}
		return
	}
	var room [batchSize]uint64
	for batch := range slices.Chunk(keys, batchSize) {
		for i, hash := range f.digestAll(room[:], batch) {
			present[i] = f.testAndAddDigest(hash)
		}
		present = present[len(batch):]
	}
}

func (f *Filter) digestAll(room []uint64, keys [][]byte) []uint64 {
	hashes := room[:len(keys)]
	if f.plain {
		for i, key := range keys {
			hashes[i] = xxh3.Hash(key)
		}
		return hashes
	}
	for i, key := range keys {
		hashes[i] = f.config.digest(key)
	}
	return hashes
}
