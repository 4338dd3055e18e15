package evaluate

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

// villages makes a graph whose users speak of those in their own village of 20.
func villages(users, statements int, mirrored bool, distrust func(subject int) float64) *model.Graph {
	random, n := rand.New(rand.NewPCG(3, 4)), &model.Network{Context: "villages"}
	for u := range users {
		n.Users = append(n.Users, model.Name(fmt.Sprintf("u%05d", u)))
	}
	for range statements {
		from := random.IntN(users)
		to := from/20*20 + (from+1+random.IntN(19))%20
		e := model.Edge{From: model.UserID(from), To: model.UserID(to), Weight: 1}
		if random.Float64() < distrust(to) {
			e.Weight = -1
		}
		if n.Edges = append(n.Edges, e); mirrored {
			n.Edges = append(n.Edges, model.Edge{From: e.To, To: e.From, Weight: e.Weight})
		}
	}
	return n.Settle()
}

func cheats(subject int) float64 { return 0.05 + 0.8*float64(subject%5/4) }
func atRandom(int) float64       { return 0.3 }

func run(t *testing.T, g *model.Graph, o Options) (*Result, map[string]Score) {
	t.Helper()
	r, err := Run(t.Context(), g, o)
	testkit.Must(t, err)
	scores := map[string]Score{}
	for _, s := range r.Scores {
		scores[s.Predictor] = s
	}
	return r, scores
}

func TestScoresMatchACountOfAllPairs(t *testing.T) {
	checkByAllPairs(t, metrics.Query{})
	checkByAllPairs(t, metrics.Query{Pretrusted: []model.UserID{3, 40}})
}

func checkByAllPairs(t *testing.T, q metrics.Query) {
	g := villages(100, 900, false, cheats)
	r, scores := run(t, g, Options{Seed: 7, Metrics: q})
	hidden := hide(g, DefaultHide, rand.New(rand.NewPCG(7, 0)))
	if want := math.Round(DefaultHide * float64(g.Totals().Distrusts)); float64(r.Hidden.Distrust) != want || r.Hidden.Total() != len(hidden) {
		t.Fatalf("hid %+v, want %g distrusts among %d", r.Hidden, want, len(hidden))
	}
	rest := g.Network()
	rest.Edges = slices.DeleteFunc(rest.Edges, func(e model.Edge) bool { return slices.Contains(hidden, e) })
	web := metrics.NewWeb(rest.Settle())
	for _, m := range metrics.All() {
		scored := map[bool][]float64{}
		for _, e := range hidden {
			q.Viewer = e.From
			result, err := m.Score(t.Context(), web, q)
			testkit.Must(t, err)
			scored[e.Weight > 0] = append(scored[e.Weight > 0], result.Scores[e.To])
		}
		right := 0.0
		for _, trusted := range scored[true] {
			for _, distrusted := range scored[false] {
				if trusted > distrusted {
					right++
				} else if trusted == distrusted {
					right += 0.5
				}
			}
		}
		if want := right / float64(len(scored[true])*len(scored[false])); math.Abs(scores[m.Name].AUC-want) > 1e-9 {
			t.Errorf("%s scores %g, want %g", m.Name, scores[m.Name].AUC, want)
		}
	}
}

func TestHiddenSignsReachNoPredictor(t *testing.T) {
	for _, mirrored := range []bool{false, true} {
		r, _ := run(t, villages(1000, 10_000, mirrored, atRandom), Options{Viewers: 200})
		for _, s := range r.Scores {
			if math.Abs(s.AUC-0.5) > 1.5*s.Margin || math.Abs(s.Overall-0.5) > 0.05 {
				t.Errorf("mirrored %v: on random signs, %+v", mirrored, s)
			}
		}
	}
}

func TestASampleIsSeededAndTypical(t *testing.T) {
	g, o := villages(2000, 20_000, false, cheats), Options{Seed: 1, Viewers: 50}
	r, scores := run(t, g, o)
	if p := scores[Predict]; r.Sampled != 50 || p.AUC < 0.8 || math.Abs(p.AUC-p.Overall) > 0.015 || !p.Leads || scores["advogato"].Leads {
		t.Errorf("%d viewers give %+v", r.Sampled, r.Scores)
	}
	if gap := r.Calibration.Gap(); gap > 0.04 {
		t.Errorf("the chances are off by %g: %v", gap, r.Calibration)
	}
	again, _ := run(t, g, o)
	o.Seed++
	if other, _ := run(t, g, o); fmt.Sprint(again) != fmt.Sprint(r) || fmt.Sprint(other) == fmt.Sprint(r) {
		t.Errorf("the same seed gives %v and %v, and another %v", r, again, other)
	}
}

func TestWithoutDistrustHiddenTrustIsToldFromStrangers(t *testing.T) {
	r, scores := run(t, villages(400, 4000, false, func(int) float64 { return 0 }), Options{})
	if _, predicted := scores[Predict]; !r.Strangers || predicted || scores["pagerank"].AUC < 0.95 || scores[TrustShare].AUC > 0.55 {
		t.Errorf("%+v", r)
	}
	for _, rows := range []string{"a b", "a b, b a, a c, c a, b c, c b"} {
		if _, err := Run(t.Context(), testkit.Web(t, rows).Graph, Options{}); !errors.Is(err, ErrTooSmall) {
			t.Errorf("%s: %v", rows, err)
		}
	}
}

func TestPredictOnRealNetworks(t *testing.T) {
	for name, least := range map[string]float64{"soc-sign-bitcoinalpha.csv": 0.94, "soc-sign-epinions.txt.gz": 0.965} {
		file, err := netfile.ReadFile(t.Context(), testkit.RealData(t, "networks", name), netfile.Options{})
		testkit.Must(t, err)
		// The metrics would take most of the time, and a minute under the race detector.
		hidden, err := newTest(file.Networks[0].Settle(), DefaultHide, rand.New(rand.NewPCG(DefaultSeed, 0)))
		testkit.Must(t, err)
		columns, err := hidden.scoreByEvidence(t.Context())
		testkit.Must(t, err)
		chances := columns[len(columns)-1].scores
		if auc, gap := hidden.measure(chances, hidden.everyone()).auc, hidden.calibrate(chances).Gap(); auc < least || gap > 0.01 {
			t.Errorf("%s: the AUC is %g, and the chances are off by %g", name, auc, gap)
		}
	}
}
