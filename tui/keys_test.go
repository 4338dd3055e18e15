package tui_test

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/shell"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

var tabs = []screen.Tab{screen.Network, screen.Bits, screen.Relations, screen.Queue, screen.Rank, screen.Learn}

func explorer(tb testing.TB, sess *session.Session) *tuitest.Driver {
	return tuitest.NewShell(tb, func(env *screen.Env, palette *canvas.Palette) *shell.Model {
		return tui.New(env, palette, tui.Start{Session: sess})
	})
}

func writeGroup(page *strings.Builder, heading string, bindings []screen.Binding) {
	fmt.Fprintf(page, "\n%s\n\n| Keys | Action |\n|---|---|\n", heading)
	for _, b := range bindings {
		keys := strings.ReplaceAll(strings.Join(b.Labels(), "` `"), "|", `\|`)
		fmt.Fprintf(page, "| `%s` | %s |\n", keys, b.Help())
	}
}

func TestKeysPageIsCurrent(t *testing.T) {
	const path = "../docs/keys.md"
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	var page strings.Builder
	page.WriteString("# Keys\n\nIn the explorer, `?` explains the focused pane, and lists the keys of its screen. This page is made from the\n" +
		"same bindings by `go test ./tui -run KeysPage -update`.\n")
	writeGroup(&page, "## Everywhere", d.Shell.Keys().Bindings)
	writeGroup(&page, "## Panes", d.Shell.PaneKeys().Bindings)
	writeGroup(&page, "## While typing", new(widget.Prompt).Keys().Bindings)
	page.WriteString("\nThe line is edited as in a shell: `ctrl+a` and `ctrl+e` go to its ends, `alt+b` and `alt+f` move by a word,\n" +
		"`ctrl+w` and `alt+d` delete one, and `ctrl+u` and `ctrl+k` delete to either end.\n")
	page.WriteString("\n## Lines that `:` takes\n\n| Line | Action |\n|---|---|\n")
	for _, form := range shell.Forms {
		fmt.Fprintf(&page, "| `%s` | %s |\n", strings.TrimSpace(form.Verb+" "+form.Arguments), form.Help)
	}
	for _, tab := range tabs {
		d.Shell.Show(tab)
		fmt.Fprintf(&page, "\n## %s screen\n", tab)
		for _, g := range d.Settle().Shell.Screen().Keys() {
			if g.Title != "" {
				writeGroup(&page, "### "+g.Title, g.Bindings)
			}
		}
	}
	if update, _ := strconv.ParseBool(flag.Lookup("update").Value.String()); update {
		testkit.Must(t, os.WriteFile(path, []byte(page.String()), 0o600))
	}
	written, err := os.ReadFile(path)
	testkit.Must(t, err)
	if strings.ReplaceAll(string(written), "\r\n", "\n") != page.String() {
		t.Error("docs/keys.md is out of date: run go test ./tui -run KeysPage -update")
	}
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
