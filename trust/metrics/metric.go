package metrics

import (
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
	// Parameters are the parameters that the metric reads.
	Parameters []*Parameter

	needsViewer bool
	start       func(*Web, Query) Run
}

// The metrics.
var (
	Vouchers = &Metric{
		Name: "vouchers", Idea: "counts the viewer's friends who trust a user",
		start: startVouchers,
	}
	PageRank = &Metric{
		Name: "pagerank", Idea: "follows trust at random, and keeps restarting at the viewer",
		Parameters: []*Parameter{Damping}, start: startPageRank,
	}
	EigenTrust = &Metric{
		Name: "eigentrust", Idea: "follows trust at random, and restarts at pretrusted users",
		Parameters: []*Parameter{Pretrust}, start: startEigenTrust,
	}
	Appleseed = &Metric{
		Name: "appleseed", Idea: "pours in energy; each user keeps some and passes the rest on",
		Parameters: []*Parameter{Spreading, Threshold, Energy}, needsViewer: true, start: startAppleseed,
	}
	Advogato = &Metric{
		Name: "advogato", Idea: "hands out tickets along trust, and fewer at each step",
		Parameters: []*Parameter{Capacity}, needsViewer: true, start: startAdvogato,
	}
)

// Count is the length of [All].
const Count = 5

// All lists the metrics, simplest first.
func All() []*Metric {
	all := [Count]*Metric{Vouchers, PageRank, EigenTrust, Appleseed, Advogato}
	return all[:]
}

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
	for _, parameter := range m.Parameters {
		if err := parameter.Check(parameter.Get(p.orDefaults())); err != nil {
			return err
		}
	}
	return nil
}

// Start begins a run, which the caller steps.
func (m *Metric) Start(w *Web, q Query) (Run, error) {
	q.Params = q.Params.orDefaults()
	if err := m.checkQuery(w, q); err != nil {
		return nil, err
	}
	return m.start(w, q), nil
}

func (m *Metric) checkQuery(w *Web, q Query) error {
	if err := m.Check(q.Params, q.Viewer == Everyone); err != nil {
		return err
	}
	if q.Viewer != Everyone && int(q.Viewer) >= w.Len() {
		return fmt.Errorf("there is no user %d to be the viewer", q.Viewer)
	}
	for _, user := range q.Pretrusted {
		if int(user) >= w.Len() {
			return fmt.Errorf("there is no user %d to pretrust", user)
		}
	}
	return CheckWeights(len(q.Pretrusted), q.PretrustedWeights)
}

// CheckWeights says why these cannot be the weights of so many pretrusted users, or returns nil.
func CheckWeights(users int, weights []float64) error {
	if len(weights) > 0 && len(weights) != users {
		return fmt.Errorf("give one weight for each pretrusted user, not %d for %d", len(weights), users)
	}
	for _, weight := range weights {
		if !(weight > 0) || math.IsInf(weight, 0) {
			return fmt.Errorf("a pretrusted user's weight must be a number above 0, not %g", weight)
		}
	}
	return nil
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
