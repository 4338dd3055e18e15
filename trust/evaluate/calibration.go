package evaluate

import (
	"math"
	"slices"
)

// A Calibration compares predicted chances with what the hidden statements were. It leaves out empty bins.
type Calibration []Bin

// A Bin is the hidden statements whose predicted chance of trust lay from From up to To.
type Bin struct {
	From float64 `json:"from"`
	To   float64 `json:"to"`
	// Predicted is their mean chance, and Actual the share of them that were trust.
	Predicted  float64 `json:"predicted"`
	Actual     float64 `json:"actual"`
	Statements int     `json:"statements"`
}

// Gap returns how far the predicted chances lie from the actual shares, on average over the statements.
func (c Calibration) Gap() float64 {
	gap, statements := 0.0, 0
	for _, b := range c {
		gap, statements = gap+float64(b.Statements)*math.Abs(b.Predicted-b.Actual), statements+b.Statements
	}
	return gap / float64(max(statements, 1))
}

const bins = 10

func (t *test) calibrate(chances []float64) Calibration {
	c, weights := make(Calibration, bins), make([]float64, bins)
	for i, chance := range chances {
		bin, trusted := min(int(chance*bins), bins-1), t.cases[i].trusted
		// A case stands for more than one statement where there were too many to score.
		weight := float64(*kind(&t.hidden, trusted)) / float64(*kind(&t.asked, trusted))
		weights[bin] += weight
		if c[bin].Predicted += weight * chance; trusted {
			c[bin].Actual += weight
		}
	}
	for i, weight := range weights {
		c[i] = Bin{float64(i) / bins, float64(i+1) / bins, c[i].Predicted / weight, c[i].Actual / weight, int(math.Round(weight))}
	}
	return slices.DeleteFunc(c, func(b Bin) bool { return b.Statements == 0 })
}
