package bloom

import (
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/bloomvine/bloomvine/bitset"
)

// Filter is a Bloom filter of any [Kind]. No method keeps or changes the keys it is given.
type Filter struct {
	config   Config
	path     path
	plain    bool // the hash is XXH3 without a seed, which is worth calling directly
	bits     *bitset.Bitset
	counters counters // Counting only; a bit is set exactly when its counter is not 0
}

// path is the fastest code that can find a filter's bits.
type path uint8

const (
	probing  path = iota // Config.probe, for other libraries' schemes
	remixing             // classic.go
	blocked              // block.go
)

// New returns an empty filter, or the error of [Config.Validate].
func New(c Config) (*Filter, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	return empty(c), nil
}

func empty(c Config) *Filter {
	f := assemble(c, bitset.New(c.Bits))
	if c.Kind == Counting {
		f.counters = make(counters, counterWords(c.Bits))
	}
	return f
}

// NewFor returns the smallest classic filter that holds so many keys at a false-positive rate.
func NewFor(keys int, rate float64) (*Filter, error) {
	plan, err := Solve(Plan{Keys: keys, Rate: rate})
	if err != nil {
		return nil, err
	}
	return New(plan.Config())
}

// FromBits returns a filter that takes over bits, which a filter with the same
// configuration has set. For a counting filter the counts are unknown, so each set bit is saturated.
func FromBits(c Config, bits *bitset.Bitset) (*Filter, error) {
	actual := c
	actual.Bits = bits.Len()
	if err := c.match(actual); err != nil {
		return nil, err
	}
	if err := c.Validate(); err != nil {
		return nil, err
	}
	f := assemble(c, bits)
	if c.Kind == Counting {
		f.counters = make(counters, counterWords(c.Bits))
		for i := range bits.All() {
			f.counters.set(i, MaxCount)
		}
	}
	return f, nil
}

func assemble(c Config, bits *bitset.Bitset) *Filter {
	f := &Filter{config: c, bits: bits, plain: c.Hash == XXH3 && c.Seed == 0}
	switch {
	case c.Kind == SplitBlock:
		f.path = blocked
	case c.Hash == XXH3 || c.Hash == XXH64:
		f.path = remixing
	}
	return f
}

// Config returns the configuration that the filter was made with.
func (f *Filter) Config() Config { return f.config }

// Bits returns the filter's own bits, not a copy. They are for reading only.
func (f *Filter) Bits() *bitset.Bitset { return f.bits }

// Add puts a key in the filter.
func (f *Filter) Add(key []byte) {
	switch {
	case f.plain && f.path == blocked:
		addToBlock(f.bits.Words(), xxh3.Hash(key))
	case f.plain && f.counters == nil:
		f.addRemixed(xxh3.Hash(key))
	default:
		f.TestAndAdd(key)
	}
}

// Test reports whether a key may be present. False means that it is surely absent.
func (f *Filter) Test(key []byte) bool {
	var hash uint64
	switch {
	case f.plain:
		hash = xxh3.Hash(key)
	case f.path == probing:
		return f.testByProbing(key)
	default:
		hash = f.config.digest(key)
	}
	if f.path == blocked {
		return testBlock(f.bits.Words(), hash)
	}
	return f.testRemixed(hash)
}

// TestAndAdd adds a key and returns what [Filter.Test] would have returned before.
func (f *Filter) TestAndAdd(key []byte) bool {
	if f.path == probing {
		return f.testAndAddByProbing(key)
	}
	return f.testAndAddDigest(f.config.digest(key))
}

func (f *Filter) testAndAddDigest(hash uint64) bool {
	if f.path == blocked {
		return addToBlock(f.bits.Words(), hash)
	}
	if f.counters != nil {
		f.countRemixed(hash)
	}
	return f.testAndAddRemixed(hash)
}

func (f *Filter) testByProbing(key []byte) (present bool) {
	f.config.probe(key, func(_ uint64, i int) bool {
		present = f.bits.Get(i)
		return present
	})
	return present
}

func (f *Filter) testAndAddByProbing(key []byte) bool {
	missing := 0
	f.config.probe(key, func(_ uint64, i int) bool {
		if !f.bits.TestAndSet(i) {
			missing++
		}
		if f.counters != nil {
			f.counters.increment(i)
		}
		return true
	})
	return missing == 0
}

// AddString is [Filter.Add] for a string, without copying it.
func (f *Filter) AddString(key string) { f.Add(bytesOf(key)) }

// TestString is [Filter.Test] for a string, without copying it.
func (f *Filter) TestString(key string) bool { return f.Test(bytesOf(key)) }

// TestAndAddString is [Filter.TestAndAdd] for a string, without copying it.
func (f *Filter) TestAndAddString(key string) bool { return f.TestAndAdd(bytesOf(key)) }

// bytesOf is safe because keys are only ever read.
func bytesOf(key string) []byte { return unsafe.Slice(unsafe.StringData(key), len(key)) }

// Union adds every key of other. If their configurations differ it changes
// nothing and returns an [ErrMismatch] that names the differences.
func (f *Filter) Union(other *Filter) error {
	if err := f.config.match(other.config); err != nil {
		return err
	}
	f.bits.Or(other.bits)
	if f.counters != nil {
		for i := range other.bits.All() {
			f.counters.set(i, min(f.counters.get(i)+other.counters.get(i), MaxCount))
		}
	}
	return nil
}

// Reset empties the filter.
func (f *Filter) Reset() {
	f.bits.Reset()
	clear(f.counters)
}

// Clone returns a copy that shares nothing with f.
func (f *Filter) Clone() *Filter {
	clone := *f
	clone.bits, clone.counters = f.bits.Clone(), slices.Clone(f.counters)
	return &clone
}

// Equal reports whether both have the same configuration, bits and counters.
func (f *Filter) Equal(other *Filter) bool {
	return f.config == other.config && f.bits.Equal(other.bits) && slices.Equal(f.counters, other.counters)
}
