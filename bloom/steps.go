package bloom

import (
	"math"

	"github.com/twmb/murmur3"
)

// steps are a key's hashes in the schemes of Guava, Spark and bits-and-blooms. In each,
// hash i is a start plus i steps, made positive, and selects the bit that is its remainder.
type steps struct {
	// bits-and-blooms alternates between two of each. A 32-bit scheme uses the high halves.
	start, step [2]uint64
	// invert is all ones if a negative hash is inverted, and mask is the bits that count.
	invert, mask uint64
	shift        uint8
}

func (s *steps) begin(c *Config, key []byte) {
	const all = math.MaxUint64
	var start, step uint64
	switch c.Hash {
	case BitsAndBlooms:
		s.start[0], s.start[1], s.step[0], s.step[1] = murmurTwice(key)
		s.mask = all
		return
	case Guava:
		start, step = murmur3.Sum128(key)
		s.mask = math.MaxInt64
	case Guava32:
		digest := murmur3.Sum64(key)
		step = digest >> 32 << 32
		start, s.invert, s.mask, s.shift = digest<<32+step, all, all, 32
	case Spark1:
		first, second := sparkHashes(key, 0)
		step = uint64(second) << 32
		start, s.invert, s.mask, s.shift = uint64(first)<<32+step, all, all, 32
	default:
		first, second := sparkHashes(key, uint32(c.Seed))
		step = uint64(int32(second))
		start, s.invert, s.mask = uint64(int64(int32(first))*math.MaxInt32)+step, all, all
	}
	s.start, s.step = [2]uint64{start, start}, [2]uint64{step, step}
}

func (s *steps) hash(i uint64) uint64 { return s.start[i%2] + i*s.step[(i+1)/2%2] }

func (s *steps) index(i, size uint64) uint64 {
	hash := s.hash(i)
	return (hash ^ uint64(int64(hash)>>63)&s.invert) & s.mask >> (s.shift % 64) % size
}

func (c *Config) probeSteps(key []byte, visit probe) {
	var s steps
	s.begin(c, key)
	for i := range uint64(c.Hashes) {
		if !visit(s.hash(i)>>s.shift, int(s.index(i, uint64(c.Bits)))) {
			return
		}
	}
}

func (f *Filter) testStepping(key []byte) bool {
	var s steps
	s.begin(&f.config, key)
	words, size, all := f.open.words, uint64(f.open.bits), uint64(1)
	for n := range uint64(f.open.hashes) {
		i := s.index(n, size)
		if all &= words[i/64] >> (i % 64); n%3 == 2 && all == 0 {
			return false
		}
	}
	return all != 0
}

func (f *Filter) testAndAddStepping(key []byte) bool {
	var s steps
	s.begin(&f.config, key)
	words, size, all := f.open.words, uint64(f.open.bits), uint64(1)
	for n := range uint64(f.open.hashes) {
		i := s.index(n, size)
		all &= words[i/64] >> (i % 64)
		words[i/64] |= 1 << (i % 64)
	}
	return all != 0
}
