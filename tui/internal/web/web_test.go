package web_test

import (
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

// Layouts are in floating point, which processors round differently, so no test here depends on where a user is.
func open(t *testing.T, fixture string) (*tuitest.Driver, *session.Session) {
	t.Parallel()
	sess := testkit.Explore(t, badgerstore.OpenMemory, fixture)
	return tuitest.NewOn(t, sess, func(env *screen.Env) screen.Screen { return network.New(env, sess) }).Press("W"), sess
}

// focusCell returns where the focused user is drawn.
func focusCell(d *tuitest.Driver) [2]int {
	x, y := d.Find("◉")
	return [2]int{x, y}
}

func TestTheViewIsOneOfTheNetworkScreen(t *testing.T) {
	d, _ := open(t, "example")
	d.Want("The whole web, by community", "3 communities", "led by A, G, H", "A trusted by 2, distrusted by 0").WantNo("drawn").AnySize()
	if !d.Idle() {
		t.Error("the view keeps working with nothing to do")
	}
	d.Press("esc").WantNo("The whole web").Press("v v").Want("The whole web").Press("v").WantNo("The whole web")
}

func TestTheExampleIsWholeAtAnySize(t *testing.T) {
	d, _ := open(t, "example")
	for width := 80; width <= 200; width += 8 {
		for height := 24; height <= 50; height += 3 {
			d.Resize(width, height).WantNo("drawn", "named")
		}
	}
}

func TestWalkingLightsUpTheReach(t *testing.T) {
	d, sess := open(t, "example")
	d.Press("/ G enter").Want("G trusted by 0").Press("enter").Want("How far G's trust reaches", "1 direct", "2 indirect", "0 distrusted")
	d.Press("/ D enter d enter").Want("1 distrusted")
	d.Press("esc").Want("How far A's trust reaches", "2 direct", "3 indirect")
	d.Click("F").Want("F trusted by 1").Click("F")
	if focus := sess.State().Focus; focus != "F" {
		t.Errorf("a second click walks to %q", focus)
	}
	d.Press("n y").Want("Why").Press("esc i").WantNo("trust reaches")
	d.Press("esc").Want("G trusted by 0").Press("N enter").Want("F's").WantNo("trust reaches")
}

func TestAChangeRipplesAndNobodyMoves(t *testing.T) {
	d, _ := open(t, "example")
	before := focusCell(d)
	d.Press("t").Type("Zed").Press("enter").Want("A trusts Zed, which reaches 2 followers", "r finds them again")
	still := d.Frame()
	if d.Tick(12); d.Frame() == still {
		t.Error("the ripple does not move")
	}
	if !d.Tick(40).Want("A trusted by 2").Want("Zed").Idle() || focusCell(d) != before {
		t.Errorf("the view should be at rest, with A at %v:\n%s", before, d.View())
	}
	d.Press("r").WantNo("r finds them again")
}

func TestAReplayGrowsThePicture(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("esc o").Paste("chorus").Press("enter r").Press("W").Want("Replay", "divided as at the end").WantNo("Kiko", "Noor")
	d.Press(strings.Repeat("> ", 12)).Tick(50)
	before := focusCell(d)
	if d.Press(strings.Repeat("> ", 20)).Tick(50).Want("Kiko", "Noor"); focusCell(d) != before {
		t.Errorf("the viewer has moved from %v:\n%s", before, d.View())
	}
	d.Press("e").Want("6 communities")
}

func TestEveryColouring(t *testing.T) {
	d, _ := open(t, "sybil")
	d.Press("C").Want("How far alice's trust reaches").Press("C").Want("by distrust received", "none 1 ■■■■■■■■ 1")
	for c := webview.ByDistrust + 1; c < webview.Colourings; c++ {
		d.Press("C").Want("by "+c.String()+" for alice", "■■■■■■■■")
	}
	d.Press("C").Want("by community")
}

func TestTheListsPointOutTheFakes(t *testing.T) {
	d, _ := open(t, "sybil")
	d.Resize(160, 45).Want("1 16 0 0", "▲ 40 1 1", "led by fake-01", "1 closed group")
	d.Press("tab j").Want("The whole web: community 2").Press("tab").Want("The whole web: a closed group")
	if marked := strings.Count(d.View(), "▲"); marked != 40+2 { // with those of the list and the legend
		t.Errorf("%d marks:\n%s", marked, d.View())
	}
	d.Press("enter").Want("fake-01 trusted by").AnySize()
}

func TestZoomGoesFromDensityToNames(t *testing.T) {
	d, _ := open(t, "town")
	whole := d.Want("community and its leaders").WantNo("distrusts").AnySize().View()
	near := d.Press("z").Want("⠒⠒→ trusts", "statements drawn").AnySize().View()
	if d.Press("l j").View() == near || d.Press("k h").View() != near {
		t.Errorf("panning there and back should change nothing:\n%s", d.View())
	}
	at := focusCell(d)
	d.Send(tea.MouseMsg{X: 1, Y: 5, Button: tea.MouseButtonLeft})
	d.Send(tea.MouseMsg{X: 4, Y: 6, Button: tea.MouseButtonLeft, Action: tea.MouseActionMotion})
	d.Send(tea.MouseMsg{X: 4, Y: 6, Action: tea.MouseActionRelease})
	if now := focusCell(d); now != [2]int{at[0] + 3, at[1] + 1} {
		t.Errorf("a drag moves the viewer from %v to %v", at, now)
	}
	if d.Press("z /").Type(focusOf(d)).Press("enter"); d.View() != whole {
		t.Errorf("zooming out gives another picture:\n%s\n%s", whole, d.View())
	}
	d.Scroll("◉", -2).Want("×4")
}

func focusOf(d *tuitest.Driver) string { return string(d.Shell.Session().State().Focus) }
