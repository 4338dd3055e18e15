package metrics

import "github.com/bloomvine/bloomvine/model"

// vouchers counts what a computed map counts. The first step only reaches the
// trustmap, whose members give their word in the second.
type vouchers struct {
	web     *Web
	friends []model.UserID
	counts  []float64
	steps   int
}

func startVouchers(w *Web, q Query) Run {
	run := &vouchers{web: w, counts: make([]float64, w.Len())}
	if q.Viewer == Everyone {
		run.friends = w.popular
	} else {
		run.friends = w.Trustmap(q.Viewer)
	}
	return run
}

func (v *vouchers) Step() float64 {
	if v.steps++; v.steps == 2 {
		for _, friend := range v.friends {
			for _, user := range v.web.Trustmap(friend) {
				v.counts[user]++
			}
		}
	}
	return min(float64(v.steps)/2, 1)
}

func (v *vouchers) Scores() []float64 { return v.counts }
