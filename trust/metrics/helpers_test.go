package metrics_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

const example = "G A, H A, A B, A C, B D, B E, C E, C F"

// weave makes a web from rows such as "A B, B C 0.5, A C -1".
func weave(t testing.TB, rows string) *metrics.Web {
	t.Helper()
	b := model.NewBuilder("test")
	for row := range strings.SplitSeq(rows, ",") {
		fields := append(strings.Fields(row), "1")
		weight, err := strconv.ParseFloat(fields[2], 64)
		check(t, err)
		check(t, b.Row(fields[0], fields[1], model.Weight(weight), model.Time{}))
	}
	return metrics.NewWeb(b.Network.Settle())
}

// randomWeb has up to most users, mixed weights, some distrust, and often dead ends and islands.
func randomWeb(t testing.TB, r *rand.Rand, most int) *metrics.Web {
	users, rows := 2+r.IntN(most-1), []string{"u0 u1"}
	for range r.IntN(4 * users) {
		rows = append(rows, fmt.Sprintf("u%d u%d %g", r.IntN(users), r.IntN(users), []float64{1, 1, 0.1, 3, 50, -1}[r.IntN(6)]))
	}
	return weave(t, strings.Join(rows, ","))
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func ask(t testing.TB, w *metrics.Web, viewer model.Name) metrics.Query {
	t.Helper()
	id, found := w.Graph.Find(viewer)
	if !found {
		t.Fatalf("no user %q", viewer)
	}
	return metrics.Query{Viewer: id, Params: metrics.Defaults()}
}

func score(t testing.TB, m *metrics.Metric, w *metrics.Web, q metrics.Query) []float64 {
	t.Helper()
	result, err := m.Score(t.Context(), w, q)
	check(t, err)
	return result.Scores
}

// listing gives a ranking as "name=score" words, each score in the given format.
func listing(t testing.TB, m *metrics.Metric, w *metrics.Web, q metrics.Query, format string) string {
	t.Helper()
	var words []string
	for _, row := range w.Rank(q.Viewer, score(t, m, w, q)) {
		words = append(words, fmt.Sprintf("%s="+format, w.Graph.Users[row.User], row.Score))
	}
	return strings.Join(words, " ")
}
