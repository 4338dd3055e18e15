package bloom

import (
	"math"
	"math/bits"
	"slices"
)

// Probe is one of the bits that a key sets.
type Probe struct {
	Hash  uint64 // what Index was derived from; for Java, int32(Hash) is the hashCode
	Index int
	Set   bool // whether the bit is set now
}

// Probes shows the work behind [Filter.Test]: one probe for each hash, in order.
// Two of them can land on the same bit.
func (f *Filter) Probes(key []byte) []Probe {
	probes := make([]Probe, 0, f.config.Hashes)
	f.config.probe(key, func(hash uint64, i int) bool {
		probes = append(probes, Probe{Hash: hash, Index: i, Set: f.bits.Get(i)})
		return true
	})
	return probes
}

// AppendIndexes appends the Index of each of a key's probes. It needs no
// filter, only a valid configuration, and allocates nothing if dst has room.
func (c Config) AppendIndexes(dst []int, key []byte) []int {
	c.probe(key, func(_ uint64, i int) bool {
		dst = append(dst, i)
		return true
	})
	return dst
}

// Stats is what a filter's bits tell about it.
type Stats struct {
	Set  int     // bits that are set
	Fill float64 // Set as a share of all bits
	Rate float64 // the chance that a key which was never added passes
	Keys int     // an estimate of the distinct keys added
	// Saturated means that every bit is set. Every key passes, and Keys is only a lower bound.
	Saturated bool
}

// Stats reads every bit of the filter.
func (f *Filter) Stats() Stats {
	c, set := f.config, f.bits.Count()
	s := Stats{Set: set, Fill: float64(set) / float64(c.Bits), Keys: c.KeysFromSet(set), Saturated: set == c.Bits}
	if c.Kind == SplitBlock {
		s.Rate = blockPassRate(f.bits.Words())
	} else {
		s.Rate = math.Pow(s.Fill, float64(c.Hashes))
	}
	return s
}

// blockPassRate averages over blocks, because the fuller ones let through far more than their share.
func blockPassRate(words []uint64) float64 {
	var passing float64
	for block := range slices.Chunk(words, blockWords) {
		patterns := int64(1)
		for _, word := range block {
			patterns *= int64(bits.OnesCount32(uint32(word)) * bits.OnesCount64(word>>laneBits))
		}
		passing += float64(patterns)
	}
	return passing / math.Pow(laneBits, BlockHashes) / float64(len(words)/blockWords)
}
