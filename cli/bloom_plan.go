package cli

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/cli/internal/console"
)

// planFlags are what the user has said about a filter's size.
type planFlags struct {
	asked  bloom.Plan
	format bloom.Format
	// kindGiven says that the kind was chosen, by --kind or by the format.
	kindGiven bool
}

func (f *planFlags) register(cmd *cobra.Command) {
	f.registerSize(cmd)
	choiceFlag(cmd, &f.format, "format", "the file format, whose library's sizing is followed", bloom.Formats()...)
}

func (f *planFlags) registerSize(cmd *cobra.Command) {
	amountFlag(cmd, &f.asked.Keys, "items", "the number of distinct keys, such as 5000 or 50M")
	rateFlag(cmd, &f.asked.Rate, "the false-positive rate, as 0.001 or 0.1% (default 1%)")
	bitsFlag(cmd, &f.asked.Bits)
	amountFlag(cmd, &f.asked.Hashes, "hashes", "the number of bits that a key sets (default the best)")
	choiceFlag(cmd, &f.asked.Kind, "kind", "the layout", bloom.Kinds()...)
}

// settle fills in what depends on which flags were given.
func (f *planFlags) settle(cmd *cobra.Command) {
	if f.kindGiven = cmd.Flags().Changed("kind"); !f.kindGiven {
		f.asked.Kind, f.kindGiven = f.format.Kind(), !f.format.IsOurs()
	}
}

// withRate returns what was asked, with the default rate where nothing else settles it.
func (f *planFlags) withRate() bloom.Plan {
	p := f.asked
	open := p.Bits == 0 || p.Keys == 0 && p.Hashes == 0
	if p.Kind == bloom.Scalable {
		open = p.Hashes == 0
	}
	if p.Rate == 0 && open {
		p.Rate = bloom.DefaultRate
	}
	return p
}

func (f *planFlags) solve() (bloom.Plan, error) {
	plan, err := f.format.Solve(f.withRate())
	if err != nil {
		return plan, usageError{err}
	}
	return plan, nil
}

func (a *app) bloomPlanCommand() *cobra.Command {
	var flags planFlags
	cmd := &cobra.Command{
		Use:   "plan",
		Short: "Work out a filter's items, rate, bits or hashes from the others",
		Long: `Work out whichever of items, rate, bits and hashes are not given: the fewest
bits, the most items or the lowest rate, with the best number of hashes. From
bits and hashes alone, it gives the items that leave the filter half full.

Without --kind, a terminal gets the kinds side by side, and a pipe the classic one.`,
		Example: `  bloomvine bloom plan --items 50M --rate 0.1%
  bloomvine bloom plan --bits 32768 --hashes 4 --rate 0.01
  bloomvine bloom plan --items 1M --kind split-block --json`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if flags.settle(cmd); flags.asked.Keys == 0 && flags.asked.Bits == 0 && flags.asked.Kind != bloom.Scalable {
				return usagef("give --items or --bits")
			}
			plan, err := flags.solve()
			switch {
			case err != nil:
				return err
			case a.ForPerson() && !flags.kindGiven:
				return a.compareKinds(flags)
			}
			fields := []console.Field{console.Named("kind", console.Text(plan.Kind.String()))}
			for i, cell := range planCells(plan, rateCell) {
				fields = append(fields, console.Named(planFigures[i], cell))
			}
			return a.Record(fields...)
		},
	}
	flags.register(cmd)
	return cmd
}

var planFigures = []string{"items", "rate", "bits", "hashes", "bytes", "bits_per_item", "fill", "undercount"}

// planCells is in the order of planFigures.
func planCells(plan bloom.Plan, rate func(float64) console.Cell) []console.Cell {
	c := plan.Config()
	perItem := float64(plan.Bits) / float64(plan.Keys)
	return []console.Cell{
		console.Int(plan.Keys), rate(plan.Rate), console.Int(plan.Bits), console.Int(plan.Hashes), bytesCell(c.Bytes()),
		console.Float(perItem).Shown(strconv.FormatFloat(perItem, 'f', 2, 64)), shareCell(c.Fill(plan.Keys)), shareCell(c.Undercount(plan.Keys)),
	}
}

var kindUses = map[bloom.Kind]string{
	bloom.Classic:    "takes the least memory.",
	bloom.Counting:   "can remove keys.",
	bloom.SplitBlock: "is the fastest.",
	bloom.Scalable:   "starts at this size, and grows to keep its rate for any number of items.",
}

// compareKinds leaves out a kind that cannot meet the plan, and says why.
func (a *app) compareKinds(flags planFlags) error {
	headings, notes := []string{""}, ""
	var columns [][]console.Cell
	for _, kind := range bloom.Kinds() {
		flags.asked.Kind = kind
		plan, err := flags.solve()
		if err != nil {
			notes += wrapAdvice(fmt.Sprintf("%s does not apply: %v.", kind, err)) + "\n"
			continue
		}
		headings, columns = append(headings, kind.String()), append(columns, planCells(plan, shareCell))
		notes += kind.String() + " " + kindUses[kind] + "\n"
	}
	table := a.Table(headings...)
	for i, figure := range planFigures {
		row := []console.Cell{console.Text(strings.ReplaceAll(figure, "_", " "))}
		for _, column := range columns {
			row = append(row, column[i])
		}
		table.Row(row...)
	}
	err := table.End()
	a.Printf("\n%s", notes)
	return err
}
