package relation

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// MaxFieldBytes is the most that the text of a field can take: [MaxBits] in binary, with room for line ends.
const MaxFieldBytes = 2 * MaxBits

// A Codec turns the rows of one roster into the text of a field, and back. It is safe for concurrent use.
type Codec struct {
	settings  Settings
	form      Form
	roster    Roster
	placement *placement // for a lossy form
	widths    listWidths // for a list
	indexes   func() map[model.Name]model.MemberIndex
}

// Codec takes any form but [Junction]. The settings must be valid.
func (s Settings) Codec(form Form, roster Roster) *Codec {
	c := &Codec{settings: s, form: form, roster: roster, indexes: sync.OnceValue(roster.indexes)}
	if form == List {
		c.widths = newListWidths(roster)
	} else if !form.Exact() {
		c.placement = newPlacement(roster, s.config(form))
	}
	return c
}

// Fit says how a row goes into the field. Only a list's depends on the row.
func (c *Codec) Fit(row Row) Fit {
	switch c.form {
	case List:
		return c.widths.fit(row, c.settings.FieldChars)
	case Indexed:
		return c.settings.Fit(len(c.roster))
	default:
		return c.settings.Fit(c.settings.Bits)
	}
}

// A TooLongError is a field that would be cut short. It wraps [bitset.ErrTooLong].
type TooLongError struct {
	Form       Form
	Fit        Fit
	FieldChars int
	// Denser is the first encoding that would fit, if CanBeDenser.
	Denser      bitset.Encoding
	CanBeDenser bool
}

func (e *TooLongError) Error() string {
	chars := format.Counted(e.Fit.Chars, "character")
	if !e.Fit.List {
		chars += " in " + e.Fit.Encoding.String()
	}
	return fmt.Sprintf("the %s is %v: it takes %s, and the field holds %s", e.Form.Title(), bitset.ErrTooLong, chars, format.Count(e.FieldChars))
}

func (e *TooLongError) Unwrap() error { return bitset.ErrTooLong }

// Check returns a [*TooLongError] for a row that does not fit.
func (c *Codec) Check(row Row) error {
	fit := c.Fit(row)
	if fit.Fits() {
		return nil
	}
	denser := *c
	denser.settings.Denser = true
	better := denser.Fit(row)
	return &TooLongError{Form: c.form, Fit: fit, FieldChars: c.settings.FieldChars, Denser: better.Encoding, CanBeDenser: better.Fits()}
}

// Encode writes a row as the text of one field, or fails as [Codec.Check] does.
func (c *Codec) Encode(row Row) (string, error) {
	if err := c.Check(row); err != nil {
		return "", err
	}
	var bits *bitset.Bitset
	switch c.form {
	case List:
		return writeList(c.roster, row), nil
	case Indexed:
		bits = row.Bits(len(c.roster))
	default:
		bits = bitset.New(c.settings.Bits)
		c.placement.fill(bits, row)
	}
	return bitset.Field{Encoding: c.Fit(row).Encoding, Chars: c.settings.FieldChars}.Encode(bits)
}

// Decoded is what a field says about a roster.
type Decoded struct {
	// Row is certain for an exact form. For the others it holds everyone
	// who took part, and perhaps more.
	Row Row
	// Unclaimed counts the set bits, or the ids of a list, that belong to nobody in Row:
	// those of removed members, or nearly all if the field was written with other settings.
	Unclaimed int
	// Uncovered counts the indexes past the end of an indexed field, which were
	// given out after it was written.
	Uncovered int
}

// Decode reads the text of a field. In any form but a list, white space is ignored.
func (c *Codec) Decode(text string) (Decoded, error) {
	if c.form == List {
		return readList(c.indexes(), text)
	}
	if text = strings.Join(strings.Fields(text), ""); text == "" {
		return Decoded{}, errors.New("the field is empty")
	}
	encoding, length := c.settings.encodingOf(text), c.settings.Bits
	if c.form == Indexed {
		length = encoding.Len(text)
	}
	bits, err := bitset.Field{Encoding: encoding, Chars: MaxBits}.Decode(text, length)
	if err != nil {
		return Decoded{}, err
	}
	if c.form == Indexed {
		return decodeIndexed(c.roster, bits, encoding)
	}
	row := NewRow(slices.Collect(c.placement.passing(bits)))
	claimed, _ := c.placement.count(row)
	return Decoded{Row: row, Unclaimed: bits.Count() - claimed}, nil
}

// encodingOf returns the one encoding allowed, or else the one whose alphabet text is in.
// Base64 also uses 0 and 1. Base64 with no other character is very rare, and is too short as binary, which [Decoded] reports.
func (s Settings) encodingOf(text string) bitset.Encoding {
	switch {
	case !s.Denser:
		return s.Encoding
	case strings.Trim(text, "01") == "":
		return bitset.Binary
	case text[0] > '~':
		return bitset.Wide
	}
	return bitset.Base64
}

func decodeIndexed(roster Roster, bits *bitset.Bitset, encoding bitset.Encoding) (Decoded, error) {
	_, strays := bits.Next(len(roster))
	if strays || encoding.Chars(bits.Len()) > encoding.Chars(len(roster)) {
		return Decoded{}, fmt.Errorf("the field has %s bits, but the relation has given out only %s indexes: it is in another form, or of another relation",
			format.Count(bits.Len()), format.Count(len(roster)))
	}
	var members []model.MemberIndex
	for i := range bits.All() {
		if roster[i] != "" {
			members = append(members, model.MemberIndex(i))
		}
	}
	return Decoded{
		Row:       NewRow(members),
		Unclaimed: bits.Count() - len(members), Uncovered: max(len(roster)-bits.Len(), 0),
	}, nil
}
