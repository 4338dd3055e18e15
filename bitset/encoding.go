package bitset

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"
)

// Encoding is a way to write bits as text. The denser two pack bit i into
// bit i%8 of byte i/8, as Java's BitSet.toByteArray does.
type Encoding int

const (
	// Binary writes "0" or "1" for each bit, bit 0 first.
	Binary Encoding = iota
	// Base64 writes six bits a character, in the standard alphabet with padding.
	Base64
	// Wide writes each byte as the braille pattern U+2800 plus its value, so a dot
	// is a set bit. Each is printable and one UTF-16 unit, and neither
	// trimming nor Unicode normalisation changes it.
	Wide
)

const blankBraille = '\u2800'

// Encodings lists the encodings from sparsest to densest.
func Encodings() []Encoding { return []Encoding{Binary, Base64, Wide} }

// ParseEncoding is the inverse of [Encoding.String].
func ParseEncoding(name string) (Encoding, error) {
	for _, e := range Encodings() {
		if e.String() == name {
			return e, nil
		}
	}
	return 0, fmt.Errorf("unknown encoding %q: use binary, base64 or wide", name)
}

// String returns "binary", "base64" or "wide".
func (e Encoding) String() string {
	return [...]string{Binary: "binary", Base64: "base64", Wide: "wide"}[e]
}

// Chars returns the number of characters that n bits take.
func (e Encoding) Chars(n int) int {
	switch e {
	case Base64:
		return base64.StdEncoding.EncodedLen(bytesFor(n))
	case Wide:
		return bytesFor(n)
	default:
		return n
	}
}

// Bits returns the most bits that fit in so many characters.
func (e Encoding) Bits(chars int) int {
	switch e {
	case Base64:
		return 8 * base64.StdEncoding.DecodedLen(chars)
	case Wide:
		return 8 * chars
	default:
		return chars
	}
}

// Len returns the length of the longest bitset that text can stand for.
func (e Encoding) Len(text string) int {
	n := e.Bits(utf8.RuneCountInString(text))
	if e == Base64 {
		n -= 8 * strings.Count(text, "=")
	}
	return max(n, 0)
}

// Binary text is written and read a byte of bits at a time, as eight characters in one word.
const eachByte, zeroDigits = 0x0101010101010101, '0' * eachByte

func (e Encoding) encode(b *Bitset) string {
	var text []byte
	switch packed := b.littleEndian()[:bytesFor(b.len)]; e {
	case Base64:
		text = make([]byte, base64.StdEncoding.EncodedLen(len(packed)))
		base64.StdEncoding.Encode(text, packed)
	case Wide:
		text = make([]byte, 0, len(packed)*utf8.RuneLen(blankBraille))
		for _, dots := range packed {
			text = utf8.AppendRune(text, blankBraille+rune(dots))
		}
	default:
		text = make([]byte, 8*len(packed))
		for i, eight := range packed {
			oneEach := uint64(eight) * eachByte & 0x8040201008040201
			binary.LittleEndian.PutUint64(text[8*i:], (oneEach+0x7f*eachByte)>>7&eachByte|zeroDigits)
		}
		text = text[:b.len]
	}
	return unsafe.String(unsafe.SliceData(text), len(text)) // nothing else has it
}

func (e Encoding) checkAlphabet(text string) error {
	place := 0
	for _, r := range text {
		place++
		if !e.uses(r) {
			return fmt.Errorf("character %d is %q, which %s does not use", place, r, e)
		}
	}
	return nil
}

func (e Encoding) uses(r rune) bool {
	switch e {
	case Base64:
		return 'A' <= r && r <= 'Z' || 'a' <= r && r <= 'z' || '0' <= r && r <= '9' || r == '+' || r == '/' || r == '='
	case Wide:
		return r&^0xff == blankBraille
	default:
		return r == '0' || r == '1'
	}
}

var errAlphabet = errors.New("it has a character of another encoding")

// decode reads text that has as many characters as n bits take.
func (e Encoding) decode(text string, n int) (*Bitset, error) {
	words := make([]uint64, WordsFor(n)+1) // base64 may write a little past its end
	packed, source, got := memoryOf(words), unsafe.Slice(unsafe.StringData(text), len(text)), bytesFor(n)
	var err error
	switch e {
	case Base64:
		if len(source) != e.Chars(n) {
			return nil, errAlphabet
		}
		got, err = base64.StdEncoding.Strict().Decode(packed, source)
	case Wide:
		got = 0
		for _, r := range text {
			if packed[got], got = byte(r), got+1; !e.uses(r) {
				return nil, errAlphabet
			}
		}
	default:
		err = packDigits(packed, source, n)
	}
	if err == nil && got != bytesFor(n) {
		err = fmt.Errorf("%d bits take %d bytes, not %d", n, bytesFor(n), got)
	}
	if err != nil {
		return nil, err
	}
	toNative(binary.LittleEndian, words)
	return FromWords(words[:len(words)-1], n)
}

func packDigits(packed, digits []byte, n int) error {
	if len(digits) != n {
		return errAlphabet
	}
	var strays uint64
	for i := range bytesFor(n) {
		eight := digits[8*i:]
		if len(eight) < 8 {
			eight = append(slices.Clip(eight), "0000000"...)
		}
		word := binary.LittleEndian.Uint64(eight) ^ zeroDigits
		packed[i], strays = byte(word*0x0102040810204080>>56), strays|word&^eachByte
	}
	if strays != 0 {
		return errAlphabet
	}
	return nil
}

func bytesFor(n int) int { return (n + 7) / 8 }
