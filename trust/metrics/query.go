package metrics

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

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
	// Pretrusted is where [EigenTrust] restarts. With nobody, that is the viewer.
	Pretrusted []model.UserID
	// PretrustedWeights says how often it restarts at each of them, in any unit. Without weights, all are alike.
	PretrustedWeights []float64
	Params            Params
	// Steps is the most steps that [Metric.Score] takes, or 0 to run to the end.
	Steps int
	// Progress, if set, hears how much of the work is done, from 0 to 1.
	Progress func(done float64)
}

// SameWalk reports whether [EigenTrust] gives just what [PageRank] does.
func (q Query) SameWalk() bool {
	params := q.Params.orDefaults()
	return len(q.Pretrusted) == 0 && 1-params.Pretrust == params.Damping
}

// Part returns q as the i-th of n equal parts of a larger work.
func (q Query) Part(i, n int) Query {
	if whole := q.Progress; whole != nil {
		q.Progress = func(done float64) { whole((float64(i) + done) / float64(n)) }
	}
	return q
}

// Score runs m until it ends, takes the query's steps, or is cancelled.
func (m *Metric) Score(ctx context.Context, w *Web, q Query) (Result, error) {
	run, err := m.Start(w, q)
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
	return ScoreEach(ctx, w, q, All())
}

// ScoreEach scores with each of some metrics. Given [Query.SameWalk], the two walks share their scores.
func ScoreEach(ctx context.Context, w *Web, q Query, some []*Metric) ([]Result, error) {
	results := make([]Result, len(some))
	for i, m := range some {
		if done := slices.Index(some[:i], PageRank); m == EigenTrust && done >= 0 && q.SameWalk() {
			results[i] = results[done]
			results[i].Metric = m
			continue
		}
		var err error
		if results[i], err = m.Score(ctx, w, q.Part(i, len(some))); err != nil {
			return nil, err
		}
	}
	return results, nil
}
