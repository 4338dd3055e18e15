package format

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// ErrNotNumber is returned by [ParseNumber] for text that does not look like a number at all.
var ErrNotNumber = errors.New("not a number")

// ParseNumber reads a finite decimal, written with a point or a comma. It
// refuses 1,234 as ambiguous unless commas are known to be decimal.
func ParseNumber(text string, decimalComma bool) (float64, error) {
	digits, negative := strings.CutPrefix(text, "-")
	if n, ok := ParseDigits(digits); ok {
		if negative {
			return -float64(n), nil
		}
		return float64(n), nil
	}
	plain := strings.Replace(strings.Replace(text, ",", ".", 1), "\u2212", "-", 1)
	if rest, isDash := strings.CutPrefix(plain, "\u2013"); isDash { // which word processors make of a minus
		plain = "-" + rest
	}
	// ParseFloat also takes hexadecimal, underscores, "inf" and "nan".
	if strings.Trim(plain, "0123456789+-.eE") != "" {
		return 0, ErrNotNumber
	}
	number, err := strconv.ParseFloat(plain, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("the number %.40q is too large", text)
	case err != nil:
		return 0, ErrNotNumber
	case !decimalComma && MayGroupThousands(text, ","):
		return 0, fmt.Errorf("%q could be %s or %s; write the one you mean", text, plain, strings.Replace(text, ",", "", 1))
	}
	return number, nil
}

// ParseDigits reads up to 15 digits, which a float64 holds exactly.
func ParseDigits(text string) (n uint64, ok bool) {
	if text == "" || len(text) > 15 {
		return 0, false
	}
	for i := range len(text) {
		digit := text[i] - '0'
		if digit > 9 {
			return 0, false
		}
		n = n*10 + uint64(digit)
	}
	return n, true
}

// MayGroupThousands reports whether the mark in a number such as 1,234 could separate thousands.
func MayGroupThousands(text, mark string) bool {
	whole, fraction, _ := strings.Cut(strings.TrimLeft(text, "+-\u2212\u2013"), mark)
	_, isDigits := ParseDigits(fraction)
	return isDigits && len(fraction) == 3 && whole != "" && len(whole) <= 3 && whole[0] != '0'
}

// IsRoundedID reports whether text is what a spreadsheet or a float makes of a long
// number, such as 1.23457E+17 or 1234567890123456768.0, whose last digits are lost.
func IsRoundedID(text string) bool {
	if len(text) < len("1E+11") || text[0] < '1' || text[0] > '9' {
		return false
	}
	mantissa, exponent, scientific := strings.Cut(strings.ToUpper(text), "E+")
	if !scientific && !strings.HasSuffix(text, ".0") {
		return false
	}
	number, err := ParseNumber(text, true)
	power, _ := ParseDigits(exponent)
	// Spreadsheets write a number in full up to 11 digits.
	return err == nil && (number > 1<<53 || power >= 11 && uint64(len(mantissa)) < power+2)
}
