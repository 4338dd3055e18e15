package bloom

import (
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

func TestManyGoroutinesLoseNoKey(t *testing.T) {
	const goroutines = 8
	keys := keysOf(Random, 0, 2000)
	for _, c := range []Config{{}, {Hash: Guava}, {Kind: Counting}, {Kind: SplitBlock}, {Kind: Scalable}} {
		c.Bits, c.Hashes = 1<<13, 20
		if c.Kind != Scalable {
			c.Bits = 1 << 18
		}
		c = c.Fitted()
		shared := NewConcurrent(must(New(c)))
		var adding sync.WaitGroup
		var firsts, denied atomic.Int64
		for range goroutines {
			adding.Go(func() {
				for _, key := range keys {
					if !shared.TestAndAdd(key) {
						firsts.Add(1)
					}
					if !shared.Test(key) || !shared.TestString(string(key)) {
						denied.Add(1)
					}
				}
				shared.Snapshot()
			})
		}
		adding.Wait()
		shared.AddString("last")
		keys := append(slices.Clip(keys), []byte("last"))
		if denied.Load() > 0 || firsts.Load() < int64(len(keys)-1) || !shared.Snapshot().Bits().Equal(filled(c, keys).Bits()) {
			t.Errorf("%s with %s: %d denied, %d first", c.Kind, c.Hash, denied.Load(), firsts.Load())
		}
	}
}
