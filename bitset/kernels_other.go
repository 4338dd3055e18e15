//go:build !amd64 || purego

package bitset

func combineLong(op operation, a, b []uint64) { combineRest(op, a, b) }

func countLong(op operation, a, b []uint64) int { return countRest(op, a, b) }

func combineOnes(operation, []uint64) (done int) { return 0 }
