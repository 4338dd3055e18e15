package bloom

import (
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
	// SparkFormat is that of Spark's BloomFilter.writeTo: version 2, or version 1 for the hash [Spark1].
	SparkFormat
	// ParquetFormat is one filter as it lies within a Parquet file: its header, and its blocks.
	ParquetFormat
	// JSONFormat is that of [Filter.MarshalJSON].
	JSONFormat
	// BitsAndBloomsJSONFormat is that of BloomFilter.MarshalJSON in that library.
	BitsAndBloomsJSONFormat
)

var formatNames = []string{
	NativeFormat: "bloomvine", GuavaFormat: "guava", BitsAndBloomsFormat: "bits-and-blooms", SparkFormat: "spark",
	ParquetFormat: "parquet", JSONFormat: "json", BitsAndBloomsJSONFormat: "bits-and-blooms-json",
}

// Formats lists every format.
func Formats() []Format { return values[Format](formatNames) }

// ParseFormat is the inverse of [Format.String].
func ParseFormat(name string) (Format, error) { return parse[Format]("format", formatNames, name) }

func (f Format) String() string { return nameOf(f, formatNames) }

// IsOurs reports whether the format holds any filter, with its encoding and its target.
func (f Format) IsOurs() bool { return f == NativeFormat || f == JSONFormat }

// Hash returns the hash function that new filters in this format use.
func (f Format) Hash() Hash {
	return [...]Hash{
		GuavaFormat: Guava, BitsAndBloomsFormat: BitsAndBlooms, SparkFormat: Spark, ParquetFormat: XXH64, BitsAndBloomsJSONFormat: BitsAndBlooms,
	}[f]
}

// Kind returns the kind of new filters in this format. Other libraries' formats hold no other.
func (f Format) Kind() Kind {
	if f == ParquetFormat {
		return SplitBlock
	}
	return Classic
}

// Solve is the function [Solve], except that from keys and a rate alone it
// picks the size that the format's own library would. The same keys then make
// the same file, and the two can be joined; the rate may be a little above the one asked for.
func (f Format) Solve(asked Plan) (Plan, error) {
	p, err := Solve(asked)
	if err != nil || f.IsOurs() {
		return p, err
	}
	inWords := f == GuavaFormat || f == SparkFormat
	if p.Kind == Classic && asked.Bits == 0 && asked.Hashes == 0 {
		size := bitsAndBloomsSize
		if inWords {
			size = guavaSize
		}
		p.Bits, p.Hashes = size(float64(asked.Keys), asked.Rate)
		if p.Hashes > MaxHashes {
			return Plan{}, fmt.Errorf("%s would use %d hashes, and the limit is %d", f, p.Hashes, MaxHashes)
		}
	}
	if inWords {
		p.Bits = roundUp(p.Bits, 64)
	}
	c := p.Config()
	c.Hash, p.Rate = f.Hash(), c.Rate(p.Keys)
	return p, f.Check(c)
}

// Check reports why the format cannot hold a filter.
func (f Format) Check(c Config) error {
	early := f == GuavaFormat && c.Hash == Guava32 || f == SparkFormat && c.Hash == Spark1
	switch {
	case f.IsOurs():
		return nil
	case c.Kind != f.Kind():
		return fmt.Errorf("the %s format holds only %s filters, not %s", f, f.Kind(), c.Kind)
	case c.Hash != f.Hash() && !early:
		return fmt.Errorf("the %s format needs the %s hash, not %s", f, f.Hash(), c.Hash)
	case (f == GuavaFormat || f == SparkFormat) && (c.Bits%64 != 0 || c.Bits/64 > maxJavaArray):
		return fmt.Errorf("the %s format needs a multiple of 64 bits below 2^37, not %d", f, c.Bits)
	case f == ParquetFormat && c.Bits/8 > maxJavaArray:
		return fmt.Errorf("the %s format holds less than 2 GiB, not %d bits", f, c.Bits)
	}
	return nil
}

// Write writes the filter in a format. Only our own record its [Encoding] and its target.
func (f *Filter) Write(w io.Writer, format Format) error {
	f = f.made()
	if err := format.Check(f.config); err != nil {
		return err
	}
	switch format {
	case NativeFormat:
		return f.writeNative(w)
	case JSONFormat, BitsAndBloomsJSONFormat:
		return f.writeJSON(w, format)
	default:
		return f.writeForeign(w, format)
	}
}
