package bloom

import (
	"sync"
	"sync/atomic"
)

// Concurrent is a filter that any number of goroutines may add to and test at once.
// A key passes every test that starts after its Add has returned.
//
// Classic and split-block filters take no lock. Counting and scalable ones do.
type Concurrent struct {
	filter *Filter
	locked bool
	mu     sync.RWMutex
}

// NewConcurrent takes over a filter, which must not be used directly until every goroutine is done with the result.
func NewConcurrent(f *Filter) *Concurrent {
	f.make()
	return &Concurrent{filter: f, locked: f.config.Kind == Counting || f.config.Kind == Scalable}
}

// Add puts a key in the filter.
func (c *Concurrent) Add(key []byte) { c.TestAndAdd(key) }

// AddString is [Concurrent.Add] for a string, without copying it.
func (c *Concurrent) AddString(key string) { c.TestAndAdd(bytesOf(key)) }

// TestAndAdd adds a key, and reports whether it passed already. Of several
// goroutines that add a new key at once, at least one is told that it did not.
func (c *Concurrent) TestAndAdd(key []byte) bool {
	if c.locked {
		c.mu.Lock()
		defer c.mu.Unlock()
		return c.filter.TestAndAdd(key)
	}
	var room [16]int
	indexes, words := c.filter.appendIndexes(room[:0], key), c.filter.open.words
	// All the loads come first, so that their cache misses overlap. An atomic write would hold the next one up.
	missing := 0
	for _, i := range indexes {
		indexes[missing] = i
		missing += int(^atomic.LoadUint64(&words[uint(i)/64]) >> (uint(i) % 64) & 1)
	}
	for _, i := range indexes[:missing] {
		atomic.OrUint64(&words[uint(i)/64], 1<<(uint(i)%64))
	}
	return missing == 0
}

// Test reports whether a key may be present. False means that it is surely absent.
func (c *Concurrent) Test(key []byte) bool {
	if c.locked {
		c.mu.RLock()
		defer c.mu.RUnlock()
		return c.filter.Test(key)
	}
	var room [16]int
	words, all := c.filter.open.words, uint64(1)
	for _, i := range c.filter.appendIndexes(room[:0], key) {
		all &= atomic.LoadUint64(&words[uint(i)/64]) >> (uint(i) % 64)
	}
	return all != 0
}

// TestString is [Concurrent.Test] for a string, without copying it.
func (c *Concurrent) TestString(key string) bool { return c.Test(bytesOf(key)) }

// Snapshot returns a copy with every key whose Add has returned, to inspect or write while others go on.
func (c *Concurrent) Snapshot() *Filter {
	if c.locked {
		c.mu.RLock()
		defer c.mu.RUnlock()
		return c.filter.Clone()
	}
	snapshot := empty(c.filter.config)
	for w := range snapshot.open.words {
		snapshot.open.words[w] = atomic.LoadUint64(&c.filter.open.words[w])
	}
	return snapshot
}
