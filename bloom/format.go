package bloom

import (
	"bufio"
	"errors"
	"fmt"
	"io"
)

// Format is a layout of filter files.
type Format uint8

const (
	// NativeFormat holds any filter, with a version and a checksum.
	NativeFormat Format = iota
	// GuavaFormat is that of Guava's BloomFilter.writeTo.
	GuavaFormat
	// BitsAndBloomsFormat is that of BloomFilter.WriteTo in github.com/bits-and-blooms/bloom/v3.
	BitsAndBloomsFormat
)

var formatNames = []string{NativeFormat: "bloomvine", GuavaFormat: "guava", BitsAndBloomsFormat: "bits-and-blooms"}

// Formats lists every format.
func Formats() []Format { return values[Format](formatNames) }

// ParseFormat is the inverse of [Format.String].
func ParseFormat(name string) (Format, error) { return parse[Format]("format", formatNames, name) }

func (f Format) String() string { return nameOf(f, formatNames) }

// Hash returns the hash function that new filters in this format use.
func (f Format) Hash() Hash {
	return [...]Hash{NativeFormat: XXH3, GuavaFormat: Guava, BitsAndBloomsFormat: BitsAndBlooms}[f]
}

// Solve is the function [Solve], except that from keys and a rate alone it
// picks the size that the format's own library would. The same keys then make
// the same file, and the two can be joined; the rate may be a little above the one asked for.
func (f Format) Solve(asked Plan) (Plan, error) {
	p, err := Solve(asked)
	if err != nil || f == NativeFormat {
		return p, err
	}
	if p.Kind == Classic && asked.Bits == 0 && asked.Hashes == 0 {
		size := bitsAndBloomsSize
		if f == GuavaFormat {
			size = guavaSize
		}
		p.Bits, p.Hashes = size(float64(asked.Keys), asked.Rate)
		if p.Hashes > MaxHashes {
			return Plan{}, fmt.Errorf("%s would use %d hashes, and the limit is %d", f, p.Hashes, MaxHashes)
		}
	}
	if f == GuavaFormat {
		p.Bits = roundUp(p.Bits, 64)
	}
	c := p.Config()
	c.Hash, p.Rate = f.Hash(), c.Rate(p.Keys)
	return p, f.Check(c)
}

// Check reports why the format cannot hold a filter.
func (f Format) Check(c Config) error {
	switch {
	case f == NativeFormat:
		return nil
	case c.Kind != Classic:
		return fmt.Errorf("the %s format holds only classic filters, not %s", f, c.Kind)
	case c.Hash != f.Hash() && (f != GuavaFormat || c.Hash != Guava32):
		return fmt.Errorf("the %s format needs the %s hash, not %s", f, f.Hash(), c.Hash)
	case f == GuavaFormat && (c.Bits%64 != 0 || c.Bits/64 > guavaMaxWords):
		return fmt.Errorf("the %s format needs a multiple of 64 bits below 2^37, not %d", f, c.Bits)
	}
	return nil
}

// Write writes the filter in a format. Only [NativeFormat] records its [Encoding].
func (f *Filter) Write(w io.Writer, format Format) error {
	if err := format.Check(f.config); err != nil {
		return err
	}
	switch format {
	case GuavaFormat:
		return f.writeGuava(w)
	case BitsAndBloomsFormat:
		return f.writeBitsAndBlooms(w)
	default:
		return f.writeNative(w)
	}
}

var (
	// ErrNotAFilter is returned by [Read] for data that starts like none of the formats.
	ErrNotAFilter = errors.New("not a Bloom filter in the bloomvine, guava or bits-and-blooms format")
	// ErrDamaged is returned by [Read] for a filter that is cut off, too long,
	// impossible, or does not match its checksum.
	ErrDamaged = errors.New("damaged")
)

// Read reads a filter in any format, and r to its end. Its memory follows the
// data that arrives, whatever size the header claims.
func Read(r io.Reader) (*Filter, Format, error) {
	buffered := bufio.NewReader(r)
	format, err := detect(buffered)
	if err != nil {
		return nil, 0, err
	}
	read := [...]func(io.Reader) (*Filter, error){
		NativeFormat: readNative, GuavaFormat: readGuava, BitsAndBloomsFormat: readBitsAndBlooms,
	}[format]
	f, err := read(buffered)
	if err == nil {
		err = expectEnd(buffered)
	}
	if err != nil {
		return nil, 0, fmt.Errorf("%s filter: %w", format, err)
	}
	return f, format, nil
}

// detect needs two bytes. Guava starts with a strategy of 0 or 1 and a number
// of hashes that is not 0; bits-and-blooms with the top of a size below 2^48.
func detect(r *bufio.Reader) (Format, error) {
	start, err := r.Peek(2)
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return 0, err
	case err != nil:
		return 0, ErrNotAFilter
	case string(start) == nativeMagic[:2]:
		return NativeFormat, nil
	case string(start) == "\x00\x00":
		return BitsAndBloomsFormat, nil
	case int(start[0]) < len(guavaStrategies):
		return GuavaFormat, nil
	}
	return 0, ErrNotAFilter
}

func expectEnd(r io.ByteReader) error {
	_, err := r.ReadByte()
	switch {
	case err == nil:
		return damaged(errors.New("more data follows its end"))
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}

func damaged(cause error) error { return fmt.Errorf("%w: %w", ErrDamaged, cause) }
