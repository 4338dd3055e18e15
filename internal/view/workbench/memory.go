package workbench

import (
	"runtime/debug"
	"runtime/metrics"
)

// A filter of largeBytes or more has its garbage collected here. Left alone, Go lets the heap
// grow to twice what is in use, and keeps a dropped filter while the next one is filled.
const largeBytes = 64 << 20

// A collector keeps the garbage beside a large filter to a fraction of its size.
type collector struct{ allocated uint64 }

// collect returns all garbage to the system.
func (c *collector) collect() {
	debug.FreeOSMemory()
	c.allocated = allocatedBytes()
}

// keepUp collects if much has been allocated since the last time.
func (c *collector) keepUp(filterBytes int) {
	if filterBytes >= largeBytes && allocatedBytes()-c.allocated > uint64(max(filterBytes/4, 2*largeBytes)) {
		c.collect()
	}
}

func allocatedBytes() uint64 {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}
