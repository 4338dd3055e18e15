package bits_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/bits"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func open(tb testing.TB, setup workbench.Setup) (*tuitest.Driver, *workbench.Workbench) {
	bench := workbench.New(setup)
	return tuitest.New(tb, func(env *screen.Env) screen.Screen { return bits.New(env, bench, nil) }), bench
}

func sized(bits, hashes, keys int) workbench.Setup {
	return workbench.Setup{Config: bloom.Config{Bits: bits, Hashes: hashes}, Generated: keys}
}

func TestViews(t *testing.T) {
	t.Parallel()
	d, _ := open(t, workbench.Starter())
	d.Golden("start").AnySize()
	d.Press("f").Golden("false-positive").AnySize()
	d.Resize(160, 45).Golden("roomy").AnySize()
	d.Resize(80, 17).Golden("lesson")
	d.Resize(80, 24).Press("v").Golden("chart").AnySize()
	d.Press("p").Type("50M 1%").Golden("plan").AnySize()
	if !d.Press("esc").Idle() {
		t.Error("an idle screen ticks")
	}
}

func TestVerdictsFollowTheTyping(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(20, 3, 0)) // a lower rate would take a far larger sample
	d.Press("/").Type("alice").Want("surely absent", "3 of 3 clear")
	for _, bit := range bench.Setup().Config.AppendIndexes(nil, []byte("alice")) {
		d.Want(fmt.Sprintf("→ %d ○ clear", bit))
	}
	d.Press("enter a enter").Want("✓ present", "set by this key")
	d.Press("a").Type("bob").Press("enter /").Type("alice").Want("✓ present").Type("2").Want("surely absent")
	d.Press("esc").Want("bob", "✓ present")
	d.Press("a").Type("alice").Press("enter").Want(`"alice" has been added already`)
	d.Press("f").Want("✗ false positive", "by alice", "by bob")
	d.Click("bob").Want("✓ present").Press("u").Want("surely absent")
	if keys := bench.Setup().Keys(); keys != 1 {
		t.Errorf("%d keys", keys)
	}
}

func TestOddKeysStayText(t *testing.T) {
	t.Parallel()
	d, _ := open(t, workbench.Starter())
	d.Press("a").Paste("日本語👨‍👩‍👧\x1b[2J"+strings.Repeat("x", 300)+"end").Press("enter").Want("xend", "present").AnySize()
	if strings.Contains(d.Frame(), "[2J") {
		t.Error("the key reached the terminal as a command")
	}
}

func TestSlidersAndExactValues(t *testing.T) {
	t.Parallel()
	d, bench := open(t, workbench.Starter())
	d.Press("right").Want("512", rateOf(512, 3, 30))
	d.Press("down right").Want(rateOf(512, 4, 30))
	d.Press("down enter").Type("1,5").Press("enter").Want("not a whole number")
	d.Press("backspace backspace").Type("00").Press("enter").Want(rateOf(512, 4, 100))
	d.Press("up up enter").Type("4 KiB").Press("enter").Want("32,768")
	d.Press("enter").Type("9 GiB").Press("enter").Want("at most 1024").Press("esc")
	d.Press("j j j j j l l").Want("split-block").Press("k k k k l").Want("always has 8 hashes")
	if d.Press("u u u u u u"); bench.Setup() != workbench.Starter() {
		t.Errorf("undone to %+v", bench.Setup())
	}
	d.Press("u").Want("Nothing to undo")
}

func rateOf(bits, hashes, keys int) string {
	return fmt.Sprintf("%#.3g%%", 100*bloom.Config{Bits: bits, Hashes: hashes}.Rate(keys))
}

func TestPlanThenTakeTheBest(t *testing.T) {
	t.Parallel()
	d, _ := open(t, workbench.Starter())
	d.Press("p").Type("100k 2%").Press("enter").Want("815,156", "--items 100000 --rate 2%", "Just full: 100,000 fit at 2%")
	d.Press("down left left left").Want("Too full").Press("b").Want("Just full").Press("b").Want("the best is what you have: 6 hashes")
	d.Press("m").Want("[Chart]", "undercount by keys").Click("★7").Want("●★7")
}

