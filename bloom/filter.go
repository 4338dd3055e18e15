package bloom

import (
	"slices"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/bloomvine/bloomvine/bitset"
)

// Filter is a Bloom filter of any [Kind]. No method keeps or changes the keys it is given.
//
// The zero Filter is empty and ready for use: it is [Scalable], with a rate of [DefaultRate].
type Filter struct {
	config      Config
	path        path
	defaultHash bool // the hash is XXH3 without a seed, which is worth calling directly
	bits        bitset.Bitset
	counters    counters // Counting only; a bit is set exactly when its counter is not 0

	// open is where a key's bits are set: all the bits, or the last stage of a Scalable filter.
	open   array
	closed []array // Scalable only: the earlier stages
	room   int     // Scalable only: how many more bits may be set in open
}

// path is the fastest code that can find a filter's bits.
type path uint8

const (
	unmade   path = iota // the zero Filter
	probing              // Config.probe, for Java's hash and the toy
	stepping             // steps.go, for other libraries' schemes
	// The paths from here on start from a key's 64-bit digest.
	remixing // classic.go
	blocked  // block.go
	staged   // scalable.go
)

// DefaultRate is the false-positive rate to take where nobody has chosen one.
const DefaultRate = 0.01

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
func NewFor(keys int, rate float64) (*Filter, error) { return newPlanned(Plan{Keys: keys, Rate: rate}) }

// NewScalable returns a filter that grows with its keys, and stays within a false-positive rate.
func NewScalable(rate float64) (*Filter, error) { return newPlanned(Plan{Kind: Scalable, Rate: rate}) }

func newPlanned(asked Plan) (*Filter, error) {
	plan, err := Solve(asked)
	if err != nil {
		return nil, err
	}
	c := plan.Config()
	c.Target = asked.Rate
	return New(c)
}

// FromBits returns a filter that takes over bits, which a filter with the same
// configuration has set. For a counting filter the counts are unknown, so each set bit is saturated.
func FromBits(c Config, bits *bitset.Bitset) (*Filter, error) {
	if err := c.Validate(); err != nil {
		return nil, err
	}
	if _, whole := c.stagesIn(bits.Len()); !whole {
		actual := c
		actual.Bits = bits.Len()
		return nil, c.match(actual)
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
	f := &Filter{config: c, bits: *bits, defaultHash: c.Hash == XXH3 && c.Seed == 0, open: array{bits.Words(), c.Bits, c.Hashes}}
	switch {
	case c.Kind == Scalable:
		f.path = staged
		f.findStages()
	case c.Kind == SplitBlock:
		f.path = blocked
	case c.Hash == XXH3 || c.Hash == XXH64:
		f.path = remixing
	case c.Hash == Java || c.Hash == Toy:
		f.path = probing
	default:
		f.path = stepping
	}
	return f
}

// made returns f, or for the zero Filter the empty one that it stands for. It leaves f alone, as readers must.
func (f *Filter) made() *Filter {
	if f.path != unmade {
		return f
	}
	return defaultFilter()
}

func defaultFilter() *Filter {
	f, _ := NewScalable(DefaultRate) // that plan can be met
	return f
}

// make readies the zero Filter for a change.
func (f *Filter) make() {
	if f.path == unmade {
		*f = *f.made()
	}
}

// Config returns the configuration that the filter was made with.
func (f *Filter) Config() Config { return f.made().config }

// Bits returns the filter's own bits, not a copy. They are for reading only.
// Those of a [Scalable] filter are its stages, one after another.
func (f *Filter) Bits() *bitset.Bitset { return &f.made().bits }

// Bytes returns the memory that the filter takes now.
func (f *Filter) Bytes() int { return 8 * (len(f.Bits().Words()) + len(f.counters)) }

// SetEncoding records how the filter's keys were encoded, for one whose file did not say.
func (f *Filter) SetEncoding(e Encoding) {
	f.make()
	f.config.Encoding, f.config.EncodingAssumed = e, false
}

// SetTarget records the false-positive rate that the filter is meant to keep. It ignores one that is not between 0 and 1.
func (f *Filter) SetTarget(rate float64) {
	if f.make(); 0 < rate && rate < 1 {
		f.config.Target = rate
	}
}

// Add puts a key in the filter.
func (f *Filter) Add(key []byte) {
	switch {
	case f.defaultHash && f.path == blocked:
		addToBlock(f.open.words, xxh3.Hash(key))
	case f.defaultHash && f.path == remixing && f.counters == nil:
		f.open.add(xxh3.Hash(key))
	default:
		f.TestAndAdd(key)
	}
}

// Test reports whether a key may be present. False means that it is surely absent.
func (f *Filter) Test(key []byte) bool {
	var hash uint64
	switch {
	case f.defaultHash:
		hash = xxh3.Hash(key)
	case f.path == stepping:
		return f.testStepping(key)
	case f.path < remixing:
		return f.path == probing && f.testByProbing(key)
	default:
		hash = f.config.digest(key)
	}
	if f.path == blocked {
		return testBlock(f.open.words, hash)
	}
	return f.open.test(hash) || f.path == staged && f.testClosed(hash)
}

// TestAndAdd adds a key and returns what [Filter.Test] would have returned before.
func (f *Filter) TestAndAdd(key []byte) bool {
	switch f.make(); {
	case f.path >= remixing:
		return f.testAndAddDigest(f.config.digest(key))
	case f.path == stepping && f.counters == nil:
		return f.testAndAddStepping(key)
	}
	return f.testAndAddByProbing(key)
}

func (f *Filter) testAndAddDigest(hash uint64) bool {
	switch {
	case f.path == blocked:
		return addToBlock(f.open.words, hash)
	case f.path == staged:
		return f.testAndAddStaged(hash)
	case f.counters != nil:
		f.raiseCounters(hash)
	}
	return f.open.addAndCountFresh(hash) == 0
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

// Reset empties the filter. A [Scalable] one goes back to its first stage.
func (f *Filter) Reset() {
	if f.path == staged || f.path == unmade {
		*f = *empty(f.Config())
		return
	}
	if f.bits.Reset(); f.counters != nil {
		clear(f.counters)
	}
}

// Clone returns a copy that shares nothing with f.
func (f *Filter) Clone() *Filter {
	f = f.made()
	clone := assemble(f.config, f.bits.Clone())
	clone.counters = slices.Clone(f.counters)
	return clone
}

// Equal reports whether both send keys to the same bits, and have the same bits and counters.
func (f *Filter) Equal(other *Filter) bool {
	f, other = f.made(), other.made()
	return f.config.sameLayout(&other.config) && f.bits.Equal(&other.bits) && slices.Equal(f.counters, other.counters)
}
