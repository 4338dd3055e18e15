package bloom

import (
	"math/bits"

	"github.com/cespare/xxhash/v2"
	"github.com/twmb/murmur3"
	"github.com/zeebo/xxh3"
)

// Hash is a hash function together with its way of deriving a key's bits.
type Hash uint8

const (
	// XXH3 is the default, and the fastest.
	XXH3 Hash = iota
	// Java is String.hashCode, then the same with the multipliers 37, 41, 43
	// and further primes. It fails badly on similar keys, and is here to show that.
	Java
	// XXH64 is the hash of Parquet's split-block filters.
	XXH64
	// Guava is Guava's MURMUR128_MITZ_64 strategy.
	Guava
	// Guava32 is MURMUR128_MITZ_32, found in files from early versions of Guava.
	Guava32
	// BitsAndBlooms is the murmur3 scheme of github.com/bits-and-blooms/bloom/v3.
	BitsAndBlooms
	// Spark is the murmur3 scheme of version 2 of Spark's BloomFilter, from Spark 4.1 on.
	Spark
	// Spark1 is that of version 1.
	Spark1
	// Toy adds up the letters' places in the alphabet, which can be done on paper. Hash number n
	// multiplies the sum so far by n before it adds each. It is for teaching, and for nothing else.
	Toy
)

var hashNames = []string{
	XXH3: "xxh3", Java: "java", XXH64: "xxh64", Guava: "guava", Guava32: "guava32", BitsAndBlooms: "bits-and-blooms",
	Spark: "spark", Spark1: "spark1", Toy: "toy",
}

// Hashes lists every hash function.
func Hashes() []Hash { return values[Hash](hashNames) }

// ParseHash is the inverse of [Hash.String].
func ParseHash(name string) (Hash, error) { return parse[Hash]("hash function", hashNames, name) }

func (h Hash) String() string { return nameOf(h, hashNames) }

// digest returns 64 bits of the key's hash.
func (c *Config) digest(key []byte) uint64 {
	switch {
	case c.Hash == XXH3 && c.Seed == 0:
		return xxh3.Hash(key)
	case c.Hash == XXH3:
		return xxh3.HashSeed(key, c.Seed)
	case c.Hash == XXH64:
		return xxhash.Sum64(key)
	case c.Hash == Java:
		return uint64(uint32(javaHash(key, 31)))<<32 | uint64(uint32(javaHash(key, 37)))
	case c.Hash == Toy:
		return uint64(toyHash(key, 1))<<32 | uint64(toyHash(key, 2))
	case c.Hash == Spark || c.Hash == Spark1:
		first, second := sparkHashes(key, uint32(c.Seed))
		return uint64(first)<<32 | uint64(second)
	default:
		return murmur3.Sum64(key)
	}
}

// remix derives a probe's hash from the last by one step of a linear
// congruential generator. The usual h1 + i·h2 has only about bits² distinct
// patterns, which ruins small filters with many hashes.
func remix(hash uint64) uint64 { return hash*0xd1342543de82ef95 + 1 }

// reduce scales a hash to [0, n) by its high bits, which are remix's best, without a division.
func reduce(hash uint64, n int) uint64 {
	index, _ := bits.Mul64(hash, uint64(n))
	return index
}

// probe is handed each of a key's hashes and the bit it selects, until it returns false.
type probe func(hash uint64, index int) bool

// probe defines which bits a key sets. The faster paths are tested to agree with it.
func (c *Config) probe(key []byte, visit probe) {
	switch {
	case c.Kind == SplitBlock:
		c.probeBlock(c.digest(key), visit)
	case c.Hash == Java:
		c.probeJava(key, visit)
	case c.Hash == Toy:
		c.probeToy(key, visit)
	case c.Hash == XXH3 || c.Hash == XXH64:
		hash := c.digest(key)
		for i := 0; i < c.Hashes && visit(hash, int(reduce(hash, c.Bits))); i++ {
			hash = remix(hash)
		}
	default:
		c.probeSteps(key, visit)
	}
}
