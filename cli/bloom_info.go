package cli

import (
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/parquetfilter"
)

func (a *app) bloomInfoCommand() *cobra.Command {
	open, target := openFlags{everyColumn: true}, 0.0
	cmd := &cobra.Command{
		Use:   "info FILE",
		Short: "Show a filter's size and fill, and whether it is too full",
		Long: `Show a filter's size and fill, and whether it still meets the false-positive rate
that it was built for. Its items and its rate are estimated from the bits that are
set. It reads the files of Guava, Spark and bits-and-blooms as well as its own.
For a Parquet file it lists each column's filter in each row group.`,
		Example: `  bloomvine bloom info seen.bloom --json
  bloomvine bloom info guava.bloom --rate 3%
  bloomvine bloom info orders.parquet --column customer`,
		RunE: func(_ *cobra.Command, args []string) error {
			opened, err := a.openFilters(args[0], open)
			switch {
			case err != nil:
				return err
			case opened.columns != nil:
				return a.printColumns(opened.columns, target)
			}
			return a.printFilter(opened, target)
		},
	}
	open.register(cmd)
	rateFlag(cmd, &target, "judge it by this false-positive rate (default the one that it was built for)")
	return cmd
}

func (a *app) printFilter(opened openedFile, target float64) error {
	filter := opened.filter
	health := filter.Health(target)
	fields := filterFields(filter, health, opened.format)
	if a.JSON {
		return a.Record(append(fields, healthFields(filter, health)...)...)
	}
	if err := a.Record(fields...); err != nil {
		return err
	}
	if !a.Terminal {
		defer a.Notef("%s", verdict(filter, health))
		return a.Out().Flush()
	}
	if stages := filter.Stages(); stages != nil {
		a.Printf("\n")
		table := a.Table("stage", "bits", "hashes", "items", "fill", "rate")
		for i, s := range stages {
			table.Row(console.Int(i+1), console.Int(s.Config.Bits), console.Int(s.Config.Hashes), itemsCell(s.Stats), shareCell(s.Stats.Fill), shareCell(s.Stats.Rate))
		}
		if err := table.End(); err != nil {
			return err
		}
	}
	a.Printf("\n%s\n", wrapAdvice(verdict(filter, health)))
	return nil
}

func itemsCell(stats bloom.Stats) console.Cell {
	if stats.Saturated {
		return console.Cell{}.Shown("too many to tell")
	}
	return console.Int(stats.Keys).Shown("about " + format.Count(stats.Keys))
}

func filterFields(filter *bloom.Filter, health bloom.Health, layout bloom.Format) []console.Field {
	c := filter.Config()
	encoding := console.Text(c.Encoding.String())
	if c.EncodingAssumed || !layout.IsOurs() {
		encoding = console.Cell{}.Shown("not recorded; test takes --keys")
	}
	return []console.Field{
		console.Named("format", console.Text(layout.String())),
		console.Named("kind", console.Text(c.Kind.String())),
		console.Named("hash", console.Text(c.Hash.String())),
		console.Named("seed", console.Text(strconv.FormatUint(c.Seed, 10))), // JSON numbers lose 64-bit values
		console.Named("keys", encoding),
		console.Named("bits", console.Int(filter.Bits().Len())),
		console.Named("hashes", console.Int(c.Hashes)),
		console.Named("bytes", bytesCell(filter.Bytes())),
		console.Named("set", console.Int(health.Set)),
		console.Named("fill", shareCell(health.Fill)),
		console.Named("items", itemsCell(health.Stats)),
		console.Named("rate", rateCell(health.Rate)),
		console.Named("saturated", console.Bool(health.Saturated)),
	}
}

// healthFields are the verdict's figures, for JSON.
func healthFields(filter *bloom.Filter, health bloom.Health) []console.Field {
	return []console.Field{
		console.Named("stages", console.Int(max(len(filter.Stages()), 1))),
		console.Named("target", console.Float(health.Target)),
		console.Named("target_assumed", console.Bool(health.TargetAssumed)),
		console.Named("capacity", console.Int(health.Capacity)),
		console.Named("verdict", console.Text(health.Load.String())),
	}
}

func verdict(filter *bloom.Filter, h bloom.Health) string {
	c, target := filter.Config(), format.ExactPercent(h.Target)
	fit := fmt.Sprintf("%s fit at %s, and it has about %s", format.Counted(h.Capacity, "key"), target, format.Count(h.Keys))
	var sentence string
	switch {
	case h.Saturated:
		return "Overfull: every bit is set, so every key passes."
	case h.Load == bloom.Overfull:
		sentence = fmt.Sprintf("Overfull: %s. Its false-positive rate is %s.", fit, format.PrecisePercent(h.Rate))
	case c.Kind == bloom.Scalable && c.RateLimit() <= h.Target:
		return "Has room: it grows with its keys, and stays within " + target + "."
	case h.Load == bloom.Full:
		sentence = "Full: " + fit + "."
	default:
		sentence = "Has room: " + fit + "."
	}
	if h.TargetAssumed {
		sentence += fmt.Sprintf(" The file does not record the rate that it was built for, so %s is assumed; 'bloom info --rate' takes another.", target)
	}
	return sentence
}

func (a *app) printColumns(columns []*parquetfilter.Column, target float64) error {
	table := a.Table("column", "row_group", "rows", "keys", "bytes", "items", "fill", "rate", "verdict").WithHeader()
	for _, column := range columns {
		for i, group := range column.Groups {
			figures := []console.Cell{{}, {}, {}, {}, console.Text("no filter")}
			if group.Filter != nil {
				h := group.Filter.Health(target)
				figures = []console.Cell{bytesCell(group.Filter.Bytes()), itemsCell(h.Stats), shareCell(h.Fill), shareCell(h.Rate), console.Text(h.Load.String())}
			} else if group.NoValues {
				figures[len(figures)-1] = console.Text("only nulls")
			}
			table.Row(append([]console.Cell{console.Text(column.Name), console.Int(i), console.Int(group.Rows), console.Text(column.Type.String())}, figures...)...)
		}
	}
	if target == 0 {
		defer a.Notef("Parquet does not record the rate that a filter was built for, so the verdicts assume %s; --rate takes another.", format.ExactPercent(bloom.DefaultRate))
	}
	return table.End()
}
