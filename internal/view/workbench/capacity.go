package workbench

import (
	"context"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
)

// Past these, a simulation would take minutes.
const (
	maxSimulatedBits   = 1 << 20
	maxSimulatedHashes = 24
	minSimulatedError  = 1e-4
)

// CapacityParams are what a capacity table depends on.
type CapacityParams struct {
	Config bloom.Config
	Shape  bloom.Shape
	Target float64
}

// CapacityParams returns what to simulate for the present setup.
func (w *Workbench) CapacityParams() CapacityParams {
	c := w.setup.Config
	return CapacityParams{Config: bloom.Config{Kind: c.Kind, Hash: c.Hash, Bits: c.Bits, Hashes: c.Hashes}, Shape: w.setup.Shape, Target: w.Target}
}

// A Table is the simulated capacities, with a column for the present hashes and a row for the target.
type Table struct {
	CapacityParams
	Hashes []int
	Errors []float64
	// SimulatedBits is the size of the filters that are filled. If that is less than the filter's, the figures are scaled up.
	SimulatedBits int

	cells []bloom.Cell
}

// Simulate fills in the table, and reports it whenever it has grown.
func (p CapacityParams) Simulate(ctx context.Context, report func(Table)) (Table, error) {
	t := Table{CapacityParams: p, SimulatedBits: min(p.Config.Bits, maxSimulatedBits), Errors: []float64{0.01, 0.02, 0.05, 0.1}}
	if p.Config.Kind != bloom.SplitBlock {
		t.Hashes = []int{1, 2, 3, 4}
	}
	if p.Config.Hashes <= maxSimulatedHashes {
		t.Hashes = including(t.Hashes, p.Config.Hashes)
	}
	if minSimulatedError <= p.Target && p.Target <= bloom.MaxSimulatedError {
		t.Errors = including(t.Errors, p.Target)
	}
	simulation := bloom.Simulation{Kind: p.Config.Kind, Hash: p.Config.Hash, Bits: t.SimulatedBits, Hashes: t.Hashes, Errors: t.Errors, Source: p.Shape}
	var err error
	t.cells, err = simulation.Run(ctx, func(cells []bloom.Cell) {
		partial := t
		partial.cells = cells
		report(partial)
	})
	return t, err
}

func including[N int | float64](sorted []N, n N) []N {
	at, found := slices.BinarySearch(sorted, n)
	if found {
		return sorted
	}
	return slices.Insert(sorted, at, n)
}

// At returns a measure's capacity for the hashes of a column and the error of a row, and the published figure to compare it with, or 0.
func (t Table) At(m Measure, column, row int) (c bloom.Capacity, quoted int) {
	cell := t.cells[column*len(t.Errors)+row]
	if c = cell.FalsePositive; m == Undercount {
		c, quoted = cell.Undercount, cell.Essay
	}
	for _, keys := range []*int{&c.Theory, &c.Keys, &c.Low, &c.High} {
		*keys = int(math.Round(float64(*keys) * float64(t.Config.Bits) / float64(t.SimulatedBits)))
	}
	return c, quoted
}

// Progress returns the share of the capacities that have been measured.
func (t Table) Progress() float64 {
	done := 0
	for _, cell := range t.cells {
		for _, c := range []bloom.Capacity{cell.Undercount, cell.FalsePositive} {
			if c.Done {
				done++
			}
		}
	}
	return float64(done) / float64(2*len(t.cells))
}
