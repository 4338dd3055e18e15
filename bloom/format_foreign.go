package bloom

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
)

// Both formats are a header and then words, all big-endian.
type (
	guavaHeader struct {
		Strategy, Hashes uint8
		Words            uint32
	}
	bitsAndBloomsHeader struct{ Bits, Hashes, BitsetLen uint64 }
)

const guavaMaxWords = math.MaxInt32

// guavaStrategies is in the order of Guava's enum, whose ordinal the file stores.
var guavaStrategies = []Hash{Guava32, Guava}

func (f *Filter) writeGuava(w io.Writer) error {
	c := f.config
	header := guavaHeader{uint8(slices.Index(guavaStrategies, c.Hash)), uint8(c.Hashes), uint32(c.Bits / 64)}
	if err := binary.Write(w, binary.BigEndian, header); err != nil {
		return err
	}
	return writeWords(w, binary.BigEndian, f.bits.Words())
}

func readGuava(r io.Reader) (*Filter, error) {
	h, err := readHeader[guavaHeader](r, binary.BigEndian)
	if err != nil {
		return nil, err
	}
	return readBits(r, binary.BigEndian,
		Config{Hash: guavaStrategies[h.Strategy], Bits: claimed(64 * uint64(h.Words)), Hashes: int(h.Hashes)})
}

func (f *Filter) writeBitsAndBlooms(w io.Writer) error {
	bits := uint64(f.config.Bits)
	if err := binary.Write(w, binary.BigEndian, bitsAndBloomsHeader{bits, uint64(f.config.Hashes), bits}); err != nil {
		return err
	}
	return writeWords(w, binary.BigEndian, f.bits.Words())
}

func readBitsAndBlooms(r io.Reader) (*Filter, error) {
	h, err := readHeader[bitsAndBloomsHeader](r, binary.BigEndian)
	if err != nil {
		return nil, err
	}
	c := Config{Hash: BitsAndBlooms, Bits: claimed(h.Bits), Hashes: claimed(h.Hashes)}
	// A filter that the library made from words has their length, rounded up.
	if bitset.WordsFor(claimed(h.BitsetLen)) != bitset.WordsFor(c.Bits) {
		return nil, damaged(fmt.Errorf("it has %d bits in a bitset of %d", h.Bits, h.BitsetLen))
	}
	return readBits(r, binary.BigEndian, c)
}

// textbookBits is the size at which the ideal, fractional number of hashes would meet the rate.
func textbookBits(keys, rate float64) float64 {
	ln2 := math.Log(2) // rounded before it is squared, as in both libraries
	return -keys * math.Log(rate) / (ln2 * ln2)
}

func guavaSize(keys, rate float64) (bits, hashes int) {
	size := max(1, math.Floor(textbookBits(keys, rate)))
	return int(size), max(1, int(math.Round(size/keys*math.Ln2)))
}

func bitsAndBloomsSize(keys, rate float64) (bits, hashes int) {
	size := math.Ceil(textbookBits(keys, rate))
	return int(size), int(math.Ceil(math.Ln2 * size / keys))
}
