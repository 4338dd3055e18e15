// Package evaluate measures how well each way of judging users predicts a graph's own statements.
// It hides some, gives the predictors a graph of the rest, and scores them on those that were hidden.
package evaluate

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// The predictors besides [metrics.All].
const (
	VouchersLessWarnings = "vouchers-less-warnings"
	TrustShare           = "trust-share"
	Predict              = "predict"
)

// The share of the statements that is usually hidden, and the seed that the program uses unless told another.
const (
	DefaultHide = 0.2
	DefaultSeed = 1
)

// Options say how to evaluate. The zero Options will do.
type Options struct {
	// Hide is the share of the statements to hide, or 0 for [DefaultHide].
	Hide float64
	Seed uint64
	// Viewers is the size of the sample, from [LeastViewers] up, or 0 to choose it by the size of the graph.
	Viewers int
	// Metrics holds the metrics' parameters and pretrusted users. Its other fields are ignored.
	Metrics  metrics.Query
	Progress model.ProgressFunc
}

// A Result says how well each predictor did.
type Result struct {
	// Strangers is set if the graph has too little distrust to hide any. Hidden trust is then
	// told from users about whom the viewer says nothing, and not from hidden distrust.
	Strangers bool
	// Hidden counts the statements that the predictors did not see.
	Hidden predict.Count
	// Viewers counts those with hidden statements, and Sampled those on whom the predictors are compared.
	Viewers, Sampled int
	// Scores has [metrics.All] and then the others. With Strangers it lacks [Predict].
	Scores []Score
	// Calibration is that of [Predict], for all viewers.
	Calibration Calibration
}

// A Score is one predictor's.
type Score struct {
	Predictor string
	// AUC is the chance that a hidden trust gets a higher score than a hidden distrust, or a stranger,
	// with a tie as half. It is for the sample, and Margin is its margin of error, at 95%.
	AUC, Margin float64
	// Overall and OverallMargin are the same for all viewers, or NaN if the predictor was run only for a sample.
	Overall, OverallMargin float64
	// Leads is set for the highest AUC, and for any other that may lie below it by chance alone.
	// LeadsMetrics is the same among [metrics.All] alone.
	Leads, LeadsMetrics bool
}

// AboveChance returns how far the AUC lies on the way from chance to perfect, from 0 to 1.
func (s Score) AboveChance() float64 { return max(2*s.AUC-1, 0) }

// Run evaluates every predictor on g. The same graph and options always give the same result.
func Run(ctx context.Context, g *model.Graph, o Options) (*Result, error) {
	if o.Hide = cmp.Or(o.Hide, DefaultHide); !(o.Hide > 0 && o.Hide < 1) {
		return nil, fmt.Errorf("the share to hide must lie between 0 and 1, and is %g", o.Hide)
	}
	if o.Viewers != 0 && o.Viewers < LeastViewers {
		return nil, fmt.Errorf("a sample takes at least %d viewers, not %d", LeastViewers, o.Viewers)
	}
	random := rand.New(rand.NewPCG(o.Seed, 0))
	t, err := newTest(g, o.Hide, random)
	if err != nil {
		return nil, err
	}
	// From here on, nothing is given g.
	r := &Result{Strangers: t.strangers, Hidden: t.hidden, Viewers: len(t.viewers)}
	cheap, err := t.scoreByEvidence(ctx)
	if err != nil {
		return nil, err
	}
	everyone, overall := t.everyone(), map[string]measure{}
	var measured []measure
	for _, c := range cheap {
		measured = append(measured, t.measure(c.scores, everyone))
		overall[c.predictor] = measured[len(measured)-1]
	}
	if !t.strangers {
		r.Calibration = t.calibrate(cheap[len(cheap)-1].scores)
	}
	sample := t.sample(o.Viewers, measured, random)
	costly, err := t.scoreByMetrics(ctx, sample, o)
	if err != nil {
		return nil, err
	}
	r.Sampled, r.Scores = len(sample), t.compare(slices.Concat(cheap[:1], costly, cheap[1:]), sample, overall)
	return r, nil
}
