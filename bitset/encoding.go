package bitset

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"strings"
	"unicode/utf8"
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

func (e Encoding) encode(b *Bitset) string {
	switch e {
	case Base64:
		return base64.StdEncoding.EncodeToString(b.bytes())
	case Wide:
		text := make([]byte, 0, bytesFor(b.len)*utf8.RuneLen(blankBraille))
		for _, dots := range b.bytes() {
			text = utf8.AppendRune(text, blankBraille+rune(dots))
		}
		return string(text)
	default:
		text := []byte(strings.Repeat("0", b.len))
		for i := range b.All() {
			text[i] = '1'
		}
		return string(text)
	}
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

// decode reads text whose alphabet and length have been checked.
func (e Encoding) decode(text string, n int) (*Bitset, error) {
	switch e {
	case Base64:
		packed, err := base64.StdEncoding.Strict().DecodeString(text)
		if err != nil {
			return nil, err
		}
		return fromBytes(packed, n)
	case Wide:
		packed := make([]byte, 0, bytesFor(n))
		for _, r := range text {
			packed = append(packed, byte(r))
		}
		return fromBytes(packed, n)
	default:
		b := New(n)
		for i := range n {
			b.words[i/wordBits] |= uint64(text[i]-'0') << (i % wordBits)
		}
		return b, nil
	}
}

func bytesFor(n int) int { return (n + 7) / 8 }

func (b *Bitset) bytes() []byte {
	packed := make([]byte, 0, 8*len(b.words))
	for _, word := range b.words {
		packed = binary.LittleEndian.AppendUint64(packed, word)
	}
	return packed[:bytesFor(b.len)]
}

func fromBytes(packed []byte, n int) (*Bitset, error) {
	if len(packed) != bytesFor(n) {
		return nil, fmt.Errorf("%d bits take %d bytes, not %d", n, bytesFor(n), len(packed))
	}
	words := make([]uint64, WordsFor(n))
	for i, b := range packed {
		words[i/8] |= uint64(b) << (i % 8 * 8)
	}
	return FromWords(words, n)
}
