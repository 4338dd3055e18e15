package bloom

import (
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
)

// Each of these formats is a header and then words. All but Parquet's are big-endian.

const maxJavaArray = math.MaxInt32

// guavaStrategies is in the order of Guava's enum, whose ordinal the file stores.
var guavaStrategies = []Hash{Guava32, Guava}

// Parquet's header is a structure in Thrift's compact protocol: the number of bytes, and then the only
// algorithm, hash and compression that there are, which are split blocks, xxHash64 and none.
const (
	parquetSizeField = 0x15
	parquetHeaderEnd = "\x1c\x1c\x00\x00\x1c\x1c\x00\x00\x1c\x1c\x00\x00\x00"
)

func (f *Filter) writeForeign(w io.Writer, format Format) error {
	c, be := &f.config, binary.BigEndian
	words, header := f.bits.Words(), make([]byte, 0, 24)
	switch format {
	case GuavaFormat:
		header = be.AppendUint32(append(header, byte(slices.Index(guavaStrategies, c.Hash)), byte(c.Hashes)), uint32(len(words)))
	case SparkFormat:
		if c.Hash == Spark1 {
			header = be.AppendUint32(be.AppendUint32(header, 1), uint32(c.Hashes))
		} else {
			header = be.AppendUint32(be.AppendUint32(be.AppendUint32(header, 2), uint32(c.Hashes)), uint32(c.Seed))
		}
		header = be.AppendUint32(header, uint32(len(words)))
	case ParquetFormat:
		return writeWords(w, append(binary.AppendVarint(append(header, parquetSizeField), int64(c.Bits/8)), parquetHeaderEnd...), binary.LittleEndian, words)
	default:
		header = be.AppendUint64(be.AppendUint64(be.AppendUint64(header, uint64(c.Bits)), uint64(c.Hashes)), uint64(c.Bits))
	}
	return writeWords(w, header, be, words)
}

func readForeign(in *source, format Format) (*Filter, error) {
	c, be := Config{Hash: format.Hash(), EncodingAssumed: true}, binary.BigEndian
	var length int
	switch format {
	case GuavaFormat:
		length = 6
	case SparkFormat:
		length = 8 + 4*int(in.head[3])
	case ParquetFormat:
		c.Bits, length, _ = in.parquetHeader() // as when it was detected
	default:
		length = 24
	}
	h, err := in.header(length)
	if err != nil {
		return nil, err
	}
	switch format {
	case GuavaFormat:
		c.Hash, c.Hashes, c.Bits = guavaStrategies[h[0]], int(h[1]), claimed(64*uint64(be.Uint32(h[2:])))
	case SparkFormat:
		if c.Hashes, c.Bits = int(h[7]), claimed(64*uint64(be.Uint32(h[length-4:]))); h[3] == 1 {
			c.Hash = Spark1
		} else {
			c.Seed = uint64(be.Uint32(h[8:]))
		}
	case ParquetFormat:
		c.Kind, c.Hashes = SplitBlock, BlockHashes
		return readBits(in, binary.LittleEndian, c)
	default:
		if c.Bits, c.Hashes = claimed(be.Uint64(h)), int(h[15]); !agreeInLength(h) {
			return nil, damaged(fmt.Errorf("it has %d bits in a bitset of %d", c.Bits, be.Uint64(h[16:])))
		}
	}
	return readBits(in, be, c)
}

// ReadBlocks reads the blocks of a Parquet filter that come without their header, and so cannot be told by [Read].
func ReadBlocks(r io.Reader, bytes int) (*Filter, error) {
	if bytes <= 0 || bytes%(BlockBits/8) != 0 {
		return nil, fmt.Errorf("%d bytes are not whole blocks of %d", bytes, BlockBits/8)
	}
	c := Config{Kind: SplitBlock, Hash: XXH64, Bits: claimed(8 * uint64(bytes)), Hashes: BlockHashes, EncodingAssumed: true}
	return readBits(&source{r: r}, binary.LittleEndian, c)
}

// parquetHeader returns the filter's bits, and the length of the header.
func (s *source) parquetHeader() (bits, length int, err error) {
	head, err := s.peek(1 + binary.MaxVarintLen32 + len(parquetHeaderEnd)) // no further than the first block
	size, n := binary.Varint(head[1:])
	length = 1 + n + len(parquetHeaderEnd)
	switch {
	case n > 0 && size > 0 && size <= maxJavaArray && len(head) >= length && string(head[1+n:length]) == parquetHeaderEnd:
		return claimed(8 * uint64(size)), length, nil
	case err == nil:
		err = ErrNotAFilter
	}
	return 0, 0, err
}

// sparkOrBitsAndBlooms looks at the first 16 bytes. Spark's are its version, its hashes, in version 2 a seed, and its number of words.
func sparkOrBitsAndBlooms(head []byte) (format Format, known bool) {
	if len(head) < 16 {
		return 0, false
	}
	version, hashes := binary.BigEndian.Uint32(head), binary.BigEndian.Uint32(head[4:])
	if (version == 1 || version == 2) && 1 <= hashes && hashes <= MaxHashes && int32(binary.BigEndian.Uint32(head[4+4*version:])) > 0 {
		return SparkFormat, true
	}
	return BitsAndBloomsFormat, mayBeBitsAndBlooms(head)
}

func mayBeBitsAndBlooms(head []byte) bool {
	bits, hashes := binary.BigEndian.Uint64(head), binary.BigEndian.Uint64(head[8:])
	return bits > 0 && 1 <= hashes && hashes <= MaxHashes
}

// agreeInLength checks bits-and-blooms' header. A filter that the library made from words has their length, rounded up.
func agreeInLength(head []byte) bool {
	return bitset.WordsFor(claimed(binary.BigEndian.Uint64(head))) == bitset.WordsFor(claimed(binary.BigEndian.Uint64(head[16:])))
}

// textbookBits is the size at which the ideal, fractional number of hashes would meet the rate.
func textbookBits(keys, rate float64) float64 {
	ln2 := math.Log(2) // rounded before it is squared, as in both libraries
	return -keys * math.Log(rate) / (ln2 * ln2)
}

// guavaSize is Spark's too.
func guavaSize(keys, rate float64) (bits, hashes int) {
	size := max(1, math.Floor(textbookBits(keys, rate)))
	return int(size), max(1, int(math.Round(size/keys*math.Ln2)))
}

func bitsAndBloomsSize(keys, rate float64) (bits, hashes int) {
	size := math.Ceil(textbookBits(keys, rate))
	return int(size), int(math.Ceil(math.Ln2 * size / keys))
}
