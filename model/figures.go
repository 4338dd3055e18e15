package model

import (
	"strconv"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"
)

// Counted returns words such as "1 user" or "2,000 entries".
func Counted(n int, noun string) string {
	return humanize.Comma(int64(n)) + " " + english.PluralWord(n, noun, "")
}

// Percentage writes a share to three significant digits: "62.4%".
func Percentage(share float64) string { return strconv.FormatFloat(100*share, 'g', 3, 64) + "%" }
