package bloom

import (
	"slices"

	"github.com/zeebo/xxh3"
)

// batchSize keys are hashed before any of their bits is touched. It is 256 so that a key's position in a batch fits a byte.
const batchSize = 256

// indexRoom is how many indexes of bits are worked out at once. It is enough for two keys of any filter.
const indexRoom = 2 * MaxHashes

// AddBatch adds every key. It is faster than a call for each, because their memory accesses overlap.
func (f *Filter) AddBatch(keys [][]byte) {
	f.make()
	var room [batchSize]uint64
	var unwanted [batchSize]bool
	for batch := range slices.Chunk(keys, batchSize) {
		if f.path < remixing {
			f.testAndAddAllByProbing(batch, unwanted[:])
		} else {
			f.addDigests(f.digestAll(room[:], batch))
		}
	}
}

func (f *Filter) addDigests(hashes []uint64) {
	switch {
	case f.path == staged:
		var unwanted [batchSize]bool
		for ; len(hashes) > batchSize; hashes = hashes[batchSize:] {
			f.testAndAddAllStaged(hashes[:batchSize], unwanted[:])
		}
		f.testAndAddAllStaged(hashes, unwanted[:len(hashes)])
	case f.path == blocked && len(hashes) > 0:
		addToBlocks(f.open.words, hashes)
	case len(f.counters) > cachedWords:
		f.addCounted(hashes)
	default:
		for _, hash := range hashes {
			if f.open.add(hash); f.counters != nil {
				f.raiseCounters(hash)
			}
		}
	}
}

// TestBatch stores the result of [Filter.Test] for keys[i] in present[i].
// It panics if present is shorter than keys.
func (f *Filter) TestBatch(keys [][]byte, present []bool) {
	present = slices.Clip(present)[:len(keys)]
	if f.path < remixing {
		for i, key := range keys {
			present[i] = f.Test(key)
		}
		return
	}
	var room [batchSize]uint64
	for batch := range slices.Chunk(keys, batchSize) {
		f.testDigests(f.digestAll(room[:], batch), present[:len(batch)])
		present = present[len(batch):]
	}
}

// testDigests takes at least one key, and at most batchSize.
func (f *Filter) testDigests(hashes []uint64, present []bool) {
	if f.path == blocked {
		testBlocks(f.open.words, hashes, present)
		return
	}
	testAll(f.closed, hashes, present)
	f.open.markPassing(hashes, present)
}

// TestAndAddBatch stores the result of [Filter.TestAndAdd] for keys[i] in present[i],
// so a key passes on the bits of those before it. It panics if present is shorter than keys.
func (f *Filter) TestAndAddBatch(keys [][]byte, present []bool) {
	present = slices.Clip(present)[:len(keys)]
	if f.make(); f.path < remixing {
		f.testAndAddAllByProbing(keys, present)
		return
	}
	var room [batchSize]uint64
	for batch := range slices.Chunk(keys, batchSize) {
		if hashes := f.digestAll(room[:], batch); f.path == staged {
			f.testAndAddAllStaged(hashes, present[:len(batch)])
		} else {
			for i, hash := range hashes {
				present[i] = f.testAndAddDigest(hash)
			}
		}
		present = present[len(batch):]
	}
}

// testAndAddAllByProbing finds the bits of several keys before it touches any.
func (f *Filter) testAndAddAllByProbing(keys [][]byte, present []bool) {
	var room [indexRoom]int
	words, hashes := f.bits.Words(), f.config.Hashes
	for batch := range slices.Chunk(keys, len(room)/hashes) {
		indexes := room[:0]
		for _, key := range batch {
			indexes = f.config.AppendIndexes(indexes, key)
		}
		for key := range batch {
			all := uint64(1)
			for _, i := range indexes[key*hashes:][:hashes] {
				word, bit := &words[uint(i)/64], uint(i)%64
				all &= *word >> bit
				*word |= 1 << bit
			}
			present[key] = all != 0
		}
		if present = present[len(batch):]; f.counters != nil {
			for _, i := range indexes {
				f.counters.increment(i)
			}
		}
	}
}

func (f *Filter) digestAll(room []uint64, keys [][]byte) []uint64 {
	hashes := room[:len(keys)]
	if f.defaultHash {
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
