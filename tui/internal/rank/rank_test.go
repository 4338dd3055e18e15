package rank_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/rank"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

type driver struct {
	*tuitest.Driver
	session *session.Session
	ranks   *rankview.State
}

func open(tb testing.TB, fixture string) driver {
	sess := testkit.Explore(tb, badgerstore.OpenMemory, fixture)
	r := driver{session: sess, ranks: rankview.New()}
	r.Driver = tuitest.NewOn(tb, sess, func(env *screen.Env) screen.Screen { return rank.New(env, sess, r.ranks) })
	return r
}

func (r driver) apply(t *testing.T, changes ...model.Change) {
	t.Helper()
	_, err := r.session.Apply(r.session.State().Place, changes...)
	testkit.Must(t, err)
}

func TestViews(t *testing.T) {
	r := open(t, "sybil")
	for _, size := range [][2]int{{80, 17}, {80, 24}, {160, 45}} {
		name := fmt.Sprintf("%dx%d", size[0], size[1])
		r.Resize(size[0], size[1]).Golden("compare-" + name).AnySize()
		r.Press(". .").Golden("step-" + name).AnySize()
		r.Press("esc A").Golden("lab-" + name).AnySize().Press("esc")
	}
	if !r.Idle() {
		t.Error("the screen is not idle")
	}
}

func TestDifferencesAreFromTheChosenMetric(t *testing.T) {
	r := open(t, "example")
	r.Want("E 2 │ 1 ▲2 3 0.1404")
	r.Press("h").Want("▸ E 2 │ 1 2 3 ▼2", "vouchers counts")
	r.Click("appleseed").Want("▸ B │ · 1 1 1 63.74")
}

func TestTheCursorFollowsAUserWhoWasFound(t *testing.T) {
	r := open(t, "sybil")
	r.Press("/").Type("peggy").Press("enter").Want("▸ peggy")
	r.Press("l").Want("▸ peggy")
	r.Press("/").Type("alice").Press("enter").Want(`No metric ranks alice`)
	r.Press("enter").Want("Whom should peggy trust?")
	r.Press("esc").Want("Whom should alice trust?")
}

func TestSteppingAndPlaying(t *testing.T) {
	r := open(t, "example")
	r.apply(t, model.Change{From: "F", To: "far", Weight: 1})
	r.Settle()
	r.Press(".").Want("step 1 of 3", "E ·")
	r.Press(".").Want("step 2 of 3").WantNo("E ·")
	r.Press(".").Want("at its end, after 3 steps")
	r.Press(",").Want("step 2 of 3")
	r.Press("esc space").Want("step 1 of 3", "pause")
	r.Tick(1).Want("step 2 of 3")
	if r.Tick(3).Want("at its end, after 3 steps", "play"); !r.Idle() {
		t.Error("playing goes on past the end")
	}
}

func TestSlidersRedoOnlyTheirMetric(t *testing.T) {
	r := open(t, "example")
	before := r.ranks.Rankings
	r.Press("tab h").Want("0.8 ", "1 0.1639")
	for _, m := range metrics.All() {
		if reused := &before.Column(m).Scores[0] == &r.ranks.Rankings.Column(m).Scores[0]; reused == (m == metrics.PageRank) {
			t.Errorf("%s reused: %v", m.Name, reused)
		}
	}
	r.Press("0").Want("1 0.1652")
}

func TestEigenTrustRestartsAtTheViewerUntilUsersArePretrusted(t *testing.T) {
	r := open(t, "example")
	r.Press("l").Want("· 1 1 0.1652", "restarts at the viewer")
	// B passes 85% on to D and E, whose walkers all restart. With a share b of the restarts, B holds b/(1 + 0.85b).
	r.Press("p j p").Want("★ B", "★ D", "★2 0.3509")
	r.Press("tab l l").Want("★1 0.4580")
	r.Press("0").Want("1 0.1652").WantNo("★")
}

func TestOutsideTheLabAnyUserCanBePretrusted(t *testing.T) {
	r := open(t, "example")
	r.apply(t, model.Change{From: "A", To: "fake-news-watch", Weight: 9})
	r.Settle().Press("p").Want("★ fake-news")
}

func TestWarningsAndLimits(t *testing.T) {
	r := open(t, "example")
	r.apply(t, model.Change{From: "C", To: "D", Weight: -1})
	r.Settle().Want("D 1 ✗1", "5 users")
	r.Press("F j l l l l l l").Want("4 users", "1 user hidden").WantNo("D 1 ✗1")
	r.Press("k l l").Want("3 users", "E 2")
}

