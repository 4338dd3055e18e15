package tui_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

const growth = "4 tab tab enter"

// views has the keys that lead from the start to each view and each dialog.
var views = []string{
	"1", "1 y", "1 w D enter", "1 F", "1 v", "1 R i", "1 W", "1 o enter",
	"2",
	"3", "3 v", "3 v v",
	"4", "4 f", growth, "4 tab tab tab enter",
	"5", "5 A", "5 E", "5 S",
	"6", "6 enter",
}

func eachView(t *testing.T, check func(t *testing.T, d *tuitest.Driver)) {
	for _, keys := range views {
		t.Run(keys, func(t *testing.T) {
			t.Parallel()
			d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example")).Resize(160, 45)
			d.NoWait = keys == growth // it measures for seconds
			check(t, d.Press(keys))
		})
	}
}

func TestHelpExplainsEveryPaneOfEveryView(t *testing.T) {
	eachView(t, func(t *testing.T, d *tuitest.Driver) {
		s := d.Shell.Screen()
		panes, reachable := []pane.Pane{pane.Explained(s)}, 1
		if owner, ok := s.(pane.Owner); ok && owner.Panes() != nil {
			panes, reachable = owner.Panes().Declared(), len(owner.Panes().All())
		}
		for _, p := range panes {
			if p.About == "" || !strings.HasSuffix(p.Help.Text, ".") {
				t.Fatalf("the pane %q has no explanation:\n%s", p.Name, d.View())
			}
		}
		d.WantNo("essay").Press("?").WantNo("essay") // no reader is expected to know the essays
		for range reachable {
			p := pane.Explained(s)
			d.Want(p.About, p.Help.Text[:20])
			for _, mark := range p.Help.Marks {
				d.Want(mark.Sample.Text + " " + mark.Meaning[:min(len(mark.Meaning), 20)])
			}
			for _, term := range p.Help.Terms {
				d.Want(term.Word + " " + term.Meaning[:20])
				if !slices.ContainsFunc(glossary.Sections, func(s glossary.Section) bool {
					return slices.ContainsFunc(s.Terms, func(listed glossary.Term) bool { return listed.Word == term.Word })
				}) {
					t.Errorf("the glossary's page lacks %q", term.Word)
				}
			}
			d.Press("tab")
		}
	})
}

func TestADAndXEachMeanOneThing(t *testing.T) {
	meanings := map[string]*regexp.Regexp{
		"a": regexp.MustCompile(`^Add `), "d": regexp.MustCompile(` distrusts `), "x": regexp.MustCompile(`^Remove `),
	}
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	for _, tab := range tabs {
		d.Shell.Show(tab)
		for _, g := range d.Settle().Shell.Screen().Keys() {
			for _, b := range g.Bindings {
				for key, meaning := range meanings {
					// While a lesson asks a question, no screen has the keys, and its answers are lettered.
					if slices.Contains(b.Labels(), key) && !meaning.MatchString(b.Help()) && g.Title != "Predicting" {
						t.Errorf("on the %s screen %s means %q", tab, key, b.Help())
					}
				}
			}
		}
	}
}
