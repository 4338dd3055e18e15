package network_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func open(t *testing.T, fixture string) (*tuitest.Driver, *session.Session) {
	t.Parallel()
	sess := testkit.Explore(t, badgerstore.OpenMemory, fixture)
	return tuitest.NewOn(t, sess, func(env *screen.Env) screen.Screen { return network.New(env, sess) }), sess
}

func TestExample(t *testing.T) {
	d, _ := open(t, "example")
	d.Golden("80x24").AnySize()
	d.Press("x C enter t C enter k").Work().Resize(100, 24).Golden("changed")
	d.Resize(80, 17).Golden("80x17")
	if !d.Tick(1).Idle() {
		t.Error("the screen keeps working with nothing to do")
	}
}

func TestChorus(t *testing.T) {
	d, _ := open(t, "chorus")
	d.Resize(160, 45).Press("j j enter j j j j").Golden("160x45").AnySize()
	d.Resize(80, 24).Press("y").Golden("why").AnySize()
	d.Press("esc w").Type("Aria").Press("enter").Golden("what-if").AnySize()
	d.Press("esc v").Golden("overview").AnySize()
}

func TestTheFocusFollowsTheListOfUsers(t *testing.T) {
	d, sess := open(t, "town")
	d.Press("G").Want("Around " + focus(sess))
	last := sess.State().Focus
	d.Press("g")
	first := sess.State().Focus
	d.Press("pgdown pgdown pgdown pgdown j k pgup pgup pgup pgup").Want("Around " + focus(sess))
	if now := sess.State().Focus; now != first || first >= last {
		t.Errorf("the list runs from %q to %q, and paging down and up ends at %q", first, last, now)
	}
}

func focus(sess *session.Session) string { return string(sess.State().Focus) }

func TestWalkingInAndBack(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("/ g enter").Want("Around G", "walked A › G")
	d.Press("enter enter j enter").Want("Around C", "walked A › G › A › C")
	d.Press("esc").Want("Around A", "▸ 2 C")
	d.Press("esc esc").WantNo("walked")
	d.Press("esc").Want("▸ A")
	d.Press("/").Type("nobody").Press("enter").Want(`no user "nobody"`, "Around A")
}

func TestTheMouseSelectsAndWalks(t *testing.T) {
	d, _ := open(t, "example")
	d.Click("G           1").Want("Around G")
	d.Click("3 C").Want("▸ 3 C").Click("3 C").Want("Around C")
	d.Click("│ A │").Want("Around A", "G › C › A")
	d.Click("t trust").Want("A trusts")
}

func TestAChangeIsMarkedAndSpreads(t *testing.T) {
	d, _ := open(t, "example")
	d.Resize(130, 30).Press("x C enter")
	d.Want("via B ▼-1", "left: C, F", "A untrusts C", "own map ▼E −F", "followers' maps −C for G, H", "0/2")
	d.Work().Want("2/2")
	d.Press("u").Want("undo → A trusts C", "direct new", "via B, C ▲+1", "◆")
	d.Press("n").Want("▸ 2 C")
	d.Press("u").Want("nothing to undo")
	d.Press("U").Want("redo → A untrusts C").WantNo("via C")
}

func TestPromptsForAChange(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("t").Type("Ann Lee").Press("enter").Want("Created the user Ann Lee")
	d.Press("d").Type("lee").Press("tab enter").Want("distrusts Ann Lee", "left: Ann Lee")
	d.Press("x").Want("Ann Lee distrusted", "B trusted").Press("up enter").Want("A untrusts Ann Lee")
	d.Press("t A enter").Want("cannot make a statement about themselves")
	d.Press("t B enter").Want("Nothing changed")
	d.Press("tab G t").Want("F, or type a name").Press("enter").Want("A trusts F")
}

func TestAFullTrustmapRefusesMore(t *testing.T) {
	d, sess := open(t, "example")
	testkit.Must(t, sess.State().Database.Engine.SetCap("example", 2))
	d.Press("t D enter").Want("past the cap of 2", "None yet")
}

func TestContexts(t *testing.T) {
	d, _ := open(t, "chorus")
	d.Press("/").Type("cass").Press("enter c").Type("dan").Press("tab enter").Want("#dancing", "Around Cass")
	d.Press("c").Type("juggling").Press("enter").Want(`Created the context "juggling"`, "Nobody is here yet").AnySize()
	d.Press("y").Want("nobody here yet")
	d.Press("t").Type("ann").Press("enter").Type("bob").Press("enter").Want("Created the user ann. Created the user bob.", "Around ann", "bob 0 direct")
	d.Press("c").Type("singing").Press("enter").Want("Around Cass", "None yet")
	d.Press("u").Want("nothing to undo")
}

