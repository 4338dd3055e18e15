package workbench

import (
	"maps"
	"math/bits"

	"github.com/zeebo/xxh3"

	"github.com/bloomvine/bloomvine/bloom"
)

// A keySample tells repeats from false positives, which a filter cannot. It remembers every key at
// first. Whenever it has too many, it keeps only the half whose hashes end in one more zero.
type keySample struct {
	arrivals map[uint64]arrival
	zeros    int
	counts   [arrivals]int
}

// An arrival is what a key found the first time that it came.
type arrival uint8

const (
	newKey      arrival = iota // a clear bit
	collidedKey                // all its bits set by other keys
	oldKey                     // all its bits set in the filter that the feed began with
	arrivals
)

// sampleKeys makes an estimate right to about half a percent of the distinct keys.
const sampleKeys = 1 << 16

// add takes a key and whether it passed. It reports whether the key is known to have collided.
func (s *keySample) add(key []byte, passed bool, start *bloom.Filter) (collided bool) {
	const seed = 0x5a // any but the filter's own, which is usually 0
	hash := xxh3.HashSeed(key, seed)
	if bits.TrailingZeros64(hash) < s.zeros {
		return false
	}
	if _, repeat := s.arrivals[hash]; repeat {
		return false
	}
	found := newKey
	if passed && start.Test(key) {
		found = oldKey
	} else if passed {
		found = collidedKey
	}
	if s.arrivals == nil {
		s.arrivals = map[uint64]arrival{}
	}
	s.arrivals[hash] = found
	if s.counts[found]++; len(s.arrivals) > sampleKeys {
		s.halve()
	}
	return found == collidedKey
}

func (s *keySample) halve() {
	s.zeros++
	maps.DeleteFunc(s.arrivals, func(hash uint64, found arrival) bool {
		dropped := bits.TrailingZeros64(hash) < s.zeros
		if dropped {
			s.counts[found]--
		}
		return dropped
	})
}

func (s *keySample) estimate(found arrival) int { return s.counts[found] << s.zeros }
