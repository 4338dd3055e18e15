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

func newDatabaseDir(t *testing.T) string {
	t.Parallel()
	return filepath.Join(t.TempDir(), "db")
}

func wantOutput(t *testing.T, cmd *exec.Cmd, want string) {
	t.Helper()
	if out, _ := cmd.CombinedOutput(); !strings.Contains(string(out), want) {
		t.Errorf("%v printed %q, which lacks %q", cmd.Args, out, want)
	}
}

func TestAnEdgeAddedInTheExplorerSurvivesARestart(t *testing.T) {
	db := newDatabaseDir(t)
	tm := startTerminal(t, onTerminal(db), 100, 30).see("#example", "lessons", "22%")
	tm.send("tZed\r").see("Zed 0 direct new", "◆", "2/2")
	wantOutput(t, onTerminal(db, "stats"), "users\t9")
	tm.send("tYan\rq").exits(0)

	tm = startTerminal(t, onTerminal(db), 100, 30).see("Yan 0 direct", "Zed 0 direct", "? help")
	tm.send("q").exits(0)
}

func TestTheTerminalIsNeverAskedForItsColours(t *testing.T) {
	db := newDatabaseDir(t)
	for _, args := range [][]string{{"--version"}, {"explore", "example"}} {
		tm := startTerminal(t, onTerminal(db, args...), 120, 24).see("bloomvine")
		tm.send("q").exits(0)
		if query := regexp.MustCompile(`\x1b\]1[01];\?|\x1b\[6n`).Find(tm.written()); query != nil {
			t.Errorf("%v asked %q", args, query)
		}
	}
	if _, err := os.Stat(db); err == nil {
		t.Error("explore created the database")
	}
}

func TestExploreAsksAboutAnAmbiguousFile(t *testing.T) {
	path := writeTemp(t, "ties.csv", "ego,alter,advice\nann,bob,1\nann,cy,0\n")
	tm := startTerminal(t, onTerminal(newDatabaseDir(t), "explore", path), 100, 30).see("Import ties.csv", "Read it as the weight")
	tm.send("\r").see("2 users, 1 trust").send("c").receive("\x1b]52;c;", 0)
	tm.send("\r").see("Around ann", "bob 0 direct").send("q").exits(0)
}

func TestKeysPastesClicksAndResizesOnATerminal(t *testing.T) {
	db := newDatabaseDir(t)
	tm := startTerminal(t, onTerminal(db, "explore", "example"), 80, 24).see("Around A")
	tm.send("jjj").see("Around D")
	tm.send("\x1b[<0;5;5M\x1b[<0;5;5m").see("Around B")
	tm.send("t\x1b[200~alice bob\rq\x1b[201~").see("B trusts alice bob q")
	tm.resize(1, 1).resize(40, 10).see("Too small").resize(80, 24).see("Around B", "B trusts alice bob q")
	tm.send("\rq").see("not saved.")
	tm.send("s").exits(0)
	wantOutput(t, onTerminal(db, "map", "B"), "alice bob q\tdirect")
}

func TestBordersStayStraightAroundAnyName(t *testing.T) {
	db := newDatabaseDir(t)
	cmd := onTerminal(db, "explore", "-")
	cmd.Stdin = strings.NewReader("日本語,⏰\n日本語,👨‍👩‍👧\n⏰,हिन्दी\n👨‍👩‍👧,हिन्दी\nहिन्दी,日本語\n")
	tm := startTerminal(t, cmd, 80, 24).see("Around", "via", "false positives", "None yet")
	for y := 2; y < 19; y++ {
		for _, x := range []int{0, 17, 18, 48, 49, 79} {
			if cell := tm.emulator.CellAt(x, y); !strings.ContainsAny(cell.Content, "│╭╮╰╯") {
				t.Fatalf("(%d, %d) holds %q:\n%s", x, y, cell.Content, tm.screen())
			}
		}
	}
}

func TestColoursFollowTheTerminal(t *testing.T) {
	db := newDatabaseDir(t)
	for variable, want := range map[string]string{
		"NO_COLOR=1": "", "TERM=xterm": "basic", "TERM=xterm-256color": "38;5", "COLORTERM=truecolor": "38;2",
		"NO_COLOR=yes": "", "TERM=screen": "38;5", "TERM=tmux": "38;5", "TERM=foot": "38;2", "TERM=rxvt": "basic",
	} {
		cmd := onTerminal(db, "explore", "chorus")
		cmd.Env = append(cmd.Env, variable)
		tm := startTerminal(t, cmd, 80, 24).see("▸", "false positives")
		var kinds []string
		for _, match := range regexp.MustCompile(`[\[;](38;[25]|[349][0-7])[;\d]*m`).FindAllSubmatch(tm.written(), -1) {
			if kind := string(match[1]); len(kind) == 2 {
				kinds = append(kinds, "basic")
			} else {
				kinds = append(kinds, kind)
			}
		}
		if got := strings.Join(slices.Compact(kinds), " "); got != want {
			t.Errorf("with %s the colours are %q, want %q", variable, got, want)
		}
		if !regexp.MustCompile(`\[1;7[;m]`).Match(tm.written()) {
			t.Errorf("with %s nothing marks the tab that is shown", variable)
		}
	}
}

