package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/cli/internal/console"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

func (a *app) bloomSimulateCommand() *cobra.Command {
	var (
		s      = bloom.Simulation{Bits: bloom.EssayBits}
		shape  bloom.Shape
		limits []string
	)
	cmd := &cobra.Command{
		Use:   "simulate [KEYS]",
		Short: "Measure how many keys a filter holds, by filling real ones",
		Long: `Measure how many keys a filter holds before its error passes a limit, by filling
many real filters. There are two measures of error: undercount is the share of
the added keys that seemed present already, and the false-positive rate is the
share of other keys that do.

By default it repeats a published experiment, whose figures it quotes, on
made-up keys. KEYS is a file of real ones to use instead.`,
		Example: `  bloomvine bloom simulate
  bloomvine bloom simulate --hash java --shape sequential
  bloomvine bloom simulate --bits 1M --hashes 5,7,10 --error 0.1%,1% ids.txt`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			for _, word := range limits {
				limit, err := format.ParseRate(word)
				if err != nil {
					return usagef("invalid --error: %w", err)
				}
				s.Errors = append(s.Errors, limit)
			}
			if err := s.Validate(); err != nil {
				return usageError{err}
			}
			if err := checkMemory(bloom.Config{Kind: s.Kind, Bits: s.Bits}); err != nil {
				return err
			}
			switch {
			case len(args) == 0:
				s.Source = shape
			case cmd.Flags().Changed("shape"):
				return usagef("give KEYS or --shape, not both")
			default:
				if s.Source, err = a.readKeyList(cmd.Context(), args[0]); err != nil {
					return err
				}
			}
			return a.simulate(cmd.Context(), s)
		},
	}
	bitsFlag(cmd, &s.Bits)
	cmd.Flags().IntSliceVar(&s.Hashes, "hashes", nil, "the `NUMBERS` of hashes to try (default 1,2,3,4)")
	cmd.Flags().StringSliceVar(&limits, "error", nil, "the `LIMITS` on the error (default 1%,2%,5%,10%)")
	choiceFlag(cmd, &s.Kind, "kind", "the layout", bloom.Classic, bloom.Counting, bloom.SplitBlock)
	choiceFlag(cmd, &s.Hash, "hash", "the hash function", bloom.Hashes()...)
	choiceFlag(cmd, &shape, "shape", "the keys to make up", bloom.Shapes()...)
	cmd.Flags().Uint64Var(&s.Seed, "seed", 0, "choose other keys by `N`")
	amountFlag(cmd, &s.Trials, "trials", "the filters to fill for each column (default enough for about 1%)")
	return cmd
}

func (a *app) readKeyList(ctx context.Context, path string) (list bloom.List, err error) {
	err = a.readKeys(ctx, path, "Reading keys", bloom.UTF8, func(keys *bloom.KeyReader) (err error) {
		list, err = keys.List()
		return err
	})
	return list, err
}

func (a *app) simulate(ctx context.Context, s bloom.Simulation) error {
	progress := a.Progress("Simulating")
	cells, err := s.Run(ctx, func(cells []bloom.Cell) {
		done := slices.DeleteFunc(cells, func(c bloom.Cell) bool { return !c.Undercount.Done })
		progress.Show(model.Progress{Done: int64(len(done)), Total: int64(len(cells))})
	})
	if progress.Stop(); err != nil {
		return err
	}
	if slices.ContainsFunc(cells, func(c bloom.Cell) bool { return c.Undercount.AtLeast || c.FalsePositive.AtLeast }) {
		defer a.Notef("Some capacities are only lower bounds: the keys ran out before the error reached its limit.")
	}
	if a.ForPerson() {
		return a.showCapacities(s, cells)
	}
	table := a.Table("hashes", "error", "undercount_capacity", "false_positive_capacity",
		"undercount_theory", "false_positive_theory", "undercount_low", "undercount_high",
		"false_positive_low", "false_positive_high", "undercount_at_least", "false_positive_at_least").WithHeader()
	for _, c := range cells {
		u, f := c.Undercount, c.FalsePositive
		if err := table.Row(console.Int(c.Hashes), console.Float(c.Error), console.Int(u.Keys), console.Int(f.Keys),
			console.Int(u.Theory), console.Int(f.Theory), console.Int(u.Low), console.Int(u.High),
			console.Int(f.Low), console.Int(f.High), console.Bool(u.AtLeast), console.Bool(f.AtLeast)); err != nil {
			return err
		}
	}
	return table.End()
}

// A capacityRow is one line of the table that a terminal gets for each error.
type capacityRow struct {
	name string
	cell func(bloom.Cell) console.Cell
}

func capacityRows(of func(bloom.Cell) bloom.Capacity) []capacityRow {
	return []capacityRow{
		{"measured", func(c bloom.Cell) console.Cell {
			if of(c).AtLeast {
				return console.Int(of(c).Keys).Shown("≥ " + format.Count(of(c).Keys))
			}
			return console.Int(of(c).Keys)
		}},
		{"theory", func(c bloom.Cell) console.Cell { return console.Int(of(c).Theory) }},
		{"spread", func(c bloom.Cell) console.Cell {
			return console.Text(format.Count(of(c).Low) + "–" + format.Count(of(c).High))
		}},
	}
}

func (a *app) showCapacities(s bloom.Simulation, cells []bloom.Cell) error {
	undercount := capacityRows(func(c bloom.Cell) bloom.Capacity { return c.Undercount })
	if !slices.ContainsFunc(cells, func(c bloom.Cell) bool { return c.Essay == 0 }) {
		undercount = append(undercount, capacityRow{"quoted", func(c bloom.Cell) console.Cell { return console.Int(c.Essay) }})
	}
	size := format.Counted(bloom.Config{Kind: s.Kind, Bits: s.Bits}.Fitted().Bits, "bit")
	a.Printf("Keys that fit in %s, by undercount (added keys that seemed present)\n\n", size)
	if err := a.showMeasure(cells, undercount); err != nil {
		return err
	}
	a.Printf("\nKeys that fit in %s, by false positives (other keys that pass)\n\n", size)
	err := a.showMeasure(cells, capacityRows(func(c bloom.Cell) bloom.Capacity { return c.FalsePositive }))
	a.Printf("\nTwo single runs in three fall within the spread.\n")
	return err
}

// showMeasure lays cells out with a column for each number of hashes.
func (a *app) showMeasure(cells []bloom.Cell, rows []capacityRow) error {
	limits := len(slices.DeleteFunc(slices.Clone(cells), func(c bloom.Cell) bool { return c.Hashes != cells[0].Hashes }))
	columns, headings := slices.Collect(slices.Chunk(cells, limits)), []string{"error", ""}
	for _, column := range columns {
		headings = append(headings, format.Counted(column[0].Hashes, "hash"))
	}
	table := a.Table(headings...)
	for i := range limits {
		label := console.Float(cells[i].Error).Shown(format.ExactPercent(cells[i].Error))
		for _, row := range rows {
			line := []console.Cell{label, console.Text(row.name)}
			for _, column := range columns {
				line = append(line, row.cell(column[i]))
			}
			if err := table.Row(line...); err != nil {
				return err
			}
			label = console.Cell{}
		}
	}
	return table.End()
}
