package bloom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
)

// EssayBits is the size of the filters in the table of Jeremy Kraybill's essay, which the README credits.
const EssayBits = 32768

// The errors that a [Simulation] can measure. The smallest show few false positives, and so are less precise.
const (
	MinSimulatedError = 1e-5
	MaxSimulatedError = 0.5
)

// Simulation measures how many keys a filter holds before its error passes a
// limit, by filling real filters. Its zero value is the essay's experiment, with the default hash.
type Simulation struct {
	Kind   Kind
	Hash   Hash
	Bits   int       // EssayBits if 0
	Hashes []int     // 1 to 4 if empty, or 8 for SplitBlock
	Errors []float64 // 1%, 2%, 5% and 10% if empty
	Source Source    // Random if nil
	Seed   uint64    // the same seed gives the same table, on any number of cores
	Trials int       // filters for each number of hashes; if 0, enough for a precision of about 1%
}

// Cell is what one number of hashes holds within one error, by both measures.
type Cell struct {
	Hashes int
	Error  float64
	// Undercount limits the share of added keys that passed before they were added.
	Undercount Capacity
	// FalsePositive limits the share of absent keys that pass afterwards.
	FalsePositive Capacity
	// Essay is that essay's figure, one run's undercount capacity, or 0 where it gives none.
	Essay int
}

// Capacity is a number of keys, measured and by theory.
type Capacity struct {
	Theory int
	// Keys is where the mean error of all trials reaches the limit.
	Keys int
	// Low and High are the spread: two single trials in three reach the limit between them.
	Low, High int
	// Done says that Keys, Low and High have been measured.
	Done bool
	// AtLeast says that the keys ran out first, or went far beyond theory, so that Keys is a lower bound.
	AtLeast bool
}

var publishedCapacities = map[float64][4]int{
	0.01: {892, 2760, 4391, 5202},
	0.02: {1320, 4457, 5948, 6076},
	0.05: {3022, 7515, 8655, 8468},
	0.10: {6780, 11547, 11855, 11385},
}

// Run works on all cores, and returns the cells ordered by hashes and then by
// error. If progress is not nil, it is handed a copy of them at the start and
// whenever one more capacity is done, from the calling goroutine.
func (s Simulation) Run(ctx context.Context, progress func([]Cell)) ([]Cell, error) {
	s = s.withDefaults()
	if err := s.Validate(); err != nil {
		return nil, err
	}
	cells := s.theory()
	report := func() {
		if progress != nil {
			progress(slices.Clone(cells))
		}
	}
	report()
	for column := range slices.Chunk(cells, len(s.Errors)) {
		if err := newExperiment(s, column).run(ctx, report); err != nil {
			return nil, err
		}
	}
	return cells, nil
}

// Validate reports why [Simulation.Run] would refuse s.
func (s Simulation) Validate() error {
	if s.Kind == Scalable {
		return errors.New("a scalable filter grows, so it has no capacity to measure")
	}
	s = s.withDefaults()
	for _, hashes := range s.Hashes {
		c := s.config(hashes)
		if err := c.Validate(); err != nil {
			return err
		}
		if s.Trials < 0 || s.Trials > maxTrials || int64(s.Trials)*int64(c.Bytes()) > MaxBytes {
			return fmt.Errorf("cannot run %d trials: the limit is %d, and %d GiB of filters", s.Trials, maxTrials, MaxBytes>>30)
		}
	}
	for _, limit := range s.Errors {
		if !(limit >= MinSimulatedError && limit <= MaxSimulatedError) {
			return fmt.Errorf("an error to simulate is a fraction from %g to %g, not %v", MinSimulatedError, MaxSimulatedError, limit)
		}
	}
	if s.Source.Len() == 0 {
		return errors.New("there are no keys to simulate with")
	}
	return nil
}

func (s Simulation) withDefaults() Simulation {
	s.Bits = Config{Kind: s.Kind, Bits: cmp.Or(s.Bits, EssayBits)}.Fitted().Bits
	switch {
	case len(s.Hashes) > 0:
		s.Hashes = slices.Compact(slices.Sorted(slices.Values(s.Hashes)))
	case s.Kind == SplitBlock:
		s.Hashes = []int{BlockHashes}
	default:
		s.Hashes = []int{1, 2, 3, 4}
	}
	if len(s.Errors) == 0 {
		s.Errors = []float64{0.01, 0.02, 0.05, 0.10}
	}
	s.Errors = slices.Compact(slices.Sorted(slices.Values(s.Errors)))
	if s.Source == nil {
		s.Source = Random
	}
	return s
}

func (s Simulation) config(hashes int) Config {
	return Config{Kind: s.Kind, Hash: s.Hash, Bits: s.Bits, Hashes: hashes}
}

func (s Simulation) theory() []Cell {
	var cells []Cell
	for _, hashes := range s.Hashes {
		c := s.config(hashes)
		for _, limit := range s.Errors {
			cell := Cell{Hashes: hashes, Error: limit}
			cell.Undercount.Theory, cell.FalsePositive.Theory = c.UndercountCapacity(limit), c.Capacity(limit)
			if row := publishedCapacities[limit]; c.Bits == EssayBits && hashes <= len(row) {
				cell.Essay = row[hashes-1]
			}
			cells = append(cells, cell)
		}
	}
	return cells
}

// MeasureRate returns the share of a source's first n absent keys that pass the filter.
func (f *Filter) MeasureRate(source Source, seed uint64, n int) float64 {
	var keys [batchSize][]byte
	var present [batchSize]bool
	text, passed := make([]byte, 0, 16*batchSize), 0
	for first := 0; first < n; first += batchSize {
		batch := keys[:min(batchSize, n-first)]
		text = text[:0]
		for i := range batch {
			start := len(text)
			text = source.AppendAbsent(text, seed, first+i)
			batch[i] = text[start:]
		}
		f.TestBatch(batch, present[:])
		for _, passes := range present[:len(batch)] {
			if passes {
				passed++
			}
		}
	}
	return float64(passed) / float64(max(n, 1))
}
