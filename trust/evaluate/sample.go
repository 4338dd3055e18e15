package evaluate

import (
	"math"
	"math/rand/v2"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// A pick is a viewer in a sample, who stands for as many viewers as their weight.
type pick struct {
	// viewer is a position in the test's viewers.
	viewer int
	weight float64
}

const (
	// sampleWork bounds the viewers of a sample times the users and statements that a metric crosses for each.
	sampleWork = 45_000_000
	// LeastViewers is the smallest sample.
	LeastViewers = 30
	// candidates is how many samples are drawn, to keep the most typical.
	candidates = 10_000
)

func (t *test) everyone() []pick {
	picks := make([]pick, len(t.viewers))
	for i := range picks {
		picks[i] = pick{i, 1}
	}
	return picks
}

// sample draws so many viewers or, given 0, as many as [sampleWork] allows. A small sample is often untypical, so
// it draws many, and keeps the one on which the cheap predictors score most nearly as they do for all viewers.
func (t *test) sample(size int, overall []measure, random *rand.Rand) (best []pick) {
	if size == 0 {
		size = max(sampleWork/(t.visible.Len()+len(t.visible.Users)), LeastViewers)
		if 2*size >= len(t.viewers) { // too little to save
			size = len(t.viewers)
		}
	}
	if size >= len(t.viewers) {
		return t.everyone()
	}
	// Systematic sampling: the viewers lie along a line in random order, each as long as their
	// chance. A sample is those found by steps of 1 from a random start.
	order, chances := random.Perm(len(t.viewers)), t.chances(size)
	ends := make([]float64, len(order))
	for i, viewer := range order {
		ends[i] = chances[viewer]
	}
	floats.CumSum(ends, ends)
	variances := make([]float64, len(overall))
	for i, m := range overall {
		for viewer, influence := range m.influences {
			variances[i] += influence * influence / chances[viewer]
		}
	}
	least := math.Inf(1)
	for range candidates {
		var picks []pick
		for at := random.Float64(); at < ends[len(ends)-1]; at++ {
			viewer := order[sort.SearchFloat64s(ends, at)]
			picks = append(picks, pick{viewer, 1 / chances[viewer]})
		}
		if distance := untypical(picks, overall, variances); distance < least {
			best, least = picks, distance
		}
	}
	return best
}

// untypical sums the squared errors that a sample makes in some AUCs, each over its variance among samples.
func untypical(picks []pick, overall []measure, variances []float64) (distance float64) {
	for i, m := range overall {
		off := 0.0
		for _, p := range picks {
			off += p.weight * m.influences[p.viewer]
		}
		if variances[i] > 0 {
			distance += off * off / variances[i]
		}
	}
	return distance
}

// chances gives each viewer a chance of being picked that grows with their share
// of each kind of case, up to 1. The chances add up to about size.
func (t *test) chances(size int) []float64 {
	shares, chances := make([]float64, len(t.viewers)), make([]float64, len(t.viewers))
	for i, v := range t.viewers {
		for _, c := range t.cases[v.first:v.end] {
			shares[i] += 1 / float64(*kind(&t.asked, c.trusted))
		}
	}
	// What the viewers who are certain to be picked cannot use goes to the others.
	for scale := float64(size) / floats.Sum(shares); ; scale *= float64(size) / floats.Sum(chances) {
		for i, share := range shares {
			chances[i] = min(scale*share, 1)
		}
		if floats.Sum(chances) > float64(size)-0.5 {
			return chances
		}
	}
}
