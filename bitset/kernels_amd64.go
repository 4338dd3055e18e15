//go:build !purego

package bitset

import "golang.org/x/sys/cpu"

var (
	hasAVX2 = cpu.X86.HasAVX2
	// The first processors with AVX-512 slow down when they use it. Those that can count bits with it do not.
	hasAVX512 = cpu.X86.HasAVX512VPOPCNTDQ // read in assembly
)

// allOnes stands in for b where a range is flipped.
var allOnes = func() (words [kernelWords]uint64) {
	for i := range words {
		words[i] = ^uint64(0)
	}
	return words
}()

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

// flipMost and fillMost do the first words, and leave the rest to the caller.

func flipMost(words []uint64) (done int) {
	if done = kernelShare(words); done > 0 {
		combineVectors(xor, &words[0], &allOnes[0], done, 0)
	}
	return done
}

func fillMost(words []uint64, word uint64) (done int) {
	if done = kernelShare(words); done > 0 {
		fillVectors(&words[0], done, word)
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

//go:noescape
func fillVectors(a *uint64, n int, word uint64)
