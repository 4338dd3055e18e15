package rankview

import (
	"cmp"
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// leadersPerRing is the most users of one ring that a drawing could hold.
const leadersPerRing = 16

// Rankings are one viewer's rankings under every metric, side by side.
// Nothing changes them once they are made.
type Rankings struct {
	// Web gives the users their ids. It holds the fakes, if there is an attack.
	Web        *metrics.Web
	Viewer     model.UserID
	Pretrusted []model.UserID
	// Tally has everyone's vouchers and warnings, and Hidden counts those whom the limits on them keep out of the rows.
	Tally  metrics.Tally
	Hidden int
	// Step is where the metrics were stopped, or 0 if they ran to their ends.
	Step int
	// Columns has one entry for each of [metrics.All].
	Columns []Column
	// Rings starts with the viewer alone.
	Rings []Ring

	distances []int32 // by user: their ring plus 1, or 0 if they are in none
}

// A Ring is the users at one distance from the viewer.
type Ring struct {
	Size int
	// Leaders is the ring's leading users by their final PageRank, so it stays the same from step to step.
	Leaders []model.UserID
}

// A Column is one metric's part of the [Rankings].
type Column struct {
	*scoring
	// Steps is how many steps the metric takes to its end.
	Steps int
	// Rows lists everyone whom any metric ranks and the limits admit, this metric's ranking first.
	Rows []model.UserID
	// Shares is each ring's part of the ranking's total score.
	Shares []float64
}

// A scoring is a metric's result, ranked.
type scoring struct {
	metrics.Result
	Ranking metrics.Ranking
	// Places is indexed by user, with 0 for one who is not ranked.
	Places []int32
}

func score(ctx context.Context, m *metrics.Metric, web *metrics.Web, q metrics.Query) (*scoring, error) {
	result, err := m.Score(ctx, web, q)
	if err != nil {
		return nil, err
	}
	s := &scoring{Result: result, Ranking: web.Rank(q.Viewer, result.Scores), Places: make([]int32, web.Len())}
	for _, row := range s.Ranking {
		s.Places[row.User] = row.Place
	}
	return s, nil
}

// Name returns a user's name.
func (s *Rankings) Name(user model.UserID) model.Name { return s.Web.Graph.Users[user] }

// Column returns the column of a metric.
func (s *Rankings) Column(m *metrics.Metric) Column {
	return s.Columns[slices.Index(metrics.All(), m)]
}

// Distance returns a user's ring: 1 for the viewer's trustmap.
func (s *Rankings) Distance(user model.UserID) (ring int, reached bool) {
	return int(s.distances[user] - 1), s.distances[user] > 0
}

// arrange fills in the rings, and then what the columns say about them and each other.
func (s *Rankings) arrange(finalPageRank metrics.Ranking, limits trust.Limits) {
	s.distances = make([]int32, s.Web.Len())
	for distance, ring := range s.Web.Rings(s.Viewer) {
		s.Rings = append(s.Rings, Ring{Size: len(ring)})
		for _, user := range ring {
			s.distances[user] = int32(distance + 1)
		}
	}
	s.Rings[0].Leaders = []model.UserID{s.Viewer}
	for _, row := range finalPageRank {
		if ring, reached := s.Distance(row.User); reached && len(s.Rings[ring].Leaders) < leadersPerRing {
			s.Rings[ring].Leaders = append(s.Rings[ring].Leaders, row.User)
		}
	}
	longestFirst := slices.SortedStableFunc(slices.Values(s.Columns), func(a, b Column) int {
		return cmp.Compare(len(b.Ranking), len(a.Ranking))
	})
	for i, column := range s.Columns {
		all := s.union(append([]Column{column}, longestFirst...))
		s.Columns[i].Rows = slices.DeleteFunc(all, func(user model.UserID) bool { return !s.Tally.Keeps(user, limits.Admit) })
		s.Hidden = len(all) - len(s.Columns[i].Rows)
		s.Columns[i].Shares = s.shares(column.Ranking)
	}
}

func (s *Rankings) union(columns []Column) (users []model.UserID) {
	listed := make([]bool, s.Web.Len())
	for _, column := range columns {
		for _, row := range column.Ranking {
			if !listed[row.User] {
				listed[row.User] = true
				users = append(users, row.User)
			}
		}
	}
	return users
}

func (s *Rankings) shares(ranking metrics.Ranking) []float64 {
	shares, total := make([]float64, len(s.Rings)), ranking.Total()
	for _, row := range ranking {
		if ring, reached := s.Distance(row.User); reached {
			shares[ring] += row.Score / total
		}
	}
	return shares
}
