//go:build !purego

package bitset

import "golang.org/x/sys/cpu"

var (
	hasAVX2 = cpu.X86.HasAVX2
	// The first processors with AVX-512 slow down when they use it. Those that can count bits with it do not.
	hasAVX512 = cpu.X86.HasAVX512VPOPCNTDQ // read in assembly
)

func combineLong(op operation, a, b []uint64) {
	done := kernelShare(a)
	if done > 0 {
		combineVectors(op, &a[0], &b[0], done, 8*kernelWords)
	}
	if done < len(a) {
		combineRest(op, a[done:], b[done:])
	}
}

func countLong(op operation, a, b []uint64) (n int) {
	done := kernelShare(a)
	if done > 0 {
		n = countVectors(op, &a[0], &b[0], done)
	}
	if done < len(a) {
		n += countRest(op, a[done:], b[done:])
	}
	return n
}

// combineOnes combines the first words with ones, and leaves the rest to the caller.
func combineOnes(op operation, words []uint64) (done int) {
	if done = kernelShare(words); done > 0 {
		combineVectors(op, &words[0], &allOnes[0], done, 0)
	}
	return done
}

func kernelShare(words []uint64) int {
	if !hasAVX2 {
		return 0
	}
	return len(words) &^ (kernelWords - 1)
}

// combineVectors moves along b by stride bytes at each step.
//
//go:noescape
func combineVectors(op operation, a, b *uint64, n, stride int)

//go:noescape
func countVectors(op operation, a, b *uint64, n int) int
