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

// testAllRemixed takes two bits of every key still in doubt, round after round.
// Nothing in the loop that loads them depends on a load, so that many cache misses are in flight at once.
func (f *Filter) testAllRemixed(hashes []uint64, present []bool) {
	words, size := f.bits.Words(), f.config.Bits
	var keys, passed [batchSize]uint8
	for key := range hashes {
		keys[uint8(key)] = uint8(key)
	}
	for left := f.config.Hashes; left > 0; left -= 2 {
		for n, hash := range hashes {
			i := reduce(hash, size)
			j := i
			if left > 1 {
				hash = remix(hash)
				j = reduce(hash, size)
			}
			hashes[n], passed[uint8(n)] = remix(hash), uint8(words[i/64]>>(i%64)&(words[j/64]>>(j%64))&1)
		}
		kept := 0
		for n, hash := range hashes {
			hashes[kept], keys[uint8(kept)] = hash, keys[uint8(n)]
			kept += int(passed[uint8(n)])
		}
		hashes = hashes[:kept]
	}
	clear(present)
	for _, key := range keys[:len(hashes)] {
		present[key] = true
	}
}

// countRemixed is the counters' part of an addition.
func (f *Filter) countRemixed(hash uint64) {
	for range f.config.Hashes {
		f.counters.increment(int(reduce(hash, f.config.Bits)))
		hash = remix(hash)
	}
}
