package bloom

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// Encoding is how a key that is written as text becomes the bytes that are
// hashed. To question another program's filter, use the one that it used.
type Encoding uint8

const (
	// UTF8 takes the text's bytes as they are: Go's strings, and Guava's stringFunnel(UTF_8).
	UTF8 Encoding = iota
	// UTF16LE is Guava's unencodedCharsFunnel.
	UTF16LE
	// Int32 reads a decimal number into 4 little-endian bytes, as Guava's integerFunnel and Parquet do.
	Int32
	// Int64 reads a decimal number into 8 little-endian bytes, as Guava's longFunnel and Parquet do.
	Int64
	// Hex reads two hexadecimal digits a byte, and so can spell any key.
	Hex
	// Int32BE is Int32 with the high byte first, as in bits-and-blooms' manual.
	Int32BE
	// Int64BE is Int64 with the high byte first.
	Int64BE
)

var encodingNames = []string{
	UTF8: "utf8", UTF16LE: "utf16le", Int32: "int32", Int64: "int64", Hex: "hex", Int32BE: "int32be", Int64BE: "int64be",
}

// Encodings lists every encoding.
func Encodings() []Encoding { return values[Encoding](encodingNames) }

// ParseEncoding is the inverse of [Encoding.String].
func ParseEncoding(name string) (Encoding, error) {
	return parse[Encoding]("key encoding", encodingNames, name)
}

func (e Encoding) String() string { return nameOf(e, encodingNames) }

// IsNumber reports whether keys are written as whole numbers.
func (e Encoding) IsNumber() bool { return e == Int32 || e == Int64 || e == Int32BE || e == Int64BE }

// An Encoder is an [Encoding], or another way to turn text into a key, such as that of a column of dates.
type Encoder interface {
	// Append appends the key that text stands for. Any goroutine may call it.
	Append(dst, text []byte) ([]byte, error)
	String() string
}

// Append appends the key that text stands for. Numbers and hex may have spaces around them.
func (e Encoding) Append(dst, text []byte) ([]byte, error) {
	switch e {
	case UTF16LE:
		return appendUTF16(dst, text)
	case Int32:
		n, err := parseInt(text, 32)
		return binary.LittleEndian.AppendUint32(dst, uint32(n)), err
	case Int64:
		n, err := parseInt(text, 64)
		return binary.LittleEndian.AppendUint64(dst, uint64(n)), err
	case Int32BE:
		n, err := parseInt(text, 32)
		return binary.BigEndian.AppendUint32(dst, uint32(n)), err
	case Int64BE:
		n, err := parseInt(text, 64)
		return binary.BigEndian.AppendUint64(dst, uint64(n)), err
	case Hex:
		dst, err := hex.AppendDecode(dst, bytes.TrimSpace(text))
		if err != nil {
			return dst, fmt.Errorf("%.40q is not pairs of hexadecimal digits", text)
		}
		return dst, nil
	default:
		return append(dst, text...), nil
	}
}

func parseInt(text []byte, bits int) (int64, error) {
	n, err := strconv.ParseInt(string(bytes.TrimSpace(text)), 10, bits)
	if err != nil {
		return 0, fmt.Errorf("%.40q is not an int%d: %w", text, bits, errors.Unwrap(err))
	}
	return n, nil
}

func appendUTF16(dst, text []byte) ([]byte, error) {
	if !utf8.Valid(text) {
		return dst, fmt.Errorf("%.40q is not UTF-8 text", text)
	}
	var units [2]uint16
	for _, r := range string(text) {
		for _, unit := range utf16.AppendRune(units[:0], r) {
			dst = binary.LittleEndian.AppendUint16(dst, unit)
		}
	}
	return dst, nil
}
