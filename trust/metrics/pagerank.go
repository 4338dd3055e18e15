package metrics

import (
	"math"
	"slices"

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
// A step visits users from the seeds outward, and each takes their score from
// their followers' newest (Gauss-Seidel). Users go by their positions throughout.
type walk struct {
	web     *Web
	damping float64
	// order lists all whom the seeds reach; ring d ends before order[ends[d]].
	order []model.UserID
	ends  []int
	steps int
	// seedShares is the share of the restarts that goes to each seed. The seeds come first in order.
	seedShares []float64

	// given is each user's score times their history's factor: all that those they trust need to read.
	given []float64
	// histories is indexed like order.
	histories []history
	// change is the last step's, and least the smallest so far.
	change, least float64
}

// A history is what the steps remember of one user.
type history struct {
	// restarts is the share of walkers here who go back to the seeds.
	restarts float64
	// factor is their unit if the web has no shares, and otherwise 1.
	factor float64
	// The last step took the score from start to end; the one before moved it by wasMoved, to wasEnd.
	start, end, wasMoved, wasEnd float64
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
	w := &walk{web: web, damping: damping, given: make([]float64, web.Len()), least: math.Inf(1)}
	rings := web.rings(seeds, make([]bool, web.Len()))
	ringOf, next, reached := make([]int32, web.Len()), make([]int, len(rings)), 0
	for d, ring := range rings {
		for _, user := range ring {
			ringOf[user] = int32(d + 1)
		}
		next[d] = reached
		reached += len(ring)
	}
	// next[d] moves from the start of ring d to its end as the ring is filled, and so becomes ends[d].
	w.order, w.histories, w.ends = make([]model.UserID, reached), make([]history, reached), next
	for position, user := range web.popular {
		if d := ringOf[user] - 1; d >= 0 {
			h := history{restarts: 1 - damping, factor: 1}
			if web.trusts.degree(user) == 0 {
				h.restarts = 1
			}
			if web.trusts.shares == nil {
				h.factor = web.unit[user]
			}
			if d == 0 {
				if h.end = 1 / float64(len(seeds)); shares != nil {
					h.end = shares[user]
				}
				w.seedShares = append(w.seedShares, h.end)
			}
			w.order[next[d]], w.histories[next[d]], w.given[position] = model.UserID(position), h, h.end*h.factor
			next[d]++
		}
	}
	return w
}

func (w *walk) Step() float64 {
	if len(w.order) == 0 {
		return 1
	}
	w.steps++
	open := w.order
	if w.steps <= slowRings && w.steps < len(w.ends) {
		open = open[:w.ends[w.steps]]
	}
	w.sweep(open, w.advance(open))
	if len(open) < len(w.order) {
		return 0
	}
	return convergence(1, w.change, walkError*(1-w.damping))
}

// advance sets the scores that a sweep starts from, and returns the share of walkers who restart.
func (w *walk) advance(open []model.UserID) (restart float64) {
	blend := w.blend()
	for i, position := range open {
		f := &w.histories[i]
		start := f.end - blend*(f.end-f.wasEnd)
		if start <= 0 {
			start = f.end
		}
		f.wasMoved, f.wasEnd, f.start, w.given[position] = f.end-f.start, f.end, start, start*f.factor
		restart += f.restarts * f.start
	}
	return restart
}

// blend returns the blend of the last two steps that would have moved the scores
// least (Anderson acceleration), which halves the steps on real networks. It is
// 0 unless the last step was the best yet, so a bad guess cannot stall the walk.
func (w *walk) blend() float64 {
	if w.steps <= slowRings+2 || w.change >= w.least {
		return 0
	}
	w.least = w.change
	along, length := 0.0, 0.0
	for i := range w.histories {
		f := &w.histories[i]
		moved := f.end - f.start
		along += moved * (moved - f.wasMoved)
		length += (moved - f.wasMoved) * (moved - f.wasMoved)
	}
	if length == 0 {
		return 0
	}
	return along / length
}

func (w *walk) sweep(open []model.UserID, restart float64) {
	total := 0.0
	for i, position := range open {
		score := w.damping * w.web.followers.gather(position, w.given)
		if i < len(w.seedShares) {
			score += restart * w.seedShares[i]
		}
		if score < leastScore {
			score = 0
		}
		w.histories[i].end, w.given[position] = score, score*w.histories[i].factor
		total += score
	}
	// Scaling the sum back to 1 removes the error that would be the slowest to fade.
	scale, change := 1/total, 0.0
	for i := range open {
		f := &w.histories[i]
		f.end *= scale
		change += math.Abs(f.end - f.start)
	}
	w.change = change
}

// gather adds up the shares of their scores that a row's users give.
func (l *links) gather(row model.UserID, scores []float64) float64 {
	users, shares := l.row(row)
	even, odd, i := 0.0, 0.0, 0 // two sums, so that each addition need not wait for the last
	if shares == nil {
		for ; i+1 < len(users); i += 2 {
			even += scores[users[i]]
			odd += scores[users[i+1]]
		}
		if i < len(users) {
			even += scores[users[i]]
		}
		return even + odd
	}
	for ; i+1 < len(users); i += 2 {
		even += scores[users[i]] * shares[i]
		odd += scores[users[i+1]] * shares[i+1]
	}
	if i < len(users) {
		even += scores[users[i]] * shares[i]
	}
	return even + odd
}

func (w *walk) Scores() []float64 {
	scores := make([]float64, len(w.given))
	for i, position := range w.order {
		scores[w.web.popular[position]] = w.histories[i].end
	}
	return scores
}
