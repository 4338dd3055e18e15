//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

func stateHome(db string) string { return db + "-state" }

// wantKept checks that the edits which are kept are exactly these files, but for their comments, and private.
func wantKept(t *testing.T, db string, want ...string) {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(stateHome(db), "bloomvine", "unsaved", "edits*.txt"))
	testkit.Must(t, err)
	var got []string
	for _, path := range paths {
		text, err := os.ReadFile(path)
		testkit.Must(t, err)
		got = append(got, regexp.MustCompile(`(?m)^#.*\n`).ReplaceAllString(string(text), ""))
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("%s is not private: %v, %v", path, info, err)
		}
	}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("kept %q, want %q", got, want)
	}
}

func (t *terminal) terminate() {
	t.tb.Helper()
	testkit.Must(t.tb, t.cmd.Process.Signal(syscall.SIGTERM))
	t.exits(exitFailed)
}

// hangUp closes the terminal, and waits for the program to end.
func (t *terminal) hangUp() {
	t.tb.Helper()
	testkit.Must(t.tb, t.pty.Close())
	_, _ = t.tty.WriteString("\n") // ends the read that holds the terminal open, unless it is closed already
	timer := time.AfterFunc(timeout, func() { _ = t.cmd.Process.Kill() })
	defer timer.Stop()
	if err := t.cmd.Wait(); t.cmd.ProcessState.ExitCode() != exitFailed {
		t.tb.Fatalf("it ended with %v", err)
	}
}

// followAdvice runs, in a shell, the commands that the explorer has left on the plain terminal.
func followAdvice(t *testing.T, db string, tm *terminal) (folder string) {
	t.Helper()
	folder = t.TempDir()
	for _, command := range regexp.MustCompile(`(?m)^bloomvine [^\r]*`).FindAllString(tm.afterwards(), -1) {
		cmd := inShell(t, db, "sh", "-c", command)
		cmd.Dir = folder
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", command, err, out)
		}
	}
	return folder
}

func TestAClosedTerminalKeepsTheEditsAndTheNextStartSaysSoOnce(t *testing.T) {
	for way, command := range map[string]func(*testing.T, string) *exec.Cmd{
		"alone": func(_ *testing.T, db string) *exec.Cmd { return onTerminal(db, "explore", "example") },
		"without SIGHUP": func(t *testing.T, db string) *exec.Cmd { // the shell leads the session, and gets it alone
			return inShell(t, db, "sh", "-c", "trap : HUP; bloomvine explore example; exit")
		},
	} {
		t.Run(way, func(t *testing.T) {
			db := newDatabaseDir(t)
			tm := startTerminal(t, command(t, db), 100, 24).see("Around A").send("tD\r").see("3 direct")
			tm.hangUp()
			wantKept(t, db, "trust A D\n")

			tm = startTerminal(t, onTerminal(db), 250, 24).see("Around A", `1 edit to "example"`, "load example", "bloomvine apply -c example")
			tm.send("q").exits(0)
			if before, _, _ := strings.Cut(string(tm.written()), "?1049h"); !strings.Contains(before, stateHome(db)) {
				t.Errorf("the plain terminal does not name the file: %q", before)
			}
			tm = startTerminal(t, onTerminal(db), 250, 24).see("Around A", "? help")
			if tm.send("q").exits(0); strings.Contains(string(tm.written()), "unsaved") {
				t.Error("it is said again")
			}
			wantKept(t, db, "trust A D\n")
		})
	}
}

func TestKeptEditsRebuildTheContextBeyondTheUndoLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	db := newDatabaseDir(t)
	var lines strings.Builder
	lines.WriteString("untrust ann bob\ndistrust \"O'Brien\" '#2 \\\\' 0.25\ntrust ann cy 1e-9\ntrust x y\nuntrust x y\n")
	for i := range 10_050 {
		fmt.Fprintf(&lines, "trust u%d v%d\n", i, i)
	}
	from, changes := writeTemp(t, "it's $HOME.csv", "ann,bob\nbob,cy\n"), writeTemp(t, "changes", lines.String())
	cmd := onTerminal(db, "explore", from, "--db", db)
	cmd.Stdin = strings.NewReader(lines.String())
	tm := startTerminal(t, cmd, 160, 24).see("10,053 statements")
	tm.terminate()
	tm.saidAfterwards("10,053 edits", "load "+from)

	expected := db + "-expected"
	for _, cmd := range []*exec.Cmd{onTerminal(db, "load", from), onTerminal(expected, "load", from), onTerminal(expected, "apply", changes)} {
		testkit.Must(t, cmd.Run())
	}
	followAdvice(t, db+"-usual", tm)
	got, _ := onTerminal(db, "export").Output()
	if want, _ := onTerminal(expected, "export").Output(); string(got) != string(want) || len(got) < 10_000 {
		t.Errorf("the export has %d bytes, want %d", len(got), len(want))
	}
}

func TestOnlyEditsThatWouldBeLostAreKept(t *testing.T) {
	db := newDatabaseDir(t)
	edit := func(args ...string) *terminal {
		return startTerminal(t, onTerminal(db, args...), 100, 24).see("Around A").send("tZed\r").see("Zed 0 direct")
	}
	edit("explore", "example").send("q").see("not saved.").send("y").exits(0)
	edit("explore", "example", "--memory").terminate()
	edit("explore", "example").send("u").see("undo →").terminate()
	edit("explore", "example").send(":save other\r").see("Saved").terminate()
	wantKept(t, db)

	// An unanswered question keeps them, a merge overwrites some, and no file replaces another.
	edit("explore", "example").send("q").see("not saved.").terminate()
	merged := writeTemp(t, "example.csv", "A,Zed,5\n")
	edit("explore", "example").send("dYan\r:load '" + merged + "' --merge\r").see("Loaded.").terminate()
	wantKept(t, db, "distrust A Yan\n", "trust A Zed\n")
}

func TestTogglesAndTypedKeysAreKeptToo(t *testing.T) {
	db := newDatabaseDir(t)
	pairs := writeTemp(t, "club.csv", "event,member\ngala,ann\ntalk,bob\n")
	tm := startTerminal(t, onTerminal(db, "explore", "example"), 120, 30).see("Around A")
	tm.send("2aplum\r").see("31 keys")
	tm.send("3").see("club-example").send("o" + pairs + "\r").see("gala").send("\rl ").see("Added bob").terminate()
	folder := followAdvice(t, db, tm)
	wantOutput(t, onTerminal(db, "relation", "export", "club"), "gala\tann\ngala\tbob\ntalk\tbob\n")
	test := onTerminal(db, "bloom", "test", filepath.Join(folder, "keys.bloom"))
	test.Stdin = strings.NewReader("plum\n")
	wantOutput(t, test, "plum")
}
