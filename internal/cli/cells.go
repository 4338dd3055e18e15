package cli

import (
	"github.com/dustin/go-humanize"

	"github.com/bloomvine/bloomvine/internal/cli/console"
	"github.com/bloomvine/bloomvine/model"
)

func shareCell(share float64) console.Cell {
	return console.Float(share).Shown(model.Percentage(share))
}

func rateCell(rate float64) console.Cell {
	if rate < 1e-15 || rate > 0.2 {
		return shareCell(rate)
	}
	return console.Float(rate).Shown(model.Percentage(rate) + " (1 in " + humanize.Comma(int64(1/rate+0.5)) + ")")
}

func bytesCell(n int) console.Cell { return console.Int(n).Shown(humanize.IBytes(uint64(n))) }
