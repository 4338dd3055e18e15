package shell_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

// explore opens the example in memory, beside a stand-in for the user's database.
func explore(t *testing.T) (*tuitest.Driver, *session.Session) {
	t.Parallel()
	scratch := func() (session.Store, error) { return badgerstore.OpenMemory() }
	sess := session.NewSession(session.Stores{Scratch: scratch, Home: func(bool) (session.Store, error) { return scratch() }})
	t.Cleanup(func() {
		if home := sess.Databases()[0]; !home.InMemory {
			testkit.Must(t, home.Store.Close())
		}
		testkit.Must(t, sess.Close())
	})
	testkit.Must(t, sess.Explore(t.Context(), fixtures.Example().Settle()))
	return tuitest.NewOn(t, sess, func(env *screen.Env) screen.Screen { return network.New(env, sess) }), sess
}

func line(d *tuitest.Driver, text string) *tuitest.Driver {
	return d.Press(":").Paste(text).Press("enter")
}

func runes(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }

func TestKeysThatArriveTogetherCountSingly(t *testing.T) {
	d, _ := explore(t)
	d.Send(runes("jjj")).Want("Around D")
	d.Send(runes("tq1")).Want("D trusts q1")
}

func TestKeysTypedAheadWaitForWhatTheyDependOn(t *testing.T) {
	d, _ := explore(t)
	d.NoWait = true
	d.Press("/ g enter enter j enter t h tab enter").Settle().Want("B trusts H")
}

func TestAKeyTypedAheadDoesNotDismissAnOutcome(t *testing.T) {
	d, _ := explore(t)
	d.NoWait = true
	line(d, "load example").Press("j").Settle().Want("Around B", "add --merge or --replace")
	d.Press("j").WantNo("add --merge")
}

func TestAPasteIsTextAndNeverCommands(t *testing.T) {
	d, _ := explore(t)
	d.Paste("q").Want("Nothing here takes pasted text")
	d.Press("t").Paste("alice bob\rq").Want("A trusts alice bob q", "8 statements")
	if d.Quit() {
		t.Error("a paste quit the explorer")
	}
}

func TestATinyWindowKeepsTheState(t *testing.T) {
	d, _ := explore(t)
	before := d.Press("j t").Type("zo").View()
	for _, size := range [][2]int{{0, 0}, {1, 1}, {200, 2}, {3, 60}, {59, 24}, {80, 16}} {
		d.Resize(size[0], size[1]).Press("q enter")
	}
	d.Want("Too small", "60×17")
	if after := d.Resize(80, 24).View(); after != before || d.Quit() {
		t.Errorf("got\n%s\nwant\n%s", after, before)
	}
}

func TestHelp(t *testing.T) {
	d, _ := explore(t)
	d.Press("?").Want("Walk back").WantNo(":save").Press(strings.Repeat("pgdown ", 20)).Want(":save [NAME]")
	d.Resize(240, 70).Want("Walk back", ":save [NAME]").Press("q").WantNo("Walk back")
	if d.Quit() {
		t.Error("closing the help quit the explorer")
	}
}

func TestTheLineTakesChanges(t *testing.T) {
	d, _ := explore(t)
	line(d, `trust A "Ann Lee" 0.5`).Want("Created the user Ann Lee. A trusts Ann Lee in example")
	d.Press(":").Type("dis").Press("tab").Type("B lee").Press("tab").Want(`"Ann Lee"`).Press("enter").Want("B distrusts Ann Lee in example")
	line(d, "befriend A B").Want(`"befriend" is not`).Press("home").Want(": befriend A B").Press("esc")
	line(d, "untrust G H").Want("Nothing changed")
}

func TestTheLineLoads(t *testing.T) {
	d, _ := explore(t)
	path := filepath.Join(t.TempDir(), "example.csv")
	testkit.Must(t, os.WriteFile(path, []byte("A,Z\n"), 0o600))
	load := "load '" + path + "'"
	line(d, load).Want("add --merge or --replace")
	line(d, load+" --merge").Want("9 users").Press("tab").Want("Z 0 direct new")
	line(d, "load chorus").Want("#singing")
	line(d, "load --force x").Want("which takes --merge, --replace").Press("esc")
	line(d, "load --merge --replace x").Want("not both")
}

func TestSaving(t *testing.T) {
	d, sess := explore(t)
	d.Press("t D enter").Want("not saved")
	line(d, "save").Want(`Saved as the context "example"`, "3 direct").WantNo("not saved")
	line(d, "save").Want("saved at once")

	d.Press("o enter enter").Want("not saved", "2 direct")
	line(d, "save").Want("already has statements")
	d.Press("c").Want("example 8 users, 9 statements", "example (in memory) 8 users, 8 statements").Press("esc")
	d.Press("c").Type("example ").Press("enter").WantNo("not saved").Press("c down down enter").Want("not saved")
	line(d, "save second").Want("#second")
	for i, want := range []int{9, 8} {
		if place := sess.Places()[i]; place.Database.InMemory || place.Stats().Trusts != want {
			t.Errorf("context %d is %+v", i, place.Stats())
		}
	}
}

func TestQuittingAsksOnlyIfEditsWouldBeLost(t *testing.T) {
	for keys, quits := range map[string]bool{
		"q": true, "t D enter u q": true, "t D enter q y": true, "t D enter ctrl+c ctrl+c": true,
		"t D enter q": false, "t D enter q n": false, "t D enter : q enter": false, "t D enter t ctrl+c": false,
	} {
		t.Run(keys, func(t *testing.T) {
			d, _ := explore(t)
			if d.Press(keys); d.Quit() != quits {
				t.Errorf("quit is %v:\n%s", d.Quit(), d.View())
			}
		})
	}
}

func TestQuittingWaitsForTheLastChangeAndCanSaveIt(t *testing.T) {
	d, sess := explore(t)
	d.NoWait = true
	d.Press("t D enter q").Settle().Want(`Your edits to "example" are not saved`).Press("s").Settle()
	if shown := sess.State(); !d.Quit() || shown.Database.InMemory || shown.Stats().Trusts != 9 {
		t.Errorf("quit is %v, with %+v", d.Quit(), shown.Stats())
	}
}

func TestPipedLinesStopAtABadOne(t *testing.T) {
	d, sess := explore(t)
	d.Resize(120, 24)
	lines, feed := io.Pipe()
	defer feed.Close()
	d.Shell.Follow(lines)
	send := func(text, until string) {
		_, err := io.Copy(feed, strings.NewReader(text))
		testkit.Must(t, err)
		for !d.Shows(until) {
			d.Send(d.Env.Next())
		}
	}
	send("trust A D\n# a comment\n", "2 lines in")
	d.Want("A trusts D")
	send("trust A E\ntrust A\ntrust A F\n", "line 4")
	if got := sess.State().Stats().Totals; got != (model.Totals{Users: 8, Trusts: 10}) {
		t.Errorf("got %+v", got)
	}
}
