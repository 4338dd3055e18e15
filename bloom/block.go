package bloom

import "math/bits"

const (
	// BlockBits is the size of a [SplitBlock] filter's blocks.
	BlockBits = 256
	// BlockHashes is the number of lanes in a block, and so of bits that a key sets.
	BlockHashes = 8

	laneBits   = BlockBits / BlockHashes
	blockWords = BlockBits / 64
)

// salts are the multipliers that the Parquet specification gives for the eight lanes.
var salts = [BlockHashes]uint32{
	0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31,
}

// blockOf picks a block by the high half of a hash. The low half picks the bits.
func blockOf(hash uint64, blocks int) int { return int(hash >> 32 * uint64(blocks) >> 32) }

// laneHash's top five bits are a key's bit in a lane.
func laneHash(hash uint64, lane int) uint32 { return uint32(hash) * salts[lane] }

func (c *Config) probeBlock(hash uint64, visit probe) {
	first := blockOf(hash, c.Bits/BlockBits) * BlockBits
	for lane := range BlockHashes {
		salted := laneHash(hash, lane)
		if !visit(uint64(salted), first+lane*laneBits+int(salted>>27)) {
			return
		}
	}
}

// wordMask returns a key's two bits in word w of its block.
func wordMask(hash uint64, w int) uint64 {
	return 1<<(laneHash(hash, 2*w)>>27) | 1<<laneBits<<(laneHash(hash, 2*w+1)>>27)
}

func blockAt(words []uint64, hash uint64) *[blockWords]uint64 {
	return (*[blockWords]uint64)(words[blockOf(hash, len(words)/blockWords)*blockWords:])
}

// addToBlockPortably reports whether all the key's bits were set already.
func addToBlockPortably(words []uint64, hash uint64) bool {
	block := blockAt(words, hash)
	var missing uint64
	for w := range block {
		mask := wordMask(hash, w)
		missing |= mask &^ block[w]
		block[w] |= mask
	}
	return missing == 0
}

func testBlockPortably(words []uint64, hash uint64) bool {
	block := blockAt(words, hash)
	var missing uint64
	for w := range block {
		missing |= wordMask(hash, w) &^ block[w]
	}
	return missing == 0
}

func addToBlocksPortably(words, hashes []uint64) {
	for _, hash := range hashes {
		addToBlockPortably(words, hash)
	}
}

func testBlocksPortably(words, hashes []uint64, present []bool) {
	for i, hash := range hashes {
		present[i] = testBlockPortably(words, hash)
	}
}

// countLanesPortably returns the set bits, and the sum over blocks of the ways to pick a set bit in each lane.
func countLanesPortably(words []uint64) (set int, passing uint64) {
	for ; len(words) >= blockWords; words = words[blockWords:] {
		ways := uint64(1)
		for _, word := range words[:blockWords] {
			low, high := bits.OnesCount32(uint32(word)), bits.OnesCount64(word>>laneBits)
			set, ways = set+low+high, ways*uint64(low*high)
		}
		passing += ways
	}
	return set, passing
}
