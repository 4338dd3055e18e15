//go:build !purego

package bloom

import "golang.org/x/sys/cpu"

// The kernels read this themselves and jump to the portable code without it,
// since a function in between would cost a fifth of a test.
var hasAVX2, countsLanes = cpu.X86.HasAVX2, cpu.X86.HasAVX512VPOPCNTDQ && cpu.X86.HasAVX512VL //nolint:unused // read in assembly

// The kernels check no bounds: there must be a block, a hash, and room for each answer.

//go:noescape
func addToBlock(words []uint64, hash uint64) bool

//go:noescape
func testBlock(words []uint64, hash uint64) bool

//go:noescape
func addToBlocks(words, hashes []uint64)

//go:noescape
func testBlocks(words, hashes []uint64, present []bool)

//go:noescape
func countLanes(words []uint64) (set int, passing uint64)
