package metrics

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/bloomvine/bloomvine/model"
)

const (
	// walkError is the distance from the exact scores, summed over all users, at which a walk ends.
	walkError = 1e-9
	// leastScore is the least score. Much below it floats lose their digits, and processors their speed.
	leastScore = 1e-280
	// slowRings is how many rings a walk opens one step at a time, before it opens all the rest.
	slowRings = 6
)

// A walk finds how much of their time a random walker spends with each user.
// The walker follows trust with the chance damping; otherwise, and at a dead
// end, they restart at one of the seeds.
//
// The scores are in proportion to the visits that a walker makes between one restart and the next. A step goes
// through the users from the seeds outward, and each takes their visits from their followers' newest (Gauss-Seidel).
// Dead ends bear on nobody's visits, so theirs are counted only when the scores are asked for.
type walk struct {
	*reach
	web     *Web
	damping float64
	steps   int

	// The slices are indexed by slot. restarts is the share of the restarts that goes to each seed, and
	// leaving the share of a user's walkers who next restart or come to a dead end.
	restarts, leaving []float64
	// given is each user's visits times their factor: all that those they trust need to read. It alone counts from 1.
	given, factors []float64
	// visits are as the last step left them.
	visits      []float64
	accelerator accelerator
}

func startPageRank(w *Web, q Query) Run {
	return newWalk(w, w.seedsOf(q.Viewer), nil, q.Params.Damping)
}

func startEigenTrust(w *Web, q Query) Run {
	seeds := slices.Compact(slices.Sorted(slices.Values(q.Pretrusted)))
	if len(seeds) == 0 {
		seeds = w.seedsOf(q.Viewer)
	}
	var shares map[model.UserID]float64
	if weights := slices.Clone(q.PretrustedWeights); len(weights) > 0 {
		normalise(weights)
		shares = map[model.UserID]float64{}
		for i, user := range q.Pretrusted {
			shares[user] += weights[i]
		}
	}
	return newWalk(w, seeds, shares, 1-q.Params.Pretrust)
}

// seedsOf returns the users whom viewer stands for.
func (w *Web) seedsOf(viewer model.UserID) []model.UserID {
	if viewer == Everyone {
		return w.popular
	}
	return []model.UserID{viewer}
}

// newWalk treats the seeds alike if shares is nil.
func newWalk(web *Web, seeds []model.UserID, shares map[model.UserID]float64, damping float64) *walk {
	w := &walk{reach: newReach(web, seeds, make([]bool, web.Len())), web: web, damping: damping}
	passing := lanes * w.deadEnds[0]
	w.leaving, w.accelerator = make([]float64, passing), newAccelerator(passing)
	for _, column := range []*[]float64{&w.restarts, &w.factors, &w.visits} {
		*column = make([]float64, len(w.users))
	}
	w.given = make([]float64, 1+len(w.users))
	for slot, user := range w.users[:passing] {
		if user != vacant {
			w.leaving[slot], w.factors[slot] = 1-damping*web.onward[user], damping*web.factor(user)
		}
	}
	for _, rings := range [][]int{w.passing, w.deadEnds} {
		for slot := lanes * rings[0]; slot < lanes*ringEnd(rings, 0); slot++ {
			if user := w.users[slot]; shares != nil {
				w.restarts[slot] = shares[user]
			} else if user != vacant {
				w.restarts[slot] = 1 / float64(len(seeds))
			}
		}
	}
	return w
}

// depth returns how many rings beyond the seeds are open.
func (w *walk) depth() int {
	if w.steps <= slowRings {
		return w.steps
	}
	return len(w.passing)
}

func (w *walk) Step() float64 {
	w.steps++
	blocks := ringEnd(w.passing, w.depth())
	if blocks == 0 {
		return 1
	}
	visits := w.visits[:lanes*blocks]
	w.accelerator.begin(visits, w.factors, w.given[1:])
	w.sweep(0, blocks)
	// As many walkers must leave as restart. Scaling the visits to that removes the error that would be the slowest to fade.
	scale := floats.Sum(w.restarts[:lanes*w.passing[1]]) / floats.Dot(visits, w.leaving[:len(visits)])
	w.accelerator.finish(visits, scale, w.steps+1-slowRings)
	if blocks < w.deadEnds[0] || lanes*ringEnd(w.deadEnds, w.depth()) < len(w.users) {
		return 0
	}
	return convergence(1, w.accelerator.change, walkError*(1-w.damping))
}

// sweep counts the visits to the users of some blocks.
func (w *walk) sweep(first, end int) {
	floor := func(visits float64) float64 {
		if visits < leastScore {
			return 0
		}
		return visits
	}
	for block := first; block < end; block++ {
		a, b, c, d := w.gather(block, w.given)
		of := func(column []float64) *[lanes]float64 {
			return (*[lanes]float64)(column[lanes*block : lanes*block+lanes])
		}
		restarts, factors, given, ends := of(w.restarts), of(w.factors), of(w.given[1:]), of(w.visits)
		a, b, c, d = floor(a+restarts[0]), floor(b+restarts[1]), floor(c+restarts[2]), floor(d+restarts[3])
		ends[0], ends[1], ends[2], ends[3] = a, b, c, d
		given[0], given[1], given[2], given[3] = a*factors[0], b*factors[1], c*factors[2], d*factors[3]
	}
}

func (w *walk) Scores() []float64 {
	floats.MulTo(w.given[1:], w.visits, w.factors)
	w.sweep(w.deadEnds[0], ringEnd(w.deadEnds, w.depth()))
	return w.byUser(w.web, w.visits, floats.Sum(w.visits))
}
