// Package format writes numbers, shares, sizes and dates for people to read, the same way everywhere.
// It also holds what network files and the program's other inputs must agree on: lines, typed numbers and CSV cells.
package format

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// An Integer is a type in which things are counted.
type Integer interface {
	~int | ~int32 | ~int64 | ~uint | ~uint32 | ~uint64
}

// Count writes a number in full: "32,768".
func Count[N Integer](n N) string { return humanize.Comma(int64(n)) }

// Counted writes a number with its noun: "1 user", "1,024 users", "3 hashes".
func Counted[N Integer](n N, noun string) string {
	return Count(n) + " " + english.PluralWord(int(n), noun, "")
}

// Bytes writes a size: "32 B", "2.0 KiB".
func Bytes[N Integer](n N) string { return humanize.IBytes(uint64(n)) }

// Short writes a number in at most four cells: "987", "4391", "33k", "1.2M".
func Short[N Integer](n N) string {
	if n < 10_000 {
		return strconv.FormatInt(int64(n), 10)
	}
	value, unit := float64(n)/1000, 0
	for value >= 999.5 {
		value /= 1000
		unit++
	}
	decimals := 0
	if value < 9.95 {
		decimals = 1
	}
	return strings.TrimSuffix(strconv.FormatFloat(value, 'f', decimals, 64), ".0") + "kMGTPE"[unit:unit+1]
}

// CountWithin writes a number as fully as a width allows.
func CountWithin(width, n int) string {
	shorter := strconv.Itoa(n)
	if n >= 100_000 {
		value, unit := humanize.ComputeSI(float64(n))
		shorter = strings.TrimSuffix(fmt.Sprintf("%#.4g", value), ".") + unit
	}
	for _, text := range []string{Count(n), shorter} {
		if len(text) <= width {
			return text
		}
	}
	return Short(n)
}

// Tenths writes a number with one decimal.
func Tenths(x float64) string { return strconv.FormatFloat(x, 'f', 1, 64) }

// Score writes a score in at most six cells.
func Score(score float64) string {
	switch {
	case score >= 100 || score == math.Trunc(score):
		return Short(int(math.Round(score)))
	case score >= 1:
		return fmt.Sprintf("%.2f", score)
	case score >= 0.001:
		return fmt.Sprintf("%.4f", score)
	}
	return strings.Replace(fmt.Sprintf("%.1e", score), "e-0", "e-", 1)
}

// RoundUp returns the first of 1, 2, 5, 10, 20, 50 and so on that is at least n: the end or the step of an axis.
func RoundUp(n int) int {
	for power := 1; ; power *= 10 {
		for _, digit := range [...]int{1, 2, 5} {
			if digit*power >= n {
				return digit * power
			}
		}
	}
}

// Depth names a part of a map by how far out it lies: "direct", "indirect", and then "depth 2".
func Depth[N Integer](depth N) string {
	if depth < 2 {
		return [...]string{"direct", "indirect"}[depth]
	}
	return "depth " + Count(depth)
}
