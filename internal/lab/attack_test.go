package lab_test

import (
	"math"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

const example = "G A, H A, A B, A C, B D, B E, C E, C F"

func TestFakesWhoFoolNobodyWinOnlyTheGlobalRanking(t *testing.T) {
	w := testkit.Web(t, example)
	damage, err := lab.RunAttacks(t.Context(), w, testkit.Query(t, w, "A"), lab.Attack{Fakes: 100, Distance: 1})
	testkit.Must(t, err)
	for _, loss := range damage[0].Losses {
		if global := loss.Metric == lab.Global; global && loss.Share < 0.9 || !global && loss.Listed > 0 {
			t.Errorf("%+v", loss)
		}
	}
}

func TestMoreFakesGainNothingFromAPersonalWalkButMoreVictimsDo(t *testing.T) {
	w := testkit.Web(t, example)
	damage, err := lab.RunAttacks(t.Context(), w, testkit.Query(t, w, "A"),
		lab.Attack{Fakes: 10, Fooled: 1, Distance: 1},
		lab.Attack{Fakes: 1000, Fooled: 1, Distance: 1},
		lab.Attack{Fakes: 10, Fooled: 2, Distance: 1})
	testkit.Must(t, err)
	share := func(i int) float64 { return damage[i].Loss(metrics.PageRank.Name).Share }
	if share(0) == 0 || math.Abs(share(1)-share(0)) > 1e-8 || share(2) <= share(0) {
		t.Errorf("the shares are %g, %g and %g", share(0), share(1), share(2))
	}
	if got, want := damage[2].Loss("vouchers"), (lab.Loss{Metric: "vouchers", Share: 2.0 / 6, Listed: 2, Top: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheFooledComeFromTheChosenRingOutward(t *testing.T) {
	w := testkit.Web(t, "v b, b c, b d, c e, x v, x fake-01")
	for _, c := range []struct {
		attack lab.Attack
		want   []model.Name
	}{
		{lab.Attack{Fakes: 1, Fooled: 1, Distance: 1}, []model.Name{"b", "x"}},
		{lab.Attack{Fakes: 3, Fooled: 2, Distance: 2}, []model.Name{"c", "d", "x"}},
		{lab.Attack{Fakes: 2, Fooled: 99, Distance: 2}, []model.Name{"c", "d", "e", "x"}},
		{lab.Attack{Fakes: 2, Fooled: 1, Distance: 9}, []model.Name{"x"}},
	} {
		attacked, err := c.attack.Apply(w, testkit.Query(t, w, "v").Viewer)
		testkit.Must(t, err)
		var got []model.Name
		for _, user := range lab.Fooled(attacked) {
			got = append(got, attacked.Graph.Users[user])
		}
		if !slices.Equal(got, c.want) || len(slices.Compact(slices.Clone(attacked.Graph.Users))) != w.Len()+c.attack.Fakes {
			t.Errorf("%+v fools %v among %v, want %v", c.attack, got, attacked.Graph.Users, c.want)
		}
	}
	if _, err := (lab.Attack{Fakes: lab.MaxFakes + 1, Distance: 1}).Apply(w, 0); err == nil {
		t.Error("an attack past the limit was mounted")
	}
	if _, err := (lab.Attack{Fakes: 1, Distance: 1}).Apply(w, metrics.Everyone); err == nil {
		t.Error("an attack without a viewer was mounted")
	}
}

func TestTheSybilFixtureTakesTheGlobalRankingButNotAlices(t *testing.T) {
	fixture, _ := fixtures.Find("sybil")
	networks, err := fixture.Build(fixtures.Options{})
	testkit.Must(t, err)
	w := metrics.NewWeb(networks[0].Settle())
	damage, err := lab.Assess(t.Context(), w, testkit.Query(t, w, fixture.Start))
	testkit.Must(t, err)
	if damage.Fakes != 40 || damage.Fooled != 1 || w.Len() != 56 {
		t.Errorf("%d of %d users are fakes, and %d are fooled", damage.Fakes, w.Len(), damage.Fooled)
	}
	if global, own := damage.Loss(lab.Global), damage.Loss("pagerank"); global.Share < 0.7 || own.Share > 0.1 {
		t.Errorf("the fakes take %+v and %+v", global, own)
	}
}

func TestLossesAgreeWithTheWholeRanking(t *testing.T) {
	fixture, _ := fixtures.Find("sybil")
	networks, err := fixture.Build(fixtures.Options{})
	testkit.Must(t, err)
	w := metrics.NewWeb(networks[0].Settle())
	for viewer := range model.UserID(w.Len()) {
		q := metrics.Query{Viewer: viewer}
		damage, err := lab.Assess(t.Context(), w, q)
		testkit.Must(t, err)
		results, err := metrics.Compare(t.Context(), w, q)
		testkit.Must(t, err)
		for _, result := range results {
			want, ranking := lab.Loss{Metric: result.Metric.Name}, w.Rank(viewer, result.Scores)
			for i, row := range ranking {
				if lab.IsFake(w.Graph.Users[row.User]) {
					want.Share, want.Listed = want.Share+row.Score/ranking.Total(), want.Listed+1
					if i < lab.TopPlaces {
						want.Top++
					}
				}
			}
			if got := damage.Loss(want.Metric); got.Listed != want.Listed || got.Top != want.Top || math.Abs(got.Share-want.Share) > 1e-8 {
				t.Errorf("for %s: got %+v, want %+v", w.Graph.Users[viewer], got, want)
			}
		}
	}
}
