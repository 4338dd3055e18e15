package networkview

import (
	"math/bits"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/trust"
)

// A map's filter has few hashes, so that one user's bits can be told apart in
// a picture, and 8 to 16 bits an entry, which makes its rate 0.5% to 3%.
const (
	mapFilterHashes       = 3
	mapFilterBitsPerEntry = 8
	mapFilterMinBits      = 64
)

// MapFilter is a computed map as a Bloom filter. It does not change once made.
type MapFilter struct {
	Filter *bloom.Filter
	Stats  bloom.Stats
	// Fresh holds the bits that the previous map did not set.
	Fresh *bitset.Bitset

	entries []trust.Entry
}

// FilterConfig returns the filter for a map of so many entries. Its size is a power
// of two, so that most changes leave the other bits where they were.
func FilterConfig(entries int) bloom.Config {
	size := max(mapFilterMinBits, entries*mapFilterBitsPerEntry)
	return bloom.Config{Bits: 1 << bits.Len(uint(size-1)), Hashes: mapFilterHashes}
}

// newMapFilter keeps entries and puts their names in a filter. previous is
// the same viewer's filter before a change, or nil, and then no bit is fresh.
func newMapFilter(entries []trust.Entry, previous *MapFilter) (*MapFilter, error) {
	config := FilterConfig(len(entries))
	filter, err := filterOf(config, entries)
	if err != nil {
		return nil, err
	}
	before := filter
	if previous != nil && previous.Filter.Config() == filter.Config() {
		before = previous.Filter
	} else if previous != nil {
		if before, err = filterOf(config, previous.entries); err != nil {
			return nil, err
		}
	}
	fresh := filter.Bits().Clone()
	fresh.AndNot(before.Bits())
	return &MapFilter{entries: entries, Filter: filter, Stats: filter.Stats(), Fresh: fresh}, nil
}

// Indexes returns the bits that a user sets, or would set.
func (m *MapFilter) Indexes(name string) []int {
	return m.Filter.Config().AppendIndexes(nil, []byte(name))
}

func filterOf(config bloom.Config, entries []trust.Entry) (*bloom.Filter, error) {
	filter, err := bloom.New(config)
	if err != nil {
		return nil, err
	}
	for i := range entries {
		filter.AddString(string(entries[i].Name))
	}
	return filter, nil
}
