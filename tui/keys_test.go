package tui_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/shell"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

var tabs = []screen.Tab{screen.Network, screen.Bits, screen.Relations, screen.Queue, screen.Rank, screen.Learn}

func explorer(tb testing.TB, sess *session.Session) *tuitest.Driver {
	return tuitest.NewShell(tb, func(env *screen.Env, palette *canvas.Palette) *shell.Model {
		return tui.New(env, palette, tui.Start{Session: sess})
	})
}

func TestNoScreenBindsAKeyOfTheShell(t *testing.T) {
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	taken := map[string]bool{}
	for _, b := range d.Shell.Keys().Bindings {
		taken[b.Labels()[0]] = true
	}
	for _, tab := range tabs {
		d.Shell.Show(tab)
		for _, g := range d.Settle().Shell.Screen().Keys() {
			for _, b := range g.Bindings {
				for _, key := range b.Labels() {
					if taken[key] && !g.Typing && !g.First {
						t.Errorf("%s binds %s, which never reaches it", tab, key)
					}
				}
			}
		}
	}
}

func TestOneKeyOpensTheMapOnTheBitsScreen(t *testing.T) {
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	if d.Press("j b").Want("B's map"); d.Shell.Shown() != screen.Bits {
		t.Errorf("the %s screen is shown", d.Shell.Shown())
	}
}
