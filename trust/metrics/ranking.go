package metrics

import (
	"cmp"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// Digits is how many significant digits of a score are worth printing.
const Digits = 9

// tie is the relative gap below which two scores differ by rounding alone.
const tie = 1e-9

// A Row is one user's standing.
type Row struct {
	User model.UserID
	// Place counts from 1. Equal scores share a place.
	Place int32
	Score float64
}

// A Ranking is in order of score, best first, and then of name.
type Ranking []Row

// Rank lists everyone with a score, except viewer and those whom viewer distrusts.
func (w *Web) Rank(viewer model.UserID, scores []float64) Ranking {
	hidden := w.distrusted(viewer)
	var rows Ranking
	for u, score := range scores {
		if user := model.UserID(u); score > 0 && user != viewer && !hidden[user] {
			rows = append(rows, Row{User: user, Score: score})
		}
	}
	slices.SortFunc(rows, func(a, b Row) int { return cmp.Compare(b.Score, a.Score) })
	for first := 0; first < len(rows); {
		best, end := rows[first].Score, first
		for ; end < len(rows) && best-rows[end].Score <= best*tie; end++ {
			rows[end].Place, rows[end].Score = int32(first+1), best
		}
		slices.SortFunc(rows[first:end], func(a, b Row) int { return cmp.Compare(a.User, b.User) })
		first = end
	}
	return rows
}

// Total adds up the scores.
func (r Ranking) Total() (total float64) {
	for _, row := range r {
		total += row.Score
	}
	return total
}
