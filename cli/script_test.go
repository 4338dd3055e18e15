package cli

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// TestMain puts the test binary on the PATH as bloomvine.
func TestMain(m *testing.M) {
	// The race detector otherwise waits a second at each exit.
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	testscript.Main(m, map[string]func(){"bloomvine": func() { os.Exit(mainBesideHolder()) }})
}

var otherProgram = flag.String("program", "", "a `command` that the scripts run as bloomvine, such as an emulator and a released program")

// mainOrProgram is Main, unless $PROGRAM names another program to test.
func mainOrProgram() int {
	words := strings.Fields(os.Getenv("PROGRAM"))
	if len(words) == 0 {
		return Main()
	}
	program := exec.Command(words[0], append(words[1:], os.Args[1:]...)...)
	program.Stdin, program.Stdout, program.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := program.Run(); program.ProcessState == nil {
		panic(err)
	}
	return program.ProcessState.ExitCode()
}

// mainBesideHolder is mainOrProgram. If $HOLDER is set, another process holds the database meanwhile.
func mainBesideHolder() int {
	args, dir := os.Args[1:], os.Getenv("BLOOMVINE_DB")
	if at := slices.Index(args, "--db"); at >= 0 && at+1 < len(args) {
		dir = args[at+1]
	}
	if os.Getenv("HOLDER") == "" || !badgerstore.IsDatabase(dir) || slices.Contains(args, "restore") || slices.Contains(args, "--salvage") {
		return mainOrProgram()
	}
	whole, _ := filepath.Abs(dir)
	holder := exec.Command("bloomvine", "apply", "--no-wait", "-c", "unused", "--db", whole)
	holder.Dir, holder.Env = "/", append(os.Environ(), "HOLDER=")
	var said strings.Builder
	holder.Stderr = &said
	lines, _ := holder.StdinPipe()
	acks, _ := holder.StdoutPipe()
	if err := holder.Start(); err != nil {
		panic(err)
	}
	fmt.Fprintln(lines)
	_, unopened := acks.Read(make([]byte, 16))
	code := mainOrProgram()
	lines.Close()
	if err := holder.Wait(); err != nil && unopened == nil {
		panic("the holder failed: " + said.String())
	}
	return code
}

// TestScripts runs testdata/script/*.txtar, each with an empty database in $WORK/db.
// Under the condition [data], $DATA is the folder of real networks and filters.
func TestScripts(t *testing.T) {
	if testing.Short() && runtime.GOOS != "windows" {
		t.Skip("a short run has them only through a holder")
	}
	runScripts(t, "")
}

// TestScriptsThroughAHolder demands the same of the commands when another process runs them.
func TestScriptsThroughAHolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("there is no socket here")
	}
	runScripts(t, "yes")
}

func runScripts(t *testing.T, holder string) {
	data := os.Getenv("BLOOMVINE_TESTDATA")
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("BLOOMVINE_DB", filepath.Join(env.WorkDir, "db"))
			env.Setenv("DATA", data)
			env.Setenv("HOLDER", holder)
			env.Setenv("PROGRAM", *otherProgram)
			testdata, err := filepath.Abs("testdata")
			env.Setenv("TESTDATA", testdata)
			return err
		},
		Condition: func(name string) (bool, error) {
			if name != "data" {
				return false, errors.New("unknown condition")
			}
			return data != "", nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand, "lines": writeLines, "lose-job": loseJob, "sha256": checkSHA256},
	})
}

// exits is the script command "exits CODE PROGRAM ARGS...".
func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits CODE PROGRAM ARGS...")
	}
	code := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("the exit code is %d, want %s", code, args[0])
	}
}

// expand is the script command "expand FILES...", which fills in the variables that they hold.
func expand(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(os.Expand(ts.ReadFile(file), ts.Getenv)), 0o600))
	}
}

// writeLines is the script command "lines FILE N", which writes the numbers from 1 to N.
func writeLines(ts *testscript.TestScript, _ bool, args []string) {
	n, err := strconv.Atoi(args[1])
	ts.Check(err)
	var text []byte
	for i := range n {
		text = fmt.Appendln(text, i+1)
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), text, 0o600))
}

// checkSHA256 is the script command "sha256 FILE SUM".
func checkSHA256(ts *testscript.TestScript, _ bool, args []string) {
	if sum := fmt.Sprintf("%x", sha256.Sum256([]byte(ts.ReadFile(args[0])))); sum != args[1] {
		ts.Fatalf("the checksum is %s", sum)
	}
}

// loseJob is the script command "lose-job CONTEXT JOB", which makes maps drift.
func loseJob(ts *testscript.TestScript, _ bool, args []string) {
	job, err := strconv.Atoi(args[1])
	ts.Check(err)
	store, err := badgerstore.Open(ts.Getenv("BLOOMVINE_DB"))
	ts.Check(err)
	defer store.Close()
	engine, err := trust.Open(store)
	ts.Check(err)
	ts.Check(lab.Faults{Engine: engine, Context: model.Context(args[0])}.Lose(model.Seq(job)))
}
