package tui_test

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/shell"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// wantPage compares a page of the manual with the text that the code gives for it. With -update it writes the page.
func wantPage(t *testing.T, name, text string) {
	t.Helper()
	path := "../docs/" + name
	if update, _ := strconv.ParseBool(flag.Lookup("update").Value.String()); update {
		testkit.Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	written, err := os.ReadFile(path)
	testkit.Must(t, err)
	if strings.ReplaceAll(string(written), "\r\n", "\n") != text {
		t.Errorf("docs/%s is out of date: run go test ./tui -run PageIsCurrent -update", name)
	}
}

func TestGlossaryPageIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Glossary\n\nIn the explorer, `?` gives the meanings of the words in the focused pane. This page is made from the\n" +
		"same texts, in `tui/internal/glossary`, by `go test ./tui -run PageIsCurrent -update`.\n")
	for _, section := range glossary.Sections {
		fmt.Fprintf(&page, "\n## %s\n\n| Word | Meaning |\n|---|---|\n", section.Title)
		for _, term := range section.Terms {
			word := term.Word
			if term.Page != "" {
				word = "[" + word + "](" + term.Page + ")"
			}
			fmt.Fprintf(&page, "| %s | %s |\n", word, term.Meaning)
		}
	}
	wantPage(t, "glossary.md", page.String())
}

func writeGroup(page *strings.Builder, heading string, bindings []screen.Binding) {
	fmt.Fprintf(page, "\n%s\n\n| Keys | Action |\n|---|---|\n", heading)
	for _, b := range bindings {
		keys := strings.ReplaceAll(strings.Join(b.Labels(), "` `"), "|", `\|`)
		fmt.Fprintf(page, "| `%s` | %s |\n", keys, b.Help())
	}
}

func TestKeysPageIsCurrent(t *testing.T) {
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	var page strings.Builder
	page.WriteString("# Keys\n\nIn the explorer, `?` explains the focused pane, and lists the keys of its screen. This page is made from the\n" +
		"same bindings by `go test ./tui -run PageIsCurrent -update`.\n")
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
	wantPage(t, "keys.md", page.String())
}