func TestDepthAndWhy(t *testing.T) {
	d, _ := open(t, "example")
	d.Resize(100, 24).Press("G enter + G").Want("H's map to depth 2", "F 1 depth 2", "6 users")
	d.Press("k k y").Want("Why would H trust E?", "2 shortest chains of 3 steps")
	d.Press("/ G enter").Want("No chain of trust leads from H to G")
	d.Press("esc + +").Want("nobody further out")
	d.Press("- -").Want("H's computed map").WantNo("depth 2")
}

func TestWhatIfChangesNothingUntilAsked(t *testing.T) {
	d, sess := open(t, "example")
	before := sess.State()
	d.Press("w ctrl+u").Type("untrust B").Press("enter").Want("untrust B").Type(" E").Press("enter")
	d.Want("What if B untrusts E?", "1 follower: A", "E ▼-1 2 vouchers → 1 voucher")
	if sess.State() != before {
		t.Error("the preview changed the context")
	}
	d.Press("enter").Want("B untrusts E", "via C ▼-1")
}

func TestTheOverviewLeadsToAUser(t *testing.T) {
	d, _ := open(t, "chorus")
	d.Press("v tab enter").Want("Around Rex")
}

func TestSelectFromOutside(t *testing.T) {
	t.Parallel()
	sess := testkit.Explore(t, badgerstore.OpenMemory, "example")
	tuitest.NewOn(t, sess, func(env *screen.Env) screen.Screen {
		s := network.New(env, sess)
		s.Select(model.Name("E"))
		return s
	}).Want("▸ 3 E")
}

func TestReplay(t *testing.T) {
	d, sess := open(t, "example")
	d.Press("o").Type("example").Press("enter r").Want("playing", "0 of 8", "A trusts nobody")
	d.Tick(3).Want("3 of 8").Golden("playing").AnySize()
	d.Press(",").Want("paused", "2 of 8", "undo →")
	if !d.Want("Step 1 of 3").Tick(40).Idle() {
		t.Error("a paused replay keeps ticking")
	}
	d.Press("t").Want("end the replay")
	d.Press(":").Type("trust A H").Press("enter").Want("a replay is playing")
	d.Press("] ] space").Want("5/s").Tick(20).Want("paused", "8 of 8", "via B, C")
	d.Press("< < e t H enter").Want("A trusts H").WantNo("Replay")
	if got := sess.State().Stats().Trusts; got != 7 {
		t.Errorf("the context has %d trusts, want the replay's first 6 and one more", got)
	}
}

func TestALargeMapShowsSingleBitsInASmallWindow(t *testing.T) {
	d, _ := open(t, "town")
	for _, height := range []int{24, 17} {
		if d.Resize(80, height).Want("■", "·●").WantNo("░", "▒"); strings.Count(d.View(), "●") != 3 {
			t.Errorf("the selected entry has three bits:\n%s", d.View())
		}
	}
	d.Resize(80, 24).Want("bit ").Press("t").Type("newcomer").Press("enter").Want("% ◆")
}

func TestWhyDrawsTheStrongestVouchersAndDatesThemAt80Columns(t *testing.T) {
	d, sess := open(t, "example")
	changes := []model.Change{}
	for i := range 20 {
		friend := model.Name(fmt.Sprint("f", 10+i))
		changes = append(changes, model.Change{From: "A", To: friend, Weight: 1},
			model.Change{From: friend, To: "Z", Weight: model.Weight(1 + i), Time: model.Unix(1e9)})
	}
	_, err := sess.Apply(sess.State().Place, changes...)
	testkit.Must(t, err)
	d.Settle().Want("y why").Press("y / Z enter").Want("► f29 ─", "► f20 ─", "f29 vouches weight 20 2001-09-09")
}

func TestTheFeedCountsMovesAsTheMapDoes(t *testing.T) {
	d, sess := open(t, "example")
	for i := range 30 {
		_, err := sess.Apply(sess.State().Place, model.Change{From: "hub", To: model.Name(fmt.Sprint("user", i)), Weight: 1})
		testkit.Must(t, err)
	}
	d.Settle().Press("t").Type("hub").Press("enter").Want("│ 31 new │", "own map 31 new")
}

func TestAReplayGoesToADateAndToAUsersEvents(t *testing.T) {
	d, sess := open(t, "example")
	testkit.Must(t, sess.StartReplay(t.Context(), testkit.ReadText(t, "from,to,time\na,b,2019-03-01\nb,c,2020-01-01\nc,d,2020-12-31 18:00\nd,a,2021-01-01\na,c,2022-05-05")))
	d.Settle().Press("@").Want("from 2019-03-01 to 2022-05-05").Type("2020").Press("enter").Want("paused", "3 of 5 2020-12-31")
	d.Press("}").Want("4 of 5", "d trusts a").Press("} }").Want("5 of 5", "no later event by or about a")
	d.Press("{ {").Want("1 of 5")
	d.Press("@").Type("soon").Press("enter").Want("is not a date", "go to soon")
}
