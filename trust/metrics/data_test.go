package metrics_test

import (
	"math"
	"os"
	"testing"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

func realGraph(tb testing.TB, name string) *model.Graph {
	tb.Helper()
	source, err := os.Open(testkit.RealData(tb, "networks", name))
	testkit.Must(tb, err)
	defer source.Close()
	file, err := netfile.Read(tb.Context(), source, name, netfile.Options{})
	testkit.Must(tb, err)
	return file.Networks[0].Settle()
}

func TestPageRankAgreesWithNetworkxOnBitcoinAlpha(t *testing.T) {
	w := metrics.NewWeb(realGraph(t, "soc-sign-bitcoinalpha.csv"))
	scores := score(t, metrics.PageRank, w, testkit.Query(t, w, "1"))
	for name, want := range map[model.Name]float64{"1": 0.248009, "3": 0.008963, "2": 0.008371, "4": 0.007435, "11": 0.006670} {
		if got := scores[testkit.Query(t, w, name).Viewer]; math.Abs(got-want) > 0.5e-6 {
			t.Errorf("%s has %.7f, want %.6f", name, got, want)
		}
	}
}

func TestAdvogatoKeepsItsBoundOnItsOwnNetwork(t *testing.T) {
	w := metrics.NewWeb(realGraph(t, "advogato-graph-latest.dot"))
	q := testkit.Query(t, w, "raph")
	q.Params.Capacity = 5000
	damage, err := lab.RunAttacks(t.Context(), w, q, lab.Attack{Fakes: 5000, Fooled: 10, Distance: 1})
	testkit.Must(t, err)
	if accepted := damage[0].Loss(metrics.Advogato.Name).Listed; accepted == 0 || accepted > damage[0].Bound {
		t.Errorf("%d fakes are accepted, under a bound of %d", accepted, damage[0].Bound)
	}
}

func BenchmarkEpinions(b *testing.B) {
	g := realGraph(b, "soc-sign-epinions.txt.gz")
	b.Run("NewWeb", func(b *testing.B) {
		for b.Loop() {
			metrics.NewWeb(g)
		}
	})
	w := metrics.NewWeb(g)
	for _, m := range metrics.All() {
		b.Run(m.Name, func(b *testing.B) {
			for b.Loop() {
				score(b, m, w, testkit.Query(b, w, "5"))
			}
		})
	}
}
