package bitset

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/bits"
	"slices"
	"strconv"
)

// The methods that write take a value, so that a Bitset in a struct or a map is written too.

// String lists the set bits: "{1,5,9}".
func (b Bitset) String() string {
	text := append(make([]byte, 0, 32), '{')
	for i := range b.All() {
		text = append(strconv.AppendInt(text, int64(i), 10), ',')
	}
	return string(append(bytes.TrimSuffix(text, []byte{','}), '}'))
}

// MarshalBinary writes the words and then the length, as little-endian numbers of 8 bytes.
func (b Bitset) MarshalBinary() ([]byte, error) {
	words := b.littleEndian()
	data := make([]byte, len(words)+8) // with the copy right after it, the compiler skips the zeroing
	copy(data, words)
	binary.LittleEndian.PutUint64(data[len(words):], uint64(b.len))
	return data, nil
}

// UnmarshalBinary is the inverse of [Bitset.MarshalBinary]. After an [ErrMalformed], b is as it was.
func (b *Bitset) UnmarshalBinary(data []byte) error {
	end := len(data) - 8
	if end < 0 || end%8 != 0 {
		return fmt.Errorf("%w: %d bytes are not whole words and a length", ErrMalformed, len(data))
	}
	words := make([]uint64, end/8)
	copy(memoryOf(words), data)
	toNative(binary.LittleEndian, words)
	return b.take(words, binary.LittleEndian.Uint64(data[end:]))
}

func (b *Bitset) take(words []uint64, length uint64) error {
	read, err := FromWords(words, int(min(length, 1<<(bits.UintSize-2))))
	if err != nil {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	*b = *read
	return nil
}

// AppendText appends the length and then the words, as big-endian numbers of 8 bytes, in
// base64 with the URL alphabet. That is the JSON of github.com/bits-and-blooms/bitset, without its quotes.
func (b Bitset) AppendText(text []byte) ([]byte, error) {
	var room [96 * 8]byte // a multiple of 3 bytes, which base64 does not pad
	text = slices.Grow(text, b.textLen())
	chunk := binary.BigEndian.AppendUint64(room[:0], uint64(b.len))
	for words := b.words; len(words) > 0 || len(chunk) > 0; chunk = room[:0] {
		n := min(len(words), (len(room)-len(chunk))/8)
		for _, word := range words[:n] {
			chunk = binary.BigEndian.AppendUint64(chunk, word)
		}
		text, words = base64.URLEncoding.AppendEncode(text, chunk), words[n:]
	}
	return text, nil
}

func (b *Bitset) textLen() int { return base64.URLEncoding.EncodedLen(8 + 8*len(b.words)) }

// MarshalText is [Bitset.AppendText] to nothing.
func (b Bitset) MarshalText() ([]byte, error) { return b.AppendText(make([]byte, 0, b.textLen())) }

// UnmarshalText is the inverse of [Bitset.MarshalText]. After an [ErrMalformed], b is as it was.
func (b *Bitset) UnmarshalText(text []byte) error {
	words := make([]uint64, (base64.URLEncoding.DecodedLen(len(text))+7)/8)
	n, err := base64.URLEncoding.Decode(memoryOf(words), text)
	if err != nil {
		return fmt.Errorf("%w: %w", ErrMalformed, err)
	}
	if n == 0 || n%8 != 0 {
		return fmt.Errorf("%w: %d bytes are not a length and whole words", ErrMalformed, n)
	}
	// Each word moves down over the length, which keeps them aligned for the kernels.
	data := memoryOf(words)
	length := binary.BigEndian.Uint64(data)
	words = words[:n/8-1]
	for i := range words {
		words[i] = binary.BigEndian.Uint64(data[8*i+8:])
	}
	return b.take(words, length)
}

// MarshalJSON writes the text of [Bitset.MarshalText] as a string.
func (b Bitset) MarshalJSON() ([]byte, error) {
	text, err := b.AppendText(append(make([]byte, 0, b.textLen()+2), '"'))
	return append(text, '"'), err
}

// UnmarshalJSON is the inverse of [Bitset.MarshalJSON]. As usual, null changes nothing.
func (b *Bitset) UnmarshalJSON(data []byte) error {
	if last := len(data) - 1; last > 0 && data[0] == '"' && data[last] == '"' && bytes.IndexByte(data, '\\') < 0 {
		return b.UnmarshalText(data[1:last])
	}
	var text *string
	if err := json.Unmarshal(data, &text); err != nil || text == nil {
		return err
	}
	return b.UnmarshalText([]byte(*text))
}