func TestEvaluation(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	r := open(t, "town")
	r.Press("E").Want("Which metric is right", "vouchers-less-warnings", "Are predict's chances right?").Golden("80x24").AnySize()
	r.Press("esc").Want("Places by each metric")
}

func TestTheLabAttacksPredict(t *testing.T) {
	r := open(t, "example")
	r.Press("A").Want("predict needs some distrust")
	r.apply(t, model.Change{From: "C", To: "D", Weight: -1})
	r.Settle().Want("the best fake gets").WantNo("needs some distrust")
}

func TestChangesToTheNetworkShow(t *testing.T) {
	r := open(t, "example")
	r.apply(t, model.Change{From: "A", To: "日本語", Weight: 9}, model.Change{From: "A", To: "E", Weight: -1})
	r.Settle().Want("▸ 日本語", "5 users").WantNo("│ E ")
	r.session.SetFocus("D")
	r.Settle().Press("h h .").Want("D").AnySize()
	testkit.Must(t, r.session.Enter(session.Place{Database: r.session.State().Database, Context: "empty"}))
	r.Settle().Press("A . r enter /").Want("nobody here to rank").AnySize()
}

func TestTheLabWorksOnACopy(t *testing.T) {
	r := open(t, "example")
	r.Press("A").Want("50 fakes, 1 fooled", "vouchers ····· 0% 0 0")
	r.Press("j l j h").Want("50 fakes, 2 fooled", "33% 2 2")
	r.Press("m").Want("against users fooled")
	r.Press("v").Want("under attack", "fake-01")
	r.Press("/").Type("fake-01").Press("enter enter").Want("honest users only")
	r.Press("A").WantNo("fake-01", "under attack")
	if users := r.session.State().Stats().Users; users != 8 || r.ranks.AttackResult != nil {
		t.Errorf("the lab left %d users and the result %v", users, r.ranks.AttackResult)
	}
}

func TestWorkCanBeCancelledAndRunAgain(t *testing.T) {
	r := open(t, "example")
	r.NoWait = true
	r.Press("tab h esc").Settle().Want("out of date", "1 0.1652")
	r.Press("r").Settle().Want("1 0.1639").WantNo("out of date")

	r.Press("A esc").Settle().Want("out of date")
	if r.ranks.AttackResult != nil {
		t.Error("a cancelled attack was assessed")
	}
	r.Press("r").Settle().Want("50 fakes")
}

func TestAChangeDuringTheWorkIsNotMissed(t *testing.T) {
	r := open(t, "example")
	r.NoWait = true
	r.Press("tab h")
	r.apply(t, model.Change{From: "F", To: "late", Weight: 1})
	r.Press("tab").Settle().Want("late")
}

// BenchmarkKeyToFrame times a key and the frame after it. None of these keys starts background work.
func BenchmarkKeyToFrame(b *testing.B) {
	sources := []string{"example", "town", "celebrity"}
	if data := os.Getenv("BLOOMVINE_TESTDATA"); data != "" {
		sources = append(sources, filepath.Join(data, "networks", "soc-sign-epinions.txt.gz"))
	}
	for _, name := range sources {
		r := open(b, "example")
		loading, err := source.Read(b.Context(), source.Network{Name: name}, nil)
		testkit.Must(b, err)
		testkit.Must(b, r.session.Explore(b.Context(), loading.Graphs...))
		r.Resize(200, 50)
		for _, view := range []struct{ name, before, key string }{{"row", "", "j"}, {"metric", "G", "l"}, {"lab", "A", "j"}} {
			b.Run(filepath.Base(name)+"/"+view.name, func(b *testing.B) {
				r.Press(view.before)
				for b.Loop() {
					r.Press(view.key)
				}
			})
		}
	}
}

func TestFindTakesTheBestMatchAsOnTheNetworkScreen(t *testing.T) {
	open(t, "sybil").Press("/").Type("PEG").Press("enter").Want("▸ peggy")
}

func TestTheNarrowestWindowKeepsTheNames(t *testing.T) {
	r := open(t, "sybil")
	r.Press("/").Type("peggy").Press("enter").Resize(60, 17).Want("▸ peggy", "advo")
}

func TestAnEmptyContextOffersNothingToRun(t *testing.T) {
	r := open(t, "example")
	testkit.Must(t, r.session.Enter(session.Place{Database: r.session.State().Database, Context: "empty"}))
	r.Settle().Want("nobody here").WantNo("r run")
}
