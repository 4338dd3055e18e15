package bloom

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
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
)

var kindNames = []string{Classic: "classic", Counting: "counting", SplitBlock: "split-block"}

// Kinds lists every kind.
func Kinds() []Kind { return values[Kind](kindNames) }

// ParseKind is the inverse of [Kind.String].
func ParseKind(name string) (Kind, error) { return parse[Kind]("kind", kindNames, name) }

func (k Kind) String() string { return nameOf(k, kindNames) }

// Config decides which bits a key sets. Filters can be joined only if theirs are equal.
// Its methods are the formulas, which assume an ideal hash.
type Config struct {
	Kind   Kind
	Hash   Hash
	Bits   int    // for SplitBlock, a multiple of BlockBits
	Hashes int    // bits set by a key; for SplitBlock, BlockHashes
	Seed   uint64 // XXH3 only
	// Encoding records how lines of text were turned into keys, so that whoever
	// opens the filter's file can do the same. The filter itself takes bytes as they come.
	Encoding Encoding
}

// Fitted returns c with what its kind dictates: for SplitBlock, whole blocks and eight hashes.
func (c Config) Fitted() Config {
	if c.Kind == SplitBlock {
		c.Bits, c.Hashes = roundUp(c.Bits, BlockBits), BlockHashes
	}
	return c
}

// Bytes returns the memory that a filter takes.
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
	case c != c.Fitted():
		return fmt.Errorf("a split-block filter has %d hashes and a multiple of %d bits, not %d and %d",
			BlockHashes, BlockBits, c.Hashes, c.Bits)
	case c.Seed != 0 && c.Hash != XXH3:
		return fmt.Errorf("the %s hash takes no seed", c.Hash)
	case (c.Hash == Java || c.Hash == Guava32) && int64(c.Bits) > 1<<31:
		return fmt.Errorf("the %s hash reaches only 2^31 bits, not %d", c.Hash, c.Bits)
	}
	return nil
}

// ErrMismatch is returned by [Filter.Union] for filters that send keys to different bits.
var ErrMismatch = errors.New("the filters differ")

func (c Config) match(other Config) error {
	differences := slices.Concat(
		difference("kind", c.Kind, other.Kind),
		difference("bits", c.Bits, other.Bits),
		difference("hashes", c.Hashes, other.Hashes),
		difference("hash function", c.Hash, other.Hash),
		difference("seed", c.Seed, other.Seed),
		difference("key encoding", c.Encoding, other.Encoding),
	)
	if len(differences) > 0 {
		return fmt.Errorf("%w in %s", ErrMismatch, strings.Join(differences, ", "))
	}
	return nil
}

func difference[T comparable](what string, a, b T) []string {
	if a == b {
		return nil
	}
	return []string{fmt.Sprintf("%s (%v and %v)", what, a, b)}
}

func roundUp(n, unit int) int { return (n + unit - 1) / unit * unit }
