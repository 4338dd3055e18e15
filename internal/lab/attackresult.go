package lab

import (
	"context"
	"slices"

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
func Assess(ctx context.Context, w *metrics.Web, q metrics.Query) (AttackResult, error) {
	results, err := metrics.Compare(ctx, w, q.Part(0, 2))
	if err != nil {
		return AttackResult{}, err
	}
	everyone := q.Part(1, 2)
	everyone.Viewer = metrics.Everyone
	global, err := metrics.PageRank.Score(ctx, w, everyone)
	if err != nil {
		return AttackResult{}, err
	}
	first, end := fakes(w)
	fooled, capacities := Fooled(w), metrics.Capacities(w, q)
	d := AttackResult{Fakes: int(end - first), Fooled: len(fooled)}
	for _, user := range fooled {
		d.Bound += max(capacities[user]-1, 0)
	}
	for _, result := range results {
		d.Losses = append(d.Losses, lossIn(w, result.Metric.Name, w.Rank(q.Viewer, result.Scores)))
	}
	d.Losses = append(d.Losses, lossIn(w, Global, w.Rank(q.Viewer, global.Scores)))
	return d, d.addPrediction(ctx, w, q.Viewer)
}

func lossIn(w *metrics.Web, metric string, ranking metrics.Ranking) Loss {
	loss, taken := Loss{Metric: metric}, 0.0
	for i, row := range ranking {
		if IsFake(w.Graph.Users[row.User]) {
			taken += row.Score
			loss.Listed++
			if i < TopPlaces {
				loss.Top++
			}
		}
	}
	if taken > 0 {
		loss.Share = taken / ranking.Total()
	}
	return loss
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
