//go:build !amd64 || purego

package bitset

func combineLong(op operation, a, b []uint64) { combineRest(op, a, b) }

func countLong(op operation, a, b []uint64) int { return countRest(op, a, b) }

func flipMost([]uint64) (done int) { return 0 }

func fillMost([]uint64, uint64) (done int) { return 0 }
