package predict_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/predict"
)

// market makes a graph in which each statement is distrust with the chance that distrust gives for its subject.
// User 0 is the subject of very many.
func market(users, statements int, distrust func(user model.UserID) float64) *model.Graph {
	random, n := rand.New(rand.NewPCG(1, 2)), &model.Network{Context: "market"}
	for u := range users {
		n.Users = append(n.Users, model.Name(fmt.Sprintf("u%05d", u)))
	}
	for i := range statements {
		e := model.Edge{From: model.UserID(random.IntN(users)), To: model.UserID(min(i%4, 1) * random.IntN(users)), Weight: 1}
		if random.Float64() < distrust(e.To) {
			e.Weight = -2
		}
		if e.From != e.To {
			n.Edges = append(n.Edges, e)
		}
	}
	return n.Settle()
}

func everyTenthCheats(user model.UserID) float64 {
	if user%10 == 5 {
		return 0.8
	}
	return 0.05
}

func TestEvidenceMatchesItsDefinitionAndLeavesOutTheAnswer(t *testing.T) {
	g := market(400, 1600, everyTenthCheats)
	index := predict.NewIndex(g)
	for viewer := range model.UserID(16) {
		for user := range model.UserID(16) {
			var want predict.Evidence
			for e := range g.Edges() {
				regard := g.About(viewer, e.From).Weight
				for source, counts := range map[predict.Source]bool{
					predict.Friends: e.To == user && regard > 0, predict.Distrusted: e.To == user && regard < 0,
					predict.ByViewer: e.From == viewer && e.To != user, predict.AboutUser: e.To == user && e.From != viewer,
					predict.ByUser: e.From == user, predict.Reply: e.From == user && e.To == viewer,
				} {
					if counts && e.Weight > 0 {
						want[source].Trust++
					} else if counts {
						want[source].Distrust++
					}
				}
			}
			if got := index.Evidence(viewer, user); got != want {
				t.Fatalf("%d about %d: got %v, want %v", viewer, user, got, want)
			}
		}
	}
}

func TestWithoutDirectionsTheMirrorImageIsLeftOutToo(t *testing.T) {
	g := testkit.Web(t, "a b -1, b a -1, b c, c b").Graph
	want := predict.Evidence{predict.AboutUser: {Trust: 1}, predict.ByUser: {Trust: 1}}
	if got := predict.NewIndex(g).Evidence(0, 1); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestChancesAreThoseThatMadeTheGraph(t *testing.T) {
	// There is more trust than the model samples, so this also tests the weights of its examples.
	g := market(2000, 80_000, everyTenthCheats)
	m, err := predict.Fit(t.Context(), g)
	testkit.Must(t, err)
	var cheats, honest float64
	for user := model.UserID(5); user < 2000; user += 10 {
		cheats += m.Predict(user+1, user).Chance / 200
		honest += m.Predict(user, user+1).Chance / 200
	}
	if math.Abs(cheats-0.2) > 0.05 || math.Abs(honest-0.95) > 0.02 {
		t.Errorf("cheats get %.3f and the honest %.3f, want about 0.2 and 0.95", cheats, honest)
	}

	p, logit := m.Predict(1, 15), func(p float64) float64 { return math.Log(p / (1 - p)) }
	reasons, sum := p.Reasons("ann", "bob"), logit(p.Base())
	for i, r := range reasons {
		if sum += r.Effect; i > 0 && math.Abs(r.Effect) > math.Abs(reasons[i-1].Effect) {
			t.Errorf("%q comes after a smaller reason", r.Text)
		}
	}
	if math.Abs(sum-logit(p.Chance)) > 1e-9 || reasons[0].Source != predict.AboutUser || p.Doubt != predict.NoDoubt {
		t.Errorf("the reasons %v add up to %g, for %+v", reasons, sum, p)
	}

	bought := p.Evidence
	bought[predict.AboutUser].Trust += 1000
	bought[predict.Reply].Trust = 1
	if m.Chance(bought) < 0.9 || m.GuardedChance(bought) != p.Guarded {
		t.Errorf("fakes moved the chance from %g to %g, and the guarded one from %g to %g", p.Chance, m.Chance(bought), p.Guarded, m.GuardedChance(bought))
	}
}

func TestDoubts(t *testing.T) {
	patterned, random := market(1000, 6000, everyTenthCheats), market(300, 9000, func(model.UserID) float64 { return 0.2 })
	lonely := model.UserID(2)
	for index := predict.NewIndex(patterned); index.Evidence(1, lonely)[predict.AboutUser].Total() > 2; {
		lonely++
	}
	for _, c := range []struct {
		graph        *model.Graph
		viewer, user model.UserID
		want         predict.Doubt
	}{
		{patterned, 1, 0, predict.NoDoubt},
		{patterned, 1, lonely, predict.FewStatements},
		{patterned, 1, predict.Newcomer, predict.UnknownUser},
		{patterned, predict.Newcomer, 0, predict.UnknownViewer},
		{patterned, 0, 0, predict.SameUser},
		{random, 1, 0, predict.NoPattern},
		{market(30, 200, everyTenthCheats), 1, 0, predict.FewExamples},
	} {
		m, err := predict.Fit(t.Context(), c.graph)
		testkit.Must(t, err)
		if p := m.Predict(c.viewer, c.user); p.Doubt != c.want || !(p.Chance > 0 && p.Chance < 1) {
			t.Errorf("got the chance %g and the doubt %q, want %q", p.Chance, p.Doubt, c.want)
		}
	}
}

func TestAnyGraphWithBothKindsOfStatementGetsAModel(t *testing.T) {
	for users := 2; users < 60; users++ {
		// Some of these are told apart perfectly, which drives an unpenalised regression to infinity.
		g := market(users, users*users/(1+users%5), func(user model.UserID) float64 { return float64(user % 2) })
		totals := g.Totals()
		if _, err := predict.Fit(t.Context(), g); !errors.Is(err, predict.Check(totals.Trusts, totals.Distrusts)) {
			t.Errorf("%+v: %v", totals, err)
		}
	}
	if _, err := predict.Fit(t.Context(), testkit.Web(t, "a b, b c").Graph); !errors.Is(err, predict.ErrNoDistrust) {
		t.Errorf("without distrust: %v", err)
	}
}
