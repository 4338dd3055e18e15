//go:build unix

package durability

import (
	"bufio"
	"errors"
	"flag"
	"io"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/bloomvine/bloomvine/cli" // so that a change to the program voids the cached result
	"github.com/bloomvine/bloomvine/internal/testkit"
)

// program is the path of the real binary.
var program string

func TestMain(m *testing.M) {
	if flag.Parse(); testing.Short() {
		return // which is for the race detector, and that does not reach into the program
	}
	dir, err := os.MkdirTemp("", "bloomvine-durability-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	program = filepath.Join(dir, "bloomvine")
	build := exec.Command("go", "build", "-buildvcs=false", "-ldflags=-s -w", "-o", program, "../..")
	build.Stderr = os.Stderr
	// One test runs the program as another user.
	if err := errors.Join(build.Run(), os.Chmod(dir, 0o755)); err != nil {
		log.Panic(err)
	}
	m.Run()
}

// A database is a folder, and the commands that a test runs on it.
type database struct {
	t   *testing.T
	dir string
}

func newDatabase(t *testing.T) database { return database{t, filepath.Join(t.TempDir(), "db")} }

func (d database) command(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(d.t.Context(), program, append(args, "--db", d.dir)...)
	cmd.Stderr = new(strings.Builder)
	return cmd
}

func messages(cmd *exec.Cmd) string { return cmd.Stderr.(*strings.Builder).String() }

// run returns the results of a command that must succeed.
func (d database) run(args ...string) string {
	d.t.Helper()
	return d.feed("", args...)
}

func (d database) feed(input string, args ...string) string {
	d.t.Helper()
	cmd := d.command(args...)
	cmd.Stdin = strings.NewReader(input)
	results, err := cmd.Output()
	if err != nil {
		d.t.Fatalf("bloomvine %v: %v\n%s", args, err, messages(cmd))
	}
	return string(results)
}

// checkRefused runs a command that must fail with one short message that holds want.
func (d database) checkRefused(cmd *exec.Cmd, want string) {
	d.t.Helper()
	err := cmd.Run()
	said := messages(cmd)
	if cmd.ProcessState.ExitCode() != 1 || !strings.Contains(said, want) || strings.Contains(said, "goroutine") || len(said) > 1000 {
		d.t.Errorf("%v: %v, want exit code 1 and a message with %q:\n%s", cmd.Args[1:], err, want, said)
	}
}

// files returns the length of each file in the folder.
func (d database) files() map[string]int64 {
	d.t.Helper()
	lengths := map[string]int64{}
	testkit.Must(d.t, filepath.Walk(d.dir, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			lengths[info.Name()] = info.Size()
		}
		return err
	}))
	return lengths
}

// startPiped starts a command whose output stays readable after it has died.
func (d database) startPiped(cmd *exec.Cmd) (io.WriteCloser, *bufio.Reader) {
	send, err := cmd.StdinPipe()
	testkit.Must(d.t, err)
	results, stdout, err := os.Pipe()
	testkit.Must(d.t, err)
	d.t.Cleanup(func() { results.Close() })
	defer stdout.Close()
	cmd.Stdout = stdout
	testkit.Must(d.t, cmd.Start())
	return send, bufio.NewReader(results)
}
