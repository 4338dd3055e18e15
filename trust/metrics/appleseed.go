package metrics

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// appleseed is Ziegler and Lausen's spreading activation. Each user keeps part
// of the energy that reaches them, and splits the rest by weight among their
// trustmap and an edge of weight 1 back to the viewer, who keeps nothing.
type appleseed struct {
	web    *Web
	viewer model.UserID
	params Params
	// closed marks whom no stated edge feeds: the viewer, and those they distrust.
	closed []bool
	// open is the share of each user's trustmap that is not closed, or -1 until it is needed.
	open                 []float64
	kept, arrived, ahead []float64
	// returned is what came back to the viewer in the last step.
	returned float64
}

func startAppleseed(w *Web, q Query) Run {
	a := &appleseed{
		web: w, viewer: q.Viewer, params: q.Params, closed: w.distrusted(q.Viewer), open: slices.Repeat([]float64{-1}, w.Len()),
		kept: make([]float64, w.Len()), arrived: make([]float64, w.Len()), ahead: make([]float64, w.Len()),
	}
	a.closed[q.Viewer] = true
	a.spread(q.Viewer, q.Params.Energy, 1)
	return a
}

func (a *appleseed) Step() float64 {
	a.arrived, a.ahead = a.ahead, a.arrived
	clear(a.ahead)
	a.spread(a.viewer, a.returned, 1)
	greatest, returned := 0.0, 0.0
	for u, energy := range a.arrived {
		if user := model.UserID(u); energy > 0 && !a.closed[user] {
			gain := (1 - a.params.Spreading) * energy
			if a.kept[user] += gain; gain > greatest {
				greatest = gain
			}
			returned += a.pass(user, energy-gain)
		}
	}
	a.returned = returned
	return convergence(a.params.Energy, greatest, a.params.Threshold)
}

// spread gives each member of a user's trustmap their share, out of a whole, of energy. The next step ignores what
// reaches the closed, which is quicker than passing them over here.
func (a *appleseed) spread(user model.UserID, energy, whole float64) {
	trusted, ahead := a.web.Trustmap(user), a.ahead
	if a.web.trusts.shares == nil {
		energy *= a.web.unit[user] / whole
		for _, to := range trusted {
			ahead[to] += energy
		}
		return
	}
	shares := a.web.trusts.shares[a.web.trusts.starts[user]:]
	for i, to := range trusted {
		ahead[to] += energy * (shares[i] / whole)
	}
}

// pass returns the part of the energy that goes back to the viewer.
func (a *appleseed) pass(user model.UserID, energy float64) (returned float64) {
	open := a.open[user]
	if open < 0 {
		open = 0
		for i, to := range a.web.Trustmap(user) {
			if !a.closed[to] {
				open += a.web.share(user, i)
			}
		}
		a.open[user] = open
	}
	if open == 0 {
		return energy
	}
	whole := open + a.web.unit[user]
	a.spread(user, energy, whole)
	return energy * (1 - open/whole)
}

func (a *appleseed) Scores() []float64 { return a.kept }
