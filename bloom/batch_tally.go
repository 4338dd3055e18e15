package bloom

import "slices"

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
			if f.path == blocked {
				present[i] = addToBlock(f.bits.Words(), hash)
			} else {
				present[i] = f.testAndAddRemixed(hash)
				if f.counters != nil {
					f.countRemixed(hash)
				}
			}
		}
		present = present[len(batch):]
	}
}
