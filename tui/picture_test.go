package tui_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

// readPicture returns a picture's background, and its texts, a line each.
func readPicture(t *testing.T, path string) (background, text string) {
	var picture struct {
		Rect struct {
			Fill string `xml:"fill,attr"`
		} `xml:"rect"`
		Texts []string `xml:"text"`
	}
	file, err := os.ReadFile(path)
	testkit.Must(t, err)
	testkit.Must(t, xml.Unmarshal(file, &picture))
	return picture.Rect.Fill, strings.Join(picture.Texts, "\n")
}

func TestPictureSavesTheScreenOrItsPane(t *testing.T) {
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	path := filepath.Join(t.TempDir(), "a slide.svg")
	picture := func(options string) { d.Press(":").Paste("picture " + shellwords.Quote(path) + options).Press("enter") }
	d.Press("t").Type("<b>&李").Press("enter")
	picture("")
	background, text := readPicture(t, path)
	if d.Want("Saved the Network screen"); background != "#ffffff" || !strings.Contains(text, "A's computed map") || !strings.Contains(text, "<b>&\n李") || strings.Contains(text, "picture") {
		t.Errorf("on %s:\n%s", background, text)
	}
	picture(" --dark")
	if again, _ := readPicture(t, path); again != background {
		t.Error("the file was replaced")
	}
	d.Want("--replace").Press("W")
	picture(" --pane --dark --replace")
	if background, text = readPicture(t, path); background == "#ffffff" || !strings.HasPrefix(text, "The whole web") || strings.Contains(text, "Communities") {
		t.Errorf("on %s:\n%s", background, text)
	}
	for _, tab := range tabs {
		d.Shell.Show(tab)
		d.Settle()
		picture(" --pane --replace")
		d.Want("Saved a pane of the " + string(tab) + " screen")
	}
}

func TestPictureSaysWhatIsWrongWithItsLine(t *testing.T) {
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"picture": "ends in .svg", "picture a.png": "ends in .svg", "picture a.svg --blue": "takes --pane", "picture my a.svg": "in quotes", "picture no/a.svg": "cannot write no/a.svg",
	} {
		d.Press(":").Paste(line).Press("enter").Want(want).Press("esc")
	}
	if files, _ := os.ReadDir("."); len(files) > 0 {
		t.Errorf("%v was written", files)
	}
}
