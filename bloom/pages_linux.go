package bloom

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

const hugePage = 2 << 20

// newWords asks for huge pages under a large filter. Its probes land anywhere,
// so with small pages nearly each one also misses the processor's table of pages.
func newWords(n int) []uint64 {
	words := make([]uint64, n)
	if size := 8 * n; size >= 2*hugePage {
		// Only a hint: the filter works the same if the kernel declines.
		_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&words[0])), size), unix.MADV_HUGEPAGE)
	}
	return words
}
