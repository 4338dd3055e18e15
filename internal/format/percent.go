package format

import (
	"fmt"
	"strconv"
	"strings"
)

// Share returns part over whole, or 0 if there is no whole.
func Share[N Integer](part, whole N) float64 {
	if whole == 0 {
		return 0
	}
	return float64(part) / float64(whole)
}

// Percent writes a share to two significant digits or so: "22%", "1.0%", "0.013%".
func Percent(share float64) string {
	switch percent := 100 * share; {
	case percent == 0 || percent >= 9.95:
		return fmt.Sprintf("%.0f%%", percent)
	case percent >= 0.995:
		return fmt.Sprintf("%.1f%%", percent)
	case percent >= 0.0001:
		return fmt.Sprintf("%.2g%%", percent)
	}
	return "<0.0001%"
}

// PercentWithin is [Percent] for a column of five cells or more. What is too small for it is written as
// a bound, "<0.01%", or where even that does not fit as a power of ten: "3e-7".
func PercentWithin(width int, share float64) string {
	switch text := Percent(share); {
	case len(text) <= width && (share > 0 || width > 5):
		return text
	case width > 5:
		return "<0." + strings.Repeat("0", width-5) + "1%"
	case share >= 1e-4:
		return text[1:]
	case share < Negligible:
		return "≈0"
	}
	return strings.Replace(fmt.Sprintf("%.0e", share), "e-0", "e-", 1)
}

// Negligible is the least share that [PercentWithin] tells from none.
const Negligible = 1e-99

// PrecisePercent writes a share to three significant digits, for rates that are compared: "62.4%", "1.00%".
func PrecisePercent(share float64) string {
	switch percent := 100 * share; {
	case percent == 0 || percent >= 99.95:
		return fmt.Sprintf("%.0f%%", percent)
	case percent >= 0.001:
		return fmt.Sprintf("%#.3g%%", percent)
	}
	return fmt.Sprintf("%.1e", share)
}

// ExactPercent writes a rate that somebody chose: "1%", "0.25%", or below one in a million "1e-09".
func ExactPercent(share float64) string {
	if 0 < share && share < 1e-6 {
		return strconv.FormatFloat(share, 'g', 6, 64)
	}
	percent, _ := strconv.ParseFloat(strconv.FormatFloat(100*share, 'g', 6, 64), 64)
	return strconv.FormatFloat(percent, 'f', -1, 64) + "%"
}

// WholePercent writes how much of some work is done. It comes to "100%" only at the end.
func WholePercent(share float64) string { return strconv.Itoa(int(100*share+1e-9)) + "%" }

// Chance writes a predicted chance in whole percent, and never as a certainty: "<1%", "37%", ">99%".
func Chance(p float64) string {
	switch {
	case p < 0.01:
		return "<1%"
	case p > 0.99:
		return ">99%"
	}
	return fmt.Sprintf("%.0f%%", 100*p)
}
