package relation

import (
	"errors"
	"fmt"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// The limits of [Settings]. They are far past any text field, and bound the memory of a comparison.
const (
	MaxBits        = 1 << 24
	MaxHashes      = 32
	maxRecordBytes = 1 << 24
)

// LongestField is the most characters that a Salesforce long text area can be raised to.
const LongestField = 131_072

// Settings describe the platform and the lossy forms.
type Settings struct {
	// Bits is the length of a hashed bitset and of a Bloom filter.
	Bits int
	// Hashes is the number of bits that a member sets in a Bloom filter.
	Hashes int
	Hash   bloom.Hash
	// FieldChars is the length of the text field.
	FieldChars int
	// Encoding is the one to use, unless bits do not fit in it and Denser allows another.
	Encoding bitset.Encoding
	Denser   bool
	// RecordBytes is what a record is billed, whatever it holds.
	RecordBytes int
	// Tolerance is the error that any one event may have, as a fraction.
	Tolerance float64
}

// DefaultSettings returns the sizes that suit Salesforce, with a sound hash.
func DefaultSettings() Settings {
	return Settings{
		Bits: bitset.FieldChars, Hashes: 3, Hash: bloom.XXH3,
		FieldChars: bitset.FieldChars, Encoding: bitset.Binary, Denser: true,
		RecordBytes: 2048, Tolerance: 0.01,
	}
}

// Validate says why the settings cannot be used, or returns nil.
func (s Settings) Validate() error {
	if !(s.Tolerance >= 0 && s.Tolerance < 1) {
		return fmt.Errorf("the tolerance must be at least 0 and below 100%%, not %s", format.ExactPercent(s.Tolerance))
	}
	return errors.Join(
		format.CheckRange("bits", s.Bits, MaxBits),
		format.CheckRange("hashes", s.Hashes, MaxHashes),
		format.CheckRange("field's characters", s.FieldChars, MaxBits),
		format.CheckRange("record's bytes", s.RecordBytes, maxRecordBytes),
	)
}

// config returns the filter behind a lossy form. A hashed bitset is a Bloom filter with one hash.
func (s Settings) config(form Form) bloom.Config {
	config := bloom.Config{Hash: s.Hash, Bits: s.Bits, Hashes: s.Hashes}
	if form == Hashed {
		config.Hashes = 1
	}
	return config
}

// A Fit is how a bitset or a list goes into the text field.
type Fit struct {
	// Encoding is the first allowed that takes one field, or else the last.
	Encoding bitset.Encoding
	// List says that there is no encoding, because the text is a list.
	List  bool
	Chars int
	// Fields is how many fields that takes.
	Fields int
}

// Fits reports whether one field is enough.
func (f Fit) Fits() bool { return f.Fields <= 1 }

// String returns words such as "8,336 base64", or a dash for no field at all.
func (f Fit) String() string {
	switch {
	case f == Fit{}:
		return "-"
	case !f.Fits():
		return "does not fit"
	}
	return format.Count(f.Chars) + " " + f.Notation()
}

// Notation returns the name of the encoding, or "text" for a list.
func (f Fit) Notation() string {
	if f.List {
		return "text"
	}
	return f.Encoding.String()
}

func fieldsFor(chars, fieldChars int) int { return max(1, (chars+fieldChars-1)/fieldChars) }

// Fit chooses an encoding for so many bits.
func (s Settings) Fit(bits int) (fit Fit) {
	for _, encoding := range bitset.Encodings()[s.Encoding:] {
		chars := encoding.Chars(bits)
		fit = Fit{Encoding: encoding, Chars: chars, Fields: fieldsFor(chars, s.FieldChars)}
		if fit.Fits() || !s.Denser {
			break
		}
	}
	return fit
}
