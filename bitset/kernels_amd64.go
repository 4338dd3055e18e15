//go:build !purego

package bitset

import "golang.org/x/sys/cpu"

// kernelWords is how many words the kernels take at a step. The rest is done portably.
const kernelWords = 16

func count(words []uint64) int {
	n := kernelShare(words)
	if n == 0 {
		return countPortably(words)
	}
	return countAVX2(&words[0], n) + countPortably(words[n:])
}

func countAnd(a, b []uint64) int {
	n := kernelShare(a)
	if n == 0 {
		return countAndPortably(a, b)
	}
	return countAndPortably(a[n:], b[n:]) + countAndAVX2(&a[0], &b[0], n)
}

func combineMost(op operation, a, b []uint64) (done int) {
	if done = kernelShare(a); done > 0 {
		combineAVX2(op, &a[0], &b[0], done)
	}
	return done
}

func kernelShare(words []uint64) int {
	if !cpu.X86.HasAVX2 {
		return 0
	}
	return len(words) &^ (kernelWords - 1)
}

//go:noescape
func countAVX2(words *uint64, n int) int

//go:noescape
func countAndAVX2(a, b *uint64, n int) int

//go:noescape
func combineAVX2(op operation, a, b *uint64, n int)
