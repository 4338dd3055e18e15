package bloom

import (
	"fmt"
	"math"
)

const (
	// MaxHashes is the most hashes a filter can have.
	MaxHashes = 255
	// MaxBytes is the most memory a filter can take: 16 GiB, or 2^37 bits.
	MaxBytes = 1 << 34
)

// Kind is a filter's layout.
type Kind uint8

// The values of Kind, Hash and Encoding are stored in files: only append to them.
const (
	// Classic spreads a key's bits over the whole filter, which takes the least memory for a rate.
	Classic Kind = iota
	// Counting keeps a 4-bit counter beside each bit, so that keys can be
	// removed. It takes five times the memory of Classic.
	Counting
	// SplitBlock is Parquet's layout: a key sets one bit in each of the eight
	// lanes of one 256-bit block. It is the fastest, and takes a tenth more
	// memory than Classic at a rate of 1% and over a third more at 0.01%.
	SplitBlock
	// Scalable needs no number of keys. It grows in stages, each a classic filter
	// twice the size of the last, and never passes its [Config.RateLimit].
	Scalable
)

var kindNames = []string{Classic: "classic", Counting: "counting", SplitBlock: "split-block", Scalable: "scalable"}

// Kinds lists every kind.
func Kinds() []Kind { return values[Kind](kindNames) }

// ParseKind is the inverse of [Kind.String].
func ParseKind(name string) (Kind, error) { return parse[Kind]("kind", kindNames, name) }

func (k Kind) String() string { return nameOf(k, kindNames) }

// Config decides which bits a key sets, and so which filters can be joined.
// Its methods are the formulas, which assume an ideal hash.
type Config struct {
	Kind   Kind
	Hash   Hash
	Bits   int    // for SplitBlock, a multiple of BlockBits; for Scalable, those of the first stage, in whole words
	Hashes int    // bits set by a key; for SplitBlock, BlockHashes; for Scalable, in the first stage
	Seed   uint64 // XXH3 and Spark only
	// Encoding records how lines of text were turned into keys, so that whoever
	// opens the filter's file can do the same. The filter itself takes bytes as they come.
	Encoding Encoding

	// The rest is kept in the filter's file, and has no bearing on its bits.

	// EncodingAssumed says that Encoding is a guess: the filter came from a file that does not record one.
	EncodingAssumed bool `json:",omitempty"`
	// Target is the false-positive rate that the filter was built for, or 0 if that is unknown.
	Target float64 `json:",omitempty"`
}

func (c *Config) sameLayout(other *Config) bool {
	return c.Kind == other.Kind && c.Hash == other.Hash && c.Bits == other.Bits && c.Hashes == other.Hashes &&
		c.Seed == other.Seed && c.Encoding == other.Encoding
}

// Fitted returns c with what its kind dictates: for SplitBlock, whole blocks and eight
// hashes; for Scalable, whole words and a hash that is sound enough to keep a promise.
func (c Config) Fitted() Config {
	switch c.Kind {
	case SplitBlock:
		c.Bits, c.Hashes = roundUp(c.Bits, BlockBits), BlockHashes
	case Scalable:
		if c.Bits = roundUp(c.Bits, 64); c.Hash != XXH3 && c.Hash != XXH64 {
			c.Hash, c.Seed = XXH3, 0
		}
	default:
	}
	return c
}

// Bytes returns the memory that a new filter takes.
func (c Config) Bytes() int {
	size := roundUp(c.Bits, 64) / 8
	if c.Kind == Counting {
		size += counterWords(c.Bits) * 8
	}
	return size
}

// Validate reports why [New] would refuse c.
func (c Config) Validate() error {
	switch {
	case int(c.Kind) >= len(kindNames):
		return fmt.Errorf("unknown kind %s", c.Kind)
	case int(c.Hash) >= len(hashNames):
		return fmt.Errorf("unknown hash function %s", c.Hash)
	case int(c.Encoding) >= len(encodingNames):
		return fmt.Errorf("unknown key encoding %s", c.Encoding)
	case c.Bits < 1:
		return fmt.Errorf("a filter needs at least 1 bit, not %d", c.Bits)
	case c.Bits > math.MaxInt/2 || int64(c.Bytes()) > MaxBytes:
		return fmt.Errorf("a %s filter of %d bits is past the limit of %d GiB", c.Kind, c.Bits, MaxBytes>>30)
	case c.Hashes < 1 || c.Hashes > MaxHashes:
		return fmt.Errorf("a filter has 1 to %d hashes, not %d", MaxHashes, c.Hashes)
	case !(c.Target >= 0 && c.Target < 1):
		return fmt.Errorf("a target is a fraction between 0 and 1, such as 0.01, not %v", c.Target)
	}
	if err := c.validateKind(); err != nil {
		return err
	}
	return c.validateHash()
}

func (c *Config) validateKind() error {
	const mostHashes = MaxHashes - maxStages/stagesPerHash
	switch {
	case c.Kind == SplitBlock && (c.Bits%BlockBits != 0 || c.Hashes != BlockHashes):
		return fmt.Errorf("a split-block filter has %d hashes and a multiple of %d bits, not %d and %d",
			BlockHashes, BlockBits, c.Hashes, c.Bits)
	case c.Kind != Scalable:
	case c.Hash != XXH3 && c.Hash != XXH64:
		return fmt.Errorf("a scalable filter keeps its rate only with the xxh3 or xxh64 hash, not %s", c.Hash)
	case c.Bits%64 != 0 || c.Hashes > mostHashes:
		return fmt.Errorf("a scalable filter starts with a multiple of 64 bits and at most %d hashes, not %d and %d", mostHashes, c.Bits, c.Hashes)
	}
	return nil
}

func (c *Config) validateHash() error {
	switch {
	case c.Seed != 0 && c.Hash != XXH3 && c.Hash != Spark:
		return fmt.Errorf("the %s hash takes no seed", c.Hash)
	case c.Seed > math.MaxUint32 && c.Hash == Spark:
		return fmt.Errorf("the %s hash takes a seed of 32 bits, not %d", c.Hash, c.Seed)
	case (c.Hash == Java || c.Hash == Guava32 || c.Hash == Toy) && int64(c.Bits) > 1<<31:
		return fmt.Errorf("the %s hash reaches only 2^31 bits, not %d", c.Hash, c.Bits)
	}
	return nil
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
