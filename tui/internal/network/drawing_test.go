package network_test

import (
	"image"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/muesli/termenv"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/shell"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

// A smallNetwork is seen through A's eyes.
type smallNetwork map[networkview.Statement]bool

func randomNetwork(random *rand.Rand) smallNetwork {
	n, users, said := smallNetwork{{From: "A", To: "B"}: true}, 2+random.IntN(15), map[[2]int]bool{{0, 1}: true}
	for range random.IntN(4 * users) {
		// Low numbers speak most, so that A has friends and they have theirs.
		if from, to := random.IntN(1+random.IntN(users)), random.IntN(users); from != to && !said[[2]int{from, to}] {
			said[[2]int{from, to}] = true
			n[networkview.Statement{From: model.Name(rune('A' + from)), To: model.Name(rune('A' + to)), Distrust: random.IntN(5) == 0}] = true
		}
	}
	return n
}

func (n smallNetwork) open(t *testing.T, sess *session.Session) {
	rows := model.NewBuilder("random")
	for s := range n {
		testkit.Must(t, rows.Row(string(s.From), string(s.To), map[bool]model.Weight{false: 1, true: -1}[s.Distrust], model.Time{}))
	}
	testkit.Must(t, sess.Explore(t.Context(), rows.Network.Settle()))
	sess.SetFocus("A")
}

// lacking counts the statements by A or a friend, or about A, that are not among those that were read.
func (n smallNetwork) lacking(read []networkview.Statement) (count int) {
	for s := range n {
		if (s.From == "A" || s.To == "A" || n[networkview.Statement{From: "A", To: s.From}]) && !slices.Contains(read, s) {
			count++
		}
	}
	return count
}

var leftOutLines = regexp.MustCompile(`Left out: (?:\d+ users?, )?(\d+)`)

func (n smallNetwork) check(t *testing.T, d *tuitest.Driver) (read []networkview.Statement, matrix bool) {
	t.Helper()
	area, _ := d.Shell.Screen().(*network.Screen).Panes().Drawn(network.AroundPane)
	x, y := d.Find("╭ Around")
	read, err := newReader(d.Frame(), image.Rect(x+1, y+1, x+area.W-1, y+area.H-1)).statements()
	if err != nil {
		t.Fatalf("%v:\n%s", err, d.View())
	}
	for _, s := range read {
		if !n[s] {
			t.Fatalf("the drawing says %+v, which is false:\n%s", s, d.View())
		}
	}
	if strings.Contains(d.View(), "╰ ✓ vouches") {
		return read, true
	}
	counted := 0
	if match := leftOutLines.FindStringSubmatch(d.View()); match != nil {
		counted, _ = strconv.Atoi(match[1])
	}
	if lacking := n.lacking(read); counted < lacking || counted > len(n)-len(read) {
		t.Fatalf("the drawing has %d of %d statements and lacks %d near A, but counts %d as left out:\n%s", len(read), len(n), lacking, counted, d.View())
	}
	return read, false
}

func TestEveryStatementThatCanBeReadOffTheDrawingIsTrue(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
	sess, random := testkit.Explore(t, badgerstore.OpenMemory, "example"), rand.New(rand.NewPCG(1, 2))
	d := tuitest.NewShell(t, func(env *screen.Env, _ *canvas.Palette) *shell.Model {
		return shell.New(env, canvas.NewPalette(termenv.Ascii), sess, []shell.Tab{{Name: "Screen", New: func() screen.Screen { return network.New(env, sess) }}})
	}).Press("enter")
	statements := map[bool]int{}
	for range 120 {
		n := randomNetwork(random)
		n.open(t, sess)
		for _, size := range []canvas.Size{{W: 80, H: 24}, {W: 160, H: 45}, {W: 80 + random.IntN(80), H: 17 + random.IntN(30)}} {
			read, matrix := n.check(t, d.Resize(size.W, size.H).Press("j"))
			statements[matrix] += len(read)
		}
	}
	if statements[false] < 1000 || statements[true] < 300 {
		t.Errorf("only %d statements were read off lines, and %d off matrices", statements[false], statements[true])
	}
}

func TestTheExampleIsDrawnWhole(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("j d F enter k t D enter esc").Resize(120, 36).WantNo("Left out").Golden("distrust-and-shortcut")
}

func TestACrowdIsAMatrixThatScrolls(t *testing.T) {
	d, _ := open(t, "town")
	d.Press("R").Want("✓ vouches", "indirect 1–").Golden("80x24").AnySize()
	d.Press("tab G").WantNo("indirect 1–").Want("friends 1–").Press("l").Want("friends 2–")
	d.Press("T").Want("Lines would tangle")
}

func TestTheMatrixOnRequest(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("T").Want("indirect B C", "E ✓ ✓ 2 0", "F · ✓ 1 0").Press("T").WantNo("F · ✓")
}

func TestAChangeIsShownInThreeSteps(t *testing.T) {
	d, sess := open(t, "example")
	const stage = 11
	d.Press("x C enter").Want("Step 1 of 3 A's trustmap loses C.").Tick(5).Golden("leaving")
	d.Tick(stage).Want("Step 2 of 3 A's map loses C and F, and moves E down.")
	d.Tick(stage).Want("Step 3 of 3 In the maps of G and H, A no longer vouches for C.")
	if d.Tick(stage).WantNo("Step"); !d.Idle() {
		t.Error("the animation goes on")
	}
	d.Press("u").Want("Step 1 of 3 A's trustmap gains C.").Press("j").Want("Around B").WantNo("Step")

	// The second change of a stream ends the animation, and each shows at once.
	for _, user := range []model.Name{"X", "Y", "Z"} {
		_, err := sess.Apply(sess.State().Place, model.Change{From: "B", To: user, Weight: 1})
		testkit.Must(t, err)
		if d.Settle().Want(string(user) + " 0 direct"); d.Shows("Step 1") != (user == "X") {
			t.Fatalf("after %s:\n%s", user, d.View())
		}
	}
}
