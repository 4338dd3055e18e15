package metrics

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A Web is the trust of a graph, packed for many passes over it.
// Nothing changes a Web once it is made, so runs may share one.
type Web struct {
	// Graph gives the users their ids and names, and holds the distrust.
	Graph *model.Graph

	// trusts has no users, since most trustmaps are the graph's own rows. Sifted has those of the users who distrust anybody.
	trusts, sifted links
	// unit is the share that a weight of 1 would have in each user's trustmap.
	unit []float64

	// popular lists the users by their followers, most first, and position is each user's place in that list.
	popular, position []model.UserID
	// followers goes by position, not by id, so that rows of about the same length come together.
	followers links
	// onward is the share of a user's trust that goes to users who trust somebody in turn.
	onward []float64
}

// links holds a row for each user: the other ends of their edges, and each
// edge's share of all the weight that its author gives out. Where all trust has
// the default weight, shares is nil, and an edge's share is its author's unit.
type links struct {
	starts []uint32
	users  []model.UserID
	shares []float64
}

func (l *links) row(user model.UserID) ([]model.UserID, []float64) {
	from, to := l.starts[user], l.starts[user+1]
	if l.shares == nil {
		return l.users[from:to], nil
	}
	return l.users[from:to], l.shares[from:to]
}

// share returns that of the i-th member of a user's trustmap.
func (w *Web) share(user model.UserID, i int) float64 {
	if w.trusts.shares == nil {
		return w.unit[user]
	}
	return w.trusts.shares[int(w.trusts.starts[user])+i]
}

func (l *links) degree(user model.UserID) int { return int(l.starts[user+1] - l.starts[user]) }

// NewWeb packs the trust of g.
func NewWeb(g *model.Graph) *Web {
	w := &Web{Graph: g, unit: make([]float64, len(g.Users))}
	t := links{starts: make([]uint32, len(g.Users)+1)}
	w.sifted.starts = make([]uint32, len(g.Users)+1)
	if isWeighted(g) {
		t.shares = make([]float64, 0, g.Totals().Trusts)
	}
	for u := range model.UserID(len(g.Users)) {
		subjects, trusted := g.Subjects(u), g.Trusted(u)
		for i, weight := range g.Weights(u) {
			if weight > 0 && trusted < len(subjects) {
				w.sifted.users = append(w.sifted.users, subjects[i])
			}
			if weight > 0 && t.shares != nil {
				t.shares = append(t.shares, float64(weight))
			}
		}
		t.starts[u+1], w.sifted.starts[u+1] = t.starts[u]+uint32(trusted), uint32(len(w.sifted.users))
		if w.unit[u] = 1 / float64(max(t.degree(u), 1)); t.shares != nil {
			w.unit[u] = normalise(t.shares[t.starts[u]:])
		}
	}
	w.trusts = t
	w.indexFollowers()
	w.findOnward()
	return w
}

func isWeighted(g *model.Graph) bool {
	for u := range model.UserID(len(g.Users)) {
		if slices.ContainsFunc(g.Weights(u), func(w model.Weight) bool { return w > 0 && w != model.DefaultWeight }) {
			return true
		}
	}
	return false
}

// normalise scales weights to add up to 1, and returns what 1 would have become.
func normalise(weights []float64) (unit float64) {
	if len(weights) == 0 {
		return 1
	}
	// Dividing by the largest first keeps the sum of huge weights finite.
	largest, sum := 0.0, 0.0
	for _, weight := range weights {
		if weight > largest {
			largest = weight
		}
	}
	for i := range weights {
		weights[i] /= largest
		sum += weights[i]
	}
	for i := range weights {
		weights[i] /= sum
	}
	return 1 / largest / sum
}

func (w *Web) indexFollowers() {
	counts := make([]uint32, w.Len())
	for from := range model.UserID(w.Len()) {
		for _, to := range w.Trustmap(from) {
			counts[to]++
		}
	}
	w.popular, w.position = mostFirst(counts), make([]model.UserID, w.Len())
	edges := w.trusts.starts[w.Len()]
	f := links{make([]uint32, w.Len()+1), make([]model.UserID, edges), nil}
	if w.trusts.shares != nil {
		f.shares = make([]float64, edges)
	}
	next := make([]uint32, w.Len())
	for position, user := range w.popular {
		w.position[user], next[user] = model.UserID(position), f.starts[position]
		f.starts[position+1] = f.starts[position] + counts[user]
	}
	for from, position := range w.position {
		for i, to := range w.Trustmap(model.UserID(from)) {
			if f.users[next[to]] = position; f.shares != nil {
				f.shares[next[to]] = w.share(model.UserID(from), i)
			}
			next[to]++
		}
	}
	w.followers = f
}

func (w *Web) findOnward() {
	w.onward = slices.Repeat([]float64{1}, w.Len())
	for position, user := range w.popular {
		if w.trusts.degree(user) > 0 {
			continue
		}
		followers, shares := w.followers.row(model.UserID(position))
		for i, follower := range followers {
			if shares == nil {
				w.onward[w.popular[follower]] -= w.unit[w.popular[follower]]
			} else {
				w.onward[w.popular[follower]] -= shares[i]
			}
		}
	}
}

// mostFirst orders users by their counts, and then by id. No count may reach len(counts).
func mostFirst(counts []uint32) []model.UserID {
	ahead := make([]uint32, len(counts)+1)
	for _, count := range counts {
		ahead[count]++
	}
	for count := len(counts) - 1; count > 0; count-- {
		ahead[count] += ahead[count+1]
	}
	users := make([]model.UserID, len(counts))
	for user, count := range counts {
		users[ahead[count+1]] = model.UserID(user)
		ahead[count+1]++
	}
	return users
}

// Len returns the number of users.
func (w *Web) Len() int { return len(w.Graph.Users) }

// Trustmap returns whom user trusts. The caller must not change it.
func (w *Web) Trustmap(user model.UserID) model.Trustmap {
	if subjects := w.Graph.Subjects(user); len(subjects) == w.trusts.degree(user) {
		return subjects
	}
	trusted, _ := w.sifted.row(user)
	return trusted
}

// MostFollowed returns the n users with the most followers, most first.
func (w *Web) MostFollowed(n int) []model.UserID { return slices.Clone(w.popular[:min(n, w.Len())]) }
