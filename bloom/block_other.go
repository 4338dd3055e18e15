//go:build !amd64 || purego

package bloom

func addToBlock(words []uint64, hash uint64) bool { return addToBlockPortably(words, hash) }

func testBlock(words []uint64, hash uint64) bool { return testBlockPortably(words, hash) }

func addToBlocks(words, hashes []uint64) { addToBlocksPortably(words, hashes) }

func testBlocks(words, hashes []uint64, present []bool) { testBlocksPortably(words, hashes, present) }

func countLanes(words []uint64) (set int, passing uint64) { return countLanesPortably(words) }
