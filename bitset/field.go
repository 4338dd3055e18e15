package bitset

import (
	"cmp"
	"errors"
	"fmt"
	"unicode/utf8"
)

// FieldChars is the length that a Salesforce long text area has by default.
const FieldChars = 32768

var (
	// ErrTooLong is returned when bits or text do not fit a field.
	ErrTooLong = errors.New("too long for the field")
	// ErrMalformed is returned for what [Field.Encode] or a Marshal method could not have written.
	ErrMalformed = errors.New("malformed bitset")
)

// Field is a text column that holds a bitset in at most Chars characters.
type Field struct {
	Encoding Encoding
	Chars    int
}

// Bits returns the length of the longest bitset that fits.
func (f Field) Bits() int { return f.Encoding.Bits(f.Chars) }

// Encode writes b as text, or fails with [ErrTooLong].
func (f Field) Encode(b *Bitset) (string, error) {
	if err := f.fit(b.len); err != nil {
		return "", err
	}
	return f.Encoding.encode(b), nil
}

// Decode reads the text of a bitset of n bits, or fails with [ErrTooLong] or [ErrMalformed].
//
// The caller gives n because the denser encodings round up to whole bytes,
// and a hashed bitset that came back longer would send its keys to other bits.
// Where any length will do, [Encoding.Len] reads one from the text.
func (f Field) Decode(text string, n int) (*Bitset, error) {
	chars := utf8.RuneCountInString(text)
	if chars > f.Chars {
		return nil, fmt.Errorf("%w: the text has %d characters and the field holds %d", ErrTooLong, chars, f.Chars)
	}
	if err := f.fit(n); err != nil {
		return nil, err
	}
	var b *Bitset
	var err error
	if want := f.Encoding.Chars(n); n < 0 || chars != want {
		err = fmt.Errorf("%d bits take %d %s characters, not %d", n, want, f.Encoding, chars)
	} else if b, err = f.Encoding.decode(text, n); err == nil {
		return b, nil
	}
	return nil, fmt.Errorf("%w: %w", ErrMalformed, cmp.Or(f.Encoding.checkAlphabet(text), err))
}

func (f Field) fit(n int) error {
	if n > f.Bits() {
		return fmt.Errorf("%w: %d %s characters hold %d bits, not %d", ErrTooLong, f.Chars, f.Encoding, f.Bits(), n)
	}
	return nil
}
