package lesson

import (
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
)

// A Unit says how a value is written.
type Unit int

// The units.
const (
	Number Unit = iota
	// Share is a fraction, written as a percentage.
	Share
	Bytes
	// Score is a metric's score, Tenths a number with one decimal, and Chance a share in whole percent.
	Score
	Tenths
	Chance
	Word
)

func (u Unit) isShare() bool { return u == Share || u == Chance }

// A Value is a figure: a Number in some unit, or else a Word.
type Value struct {
	Unit   Unit
	Number float64
	Word   string
}

func count(n int) Value            { return Value{Number: float64(n)} }
func share(x float64) Value        { return Value{Unit: Share, Number: x} }
func tenths(x float64) Value       { return Value{Unit: Tenths, Number: x} }
func size(bytes int) Value         { return Value{Unit: Bytes, Number: float64(bytes)} }
func word[S ~string](text S) Value { return Value{Unit: Word, Word: string(text)} }

// String writes the value as a lesson's author could. The screen has its own way, which matches its panes.
func (v Value) String() string {
	switch v.Unit {
	case Word:
		return strconv.Quote(v.Word)
	case Share, Chance:
		return format.ExactPercent(v.Number)
	default:
		return strconv.FormatFloat(v.Number, 'g', 12, 64)
	}
}

// Typed writes the value as it is typed on a screen or in a command.
func (v Value) Typed() string {
	if v.Unit == Word {
		return v.Word
	}
	return v.String()
}

// parseNumber reads 5000, 5,000, 5k, 0.5 or 1%.
func parseNumber(text string) (Value, bool) {
	digits, percent := strings.CutSuffix(text, "%")
	if strings.IndexAny(digits, "0123456789.") != 0 { // ParseFloat would take "inf" and "nan"
		return Value{}, false
	}
	x, err := strconv.ParseFloat(digits, 64)
	if percent {
		return share(x / 100), err == nil
	}
	if err == nil {
		return Value{Number: x}, true
	}
	n, err := format.ParseCount(text)
	return count(n), err == nil
}
