package bloom

import (
	"encoding/binary"
	"math/bits"
)

// These are the two uses of murmur3 that no library offers.

// sparkHashes hashes a key, and then again with that hash as the seed.
func sparkHashes(key []byte, seed uint32) (first, second uint32) {
	first = sparkMurmur(key, seed)
	return first, sparkMurmur(key, first)
}

// sparkMurmur is murmur3's 32-bit hash, but for a slip that Spark has to keep:
// each byte after the last whole four is mixed in as a signed block of its own.
func sparkMurmur(key []byte, hash uint32) uint32 {
	mix := func(block uint32) {
		hash = bits.RotateLeft32(hash^bits.RotateLeft32(block*0xcc9e2d51, 15)*0x1b873593, 13)*5 + 0xe6546b64
	}
	rest := key
	for ; len(rest) >= 4; rest = rest[4:] {
		mix(binary.LittleEndian.Uint32(rest))
	}
	for _, b := range rest {
		mix(uint32(int8(b)))
	}
	hash ^= uint32(len(key))
	hash = (hash ^ hash>>16) * 0x85ebca6b
	hash = (hash ^ hash>>13) * 0xc2b2ae35
	return hash ^ hash>>16
}

// murmurTwice returns murmur3's 128-bit hash of a key, and of the key with a byte 1 after it, in one pass.
func murmurTwice(key []byte) (a1, a2, b1, b2 uint64) {
	var h1, h2 uint64
	rest := key
	for ; len(rest) >= 16; rest = rest[16:] {
		h1, h2 = murmurRound(h1^murmurLow(binary.LittleEndian.Uint64(rest)), h2, murmurHigh(binary.LittleEndian.Uint64(rest[8:])))
	}
	var low, high uint64
	tail := len(rest)
	if tail >= 8 {
		low, rest = binary.LittleEndian.Uint64(rest), rest[8:]
	}
	for i, b := range rest {
		high |= uint64(b) << (8 * i & 63)
	}
	longerLow, longerHigh := low, high|1<<(8*tail&63)
	if tail < 8 {
		low, high, longerLow, longerHigh = high, 0, longerHigh, 0
	}
	a1, a2 = murmurFinish(h1^murmurLow(low), h2^murmurHigh(high), len(key))
	if h1 ^= murmurLow(longerLow); tail == 15 { // the byte completes a block
		h1, h2 = murmurRound(h1, h2, murmurHigh(longerHigh))
	} else {
		h2 ^= murmurHigh(longerHigh)
	}
	b1, b2 = murmurFinish(h1, h2, len(key)+1)
	return a1, a2, b1, b2
}

const murmurC1, murmurC2 = 0x87c37b91114253d5, 0x4cf5ad432745937f

func murmurLow(word uint64) uint64  { return bits.RotateLeft64(word*murmurC1, 31) * murmurC2 }
func murmurHigh(word uint64) uint64 { return bits.RotateLeft64(word*murmurC2, 33) * murmurC1 }

func murmurRound(h1, h2, high uint64) (uint64, uint64) {
	h1 = (bits.RotateLeft64(h1, 27)+h2)*5 + 0x52dce729
	return h1, (bits.RotateLeft64(h2^high, 31)+h1)*5 + 0x38495ab5
}

func murmurFinish(h1, h2 uint64, length int) (uint64, uint64) {
	h2 ^= uint64(length)
	h1 = h1 ^ uint64(length) + h2
	h1, h2 = murmurAvalanche(h1), murmurAvalanche(h1+h2)
	return h1 + h2, h1 + 2*h2
}

func murmurAvalanche(h uint64) uint64 {
	h = (h ^ h>>33) * 0xff51afd7ed558ccd
	h = (h ^ h>>33) * 0xc4ceb9fe1a85ec53
	return h ^ h>>33
}
