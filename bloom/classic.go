package bloom

func (f *Filter) addRemixed(hash uint64) {
	words, size := f.bits.Words(), f.config.Bits
	for range f.config.Hashes {
		i := reduce(hash, size)
		words[i/64] |= 1 << (i % 64)
		hash = remix(hash)
	}
}

func (f *Filter) testAndAddRemixed(hash uint64) bool {
	words, size := f.bits.Words(), f.config.Bits
	all := uint64(1)
	for range f.config.Hashes {
		i := reduce(hash, size)
		all &= words[i/64] >> (i % 64)
		words[i/64] |= 1 << (i % 64)
		hash = remix(hash)
	}
	return all != 0
}

// testRemixed looks at four bits before each decision. One bit of a half-full
// filter is a coin toss, and a wrong guess costs the processor more than three more loads.
func (f *Filter) testRemixed(hash uint64) bool {
	words, size := f.bits.Words(), f.config.Bits
	all := uint64(1)
	for n := range f.config.Hashes {
		i := reduce(hash, size)
		all &= words[i/64] >> (i % 64)
		if n%4 == 3 && all == 0 {
			return false
		}
		hash = remix(hash)
	}
	return all != 0
}

// testAllRemixed takes one bit of every key still in doubt, round after round
// and without branching on it, so that many cache misses are in flight at once.
func (f *Filter) testAllRemixed(hashes []uint64, present []bool) {
	words, size := f.bits.Words(), f.config.Bits
	var keys [batchSize]uint8
	for key := range hashes {
		keys[key] = uint8(key)
	}
	for range f.config.Hashes {
		kept := 0
		for n, hash := range hashes {
			i := reduce(hash, size)
			hashes[kept], keys[uint8(kept)] = remix(hash), keys[uint8(n)]
			kept += int(words[i/64] >> (i % 64) & 1)
		}
		hashes = hashes[:kept]
	}
	clear(present)
	for _, key := range keys[:len(hashes)] {
		present[key] = true
	}
}
