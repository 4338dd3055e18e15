package bloom

import (
	"context"
	"runtime"
	"slices"

	"github.com/sourcegraph/conc"
)

const (
	maxTrials = 1 << 16
	// Unless Trials is set, an experiment keeps about keyBudget keys in all its filters together.
	// So it has thousands of trials while each holds few keys and is noisy, and only a few later.
	keyBudget      = 2 << 20
	filterBudget   = 64 << 20 // bytes
	fewestTrials   = 3
	plentyOfTrials = 4096
	// The first few trials are probed, with enough absent keys for wantedHits
	// false positives among them: that measures a rate to about 1%.
	probedTrials = 18
	wantedHits   = 12_000
	mostProbes   = 16 << 20
)

// An experiment is one column of a simulation. It fills all its trials' filters
// in step and averages their errors, since the mean of single trials' capacities would be biased.
type experiment struct {
	Simulation
	config Config
	trials []*trial
	keys   int // in each filter
	// The limits not yet passed, least first.
	undercount, falsePositive []*capacitySearch
	horizon                   int // the most keys to add
}

type trial struct {
	filter *Filter
	seed   uint64
	lost   int
}

func newExperiment(s Simulation, column []Cell) *experiment {
	e := &experiment{Simulation: s, config: s.config(column[0].Hashes)}
	for i := range column {
		cell := &column[i]
		e.undercount = append(e.undercount, &capacitySearch{limit: cell.Error, result: &cell.Undercount})
		e.falsePositive = append(e.falsePositive, &capacitySearch{limit: cell.Error, result: &cell.FalsePositive})
		e.horizon = min(s.Source.Len(), 16*cell.Undercount.Theory+1000)
	}
	for i := range e.trialsFor(column[0].Undercount.Theory) {
		e.trials = append(e.trials, &trial{filter: empty(e.config), seed: scramble(s.Seed) + uint64(i)})
	}
	return e
}

// steepness says how much less evidence will do with more hashes, where the error climbs faster through its limit.
func (e *experiment) steepness() int { return min(e.config.Hashes, 4) }

func (e *experiment) trialsFor(keys int) int {
	if e.Trials > 0 {
		return e.Trials
	}
	return max(fewestTrials, min(keyBudget/e.steepness()/keys, filterBudget/e.config.Bytes(), plentyOfTrials))
}

func (e *experiment) run(ctx context.Context, report func()) error {
	for open := len(e.undercount) + len(e.falsePositive); open > 0; {
		if err := e.step(ctx); err != nil {
			return err
		}
		if left := len(e.undercount) + len(e.falsePositive); left < open {
			open = left
			report()
		}
	}
	return nil
}

// step adds so few keys that the error grows by about a quarter, and a straight line between steps is close enough.
func (e *experiment) step(ctx context.Context) error {
	from := e.keys
	e.keys = min(from+max(1, from/(4*min(e.config.Hashes, 12))), e.horizon)
	e.trials = e.trials[:min(len(e.trials), e.trialsFor(e.keys))]
	lost, err := measure(ctx, e.trials, func(t *trial) float64 { return t.add(ctx, e.Source, from, e.keys) })
	if err != nil {
		return err
	}
	e.undercount = observe(e.undercount, e.keys, lost, e.keys == e.horizon)
	if len(e.falsePositive) == 0 {
		return nil
	}
	// A small sample will do while the rate is far below the next limit.
	limit := e.falsePositive[0].limit
	probes := int(min(float64(wantedHits/e.steepness())/limit, mostProbes))
	rates, err := e.probe(ctx, probes/16)
	if err == nil && (rates[mean] > limit/2 || rates[worseRun] > limit) {
		rates, err = e.probe(ctx, probes)
	}
	if err == nil {
		e.falsePositive = observe(e.falsePositive, e.keys, rates, e.keys == e.horizon)
	}
	return err
}

// probe shares out absent keys among a few trials, so that each one's rate means something by itself.
func (e *experiment) probe(ctx context.Context, probes int) (summary, error) {
	trials := e.trials[:min(len(e.trials), max(e.Trials, probedTrials))]
	return measure(ctx, trials, func(t *trial) float64 {
		return t.filter.MeasureRate(e.Source, t.seed, probes/len(trials)+1)
	})
}

// add returns the trial's undercount so far.
func (t *trial) add(ctx context.Context, source Source, from, to int) float64 {
	key := make([]byte, 0, 64)
	for i := from; i < to && (i%(1<<16) != 0 || ctx.Err() == nil); i++ {
		if key = source.AppendKey(key[:0], t.seed, i); t.filter.TestAndAdd(key) {
			t.lost++
		}
	}
	return float64(t.lost) / float64(to)
}

// A summary is the error of a trial one sixth from the worst, of the mean, and of one a sixth from the best.
type summary [3]float64

const (
	worseRun = iota
	mean
	betterRun
)

func measure(ctx context.Context, trials []*trial, errorOf func(*trial) float64) (summary, error) {
	measured := make([]float64, len(trials))
	var workers conc.WaitGroup // hands a panic on to Wait
	cores := min(runtime.GOMAXPROCS(0), len(trials))
	for core := range cores {
		workers.Go(func() {
			for i := core * len(trials) / cores; i < (core+1)*len(trials)/cores && ctx.Err() == nil; i++ {
				measured[i] = errorOf(trials[i])
			}
		})
	}
	if workers.Wait(); ctx.Err() != nil {
		return summary{}, ctx.Err()
	}
	slices.Sort(measured)
	sum, n := 0.0, len(measured)
	for _, x := range measured {
		sum += x
	}
	return summary{worseRun: measured[n-1-n/6], mean: sum / float64(n), betterRun: measured[n/6]}, nil
}
