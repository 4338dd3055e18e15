package rank_test

import (
	"strings"
	"testing"
)

func TestTheWorkingIsShownAStepAtATime(t *testing.T) {
	d := open(t, "example")
	d.Press("S").Want("at the start", "everyone passes 85% of", "A B, C 0 100.0 to start with 100.0 38.9")
	d.Press(", . .").Want("E nobody 0 18.1 from B + 18.1 from C 36.1 14.0", "E received 18.1 from B").Golden("pagerank").AnySize()
	d.Press("right").Want("appleseed, step 2", "28.3 from B + 28.3 from C 8.5 8.5", "56.7 came back to").Golden("appleseed")
	d.Press("]").Want("step 64: the end").Press(".").Want("the last step").Press(",").Want("appleseed, step 63 ")
	d.Press("left ]").Want("the end", "have settled", "14.0 14.0")
	d.Type(":trust E F").Press("enter").Want("E F").WantNo("14.0 14.0")
	d.Press("tab left").Want("0.8").Press("esc").Want("Whom should A trust?")
}

func TestTheWorkingPlaysToItsEndAndStops(t *testing.T) {
	d := open(t, "example")
	d.Press("S space").Tick(2).Want("pagerank, step 2", "pause").Tick(100).Want("the end", "play")
	if !d.Idle() {
		t.Error("it goes on playing")
	}
}

func TestALowChartHasTwoCurves(t *testing.T) {
	d := open(t, "example")
	curves := func(name string) int { return strings.Count(d.View(), name) - 1 } // one is in the table of losses
	if d.Press("A"); curves("appleseed") != 0 {
		t.Errorf("appleseed is charted:\n%s", d.View())
	}
	if d.Press("] ]"); curves("appleseed") != 1 {
		t.Errorf("appleseed is not charted:\n%s", d.View())
	}
}
