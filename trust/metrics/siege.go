package metrics

import "context"

// TopPlaces is how many places count as the top of a ranking.
const TopPlaces = 10

// Global names the yardstick in a [Damage]: PageRank from everyone alike, fakes included.
const Global = "global"

// A Loss is what the fakes took of one ranking.
type Loss struct {
	// Metric is a metric's name, or [Global].
	Metric string
	// Share is the fakes' part of all the listed score, from 0 to 1.
	Share float64
	// Listed counts the fakes with a score, and Top those among the first [TopPlaces] rows.
	Listed, Top int
}

// Damage is what the fakes in one web achieved.
type Damage struct {
	// Fakes and Fooled count all in the web, whether or not an [Attack] added them.
	Fakes, Fooled int
	// Losses has an entry for each of [All], and then one for [Global].
	Losses []Loss
	// Bound is the most fakes that Advogato could accept, however they trust
	// each other: the fooled users' capacities, less their own tickets.
	Bound int
}

// Assess runs every metric on a web with fakes in it. The query needs a viewer.
func Assess(ctx context.Context, w *Web, q Query) (Damage, error) {
	results, err := Compare(ctx, w, q.Part(0, 2))
	if err != nil {
		return Damage{}, err
	}
	everyone := q.Part(1, 2)
	everyone.Viewer = Everyone
	global, err := PageRank.Score(ctx, w, everyone)
	if err != nil {
		return Damage{}, err
	}
	first, end := w.fakes()
	fooled, capacities := w.Fooled(), Capacities(w, q)
	d := Damage{Fakes: int(end - first), Fooled: len(fooled)}
	for _, user := range fooled {
		d.Bound += max(capacities[user]-1, 0)
	}
	for _, result := range results {
		d.Losses = append(d.Losses, w.loss(result.Metric.Name, w.Rank(q.Viewer, result.Scores)))
	}
	d.Losses = append(d.Losses, w.loss(Global, w.Rank(q.Viewer, global.Scores)))
	return d, nil
}

func (w *Web) loss(metric string, ranking Ranking) Loss {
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

// Siege mounts each attack on w in turn, and assesses it.
func Siege(ctx context.Context, w *Web, q Query, attacks ...Attack) ([]Damage, error) {
	damage := make([]Damage, len(attacks))
	for i, attack := range attacks {
		attacked, err := attack.Mount(w, q.Viewer)
		if err != nil {
			return nil, err
		}
		if damage[i], err = Assess(ctx, attacked, q.Part(i, len(attacks)).Translate(w, attacked)); err != nil {
			return nil, err
		}
	}
	return damage, nil
}
