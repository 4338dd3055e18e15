package bloom

import "slices"

// An array is the bits of a classic filter, or of one stage of a scalable filter.
type array struct {
	words        []uint64
	bits, hashes int
}

func (a *array) add(hash uint64) {
	words, size := a.words, a.bits
	for range a.hashes {
		i := reduce(hash, size)
		words[i/64] |= 1 << (i % 64)
		hash = remix(hash)
	}
}

// appendIndexes appends the bits of each key, given by its digest.
func (a *array) appendIndexes(dst []int, hashes ...uint64) []int {
	size, perKey := a.bits, a.hashes
	for _, hash := range hashes {
		for range perKey {
			dst, hash = append(dst, int(reduce(hash, size))), remix(hash)
		}
	}
	return dst
}

// addAndCountFresh returns how many of the key's bits were clear.
func (a *array) addAndCountFresh(hash uint64) (fresh int) {
	words, size := a.words, a.bits
	for range a.hashes {
		i := reduce(hash, size)
		word := words[i/64]
		fresh += int(^word >> (i % 64) & 1)
		words[i/64] = word | 1<<(i%64)
		hash = remix(hash)
	}
	return fresh
}

// test looks at four bits before each decision. The processor cannot predict one
// bit of a half-full filter, and a mispredicted branch costs more than three more loads.
func (a *array) test(hash uint64) bool {
	words, size := a.words, a.bits
	all := uint64(1)
	for n := range a.hashes {
		i := reduce(hash, size)
		all &= words[i/64] >> (i % 64)
		if n%4 == 3 && all == 0 {
			return false
		}
		hash = remix(hash)
	}
	return all != 0
}

// testAll finds the keys of a batch that pass any of some arrays.
func testAll(arrays []array, hashes []uint64, present []bool) {
	clear(present)
	for i := range slices.Backward(arrays) {
		arrays[i].markPassing(hashes, present)
	}
}

// markPassing sets present for the keys that pass, and skips those for which it is set already.
// Each round tests one more bit of every key that has not failed yet.
func (a *array) markPassing(hashes []uint64, present []bool) {
	var d candidates
	n := 0
	for key, hash := range hashes {
		if d.hashes[uint8(n)], d.keys[uint8(n)] = hash, uint8(key); !present[key] {
			n++
		}
	}
	d.n = n
	for round := 0; round < a.hashes && d.n > 0; round++ {
		d.load(a.words, a.bits)
		d.dropAbsent()
	}
	for _, key := range d.keys[:d.n] {
		present[key] = true
	}
}

// candidates are the n keys of a batch that no bit has ruled out yet.
type candidates struct {
	n      int
	keys   [batchSize]uint8 // places in the batch
	hashes [batchSize]uint64
	bits   [batchSize]uint8
}

// load fetches each key's next bit. Nothing in the loop waits for a load, so dozens of cache misses are in flight at once.
//
//go:noinline
func (d *candidates) load(words []uint64, size int) {
	for n, hash := range d.hashes[:d.n] {
		i := reduce(hash, size)
		d.bits[n] = uint8(words[i/64] >> (i % 64))
	}
}

// dropAbsent keeps the keys whose last bit was set. If it or load were inlined, its loop would run out of registers.
//
//go:noinline
func (d *candidates) dropAbsent() {
	kept := 0
	for n, hash := range d.hashes[:d.n] {
		d.hashes[uint8(kept)], d.keys[uint8(kept)] = remix(hash), d.keys[n]
		kept += int(d.bits[n] & 1)
	}
	d.n = kept
}
