package workbench

import (
	"context"
	"errors"
	"math"
	"slices"
	"sort"
	"time"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

const (
	// mostTrials measures a share to within a third of a percentage point, which is enough to find 23 in the birthday problem.
	mostTrials = 100_000
	// All the trials together set about trialsBudget bits, and a usual one at most trialBudget.
	trialsBudget, trialBudget = 2_500_000, 200_000
)

// ErrTooLong is returned where the first collision is too far off to be waited for.
var ErrTooLong = errors.New("the first collision would take too many keys to try here: take fewer bits or hashes")

// TrialsParams are what a run of trials depends on.
type TrialsParams struct {
	Config bloom.Config
	Shape  bloom.Shape
	Seed   uint64
}

// TrialsParams returns those of the present setup. A scalable filter is tried as its first stage.
func (s Setup) TrialsParams() TrialsParams {
	c := s.Config
	if c.Kind == bloom.Scalable {
		c = c.Stage(0)
	}
	return TrialsParams{Config: bloom.Config{Kind: c.Kind, Hash: c.Hash, Bits: c.Bits, Hashes: c.Hashes, Seed: c.Seed}, Shape: s.Shape, Seed: s.Seed}
}

// Trials answer the birthday question. Each adds other keys to an empty filter, until one collides: it finds all its bits set.
type Trials struct {
	TrialsParams
	// Lengths holds, in rising order, how many keys each trial took, with the one that collided.
	Lengths []int
	// Planned is how many trials there will be.
	Planned int
	// TheoryMedian is the fewest keys with which an ideal hash has had a collision half the time.
	TheoryMedian int

	// chances holds the chance of a collision among 0, 1, 2 … keys, until it is all but certain.
	chances []float64
}

// Run makes the trials, and reports them as they grow.
func (p TrialsParams) Run(ctx context.Context, report func(*Trials)) (*Trials, error) {
	t, err := p.Plan()
	if err != nil {
		return nil, err
	}
	sorted := func() *Trials {
		result := *t
		result.Lengths = slices.Sorted(slices.Values(t.Lengths))
		return &result
	}
	set, due := map[int]bool{}, time.Now().Add(reportEvery)
	for trial := range uint64(t.Planned) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		seed := (p.Seed+1)*mostTrials + trial
		length, err := firstCollision(p.Config, set, func(dst []byte, i int) []byte { return p.Shape.AppendKey(dst, seed, i) })
		if err != nil {
			return nil, err
		}
		if t.Lengths = append(t.Lengths, length); time.Now().After(due) {
			report(sorted())
			due = time.Now().Add(2 * reportEvery)
		}
	}
	return sorted(), nil
}

// Plan returns the theory, and no trial yet.
func (p TrialsParams) Plan() (*Trials, error) {
	t, c := &Trials{TrialsParams: p, chances: []float64{0}}, p.Config
	for none, keys := 1.0, 0; none > 1e-6; keys++ {
		if t.TheoryMedian == 0 && keys*c.Hashes > trialBudget {
			return nil, ErrTooLong
		}
		if c.Hashes == 1 {
			none *= 1 - float64(keys)/float64(c.Bits) // exact: until the first collision, each key has a bit of its own
		} else {
			none *= 1 - c.Rate(keys)
		}
		if t.chances = append(t.chances, 1-none); none <= 0.5 && t.TheoryMedian == 0 {
			t.TheoryMedian = keys + 1
		}
	}
	t.Planned = min(trialsBudget/(t.TheoryMedian*c.Hashes), mostTrials)
	unit := int(math.Pow10(int(math.Log10(float64(t.Planned)))))
	t.Planned -= t.Planned % unit
	return t, nil
}

// firstCollision returns how many keys it takes. It keeps the set bits in a map, since a trial sets very few of them.
func firstCollision(c bloom.Config, set map[int]bool, appendKey func(dst []byte, i int) []byte) (int, error) {
	clear(set)
	var key []byte
	var bits []int
	for i := range 10 * trialBudget / c.Hashes {
		key = appendKey(key[:0], i)
		bits = c.AppendIndexes(bits[:0], key)
		before := len(set)
		for _, bit := range bits {
			set[bit] = true
		}
		if len(set) == before {
			return i + 1, nil
		}
	}
	return 0, ErrTooLong
}

// Share returns the share of the trials that had a collision among so many keys.
func (t *Trials) Share(keys int) float64 {
	return format.Share(sort.SearchInts(t.Lengths, keys+1), len(t.Lengths))
}

// Chance is what theory expects of [Trials.Share].
func (t *Trials) Chance(keys int) float64 { return t.chances[min(max(keys, 0), len(t.chances)-1)] }

// Quantile returns the fewest keys among which a share of the trials had a collision.
func (t *Trials) Quantile(share float64) int {
	return t.Lengths[max(int(math.Ceil(share*float64(len(t.Lengths))))-1, 0)]
}

// Histogram counts the trials by length, in at most so many bars: the first holds the lengths 1 to width, and so on.
// The longest trial in a thousand is left out, so that it does not squeeze the others.
func (t *Trials) Histogram(bars int) (counts []int, width int) {
	last := max(t.Quantile(0.999), t.TheoryMedian)
	width = (last + bars - 1) / bars
	counts = make([]int, (last+width-1)/width)
	for _, length := range t.Lengths {
		if bar := (length - 1) / width; bar < len(counts) {
			counts[bar]++
		}
	}
	return counts, width
}

// NextTrial returns an empty filter with other generated keys in it, up to the first that collides.
func (s Setup) NextTrial() (Setup, error) {
	p := s.TrialsParams()
	_, err := p.Plan() // it refuses a trial that would take too long
	if err != nil {
		return s, err
	}
	s = s.emptied()
	s.Seed++
	s.Generated, err = firstCollision(p.Config, map[int]bool{}, func(_ []byte, i int) []byte {
		key, _ := s.encode(s.GeneratedKey(i)) // keys are generated to suit their encoding
		return key
	})
	return s, err
}

// ShowTrial shows the result of [Setup.NextTrial], and examines the key that collided.
func (w *Workbench) ShowTrial(s Setup) error {
	err := w.Set(s)
	if err == nil {
		w.Key = s.GeneratedKey(s.Generated - 1)
	}
	return err
}
