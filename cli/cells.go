package cli

import (
	"strconv"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
)

func shareCell(share float64) console.Cell {
	return console.Float(share).Shown(format.PrecisePercent(share))
}

func rateCell(rate float64) console.Cell {
	if rate < 1e-15 || rate > 0.2 {
		return shareCell(rate)
	}
	return console.Float(rate).Shown(format.PrecisePercent(rate) + " (1 in " + format.Count(int64(1/rate+0.5)) + ")")
}

func bytesCell(n int) console.Cell { return console.Int(n).Shown(format.Bytes(n)) }

// wrapAdvice breaks sentences into lines for a terminal.
func wrapAdvice(text string) string { return ansi.Wordwrap(text, 78, "") }

// significant rounds to so many significant digits.
func significant(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64)
	return rounded
}
