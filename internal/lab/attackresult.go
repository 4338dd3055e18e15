package lab

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"
	"gonum.org/v1/gonum/floats"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// TopPlaces is how many places count as the top of a ranking.
const TopPlaces = 10

// Global names the ranking for comparison in an [AttackResult]: metrics.PageRank from everyone alike, fakes included.
const Global = "global"

// A Loss is what the fakes took of one ranking.
type Loss struct {
	// Metric is a metric's name, [Global] or [Predict].
	Metric string
	// Share is the fakes' part of all the listed score, from 0 to 1.
	Share float64
	// Listed counts the fakes with a score, and Top those among the first [TopPlaces] rows.
	Listed, Top int
}

// An AttackResult is what the fakes in one web achieved.
type AttackResult struct {
	// Fakes and Fooled count all in the web, whether or not an [Attack] added them.
	Fakes, Fooled int
	// Losses has an entry for each of [metrics.All], one for [Global] and, unless Prediction is nil, one for [Predict].
	Losses []Loss
	// Bound is the most fakes that Advogato could accept, however they trust
	// each other: the fooled users' capacities, less their own tickets.
	Bound int
	// Prediction is nil for a web without distrust.
	Prediction *FakePrediction
}

// Loss returns what the fakes took under a metric, or under [Global].
func (r AttackResult) Loss(metric string) Loss {
	return r.Losses[slices.IndexFunc(r.Losses, func(l Loss) bool { return l.Metric == metric })]
}

// Assess runs every metric on a web with fakes in it. The query needs a viewer.
func Assess(ctx context.Context, w *metrics.Web, q metrics.Query) (r AttackResult, err error) {
	if int(q.Viewer) >= w.Len() {
		return r, errNoViewer
	}
	// The metrics take about as long as all the rest, so they have one core and report the progress.
	var personal []Loss
	var beside errgroup.Group
	beside.Go(func() error {
		results, err := metrics.Compare(ctx, w, q)
		for _, result := range results {
			personal = append(personal, lossIn(w, q.Viewer, result.Metric.Name, result.Scores))
		}
		return err
	})
	if err = r.addGlobal(ctx, w, q); err == nil {
		r.countFooled(w, q)
		err = r.addPrediction(ctx, w, q.Viewer)
	}
	if err = cmp.Or(beside.Wait(), err); err != nil {
		return AttackResult{}, err
	}
	r.Losses = append(personal, r.Losses...)
	return r, nil
}

func (r *AttackResult) addGlobal(ctx context.Context, w *metrics.Web, q metrics.Query) error {
	global, err := metrics.PageRank.Score(ctx, w, metrics.Query{Viewer: metrics.Everyone, Params: q.Params, Steps: q.Steps})
	if err == nil {
		r.Losses = append(r.Losses, lossIn(w, q.Viewer, Global, global.Scores))
	}
	return err
}

func (r *AttackResult) countFooled(w *metrics.Web, q metrics.Query) {
	fooled, capacities := Fooled(w), metrics.Capacities(w, q)
	r.Fakes, r.Fooled = len(Fakes(w)), len(fooled)
	for _, user := range fooled {
		r.Bound += max(capacities[user]-1, 0)
	}
}

// lossIn finds the fakes' part of what [metrics.Web.Rank] would list. Sorting a
// large web takes longer than scoring it, so only the users near the top are ranked.
func lossIn(w *metrics.Web, viewer model.UserID, metric string, scores []float64) Loss {
	listed := slices.Clone(scores)
	listed[viewer] = 0
	for s := range w.Graph.Said(viewer) {
		if !s.Trusts() {
			listed[s.To] = 0
		}
	}
	first, end := fakes(w)
	loss := Loss{Metric: metric, Listed: floats.Count(func(score float64) bool { return score > 0 }, listed[first:end])}
	if loss.Listed == 0 {
		return loss
	}
	loss.Share = min(floats.Sum(listed[first:end])/floats.Sum(listed), 1)
	keepNearTop(listed)
	top := w.Rank(viewer, listed)
	for _, row := range top[:min(len(top), TopPlaces)] {
		if first <= row.User && row.User < end {
			loss.Top++
		}
	}
	return loss
}

// keepNearTop clears the scores that are too low to be among the first [TopPlaces], or to tie with one that is.
func keepNearTop(scores []float64) {
	var highest [TopPlaces]float64 // in rising order
	for _, score := range scores {
		if score > highest[0] {
			highest[0] = score
			slices.Sort(highest[:])
		}
	}
	const tieMargin = 1e-6 // far wider than what a ranking takes for a tie
	for user, score := range scores {
		if score < highest[0]*(1-tieMargin) {
			scores[user] = 0
		}
	}
}

// RunAttacks applies each attack to w in turn, and assesses it.
func RunAttacks(ctx context.Context, w *metrics.Web, q metrics.Query, attacks ...Attack) ([]AttackResult, error) {
	results := make([]AttackResult, len(attacks))
	for i, attack := range attacks {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		attacked, err := attack.Apply(w, q.Viewer)
		if err != nil {
			return nil, err
		}
		if results[i], err = Assess(ctx, attacked, Translate(q.Part(i, len(attacks)), w, attacked)); err != nil {
			return nil, err
		}
	}
	return results, nil
}
