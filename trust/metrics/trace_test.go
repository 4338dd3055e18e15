package metrics_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

func TestATraceIsWhatIsDoneOnPaper(t *testing.T) {
	w := testkit.Web(t, example)
	viewer, _ := w.Graph.Find("A")
	params := metrics.Defaults()
	params.Damping, params.Spreading, params.Energy = 0.8, 0.5, 60
	for m, want := range map[*metrics.Metric][]string{
		metrics.PageRank:  {"A=0.2 B=0.4 C=0.4 ", "A=0.2 B=0.08 C=0.08 D=0.16 E=0.32 F=0.16 "},
		metrics.Appleseed: {"B=15 C=15 ", "B=15 C=15 D=2.5 E=5 F=2.5 "},
	} {
		trace, err := m.Trace(w, metrics.Query{Viewer: viewer, Params: params})
		testkit.Must(t, err)
		for step, want := range want {
			trace.Step()
			var got []byte
			for _, name := range "ABCDEFGH" {
				if user, _ := w.Graph.Find(model.Name(name)); trace.Scores[user] > 0 {
					got = fmt.Appendf(got, "%c=%.6g ", name, trace.Scores[user])
				}
			}
			if string(got) != want {
				t.Errorf("%s, step %d: got %s, want %s", m.Name, step+1, got, want)
			}
		}
	}
}

func TestATraceAddsUpAndEndsAtTheMetricsScores(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 19))
	for range 100 {
		w := randomWeb(t, r, 12)
		for _, m := range []*metrics.Metric{metrics.PageRank, metrics.Appleseed} {
			q := metrics.Query{Viewer: model.UserID(r.IntN(w.Len()))}
			trace, err := m.Trace(w, q)
			testkit.Must(t, err)
			for step, ended := 0, false; step < 150 && !ended; step++ {
				ended = trace.Step()
				wantTransfersToAddUp(t, trace, q.Viewer)
			}
			for user, want := range score(t, m, w, q) {
				if math.Abs(trace.Scores[user]-want) > 1e-8 {
					t.Fatalf("%s: user %d ends at %g, want %g", m.Name, user, trace.Scores[user], want)
				}
			}
		}
	}
}

func wantTransfersToAddUp(t *testing.T, trace *metrics.Trace, viewer model.UserID) {
	t.Helper()
	everyone := make([]model.UserID, len(trace.Scores))
	for i := range everyone {
		everyone[i] = model.UserID(i)
	}
	for user, transfers := range trace.Transfers(everyone) {
		sum := 0.0
		if model.UserID(user) == viewer {
			sum = trace.Returned
		}
		for _, transfer := range transfers {
			sum += transfer.Amount
		}
		if math.Abs(sum-trace.Received[user]) > 1e-9 {
			t.Fatalf("user %d received %g, and their transfers make %g", user, trace.Received[user], sum)
		}
	}
}
