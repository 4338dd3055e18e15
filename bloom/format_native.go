package bloom

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/bloomvine/bloomvine/bitset"
)

const (
	// Like PNG's, the magic is changed by anything that treats the file as text.
	nativeMagic   = "\x89BLOOM\r\n"
	nativeVersion = 1
)

// A native file is this header, the bits or else the counters as words, and a
// CRC-32 of all that. Numbers are little-endian.
type nativeHeader struct {
	Magic    [len(nativeMagic)]byte
	Version  uint32
	Kind     Kind
	Hash     Hash
	Hashes   uint8
	Encoding Encoding
	Bits     uint64
	Seed     uint64
}

func (f *Filter) writeNative(w io.Writer) error {
	c, sum := f.config, crc32.NewIEEE()
	summed := io.MultiWriter(w, sum)
	header := nativeHeader{
		Version: nativeVersion, Kind: c.Kind, Hash: c.Hash, Hashes: uint8(c.Hashes), Encoding: c.Encoding,
		Bits: uint64(c.Bits), Seed: c.Seed,
	}
	copy(header.Magic[:], nativeMagic)
	if err := binary.Write(summed, binary.LittleEndian, header); err != nil {
		return err
	}
	body := f.bits.Words()
	if c.Kind == Counting {
		body = f.counters
	}
	if err := writeWords(summed, binary.LittleEndian, body); err != nil {
		return err
	}
	return binary.Write(w, binary.LittleEndian, sum.Sum32())
}

func readNative(r io.Reader) (*Filter, error) {
	sum := crc32.NewIEEE()
	summed := io.TeeReader(r, sum)
	h, err := readHeader[nativeHeader](summed, binary.LittleEndian)
	switch {
	case err != nil:
		return nil, err
	case string(h.Magic[:]) != nativeMagic:
		return nil, damaged(errors.New("its first bytes are wrong; was it copied as text?"))
	case h.Version != nativeVersion:
		return nil, fmt.Errorf("the file is of version %d, and this program reads version %d", h.Version, nativeVersion)
	}
	read := readBits
	if h.Kind == Counting {
		read = readCounters
	}
	f, err := read(summed, binary.LittleEndian,
		Config{Kind: h.Kind, Hash: h.Hash, Bits: claimed(h.Bits), Hashes: int(h.Hashes), Seed: h.Seed, Encoding: h.Encoding})
	if err != nil {
		return nil, err
	}
	var stored uint32
	if err := binary.Read(r, binary.LittleEndian, &stored); err != nil {
		return nil, cutOff(err, "in its checksum")
	}
	if stored != sum.Sum32() {
		return nil, damaged(errors.New("its checksum does not match"))
	}
	return f, nil
}

func readCounters(r io.Reader, order binary.ByteOrder, c Config) (*Filter, error) {
	if err := c.Validate(); err != nil {
		return nil, damaged(err)
	}
	words, err := readWords(r, order, counterWords(c.Bits))
	if err != nil {
		return nil, err
	}
	bits, err := bitset.FromWords(counters(words).inUse(), c.Bits)
	if err != nil {
		return nil, damaged(err)
	}
	f := assemble(c, bits)
	f.counters = words
	return f, nil
}

// MarshalBinary implements [encoding.BinaryMarshaler] with [NativeFormat].
func (f *Filter) MarshalBinary() ([]byte, error) {
	var data bytes.Buffer
	err := f.writeNative(&data)
	return data.Bytes(), err
}

// UnmarshalBinary implements [encoding.BinaryUnmarshaler] with [Read].
func (f *Filter) UnmarshalBinary(data []byte) error {
	read, _, err := Read(bytes.NewReader(data))
	if err == nil {
		*f = *read
	}
	return err
}
