//go:build !purego

package bloom

import "golang.org/x/sys/cpu"

func addToBlock(words []uint64, hash uint64) bool {
	if cpu.X86.HasAVX2 {
		return addToBlockAVX2(words, hash)
	}
	return addToBlockPortably(words, hash)
}

func testBlock(words []uint64, hash uint64) bool {
	if cpu.X86.HasAVX2 {
		return testBlockAVX2(words, hash)
	}
	return testBlockPortably(words, hash)
}

func addToBlocks(words, hashes []uint64) {
	if cpu.X86.HasAVX2 {
		addToBlocksAVX2(words, hashes)
	} else {
		addToBlocksPortably(words, hashes)
	}
}

func testBlocks(words, hashes []uint64, present []bool) {
	if cpu.X86.HasAVX2 {
		testBlocksAVX2(words, hashes, present[:len(hashes)])
	} else {
		testBlocksPortably(words, hashes, present)
	}
}

// The kernels check no bounds: words must hold at least one block, and hashes at least one hash.

//go:noescape
func addToBlockAVX2(words []uint64, hash uint64) bool

//go:noescape
func testBlockAVX2(words []uint64, hash uint64) bool

//go:noescape
func addToBlocksAVX2(words, hashes []uint64)

//go:noescape
func testBlocksAVX2(words, hashes []uint64, present []bool)
