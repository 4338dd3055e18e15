package metrics

import "github.com/bloomvine/bloomvine/model"

// appleseed is Ziegler and Lausen's spreading activation. Each user keeps part
// of the energy that reaches them, and splits the rest by weight among their
// trustmap and a backward edge, of weight 1, to the viewer. The viewer keeps nothing.
type appleseed struct {
	// reach goes round those whom the viewer distrusts. The viewer has its first slot.
	*reach
	web    *Web
	params Params
	steps  int

	// The slices are indexed by slot. Of the energy that reaches a user, back is the share that goes to
	// the viewer, and factors turn it into given: all that those they trust need to read, from slot 1.
	back, factors, given []float64
	arrived, kept        []float64
	// returned is what came back to the viewer in the last step.
	returned float64
}

func startAppleseed(w *Web, q Query) Run {
	closed := w.distrusted(q.Viewer)
	closed[q.Viewer] = true
	open := w.openShares(closed)
	a := &appleseed{reach: newReach(w, []model.UserID{q.Viewer}, closed), web: w, params: q.Params}
	for _, column := range []*[]float64{&a.back, &a.factors, &a.arrived, &a.kept} {
		*column = make([]float64, len(a.users))
	}
	for slot, user := range a.users {
		if user == vacant {
			continue
		}
		share, feedsClosed := open[user]
		if !feedsClosed {
			share = float64(min(w.trusts.degree(user), 1))
		}
		if a.back[slot] = q.Params.Spreading; share > 0 {
			whole := share + w.unit[user]
			a.back[slot], a.factors[slot] = q.Params.Spreading*w.unit[user]/whole, q.Params.Spreading*w.factor(user)/whole
		}
	}
	a.back[0], a.factors[0] = 0, w.factor(q.Viewer)
	a.given = make([]float64, 1+len(a.users))
	a.given[1] = q.Params.Energy * a.factors[0]
	return a
}

// openShares returns, for each follower of a closed user, the share of their trust that goes to the others.
func (w *Web) openShares(closed []bool) map[model.UserID]float64 {
	open := map[model.UserID]float64{}
	for user, isClosed := range closed {
		if !isClosed {
			continue
		}
		followers, _ := w.followers.row(w.position[user])
		for _, position := range followers {
			open[w.popular[position]] = 0
		}
	}
	for follower := range open {
		share := 0.0
		for i, to := range w.Trustmap(follower) {
			if !closed[to] {
				share += w.share(follower, i)
			}
		}
		open[follower] = share
	}
	return open
}

func (a *appleseed) Step() float64 {
	a.steps++
	parts := [][]int{a.passing, a.deadEnds}
	for _, rings := range parts {
		for block := rings[0]; block < ringEnd(rings, a.steps); block++ {
			arrived := (*[lanes]float64)(a.arrived[lanes*block:])
			arrived[0], arrived[1], arrived[2], arrived[3] = a.gather(block, a.given)
		}
	}
	a.arrived[0] = 0 // no stated edge feeds the viewer
	greatest, returned := 0.0, 0.0
	for _, rings := range parts {
		for slot := lanes * rings[0]; slot < lanes*ringEnd(rings, a.steps); slot++ {
			energy := a.arrived[slot]
			gain := (1 - a.params.Spreading) * energy
			if a.kept[slot] += gain; gain > greatest {
				greatest = gain
			}
			a.given[1+slot] = energy * a.factors[slot]
			returned += energy * a.back[slot]
		}
	}
	a.given[1], a.returned = a.returned*a.factors[0], returned
	return convergence(a.params.Energy, greatest, a.params.Threshold)
}

func (a *appleseed) Scores() []float64 { return a.byUser(a.web, a.kept, 1) }
