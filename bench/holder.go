package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

const namesChecked = 1_000_000

func holderComparisons() []comparison {
	return []comparison{
		{"check", "a million names through check, beside SQLite joining them to its stored table", onEachNetwork((*bench).compareCheck)},
		{"served", "one command through the explorer, beside the same alone", onEachNetwork((*bench).compareServed)},
		{"watched", "a stream of 20,000 changes through the explorer, beside apply alone", onEachNetwork((*bench).compareWatched)},
	}
}

// The peer joins only the vouchers, where we also give the standing and the warnings.
const checkSQL = `PRAGMA temp_store = MEMORY;
PRAGMA mmap_size = 4000000000;
CREATE TEMP TABLE names (name INTEGER);
.import --schema temp %s names
.mode tabs
SELECT name, coalesce(vouchers, 0) FROM names LEFT JOIN computed ON viewer = %d AND member = name;
`

// compareCheck asks about random users, for the viewer with the largest trustmap.
func (b *bench) compareCheck(n *network) error {
	w, err := b.workloadOf(n, "")
	if err != nil {
		return err
	}
	widest, _ := n.graph.Widest()
	viewer, _ := strconv.Atoi(string(n.graph.Users[widest]))
	var names []byte
	for random, count := rand.New(rand.NewPCG(1, 1)), 0; count < namesChecked; {
		if user := random.IntN(len(n.graph.Users)); user != int(widest) { // the peer counts no vouchers for the viewer
			names, count = append(append(names, n.graph.Users[user]...), '\n'), count+1
		}
	}
	file := filepath.Join(b.scratch, "names.txt")
	if err := os.WriteFile(file, names, 0o666); err != nil {
		return err
	}
	ours, err := b.leastProcess(func() *exec.Cmd { return b.bloomvine("check", strconv.Itoa(viewer), file, "--db", w.dir) })
	if err != nil {
		return err
	}
	theirs, err := b.leastProcess(func() *exec.Cmd {
		cmd := exec.Command("sqlite3", "-bail", w.sqlite)
		cmd.Stdin = strings.NewReader(fmt.Sprintf(checkSQL, file, viewer))
		return cmd
	})
	if err != nil {
		return err
	}
	if ours, theirs := sumOfColumn(ours.stdout, 2), sumOfColumn(theirs.stdout, 1); ours != theirs {
		return fmt.Errorf("the vouchers add up to %d, and SQLite's to %d", ours, theirs)
	}
	b.report(result{work: "A million names through check", input: n.title, peer: "SQLite", ours: took(ours.wall), theirs: took(theirs.wall), atLeast: 3})
	return nil
}

func sumOfColumn(rows []byte, column int) (sum int) {
	for row := range strings.Lines(string(rows)) {
		if cells := strings.Fields(row); len(cells) > column {
			n, _ := strconv.Atoi(cells[column])
			sum += n
		}
	}
	return sum
}

// onCopy runs work on a copy of a database, alone and then with the explorer open on it.
func (b *bench) onCopy(original string, work func(dir string) (time.Duration, error)) (alone, served time.Duration, err error) {
	dir := filepath.Join(b.scratch, "copy")
	defer os.RemoveAll(dir)
	fresh := func() error { return errors.Join(os.RemoveAll(dir), os.CopyFS(dir, os.DirFS(original))) }
	alone, err = b.fastest(func() (time.Duration, error) {
		if err := fresh(); err != nil {
			return 0, err
		}
		return work(dir)
	})
	if err != nil {
		return 0, 0, err
	}
	served, err = b.fastest(func() (wall time.Duration, err error) {
		if err := fresh(); err != nil {
			return 0, err
		}
		err = b.onTerminal([]string{"--db", dir}, func(t *terminal) error {
			if err := (keyScript{screen: firstMap}).reach(t); err != nil {
				return err
			}
			done := make(chan error, 1)
			go func() {
				var err error
				wall, err = work(dir)
				done <- err
			}()
			for len(done) == 0 { // a terminal that nobody reads would stop the explorer
				t.next(frameSilence)
			}
			return <-done
		})
		return wall, err
	})
	return alone, served, err
}

func (b *bench) compareServed(n *network) error {
	dir, err := b.loaded(n.edgeFile)
	if err != nil {
		return err
	}
	viewer := strconv.Itoa(n.edges[len(n.edges)/2].from)
	for command, args := range map[string]func(run int) []string{
		"map":   func(int) []string { return []string{"map", viewer} },
		"trust": func(run int) []string { return []string{"trust", viewer, "new" + strconv.Itoa(run)} },
	} {
		alone, served, err := b.onCopy(dir, func(dir string) (time.Duration, error) {
			run := 0
			return medianOf(func() error {
				run++
				_, err := output(b.bloomvine(append(args(run), "--db", dir)...))
				return err
			})
		})
		if err != nil {
			return err
		}
		b.report(result{work: command + " through the explorer", input: n.title, peer: "alone", ours: took(served), theirs: took(alone), atMost: 1})
	}
	return nil
}

func (b *bench) compareWatched(n *network) error {
	w, err := b.workloadOf(n, "")
	if err != nil {
		return err
	}
	lines := changeLines(w.changes)
	alone, served, err := b.onCopy(w.dir, func(dir string) (time.Duration, error) {
		return timeSettled(func() error { return b.applyAtOnce(dir, lines) })
	})
	if err == nil {
		b.report(result{work: "20,000 changes through the explorer", input: n.title, peer: "alone", ours: took(served), theirs: took(alone), atMost: 2})
	}
	return err
}