func TestWithoutATerminalTheCommandsAreNamed(t *testing.T) {
	db := newDatabaseDir(t)
	wantOutput(t, onTerminal(db), "bloomvine map USER")
	wantOutput(t, onTerminal(db, "explore", "example"), "needs a terminal")
	if _, err := os.Stat(db); err == nil {
		t.Error("the database was created")
	}
}

func TestPipedLinesShowLive(t *testing.T) {
	db := newDatabaseDir(t)
	lines, feed, err := os.Pipe()
	testkit.Must(t, err)
	defer lines.Close()
	defer feed.Close()
	cmd := onTerminal(db)
	cmd.Stdin = lines
	tm := startTerminal(t, cmd, 140, 30).see("Around A")
	fmt.Fprintln(feed, "trust B Zed")
	tm.see("B trusts Zed", "via B new", "1 line in")
	tm.send("j").see("Around B").send("q").exits(0)
	wantOutput(t, onTerminal(db, "map", "A"), "Zed\tindirect\t1")
}

func TestASignalRestoresTheTerminalAndClosesTheDatabase(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			db := newDatabaseDir(t)
			tm := startTerminal(t, onTerminal(db), 80, 24).see("Around A").send("tD\r").see("3 direct")
			testkit.Must(t, tm.cmd.Process.Signal(signal))
			tm.exits(exitFailed)
			// Badger removes the log of its memtable only when it is closed.
			if logs, _ := filepath.Glob(filepath.Join(db, "*.mem")); len(logs) > 0 {
				t.Errorf("the database was left open: %v", logs)
			}
			wantOutput(t, onTerminal(db, "map", "A"), "D\tdirect")
		})
	}
}

// BenchmarkTerminal times the whole program at 200 by 50, on a database: from its
// start to the first full frame, and from a key to the frame that shows its result.
func BenchmarkTerminal(b *testing.B) {
	networks := [][2]string{{"example", "example"}, {"celebrity", "celebrity"}}
	if data := os.Getenv("BLOOMVINE_TESTDATA"); data != "" {
		networks = append(networks, [2]string{"epinions", filepath.Join(data, "networks", "soc-sign-epinions.txt.gz")})
	}
	for _, network := range networks {
		db := filepath.Join(b.TempDir(), "db")
		testkit.Must(b, onTerminal(db, "load", network[1]).Run())
		open := func(b *testing.B) *terminal {
			tm := startTerminal(b, onTerminal(db), 200, 50)
			tm.receive("false positives", 0)
			return tm
		}
		b.Run("start/"+network[0], func(b *testing.B) {
			for b.Loop() {
				tm := open(b)
				b.StopTimer()
				tm.send("q").exits(0)
				b.StartTimer()
			}
		})
		b.Run("walk/"+network[0], func(b *testing.B) {
			tm := open(b).send("\r")
			var times []time.Duration
			for i := 0; b.Loop(); i++ {
				start, seen := time.Now(), len(tm.written())
				tm.send([]string{"\r", "\x7f"}[i%2]).receive("Around", seen)
				times = append(times, time.Since(start))
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
			tm.send("q").exits(0)
		})
	}
}

func TestLookingForSavedFiltersCreatesNoDatabase(t *testing.T) {
	db, file := newDatabaseDir(t), filepath.Join(t.TempDir(), "keys.bloom")
	testkit.Must(t, onTerminal(db, "bloom", "build", "-o", file, "--items", "10").Run())
	view := func() *terminal {
		return startTerminal(t, onTerminal(db, "bloom", "view", file), 80, 24).see("keys.bloom")
	}
	for _, key := range []string{"o", "D"} {
		view().send(key).see("Nothing is saved yet").send("q").exits(0)
		if _, err := os.Stat(db); err == nil {
			t.Fatalf("%s created the database", key)
		}
	}
	view().send("o").see("Nothing is saved yet").send("s\r").see("Saved as").send("q").exits(0)
	view().send("o\t\r").see("Opened keys.bloom").send("q").exits(0)
}
