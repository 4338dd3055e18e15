package rankview

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

const (
	// Walkers is how many PageRank starts with, so that its numbers are percentages.
	Walkers = 100
	// LastStep stands for whichever step is the last.
	LastStep = math.MaxInt32
	// workingRows is the most users that a [Working] lists.
	workingRows = 200
	// settledWithin is how near to its end every number must be, for PageRank to have no further step worth showing.
	settledWithin = 0.005
)

// A Working is one step of PageRank or Appleseed, with the numbers that went into it. Nothing changes it once it is made.
type Working struct {
	Metric *metrics.Metric
	Params metrics.Params
	Web    *metrics.Web
	// Step is 0 at the start. Last is set if the numbers will move no further.
	Step int
	Last bool
	// Rows has the viewer, and then the others by their final score, so that the order stays the same from step to step.
	Rows []WorkingRow
	// Gainer is whoever gained most in this step, but for the viewer, if anybody did.
	Gainer *WorkingRow
	// Returned went back to the viewer by no statement, and Total is the sum of all the numbers.
	Returned, Total float64
}

// A WorkingRow is one user's part in a step.
type WorkingRow struct {
	User                         model.UserID
	Before, Received, Now, Final float64
	Transfers                    []metrics.Transfer
}

// Row returns a user's row, if they are listed.
func (w *Working) Row(user model.UserID) (WorkingRow, bool) {
	if i := slices.IndexFunc(w.Rows, func(r WorkingRow) bool { return r.User == user }); i >= 0 {
		return w.Rows[i], true
	}
	return WorkingRow{}, false
}

// TracedMetric returns the metric whose working is shown: the chosen one, if that can be.
func (r *State) TracedMetric() *metrics.Metric {
	if r.Metric.CanTrace() {
		return r.Metric
	}
	return metrics.PageRank
}

// A tracer keeps the last trace, so that the next step need not begin again.
type tracer struct {
	mu     sync.Mutex
	final  *scoring
	trace  *metrics.Trace
	before []float64
	step   int
	last   bool
}

// Working returns a step of a metric, or its last if that comes sooner.
func (r *Ranker) Working(ctx context.Context, in Inputs, m *metrics.Metric, step int) (*Working, error) {
	web, query, err := r.prepare(ctx, in)
	if err != nil {
		return nil, err
	}
	final, err := r.final[slices.Index(metrics.All(), m)].get(newScoringKey(m, web, query), func() (*scoring, error) { return score(ctx, m, web, query) })
	if err != nil {
		return nil, err
	}
	t := &r.tracer
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.final != final || t.step > step {
		trace, err := m.Trace(web, query)
		if err != nil {
			return nil, err
		}
		t.final, t.trace, t.before, t.step, t.last = final, trace, make([]float64, web.Len()), 0, false
	}
	for ; t.step < step && !t.last; t.step++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		copy(t.before, t.trace.Scores)
		t.last = t.trace.Step() || m == metrics.PageRank && t.settled()
	}
	return t.working(web, query), nil
}

func (t *tracer) settled() bool {
	return slices.EqualFunc(t.before, t.final.Scores, func(a, b float64) bool { return Walkers*math.Abs(a-b) < settledWithin })
}

func (t *tracer) working(web *metrics.Web, query metrics.Query) *Working {
	scale := 1.0
	if t.final.Metric == metrics.PageRank {
		scale = Walkers
	}
	w := &Working{Metric: t.final.Metric, Params: query.Params, Web: web, Step: t.step, Last: t.last, Returned: scale * t.trace.Returned}
	gainer, gain := query.Viewer, 0.0
	for u, now := range t.trace.Scores {
		w.Total += scale * now
		if model.UserID(u) != query.Viewer && now-t.before[u] > gain {
			gainer, gain = model.UserID(u), now-t.before[u]
		}
	}
	users := t.listed(web, query.Viewer)
	if !slices.Contains(users, gainer) {
		users = append(users, gainer)
	}
	for i, transfers := range t.trace.Transfers(users) {
		u := users[i]
		for j := range transfers {
			transfers[j].Amount *= scale
		}
		row := WorkingRow{u, scale * t.before[u], scale * t.trace.Received[u], scale * t.trace.Scores[u], scale * t.final.Scores[u], transfers}
		if u == gainer && gain > 0 {
			w.Gainer = &row
		}
		if i < workingRows {
			w.Rows = append(w.Rows, row)
		}
	}
	return w
}

// listed ends with those who have no place in the ranking, if there is room for them.
func (t *tracer) listed(web *metrics.Web, viewer model.UserID) []model.UserID {
	users := []model.UserID{viewer}
	for _, row := range t.final.Ranking[:min(len(t.final.Ranking), workingRows-1)] {
		users = append(users, row.User)
	}
	for u := 0; u < web.Len() && len(users) < workingRows; u++ {
		if user := model.UserID(u); user != viewer && t.final.Places[u] == 0 {
			users = append(users, user)
		}
	}
	return users
}
