// Package value reads one cell or attribute: a name, a weight or a time, in whatever format it came.
package value

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/heading"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
)

// None is the name of no column or attribute: it ignores the weights or the times.
const None = "none"

// A Field is something that a reader looks for among columns or attributes.
type Field struct {
	Name string
	// Aliases are other names for it, best first, as [Normalize] gives them.
	Aliases []string
	// Optional fields follow the others.
	Optional bool
}

// The fields that an edge may have in every format.
var (
	WeightField = Field{Name: "weight", Optional: true, Aliases: []string{"rating", "sign", "value", "score", "strength", "trust", "trustvalue", "weights"}}
	TimeField   = Field{Name: "time", Optional: true, Aliases: []string{"timestamp", "datetime", "date", "createdat", "unixtime"}}
)

// Rank says how well a name fits f: 0 is best, and -1 is not at all.
func (f Field) Rank(name string) int {
	if name = Normalize(name); name == f.Name {
		return 0
	}
	if i := slices.Index(f.Aliases, name); i >= 0 {
		return i + 1
	}
	return -1
}

// Normalize keeps the letters and digits, in lower case: "Event ID" and "event_id" are both "eventid".
func Normalize(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// ParseName is [model.ParseName] for text from a file, whose encoding may be the fault.
func ParseName(text string) (model.Name, error) {
	if !utf8.ValidString(text) {
		return "", input.NotUTF8()
	}
	return model.ParseName(text)
}

// Rounded returns the error for an id that has lost its last digits.
func Rounded(id string) error {
	return fmt.Errorf("the id %.40q looks rounded, as by a spreadsheet, so different people may share it; export the ids again, as text", id)
}

// NamesWeight reports whether a heading is the weight's by its words, as "Trust Score" and edge_weight are.
func NamesWeight(h heading.Heading) bool { return h.Is(heading.Weight, heading.Edge) }

// IsNumber reports whether text is a finite decimal, with a point or a comma.
func IsNumber(text string) bool {
	_, err := format.ParseNumber(text, true)
	return err == nil
}

// Trim is [strings.TrimSpace] with a short cut for the usual cell.
func Trim(cell string) string {
	if cell != "" && cell[0]-'!' < utf8.RuneSelf-'!' && cell[len(cell)-1]-'!' < utf8.RuneSelf-'!' {
		return cell
	}
	return strings.TrimSpace(cell)
}

// MaxListed is how many names or words a message lists.
const MaxListed = 12

// Quote lists texts from a file in a message, safely and briefly.
func Quote(texts ...string) string {
	var quoted []string
	for _, text := range texts[:min(len(texts), MaxListed)] {
		quoted = append(quoted, fmt.Sprintf("%.40q", text))
	}
	if len(texts) > MaxListed {
		quoted = append(quoted, "…")
	}
	return strings.Join(quoted, ", ")
}

// At returns the cell in a column, or nothing if the row has no such column.
func At(cells []string, column int) string {
	if column < 0 || column >= len(cells) {
		return ""
	}
	return cells[column]
}
