package bloom

import (
	"math"
	"unicode/utf8"
)

// Working is how a key's first hash comes about.
type Working struct {
	Hash uint64
	// Steps go through the key, for the two hashes that can be followed by hand: [Toy] and [Java].
	// Each multiplies the hash so far by Multiplier, adds its code, and keeps 32 bits.
	Steps      []HashStep
	Multiplier int
}

// A HashStep takes in one character. One that counts as several codes takes a step for each.
type HashStep struct {
	Char string
	Code int
	// Before and After are the hash so far. Java's may be negative.
	Before, After int64
}

// FirstHash returns the Hash of a key's first [Probe] or, in a [SplitBlock] filter, the 32 bits that select its block.
func (c Config) FirstHash(key []byte) (first uint64) {
	if c.Kind == SplitBlock {
		return c.digest(key) >> 32
	}
	c.probe(key, func(hash uint64, _ int) bool {
		first = hash
		return false
	})
	return first
}

// Working shows the work behind a key's first hash.
func (c Config) Working(key []byte) Working {
	w := Working{Hash: c.FirstHash(key)}
	if c.Hash != Toy && c.Hash != Java {
		return w
	}
	if w.Multiplier = 1; c.Hash == Java {
		w.Multiplier = int(javaMultipliers()[0])
	}
	var hash int64
	for len(key) > 0 {
		_, size := utf8.DecodeRune(key)
		for _, code := range c.codesOf(key[:size]) {
			step := HashStep{Char: string(key[:size]), Code: code, Before: hash}
			step.After = int64(int32(hash*int64(w.Multiplier) + int64(code)))
			hash, w.Steps = step.After, append(w.Steps, step)
		}
		key = key[size:]
	}
	return w
}

func (c *Config) codesOf(char []byte) (codes []int) {
	if c.Hash == Java {
		return javaUnits(char)
	}
	for _, b := range char {
		codes = append(codes, int(letterPlace(b)))
	}
	return codes
}

// HashWidth returns the bits in the Hash of a [Probe]: 32 or 64.
func (c Config) HashWidth() int {
	if c.Kind == SplitBlock || c.Hash == Toy || c.Hash == Java || c.Hash == Guava32 || c.Hash == Spark1 {
		return 32
	}
	return 64
}

// Dividend returns the number whose remainder, on division by Bits, is the Index of a [Probe] with this hash.
// It returns false where a hash is scaled instead: a hash that is a third of the way through
// its range selects the bit a third of the way through the filter, or through its lane of a block.
func (c Config) Dividend(hash uint64) (uint64, bool) {
	if c.Kind == SplitBlock {
		return 0, false
	}
	switch c.Hash {
	case XXH3, XXH64:
		return 0, false
	case Java:
		signed := int64(int32(hash))
		return uint64(max(signed, -signed)), true
	case Guava:
		return hash & math.MaxInt64, true
	case Guava32, Spark1:
		return uint64(max(int32(hash), ^int32(hash))), true
	case Spark:
		return uint64(max(int64(hash), ^int64(hash))), true
	default:
		return hash, true
	}
}
