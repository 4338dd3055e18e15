package workbench

import (
	"context"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
)

// maxSpreadHits bounds the work of a [Spread], which a weak hash fails long before.
const maxSpreadHits = 200_000

// significantSigmas is how many standard deviations from chance it takes to call a hash bad.
const significantSigmas = 5

// A Spread is where one hash function sends the first keys of a setup. A slot is
// a bit, or a block in a split-block filter, and a hit is one key choosing one.
type Spread struct {
	Hash              bloom.Hash
	Keys, Hits, Slots int
	// Loads holds, for each of some equal ranges of slots, its hits as a multiple of its fair share.
	Loads []float64
	// Lumpiness is the variance of the loads as a multiple of what chance gives: chi-squared a degree of freedom.
	Lumpiness float64
	// Reached is how many slots were hit, and Expected how many an ideal hash would hit.
	Reached  int
	Expected float64
}

// Lumpy reports whether some ranges get far more hits than chance explains.
func (s Spread) Lumpy() bool {
	freedom := float64(len(s.Loads) - 1)
	// With few hits, a lone collision moves the figure far: the second term allows for it.
	return freedom > 0 && s.Lumpiness > 1+significantSigmas*(math.Sqrt(2/freedom)+1/float64(s.Hits))
}

// Colliding reports whether far more hits share a slot than chance explains.
func (s Spread) Colliding() bool {
	// The variance of the slots reached is below the mean of the collisions, and of the slots missed.
	variance := min(float64(s.Hits), float64(s.Slots)) - s.Expected
	return s.Expected-float64(s.Reached) > significantSigmas*math.Sqrt(max(variance, 1))
}

// Spreads sends the keys through the setup's hash and then through another to
// compare it with: xxh3, or for xxh3 itself Java's. Ranges is the most loads wanted.
func (s Setup) Spreads(ctx context.Context, ranges int) ([]Spread, error) {
	if s.Config.Kind == bloom.Scalable {
		s.Config = s.Config.Stage(0)
	}
	other := s.Config
	if other.Hash, other.Seed = bloom.XXH3, 0; s.Config.Hash == bloom.XXH3 {
		other.Hash = bloom.Java
	}
	var spreads []Spread
	keys := s.firstKeys(maxSpreadHits / s.Config.Hashes)
	for _, config := range []bloom.Config{s.Config, other} {
		if len(keys) > 0 && config.Validate() == nil && ctx.Err() == nil {
			spreads = append(spreads, spreadOf(config, keys, max(ranges, 1)))
		}
	}
	return spreads, ctx.Err()
}

// firstKeys returns the named keys, and then generated ones, which also stand in for those that are unknown.
func (s Setup) firstKeys(limit int) (keys [][]byte) {
	limit = min(limit, s.Keys())
	for _, e := range s.withoutRemovals().editList() {
		if key, err := s.encode(e.Key); err == nil && len(keys) < limit {
			keys = append(keys, key)
		}
	}
	var generated batch
	generated.fill(s.Encoder(), 0, limit-len(keys), s.appendKey)
	return append(keys, generated.keys...)
}

func spreadOf(config bloom.Config, keys [][]byte, ranges int) Spread {
	s := Spread{Hash: config.Hash, Keys: len(keys), Slots: config.Bits}
	var hits []int
	for _, key := range keys {
		first := len(hits)
		if hits = config.AppendIndexes(hits, key); config.Kind == bloom.SplitBlock {
			hits, s.Slots = append(hits[:first], hits[first]/bloom.BlockBits), config.Bits/bloom.BlockBits
		}
	}
	s.Hits = len(hits)
	s.countLoads(hits, min(ranges, s.Slots))
	slices.Sort(hits)
	s.Reached = len(slices.Compact(hits))
	s.Expected = float64(s.Slots) * bloom.Config{Bits: s.Slots, Hashes: 1}.Fill(s.Hits)
	return s
}

func (s *Spread) countLoads(hits []int, ranges int) {
	s.Loads = make([]float64, ranges)
	for _, slot := range hits {
		s.Loads[slot*ranges/s.Slots]++
	}
	start := func(i int) int { return (i*s.Slots + ranges - 1) / ranges }
	for i, got := range s.Loads {
		fair := float64(s.Hits) * float64(start(i+1)-start(i)) / float64(s.Slots)
		s.Loads[i] = got / fair
		s.Lumpiness += (got - fair) * (got - fair) / fair / float64(max(ranges-1, 1))
	}
}
