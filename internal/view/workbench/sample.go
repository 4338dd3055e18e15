package workbench

import (
	"math"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// A measurement tries enough keys to expect wantedPasses of them to pass, which gives the rate to within about 6%.
const (
	wantedPasses = 1000
	fewestTries  = 20_000
	mostTries    = 2_000_000
)

// A Sample is a test of keys that were never added.
type Sample struct {
	Tried, Passed int
	// Examples lists the first that passed.
	Examples []string
}

// Rate returns the share that passed.
func (s Sample) Rate() float64 { return format.Share(s.Passed, s.Tried) }

// Margin returns how far the true rate may be from Rate, 19 times in 20.
func (s Sample) Margin() float64 {
	return 1.96 * math.Sqrt(s.Rate()*(1-s.Rate())/float64(max(s.Tried, 1)))
}

// triesFor returns the size of a sample for a rate. Where even the largest would find nothing, a small one says as much.
func triesFor(rate float64) int {
	if rate*mostTries < 1 {
		return fewestTries
	}
	const round = 10_000
	return min(max(int(math.Ceil(wantedPasses/rate/round))*round, fewestTries), mostTries)
}

// try tests a batch of keys, but for those that the user has added since.
func (s *Sample) try(filter *bloom.Filter, b *batch, named map[string]bool) {
	filter.TestBatch(b.keys, b.picked)
	for i, passed := range b.picked {
		if passed && named[string(b.keys[i])] {
			continue
		}
		if s.Tried++; passed {
			if s.Passed++; len(s.Examples) < maxExamples {
				s.Examples = append(s.Examples, string(b.texts[i]))
			}
		}
	}
}
