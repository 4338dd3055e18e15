//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
)

const homework = `format: 2
title: Week one
step: Guess
set: network example
ask: Who comes first?
right: B
reply: Yes.
wrong: H
reply: No.
step: Count
pick: extra = 100 900 200 300 400 500 600 700
puzzle: Add {extra} to the users.
answer: users + extra
hint: There are {users}.
then: That is all.
`

func TestHomeworkIsRecordedAndTallied(t *testing.T) {
	dir, db := t.TempDir(), newDatabaseDir(t)
	file := func(name string) string { return filepath.Join(dir, name) }
	testkit.Must(t, os.WriteFile(file("week1.lesson"), []byte(homework), 0o600))
	learn := func(args ...string) *exec.Cmd { return onTerminal(db, append([]string{"learn"}, args...)...) }
	sit := func(args ...string) *terminal {
		return startTerminal(t, learn(append(args, file("week1.lesson"))...), 80, 24).see("Who comes first?")
	}

	// Ada goes back to mend a wrong answer, takes a hint, and misses once.
	ada := sit("--name", "Ada", "--report", file("ada.json")).see("recorded in")
	ada.send("b").see("You guessed").send("<").see("Predict").send("a").see("You were right").send("\r").see("Add 500 to")
	ada.send("H").see("There are 8").send("7\r").see("Not 7").send("508\r").see("Solved").send("\r").see("0 of 1 prediction right and 1 of 1 puzzle solved", "Your work is in").send("q").exits(0)

	// Ben breaks off, and at his second sitting gives up the puzzle before he solves it.
	sit("--name", "=Ben", "--seed", "ada", "--report", file("ben.json")).send("a").see("You were right").send("q").see("Lessons").send("q").exits(0)
	ben := sit("--report", file("ben.json")).send("b").see("You guessed").send("\r").see("Add 500 to")
	ben.send(">").see("That is all").send("<").see("Add 500 to").send("508\r").see("Solved").send("q").see("Lessons").send("q").exits(0)

	var notes strings.Builder
	tally := learn("--tally", file("ben.json"), file("ada.json"), file("ada.json"))
	tally.Stderr = &notes
	out, err := tally.Output()
	testkit.Must(t, err)
	rows := strings.Split(string(out), "\n")
	for i, want := range []string{
		"student lesson finished right questions solved puzzles hints skipped missed minutes",
		"'=Ben week1 yes 1 1 0 1 0 1 2 ",
		"Ada week1 yes 0 1 1 1 1 0 1 2 ",
	} {
		if len(rows) != 4 || !strings.HasPrefix(strings.ReplaceAll(rows[i], "\t", " "), want) {
			t.Fatalf("row %d should begin %q:\n%s", i, want, out)
		}
	}
	if want := "2 of 2 missed week1, step 2:\n  Add 500 to the users.\n  1 answered \"7\"\n1 of 2 missed week1, step 1:\n  Who comes first?"; !strings.Contains(notes.String(), want) {
		t.Errorf("the notes lack %q:\n%s", want, &notes)
	}

	startTerminal(t, learn("--name", "Cy", "--report", file("ada.json")), 200, 24).see(`begun with the name "Ada"`).exits(1)
	startTerminal(t, learn("--report", file("week1.lesson")), 200, 24).see("is no report").exits(1)
	if kept, _ := os.ReadFile(file("week1.lesson")); string(kept) != homework {
		t.Errorf("the lesson became:\n%s", kept)
	}
}
