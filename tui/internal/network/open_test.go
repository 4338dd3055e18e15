package network_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func folderOf(t *testing.T, files map[string]string) string {
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		testkit.Must(t, os.MkdirAll(filepath.Dir(path), 0o700))
		testkit.Must(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir + string(filepath.Separator)
}

func TestOpeningAFile(t *testing.T) {
	d, _ := open(t, "example")
	dir := folderOf(t, map[string]string{
		"surveys/club.csv":     "from,to,rating,date,colour\nann,bob,3,2020-02-01,red\nbob,cy,-1,2020-01-01,blue\nann,ann,1,2020-01-01,red\n",
		"surveys/club.csv.bak": "x y\n", "surveys/.hidden": "", "notes.txt": "",
	})
	d.Press("o").Want("chorus built in").AnySize()
	d.Paste(dir).Want("surveys", "notes.txt 0 B").WantNo("chorus")
	d.Press("down enter").Want("club.csv.bak").WantNo("hidden")
	d.Type("club.csv").Press("enter").Want("1 trust, 1 distrust", "1 row from a user to themselves").AnySize()
	d.Press("esc").Want("club.csv.bak").Press("enter enter").Want("#club", "not saved", "Around ann")
	d.Press("c").Want("example 8 users")
}

func TestABadFileIsNamedAndChangesNothing(t *testing.T) {
	d, sess := open(t, "example")
	d.Press("o").Paste(folderOf(t, map[string]string{"bad.csv": "a,b,1\nb,c,2\nc,\x1b[2Jd,3\n"}) + "bad").Press("enter")
	d.Want("Line 3").Press("enter").Want("cannot be read").Press("esc esc").Want("Around A")
	if n := len(sess.Places()); n != 1 {
		t.Errorf("there are %d contexts", n)
	}
}

// importing opens the dialog on a file. Its path is long, so the command may wrap at any space.
func importing(t *testing.T, name, text string) *tuitest.Driver {
	d, _ := open(t, "example")
	return d.Press("o").Paste(folderOf(t, map[string]string{name: text}) + name).Press("enter")
}

func TestTheDialogAsksWhatAFileLeavesOpen(t *testing.T) {
	d := importing(t, "signs.csv", "from,to,type\nann,bob,follow\nann,cy,block\n")
	d.Want("may mean distrust", "follow=1, block=-1").AnySize()
	d.Press("down enter").Want("2 trusts, 0 distrusts", "bloomvine load", "--weight")
	d.Press("u").Want("may mean distrust").Press("enter").Want("1 trust, 1 distrust", "block=-1,follow=1")
	d.Press("enter").Want("#signs", "│ cy │", "not in map")
}

func TestRolesSeparatorAndHeaderCanBeChanged(t *testing.T) {
	d := importing(t, "club.txt", "ann,bob,2\nbob,cy,3\n").Want("ann trusts bob (2)")
	d.Press("space").Want("bob trusts ann (2)", "to,from,weight")
	// Going through the roles takes none from the other columns for good.
	d.Press("u right right space space").Want("ann trusts bob", "from,to").WantNo("(2)")
	d.Press("f").Want("first row: header", "2 users, 1 trust", "--header")
	d.Press("u u u s").Want("separator: tab", "has 1 column", "--separator").AnySize()
	d.Press("s s s s").Want("separator: comma", "3 users, 2 trusts")
}

func TestATableOfNodesNeedsRoles(t *testing.T) {
	d := importing(t, "people.csv", "Name,Club\nAnn,chess\nBob,choir\n").Want("table of nodes")
	d.Press("right space space backspace").Want(`No column has the role "to"`).Press("left space space").Want("chess trusts Ann")
}

func TestAnAnswerMayNeedAValue(t *testing.T) {
	d := importing(t, "latin.csv", "Jos\xe9,bob\n").Want("not UTF-8")
	d.Press("enter").Want("windows-1252").Press("enter").Want("José trusts bob", "--encoding")
}

func TestThePreviewWarnsOfLostEdits(t *testing.T) {
	d, _ := open(t, "example")
	d.Press("o enter").WantNo("warning").Press("esc esc t D enter")
	d.Press("o enter").Want("loses your edits").Press("enter").Want("2 direct", "None yet")
}

func TestOpeningCanBeCancelled(t *testing.T) {
	d, sess := open(t, "example")
	dir := folderOf(t, map[string]string{"pair.txt": "a b\n"})
	d.Press("o").Paste(dir + "pair.txt")
	d.NoWait = true
	d.Press("enter").Want("esc back").Press("esc").Settle()
	d.Want("pair.txt").WantNo("begins")
	if n := len(sess.Places()); n != 1 {
		t.Errorf("there are %d contexts", n)
	}
}
