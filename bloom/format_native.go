package bloom

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
)

// A native file is a header, the bits or else the counters as words, and a CRC-32 of all
// that. Numbers are little-endian. docs/filter-formats.md gives the place of each.
const (
	// Like PNG's, the magic is changed by anything that treats the file as text.
	nativeMagic   = "\x89BLOOM\r\n"
	nativeVersion = 2
	// Version 1 ends its header before the target.
	firstHeaderBytes, headerBytes = 32, 48
	assumedFlag                   = 1
)

func (f *Filter) appendHeader(h []byte) []byte {
	c, le := &f.config, binary.LittleEndian
	h = le.AppendUint32(append(h, nativeMagic...), nativeVersion)
	h = append(h, byte(c.Kind), byte(c.Hash), byte(c.Hashes), byte(c.Encoding))
	h = le.AppendUint64(le.AppendUint64(h, uint64(c.Bits)), c.Seed)
	h = le.AppendUint64(h, math.Float64bits(c.Target))
	var flags uint32
	if c.EncodingAssumed {
		flags = assumedFlag
	}
	return le.AppendUint32(le.AppendUint32(h, uint32(len(f.closed)+1)), flags)
}

func (f *Filter) body() []uint64 {
	if f.config.Kind == Counting {
		return f.counters
	}
	return f.bits.Words()
}

func (f *Filter) writeNative(w io.Writer) error {
	if len(f.body()) <= chunkWords/16 { // for so few words, one write and one sum are worth a copy
		_, err := w.Write(f.native())
		return err
	}
	sum := crc32.NewIEEE()
	if err := writeWords(io.MultiWriter(sum, w), f.appendHeader(nil), binary.LittleEndian, f.body()); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

// native returns the whole file.
func (f *Filter) native() []byte {
	data := f.appendHeader(make([]byte, 0, headerBytes+8*len(f.body())+crc32.Size))
	for chunk := range slices.Chunk(f.body(), chunkWords) { // measured to be faster than one long copy
		data = bitset.AppendWords(data, binary.LittleEndian, chunk)
	}
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

func readNativeHeader(in *source) (c Config, stages int, err error) {
	le := binary.LittleEndian
	h, err := in.header(firstHeaderBytes)
	if err != nil {
		return c, 0, err
	}
	c = Config{Kind: Kind(h[12]), Hash: Hash(h[13]), Hashes: int(h[14]), Encoding: Encoding(h[15]), Bits: claimed(le.Uint64(h[16:])), Seed: le.Uint64(h[24:])}
	switch version := le.Uint32(h[8:]); {
	case string(h[:len(nativeMagic)]) != nativeMagic:
		return c, 0, damaged(errors.New("its first bytes are wrong; was it copied as text?"))
	case version == 1:
		// It recorded UTF-8 for whatever came from another library's file.
		c.EncodingAssumed = c.Encoding == UTF8 && (c.Hash == Guava || c.Hash == Guava32 || c.Hash == BitsAndBlooms)
		return c, 1, nil
	case version != nativeVersion:
		return c, 0, fmt.Errorf("the file is of version %d, and this program reads up to version %d", version, nativeVersion)
	}
	if h, err = in.header(headerBytes); err != nil {
		return c, 0, err
	}
	c.Target, c.EncodingAssumed = math.Float64frombits(le.Uint64(h[32:])), le.Uint32(h[44:])&assumedFlag != 0
	return c, claimed(uint64(le.Uint32(h[40:]))), nil
}

func readNative(in *source) (*Filter, error) {
	c, stages, err := readNativeHeader(in)
	if err != nil {
		return nil, err
	}
	if err := c.Validate(); err != nil {
		return nil, damaged(err)
	}
	if stages != 1 && (c.Kind != Scalable || stages < 1 || !c.allows(stages)) {
		return nil, damaged(fmt.Errorf("it claims %d stages", stages))
	}
	size := c.bitsOfStages(stages)
	n := bitset.WordsFor(size)
	if c.Kind == Counting {
		n = counterWords(size)
	}
	in.summing, in.sum = true, crc32.ChecksumIEEE(in.head)
	words, err := readWords(in, binary.LittleEndian, n)
	if err != nil {
		return nil, err
	}
	stored := in.room[headerBytes:][:crc32.Size]
	if _, err := io.ReadFull(in.r, stored); err != nil {
		return nil, cutOff(err, "in its checksum")
	}
	if binary.LittleEndian.Uint32(stored) != in.sum {
		return nil, damaged(errors.New("its checksum does not match"))
	}
	if c.Kind != Counting {
		return fromWords(c, words, size)
	}
	f, err := fromWords(c, counters(words).inUse(), size)
	if err == nil {
		f.counters = words
	}
	return f, err
}

// The methods that marshal take a value, so that a Filter in a struct or a map is written too.

// MarshalBinary implements [encoding.BinaryMarshaler] with [NativeFormat].
func (f Filter) MarshalBinary() ([]byte, error) { return f.made().native(), nil }

// UnmarshalBinary implements [encoding.BinaryUnmarshaler] with [ReadWhole].
func (f *Filter) UnmarshalBinary(data []byte) error {
	read, _, err := ReadWhole(bytes.NewReader(data))
	if err == nil {
		*f = *read
	}
	return err
}
