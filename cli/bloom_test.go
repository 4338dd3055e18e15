//go:build unix

package cli

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

func TestDedupeKeepsItsStateThroughSignals(t *testing.T) {
	t.Parallel()
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			state := filepath.Join(t.TempDir(), "seen.bloom")
			cmd := exec.CommandContext(t.Context(), "bloomvine", "bloom", "dedupe", "--state", state)
			in, err := cmd.StdinPipe()
			testkit.Must(t, err)
			out, err := cmd.StdoutPipe()
			testkit.Must(t, err)
			testkit.Must(t, cmd.Start())
			fmt.Fprint(in, "first\nunfinished")
			if line, err := bufio.NewReader(out).ReadString('\n'); line != "first\n" {
				t.Fatalf("%q, %v", line, err)
			}
			// A kill gives no warning, so only the saves on the way can help.
			for start := time.Now(); signal == syscall.SIGKILL && time.Since(start) < timeout; time.Sleep(20 * time.Millisecond) {
				if _, err := os.Stat(state); err == nil {
					break
				}
			}
			testkit.Must(t, cmd.Process.Signal(signal))
			_ = cmd.Wait() // it reports the signal
			again := exec.CommandContext(t.Context(), "bloomvine", "bloom", "dedupe", "--state", state)
			again.Stdin = strings.NewReader("first\nunfinished\n")
			if got, err := again.Output(); string(got) != "unfinished\n" {
				t.Errorf("the next run printed %q: %v", got, err)
			}
		})
	}
}

func TestPipedKeysFillTheScreenAndOutlastASignal(t *testing.T) {
	t.Parallel()
	db := filepath.Join(t.TempDir(), "db")
	cmd := onTerminal(db, "bloom", "view", "--items", "100")
	r, w, err := os.Pipe()
	testkit.Must(t, err)
	defer w.Close()
	defer r.Close()
	cmd.Stdin = r
	term := startTerminal(t, cmd, 80, 24).see("waiting for keys", "Room for 100 more keys")
	for i := range 150 {
		fmt.Fprintf(w, "key-%d\nkey-0\n", i)
	}
	term.see("Over 1%: 50 keys too many", "50% of the lines")
	testkit.Must(t, cmd.Process.Signal(syscall.SIGTERM))
	term.exits(1)
	kept, _ := filepath.Glob(filepath.Join(stateHome(db), "bloomvine", "unsaved", "filter-*.bloom"))
	if len(kept) != 1 {
		t.Fatalf("kept %q", kept)
	}
	startTerminal(t, onTerminal(db, "bloom", "info", kept[0]), 80, 24).see("Overfull: 100 keys fit at 1%").exits(0)
}

func TestATerminalGetsTheKindsSideBySide(t *testing.T) {
	t.Parallel()
	startTerminal(t, onTerminal(t.TempDir(), "bloom", "plan", "--items", "50M"), 80, 24).
		see("classic counting split-block scalable", "bytes 57 MiB 286 MiB 63 MiB 86 MiB").exits(0)
}
