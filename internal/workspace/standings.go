package workspace

import (
	"cmp"
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// castSize is the most users of one ring that a drawing could hold.
const castSize = 16

// Standings are one viewer's rankings under every metric, side by side.
// Nothing changes them once they are made.
type Standings struct {
	// Web gives the users their ids. It holds the fakes, if there is an attack.
	Web        *metrics.Web
	Viewer     model.UserID
	Pretrusted []model.UserID
	// Step is where the metrics were stopped, or 0 if they ran to their ends.
	Step int
	// Columns has one entry for each of [metrics.All].
	Columns []Column
	// Rings starts with the viewer alone.
	Rings []Circle

	distances []int32 // by user: their ring plus 1, or 0 if they are in none
}

// A Circle is the users at one distance from the viewer.
type Circle struct {
	Size int
	// Cast is the ring's leading users by their final PageRank, so it stays the same from step to step.
	Cast []model.UserID
}

// A Column is one metric's part of the [Standings].
type Column struct {
	*scoring
	// Steps is how many steps the metric takes to its end.
	Steps int
	// Rows lists everyone whom any metric ranks, this metric's ranking first.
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
func (s *Standings) Name(user model.UserID) model.Name { return s.Web.Graph.Users[user] }

// Column returns the column of a metric.
func (s *Standings) Column(m *metrics.Metric) Column {
	return s.Columns[slices.Index(metrics.All(), m)]
}

// Distance returns a user's ring: 1 for the viewer's trustmap.
func (s *Standings) Distance(user model.UserID) (ring int, reached bool) {
	return int(s.distances[user] - 1), s.distances[user] > 0
}

// arrange fills in the rings, and then what the columns say about them and each other.
func (s *Standings) arrange(finalPageRank metrics.Ranking) {
	s.distances = make([]int32, s.Web.Len())
	for distance, ring := range s.Web.Rings(s.Viewer) {
		s.Rings = append(s.Rings, Circle{Size: len(ring)})
		for _, user := range ring {
			s.distances[user] = int32(distance + 1)
		}
	}
	s.Rings[0].Cast = []model.UserID{s.Viewer}
	for _, row := range finalPageRank {
		if ring, reached := s.Distance(row.User); reached && len(s.Rings[ring].Cast) < castSize {
			s.Rings[ring].Cast = append(s.Rings[ring].Cast, row.User)
		}
	}
	longestFirst := slices.SortedStableFunc(slices.Values(s.Columns), func(a, b Column) int {
		return cmp.Compare(len(b.Ranking), len(a.Ranking))
	})
	for i, column := range s.Columns {
		s.Columns[i].Rows = s.union(append([]Column{column}, longestFirst...))
		s.Columns[i].Shares = s.shares(column.Ranking)
	}
}

func (s *Standings) union(columns []Column) (users []model.UserID) {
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

func (s *Standings) shares(ranking metrics.Ranking) []float64 {
	shares, total := make([]float64, len(s.Rings)), ranking.Total()
	for _, row := range ranking {
		if ring, reached := s.Distance(row.User); reached {
			shares[ring] += row.Score / total
		}
	}
	return shares
}

func (s *Standings) has(name model.Name) bool {
	_, found := s.Web.Graph.Find(name)
	return found
}
