package metrics

import (
	"context"
	"fmt"
	"math"
	"strings"

	"github.com/bloomvine/bloomvine/model"
)

// Everyone stands in for the viewer of a global ranking, which starts from all users alike.
const Everyone model.UserID = math.MaxUint32

// A Run is one metric at work for one viewer.
type Run interface {
	// Step carries trust one step further, and returns how much of the whole
	// work is done: an estimate below 1, or 1 when the scores are final.
	Step() (progress float64)
	// Scores is indexed by user, with 0 for no score. The next Step may change it.
	Scores() []float64
}

// A Metric is one way to score users.
type Metric struct {
	Name string
	// Idea says in one line how the metric works.
	Idea string
	// Knobs are the parameters that the metric reads.
	Knobs []*Knob

	needsViewer bool
	start       func(w *Web, viewer model.UserID, p Params) Run
}

// The metrics.
var (
	Vouchers = &Metric{
		Name: "vouchers", Idea: "counts those in the viewer's trustmap who trust a user",
		start: startVouchers,
	}
	PageRank = &Metric{
		Name: "pagerank", Idea: "follows trust at random, and keeps restarting at the viewer",
		Knobs: []*Knob{Damping}, start: startPageRank,
	}
	EigenTrust = &Metric{
		Name: "eigentrust", Idea: "follows trust at random, and restarts at pretrusted users",
		Knobs: []*Knob{Pretrust}, start: startEigenTrust,
	}
	Appleseed = &Metric{
		Name: "appleseed", Idea: "pours in energy; each user keeps some and passes the rest on",
		Knobs: []*Knob{Spreading, Threshold, Energy}, needsViewer: true, start: startAppleseed,
	}
	Advogato = &Metric{
		Name: "advogato", Idea: "hands out tickets through pipes that narrow with distance",
		Knobs: []*Knob{Capacity}, needsViewer: true, start: startAdvogato,
	}
)

// All lists the metrics, simplest first.
func All() []*Metric { return []*Metric{Vouchers, PageRank, EigenTrust, Appleseed, Advogato} }

// Names lists the names of [All].
func Names() []string {
	var names []string
	for _, m := range All() {
		names = append(names, m.Name)
	}
	return names
}

// Find returns the metric with this name.
func Find(name string) (*Metric, error) {
	for _, m := range All() {
		if strings.EqualFold(m.Name, name) {
			return m, nil
		}
	}
	return nil, fmt.Errorf("there is no metric %.40q: choose from %s", name, strings.Join(Names(), ", "))
}

// Check says why m cannot run with these parameters, globally or for one viewer, or returns nil.
func (m *Metric) Check(p Params, global bool) error {
	if global && m.needsViewer {
		return fmt.Errorf("%s spreads from one viewer, so it has no global ranking", m.Name)
	}
	for _, knob := range m.Knobs {
		if err := knob.Check(knob.Get(p)); err != nil {
			return err
		}
	}
	return nil
}

// Start begins a run for viewer, who may be [Everyone].
func (m *Metric) Start(w *Web, viewer model.UserID, p Params) (Run, error) {
	if err := m.Check(p, viewer == Everyone); err != nil {
		return nil, err
	}
	if viewer != Everyone && int(viewer) >= w.Len() {
		return nil, fmt.Errorf("there is no user %d to be the viewer", viewer)
	}
	for _, user := range p.Pretrusted {
		if int(user) >= w.Len() {
			return nil, fmt.Errorf("there is no user %d to pretrust", user)
		}
	}
	return m.start(w, viewer, p), nil
}

// A Result is where a run stopped.
type Result struct {
	Metric *Metric
	// Scores is indexed by user.
	Scores []float64
	Steps  int
	// Final reports that more steps would change nothing.
	Final bool
}

// A Query asks for one viewer's scores.
type Query struct {
	// Viewer may be [Everyone].
	Viewer model.UserID
	Params Params
	// Steps is the most steps to take, or 0 to run to the end.
	Steps int
	// Progress, if set, hears how much of the work is done, from 0 to 1.
	Progress func(done float64)
}

// part returns q as the i-th of n equal parts of a larger work.
func (q Query) part(i, n int) Query {
	if whole := q.Progress; whole != nil {
		q.Progress = func(done float64) { whole((float64(i) + done) / float64(n)) }
	}
	return q
}

// Score runs m until it ends, takes the query's steps, or is cancelled.
func (m *Metric) Score(ctx context.Context, w *Web, q Query) (Result, error) {
	run, err := m.Start(w, q.Viewer, q.Params)
	if err != nil {
		return Result{}, err
	}
	result, progress := Result{Metric: m}, 0.0
	for !result.Final && (q.Steps == 0 || result.Steps < q.Steps) {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		progress = max(progress, run.Step())
		result.Steps++
		result.Final = progress == 1
		if q.Progress != nil {
			q.Progress(progress)
		}
	}
	result.Scores = run.Scores()
	return result, nil
}

// Compare scores with each of [All].
func Compare(ctx context.Context, w *Web, q Query) ([]Result, error) {
	results := make([]Result, len(All()))
	for i, m := range All() {
		var err error
		if results[i], err = m.Score(ctx, w, q.part(i, len(results))); err != nil {
			return nil, err
		}
	}
	return results, nil
}

// unfinished is the most progress that a run reports before its last step.
const unfinished = 0.99

// convergence is the progress of a change that shrinks geometrically from first to goal.
func convergence(first, change, goal float64) float64 {
	if change <= goal {
		return 1
	}
	return min(max(math.Log(first/change)/math.Log(first/goal), 0), unfinished)
}
