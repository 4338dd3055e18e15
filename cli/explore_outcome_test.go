//go:build unix

package cli

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"

	"github.com/bloomvine/bloomvine/internal/caller"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui"
)

// The faults that a store can have when it is about to publish a context named "faulty".
const (
	faultVariable = "BLOOMVINE_TEST_FAULT"

	stopsInTime  = "stops"    // it waits to be stopped
	stopsTooLate = "finishes" // it waits to be stopped, and then commits
	crashes      = "panics"
)

type faultyStore struct{ session.Store }

func (s faultyStore) Publish(ctx context.Context, builds []trust.Build) ([]trust.ContextStore, error) {
	if fault := os.Getenv(faultVariable); builds[0].Header.Context == "faulty" {
		if fault == crashes {
			panic("on purpose")
		}
		if <-ctx.Done(); fault == stopsTooLate {
			ctx = context.WithoutCancel(ctx)
		}
	}
	return s.Store.Publish(ctx, builds)
}

// TestExplorerWithAFault is the program that withFault starts.
func TestExplorerWithAFault(t *testing.T) {
	if os.Getenv(faultVariable) == "" {
		t.Skip("other tests run it, in a process of its own")
	}
	ctx, stop := signal.NotifyContext(t.Context(), syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	a := newApp(ctx, caller.NewLocal(os.Stdin, os.Stdout, os.Stderr))
	a.started = true
	os.Exit(a.report("bloomvine", a.runExplorer(ctx, func(start *tui.Start) error {
		start.Session = session.NewSession(session.Stores{
			Home: func(create bool) (session.Store, error) {
				store, err := a.openHome(create)
				return faultyStore{store}, err
			},
			Scratch: func() (session.Store, error) {
				store, err := openScratch()
				return faultyStore{store}, err
			},
		})
		_, err := start.Session.EnterHome(ctx, "")
		return err
	})))
}

// withFault shows a database in which the context "faulty" has old trust older.
func withFault(t *testing.T, db, fault string) *terminal {
	testkit.Must(t, onTerminal(db, "trust", "old", "older", "-c", "faulty").Run())
	cmd := exec.Command(os.Args[0], "-test.run=^TestExplorerWithAFault$")
	cmd.Env = onTerminal(db).Env
	cmd.Env = append(cmd.Env, faultVariable+"="+fault)
	return startTerminal(t, cmd, 200, 24).see("Around old")
}

// afterwards returns what was written once the terminal was restored.
func (t *terminal) afterwards() string {
	raw := string(t.written())
	return raw[strings.LastIndex(raw, "?1049l"):]
}

func (t *terminal) saidAfterwards(texts ...string) {
	t.tb.Helper()
	for _, text := range texts {
		if !strings.Contains(t.afterwards(), text) {
			t.tb.Errorf("the plain terminal lacks %q:\n%s", text, t.afterwards())
		}
	}
}

var outcomes = map[string]string{
	stopsInTime:  " was stopped, and nothing has changed.",
	stopsTooLate: " finished before it could be stopped.",
}

func TestAStoppedLoadReportsWhatReallyHappened(t *testing.T) {
	stored := map[string]string{stopsInTime: "old\tolder", stopsTooLate: "new\tnewer"}
	for fault, outcome := range outcomes {
		want := "Loading faulty.csv" + outcome
		for way, stop := range map[string]func(*terminal){
			"esc": func(tm *terminal) { tm.send("\x1b").see(want).send("q").exits(0) },
			"quit": func(tm *terminal) {
				tm.send("\x03").exits(0)
				tm.saidAfterwards(want)
			},
			"signal": func(tm *terminal) {
				tm.terminate()
				tm.saidAfterwards(want)
			},
		} {
			t.Run(fault+"/"+way, func(t *testing.T) {
				db := newDatabaseDir(t)
				path := writeTemp(t, "faulty.csv", "new,newer\n")
				stop(withFault(t, db, fault).send(":load '" + path + "' --replace\r").see("Storing"))
				wantOutput(t, onTerminal(db, "export", "-c", "faulty"), stored[fault])
			})
		}
	}
}

func TestAStoppedSaveOpenOrReplayReportsWhatReallyHappened(t *testing.T) {
	path := writeTemp(t, "faulty.csv", "new,newer\n")
	for fault, outcome := range outcomes {
		for title, c := range map[string]struct{ file, keys, before, after string }{
			`Saving "example"`:     {"example", "\r:save faulty --replace\r", "#example", "#faulty 8 users"},
			"Opening faulty.csv":   {path, "\r", "begins", "Around new"},
			"Preparing faulty.csv": {path, "r", "begins", "Replay"},
		} {
			t.Run(fault+"/"+title, func(t *testing.T) {
				tm := withFault(t, newDatabaseDir(t), fault).send("o" + c.file + "\r").see("begins").send(c.keys).see(title)
				tm.send("\x1b").see(title+outcome, map[string]string{stopsInTime: c.before, stopsTooLate: c.after}[fault])
			})
		}
	}
}

func TestAPanicRestoresTheTerminalAndKeepsTheEdits(t *testing.T) {
	db := newDatabaseDir(t)
	tm := withFault(t, db, crashes).send("oexample\r").see("begins").send("\r").see("Around A").send("tD\r").see("3 direct")
	tm.send(":save faulty --replace\r").exits(exitFailed)
	tm.saidAfterwards("on purpose", "may or may not have been made", `1 edit to "example"`)
	wantKept(t, db, "trust A D\n")
}

func TestAcknowledgementsDoNotRunIntoTheProgressBar(t *testing.T) {
	cmd := onTerminal(newDatabaseDir(t), "apply")
	lines, err := cmd.StdinPipe()
	testkit.Must(t, err)
	tm := startTerminal(t, cmd, 80, 24).see("Applying")
	fmt.Fprintln(lines, "trust A B")
	if screen := tm.see("ok 1").screen(); !strings.HasPrefix(screen, "ok 1") {
		t.Errorf("the terminal shows %q", strings.TrimSpace(screen))
	}
}
