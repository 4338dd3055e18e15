// Package rankview is the state of the Rank screen, and the [Ranker] that works out its [Rankings].
package rankview

import (
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// State is the state of the Rank screen: what is asked about the session's
// focused user, and the latest answers. Its fields are for one goroutine.
type State struct {
	// Metric orders the table, and is the one that is drawn.
	Metric *metrics.Metric
	Params metrics.Params
	// Pretrusted is where EigenTrust restarts. While it names nobody in the
	// context, it restarts at the viewer.
	Pretrusted []Pretrusted
	// Step is how far trust has spread, or 0 for all the way.
	Step int

	// ShowWorking replaces the rankings with the working of one metric, at WorkingStep.
	ShowWorking bool
	WorkingStep int

	// Lab applies Attack to a copy of the context, and charts it along Axis.
	Lab    bool
	Attack lab.Attack
	Axis   AttackAxis

	// Rankings and AttackResult are for the last inputs that were worked out. They are nil at first.
	Rankings     *Rankings
	AttackResult *lab.AttackResult

	// Ranker works out the answers.
	Ranker Ranker
}

// New returns the state in which the screen opens.
func New() *State {
	return &State{
		Metric: metrics.PageRank, Params: metrics.Defaults(),
		Attack: lab.Attack{Fakes: 50, Fooled: 1, Distance: 2},
	}
}

// Inputs are all that decides the rankings. They are comparable, and another goroutine may keep them.
type Inputs struct {
	State  session.State
	Params metrics.Params
	// Attack is zero outside the lab.
	Attack lab.Attack
	Step   int

	pretrusted pretrustedList
}

// Inputs returns the inputs for a session's focused user.
func (r *State) Inputs(state session.State) Inputs {
	in := Inputs{State: state, Params: r.Params, Step: r.Step, pretrusted: listOf(r.Pretrusted)}
	if r.Lab {
		in.Attack = r.Attack
	}
	return in
}

// Advance moves so many steps forth or back, in a circle on which the end comes before step 1.
func (r *State) Advance(delta int) {
	if r.Rankings != nil {
		steps := r.Rankings.Column(r.Metric).Steps
		r.Step = (min(r.Step, steps) + delta + steps) % steps
	}
}

// An AttackAxis is the part of an attack that a chart varies.
type AttackAxis int

// The axes.
const (
	MoreFakes AttackAxis = iota
	MoreFooled
)

// String returns what the axis counts.
func (a AttackAxis) String() string { return [...]string{"fakes added", "users fooled"}[a] }

// Stops returns the values that a chart tries.
func (a AttackAxis) Stops() []int {
	if a == MoreFakes {
		return []int{1, 3, 10, 30, 100, 300, 1000}
	}
	return []int{0, 1, 2, 3, 5, 10, 15, 20}
}

// In returns the axis's place in an attack.
func (a AttackAxis) In(attack *lab.Attack) *int {
	if a == MoreFakes {
		return &attack.Fakes
	}
	return &attack.Fooled
}
