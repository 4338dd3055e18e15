package metrics_test

import (
	"math"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

func lossOf(d metrics.Damage, metric string) metrics.Loss {
	return d.Losses[slices.IndexFunc(d.Losses, func(l metrics.Loss) bool { return l.Metric == metric })]
}

func TestFakesWhoFoolNobodyWinOnlyTheGlobalRanking(t *testing.T) {
	w := weave(t, example)
	damage, err := metrics.Siege(t.Context(), w, ask(t, w, "A"), metrics.Attack{Fakes: 100, Distance: 1})
	check(t, err)
	for _, loss := range damage[0].Losses {
		if global := loss.Metric == metrics.Global; global && loss.Share < 0.9 || !global && loss.Listed > 0 {
			t.Errorf("%+v", loss)
		}
	}
}

func TestMoreFakesGainNothingFromAPersonalWalkButMoreVictimsDo(t *testing.T) {
	w := weave(t, example)
	damage, err := metrics.Siege(t.Context(), w, ask(t, w, "A"),
		metrics.Attack{Fakes: 10, Fooled: 1, Distance: 1},
		metrics.Attack{Fakes: 1000, Fooled: 1, Distance: 1},
		metrics.Attack{Fakes: 10, Fooled: 2, Distance: 1})
	check(t, err)
	share := func(i int) float64 { return lossOf(damage[i], metrics.PageRank.Name).Share }
	if share(0) == 0 || math.Abs(share(1)-share(0)) > 1e-8 || share(2) <= share(0) {
		t.Errorf("the shares are %g, %g and %g", share(0), share(1), share(2))
	}
	if got, want := lossOf(damage[2], "vouchers"), (metrics.Loss{Metric: "vouchers", Share: 2.0 / 6, Listed: 2, Top: 2}); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheFooledComeFromTheChosenRingOutward(t *testing.T) {
	w := weave(t, "v b, b c, b d, c e, x v, x fake-01")
	for _, c := range []struct {
		attack metrics.Attack
		want   []model.Name
	}{
		{metrics.Attack{Fakes: 1, Fooled: 1, Distance: 1}, []model.Name{"b", "x"}},
		{metrics.Attack{Fakes: 3, Fooled: 2, Distance: 2}, []model.Name{"c", "d", "x"}},
		{metrics.Attack{Fakes: 2, Fooled: 99, Distance: 2}, []model.Name{"c", "d", "e", "x"}},
		{metrics.Attack{Fakes: 2, Fooled: 1, Distance: 9}, []model.Name{"x"}},
	} {
		attacked, err := c.attack.Mount(w, ask(t, w, "v").Viewer)
		check(t, err)
		var got []model.Name
		for _, user := range attacked.Fooled() {
			got = append(got, attacked.Graph.Users[user])
		}
		if !slices.Equal(got, c.want) || len(slices.Compact(slices.Clone(attacked.Graph.Users))) != w.Len()+c.attack.Fakes {
			t.Errorf("%+v fools %v among %v, want %v", c.attack, got, attacked.Graph.Users, c.want)
		}
	}
	if _, err := (metrics.Attack{Fakes: metrics.MaxFakes + 1, Distance: 1}).Mount(w, 0); err == nil {
		t.Error("an attack past the limit was mounted")
	}
	if _, err := (metrics.Attack{Fakes: 1, Distance: 1}).Mount(w, metrics.Everyone); err == nil {
		t.Error("an attack without a viewer was mounted")
	}
}

func TestTheSybilFixtureTakesTheGlobalRankingButNotAlices(t *testing.T) {
	fixture, _ := fixtures.Find("sybil")
	networks, err := fixture.Build(fixtures.Options{})
	check(t, err)
	w := metrics.NewWeb(networks[0].Settle())
	damage, err := metrics.Assess(t.Context(), w, ask(t, w, fixture.Start))
	check(t, err)
	if damage.Fakes != 40 || damage.Fooled != 1 || w.Len() != 56 {
		t.Errorf("%d of %d users are fakes, and %d are fooled", damage.Fakes, w.Len(), damage.Fooled)
	}
	if global, own := lossOf(damage, metrics.Global), lossOf(damage, "pagerank"); global.Share < 0.7 || own.Share > 0.1 {
		t.Errorf("the fakes take %+v and %+v", global, own)
	}
}
