package workbench

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// A Measure is one of the two errors that a filter makes.
type Measure int

// The measures, and how many there are.
const (
	// FalsePositives is the share of absent keys that pass.
	FalsePositives Measure = iota
	// Undercount is the share of added keys that passed before they were added.
	Undercount
	Measures
)

func (m Measure) String() string { return [...]string{"false positives", "undercount"}[m] }

// Of returns the error that theory expects.
func (m Measure) Of(c bloom.Config, keys int) float64 {
	if m == Undercount {
		return c.Undercount(keys)
	}
	return c.Rate(keys)
}

// TheoryParams are the inputs of the formulas.
type TheoryParams struct {
	Config  bloom.Config
	Keys    int
	Target  float64
	Measure Measure
}

// TheoryParams returns those of the present setup.
func (w *Workbench) TheoryParams() TheoryParams {
	return TheoryParams{Config: w.setup.Config, Keys: w.setup.Keys(), Target: w.Target, Measure: w.Measure}
}

// A Prediction is what the formulas say.
type Prediction struct {
	TheoryParams
	// Capacity is the most keys that meet the target.
	Capacity int
	// Smallest is the smallest filter of the kind that meets the target with these keys, if there are any.
	Smallest bloom.Plan
	// Errors holds the measure with these keys, for a run of hash counts around the best and the present.
	Errors []HashCount
	Best   HashCount
	// Curves hold the measure from no keys up to LastKeys, for a few hash counts. The last is the present one.
	Curves   []Curve
	LastKeys int
}

// A HashCount is the error with a number of hashes.
type HashCount struct {
	Hashes int
	Error  float64
}

// A Curve is the error with a number of hashes, at each of some numbers of keys.
type Curve struct {
	Hashes int
	Keys   []int
	Errors []float64
}

const curvePoints = 48

// Predict works through the formulas.
func (q TheoryParams) Predict(ctx context.Context) (*Prediction, error) {
	f := &Prediction{TheoryParams: q, Capacity: q.Config.Capacity(q.Target)}
	if plan, err := bloom.Solve(bloom.Plan{Kind: q.Config.Kind, Keys: q.Keys, Rate: q.Target}); err == nil {
		f.Smallest = plan
	}
	f.Errors = q.compareHashes()
	f.Best = slices.MinFunc(f.Errors, func(a, b HashCount) int { return cmp.Compare(a.Error, b.Error) })
	f.LastKeys = format.RoundUp(max(q.Keys*3/2, f.Capacity*2, 10))
	if q.Config.Kind == bloom.Scalable { // its capacity is usually that of memory
		f.LastKeys = format.RoundUp(max(q.Keys*3/2, 10*q.Config.Bits/q.Config.Hashes, 10))
	}
	for _, hashes := range f.charted() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		f.Curves = append(f.Curves, f.curve(hashes))
	}
	return f, nil
}

// choosesHashes reports whether the kind has a best number of hashes for its keys.
func (q TheoryParams) choosesHashes() bool {
	return q.Config.Kind == bloom.Classic || q.Config.Kind == bloom.Counting
}

func (q TheoryParams) errorWith(hashes, keys int) float64 {
	q.Config.Hashes = hashes
	return q.Measure.Of(q.Config, keys)
}

// compareHashes returns the error with each number of hashes, to well past the best.
func (q TheoryParams) compareHashes() (counts []HashCount) {
	first, last := q.Config.Hashes, q.Config.Hashes
	if q.choosesHashes() {
		// The undercount averages over emptier filters, so its best count is a little higher.
		best := bloom.BestHashes(q.Config.Bits, q.Keys)
		first, last = 1, min(max(best*3/2+2, last+2, 16), bloom.MaxHashes)
	}
	for hashes := first; hashes <= last; hashes++ {
		counts = append(counts, HashCount{hashes, q.errorWith(hashes, q.Keys)})
	}
	return counts
}

// Nearest returns at most n of the errors, in order: the best, the present one, and their neighbours.
func (f *Prediction) Nearest(n int) []HashCount {
	distance := func(c HashCount) int {
		return min(max(c.Hashes-f.Best.Hashes, f.Best.Hashes-c.Hashes), max(c.Hashes-f.Config.Hashes, f.Config.Hashes-c.Hashes))
	}
	nearest := slices.SortedStableFunc(slices.Values(f.Errors), func(a, b HashCount) int { return distance(a) - distance(b) })
	nearest = nearest[:min(max(n, 0), len(nearest))]
	slices.SortFunc(nearest, func(a, b HashCount) int { return a.Hashes - b.Hashes })
	return nearest
}

// charted returns the hash counts that get a curve: one to four, or a wider choice if the best is far from those.
func (f *Prediction) charted() []int {
	now, best := f.Config.Hashes, f.Best.Hashes
	if !f.choosesHashes() {
		return []int{now}
	}
	counts := []int{1, 2, 3, 4}
	if max(now, best) > 5 {
		counts = []int{1, 2, 4}
	}
	counts = slices.DeleteFunc(counts, func(hashes int) bool { return hashes == now || hashes == best })
	return slices.Compact(append(counts, best, now))
}

func (f *Prediction) curve(hashes int) Curve {
	curve := Curve{Hashes: hashes}
	for i := range curvePoints {
		// The points crowd towards few keys, where the curves bend most.
		share := float64(i+1) / curvePoints
		keys := int(math.Ceil(share * share * float64(f.LastKeys)))
		curve.Keys, curve.Errors = append(curve.Keys, keys), append(curve.Errors, f.errorWith(hashes, keys))
	}
	return curve
}
