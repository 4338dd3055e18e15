//go:build !amd64 || purego

package bitset

func count(words []uint64) int { return countPortably(words) }

func countAnd(a, b []uint64) int { return countAndPortably(a, b) }

func combineMost(operation, []uint64, []uint64) (done int) { return 0 }