func TestAPlanForFiftyMillionKeysIsAnsweredBeforeItIsBuilt(t *testing.T) {
	t.Parallel()
	d, _ := open(t, workbench.Starter())
	d.Press("p").Type("50M 1%").NoWait = true
	d.Press("enter").Want("479,647,737", "57 MiB, 9.6 bits a key")
	for !d.Shows("of 50M keys") || !d.Shows("Just full") {
		d.Tick(1)
	}
	d.Want("Just full: 50M fit at 1%").Press("u").Settle().Want("2.62%")
}

func TestStreaming(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(64, 3, 0))
	d.Press("space").Tick(4).Golden("streaming").Want(bench.Setup().GeneratedKey(3))
	if d.Press("space"); !d.Idle() || bench.Reading.Keys != 4 {
		t.Errorf("paused with %d keys", bench.Reading.Keys)
	}
	d.Press("j j j j j j j l l l space").Tick(2).Want("100 keys/s")
	if bench.Reading.Keys != 14 {
		t.Errorf("%d keys after two frames", bench.Reading.Keys)
	}
	if d.Tick(40).Want("saturated"); !d.Idle() {
		t.Error("the stream goes on into a full filter")
	}
	if d.Press("u"); bench.Setup().Keys() != 4 {
		t.Errorf("undone to %d keys", bench.Setup().Keys())
	}
}

func TestZoomFromABillionBitsToOne(t *testing.T) {
	t.Parallel()
	d, bench := open(t, sized(1<<30, 3, 1000))
	d.Press("n").Golden("whole")
	probe := bench.Reading.Probes[0]
	d.Press("]").Want("bit " + format.Count(probe.Index) + " is set").Golden("single").AnySize()
	d.Press("right").Want(format.Count(probe.Index+1) + " is clear").Press("enter").Want("No key has set")
	d.Press("-").Want("of 4 set, from bit").Press("z left")

	bench.Key = ""
	d.Press("enter").Want(probe.SetBy, "present")
	d.Press("G").Want("bit 1,073,741,823").Press("right down pgdown").Want("bit 1,073,741,823")
	d.Press("#").Type("2G").Press("enter").Want("the last bit is").Press("esc #").Type("500M").Press("enter").Want("bit 500,000,000 is clear")
	d.Press("esc").Scroll("░░░", -10).Want("bit 500,000,000 is clear")
}

func TestJavaVisiblyFailsOnSequentialIDs(t *testing.T) {
	t.Parallel()
	d, _ := open(t, sized(bloom.EssayBits, 1, 660))
	d.Press("v v").WantNo("✗ keys collide")
	d.Press("j j j l j l").Want("✗ keys collide", "▲315 new keys looked present").Golden("spread").AnySize()
	d.Press("c").Want("003500000000010", "all its bits were set before", "00000000O")
	d.Press("m").Want("▲ measured")
}

func TestTheCapacityTableShowsTheoryUntilItIsSimulated(t *testing.T) {
	t.Parallel()
	d, _ := open(t, sized(bloom.EssayBits, 4, 5202))
	d.Press("v v").NoWait = true
	for d.Press("v"); !d.Shows("By undercount"); {
		d.Tick(1)
	}
	if d.Want("simulating", "~6,769").AnySize().Press("v"); !d.Idle() {
		t.Error("the simulation goes on out of sight")
	}
}

// BenchmarkKeyToFrame times a key press up to its frame, and then up to the end of the work that it starts.
func BenchmarkKeyToFrame(b *testing.B) {
	for _, size := range []struct {
		name  string
		setup workbench.Setup
	}{{"64", sized(64, 3, 5)}, {"32k", sized(bloom.EssayBits, 4, 5000)}, {"1G", sized(1<<30, 7, 2_000_000)}} {
		for _, action := range [][3]string{{"type", "/", "x backspace"}, {"zoom", "tab", "+ -"}, {"pan", "z", "pgdown pgup"}} {
			d, _ := open(b, size.setup)
			d.Resize(200, 50).Press(action[1])
			keys := strings.Fields(action[2])
			for _, until := range []string{"frame", "settled"} {
				b.Run(size.name+"/"+action[0]+"/"+until, func(b *testing.B) {
					d.NoWait = until == "frame"
					for i := 0; b.Loop(); i++ {
						d.Press(keys[i%2])
					}
					d.Settle()
				})
			}
		}
	}
}
