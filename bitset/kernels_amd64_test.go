//go:build !purego

package bitset

import (
	"testing"

	"pgregory.net/rapid"
)

func TestOlderProcessorsGetTheSameAnswers(t *testing.T) {
	defer func(avx2, avx512 bool) { hasAVX2, hasAVX512 = avx2, avx512 }(hasAVX2, hasAVX512)
	hasAVX512 = false
	rapid.Check(t, checkKernels)
	hasAVX2 = false
	rapid.Check(t, checkKernels)
}
