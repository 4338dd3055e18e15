package metrics

import (
	"fmt"
	"math"
)

// Params holds the parameters of all metrics. Start from [Defaults]; each
// number is described by the [Knob] of the same name.
type Params struct {
	Damping, Pretrust            float64
	Spreading, Threshold, Energy float64
	Capacity                     float64
}

// Defaults returns the values that the metrics are usually run with.
func Defaults() Params {
	return Params{Damping: 0.85, Pretrust: 0.15, Spreading: 0.85, Threshold: 0.01, Energy: 200, Capacity: 800}
}

// A Knob describes one number in [Params], for a slider or a flag to set.
type Knob struct {
	Name, Meaning string
	// Stops are handy values in rising order. Anything from the first to the last is allowed.
	Stops []float64

	whole bool
	field func(*Params) *float64
}

var fractions = []float64{
	0.01, 0.05, 0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 0.99,
}

// The knobs.
var (
	Damping = &Knob{
		Name: "damping", Meaning: "the chance that the walk goes on, and does not restart",
		Stops: fractions, field: func(p *Params) *float64 { return &p.Damping },
	}
	Pretrust = &Knob{
		Name: "pretrust", Meaning: "the chance that the walk restarts at a pretrusted user",
		Stops: fractions, field: func(p *Params) *float64 { return &p.Pretrust },
	}
	Spreading = &Knob{
		Name: "spreading", Meaning: "the share of arriving energy that a user passes on",
		Stops: fractions, field: func(p *Params) *float64 { return &p.Spreading },
	}
	Threshold = &Knob{
		Name: "threshold", Meaning: "the run ends when nobody gains more than this in a step",
		Stops: []float64{1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1, 1, 10},
		field: func(p *Params) *float64 { return &p.Threshold },
	}
	Energy = &Knob{
		Name: "energy", Meaning: "how much trust the viewer pours in",
		Stops: []float64{1, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10000},
		field: func(p *Params) *float64 { return &p.Energy },
	}
	Capacity = &Knob{
		Name: "capacity", Meaning: "the most users accepted, the viewer included",
		Stops: []float64{2, 5, 10, 20, 30, 50, 100, 200, 400, 800, 1500, 3000, 5000, 10000},
		whole: true, field: func(p *Params) *float64 { return &p.Capacity },
	}
)

// Get returns the knob's value in p.
func (k *Knob) Get(p Params) float64 { return *k.field(&p) }

// In returns the knob's place in p.
func (k *Knob) In(p *Params) *float64 { return k.field(p) }

// Check says why the knob cannot take this value, or returns nil.
func (k *Knob) Check(value float64) error {
	least, most := k.Stops[0], k.Stops[len(k.Stops)-1]
	if math.IsNaN(value) || value < least || value > most {
		return fmt.Errorf("%s must be from %g to %g, not %g", k.Name, least, most, value)
	}
	if k.whole && value != math.Trunc(value) {
		return fmt.Errorf("%s must be a whole number, not %g", k.Name, value)
	}
	return nil
}
