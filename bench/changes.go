package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

const (
	streamLength       = 20_000
	acknowledgedLength = 5_000
)

type change struct {
	edge
	withdrawn bool
}

// A workload is a network less some sampled edges, and changes that by turns
// add one of those and withdraw another. No change repeats or undoes an earlier one.
type workload struct {
	changes     []change
	dir, sqlite string // the two databases before the changes
}

func (b *bench) workloadOf(n *network, moreSQL string) (w workload, err error) {
	sampled := rand.New(rand.NewPCG(1, 1)).Perm(len(n.edges))[:streamLength]
	heldBack := map[edge]bool{}
	for i, row := range sampled {
		c := change{edge: n.edges[row], withdrawn: i%2 == 1}
		w.changes, heldBack[c.edge] = append(w.changes, c), !c.withdrawn
	}
	start := slices.DeleteFunc(slices.Clone(n.edges), func(e edge) bool { return heldBack[e] })
	file := filepath.Join(b.scratch, n.name+"-start.csv")
	if err := os.WriteFile(file, edgeList(start), 0o666); err != nil {
		return w, err
	}
	if w.dir, err = b.loaded(file); err != nil {
		return w, err
	}
	// The peer has no cap, and the edges held back must fit again.
	if _, err := output(b.bloomvine("context", "cap", string(benchContext), "1000000", "--db", w.dir)); err != nil {
		return w, err
	}
	w.sqlite, err = b.sqliteOf(n.name, start, moreSQL)
	return w, err
}

func changeLines(changes []change) []string {
	lines := make([]string, len(changes))
	for i, c := range changes {
		verb := "trust"
		if c.withdrawn {
			verb = "untrust"
		}
		lines[i] = fmt.Sprintln(verb, c.from, c.to)
	}
	return lines
}

func (b *bench) compareStream(n *network) error {
	r := result{work: "Stream of 20,000 changes", peer: "SQLite, 1,000 a commit", atLeast: 15}
	return b.compareChanges(n, r, streamLength, 1000, b.applyAtOnce)
}

func (b *bench) compareAcknowledged(n *network) error {
	r := result{work: "5,000 acknowledged changes", peer: "SQLite, one a commit", atLeast: 2}
	return b.compareChanges(n, r, acknowledgedLength, 1, func(dir string, lines []string) error {
		_, err := b.applyInTurn(dir, lines)
		return err
	})
}

// compareChanges times our whole process, from its start until the queue is drained
// and the database closed, and SQLite only from its first change to its last commit.
func (b *bench) compareChanges(n *network, r result, length, perCommit int, apply func(dir string, lines []string) error) error {
	w, err := b.workloadOf(n, "")
	if err != nil {
		return err
	}
	changes, copies := w.changes[:length], filepath.Join(b.scratch, "copies")
	dir, file := filepath.Join(copies, "db"), filepath.Join(copies, "peer.sqlite")
	defer os.RemoveAll(copies)

	ours, err := b.fastest(func() (time.Duration, error) {
		if err := errors.Join(os.RemoveAll(dir), os.CopyFS(dir, os.DirFS(w.dir))); err != nil {
			return 0, err
		}
		lines := changeLines(changes)
		return timeSettled(func() error { return apply(dir, lines) })
	})
	if err != nil {
		return err
	}
	var maps digest
	theirs, err := b.fastest(func() (wall time.Duration, err error) {
		if err := copyFile(file, w.sqlite); err != nil {
			return 0, err
		}
		db, err := openSQLite(file, changingPragmas)
		if err != nil {
			return 0, err
		}
		defer db.Close()
		if wall, err = timeSettled(func() error { return changeSQLite(db, changes, perCommit) }); err != nil || maps.entries > 0 {
			return wall, err
		}
		return wall, db.QueryRow(digestSQL).Scan(&maps.entries, &maps.vouchers, &maps.mixed)
	})
	if err == nil {
		err = checkMaps(dir, "SQLite", maps)
	}
	if err == nil {
		r.input, r.ours, r.theirs = n.title, took(ours), took(theirs)
		b.report(r)
	}
	return err
}

func (b *bench) applyAtOnce(dir string, lines []string) error {
	cmd := b.bloomvine("apply", "--db", dir)
	cmd.Stdin = strings.NewReader(strings.Join(lines, ""))
	_, err := output(cmd)
	return err
}

// applyInTurn sends each line once the last is acknowledged, and returns how long each waited.
func (b *bench) applyInTurn(dir string, lines []string) (waits []time.Duration, err error) {
	cmd := b.bloomvine("apply", "--db", dir)
	var messages strings.Builder
	cmd.Stderr = &messages
	send, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	results, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	acks := bufio.NewScanner(results)
	for i, line := range lines {
		start := time.Now()
		if _, err := io.WriteString(send, line); err != nil || !acks.Scan() || acks.Text() != fmt.Sprint("ok ", i+1) {
			break
		}
		waits = append(waits, time.Since(start))
	}
	if err := errors.Join(send.Close(), cmd.Wait()); err != nil || len(waits) < len(lines) {
		return nil, fmt.Errorf("apply acknowledged %d of %d lines and said %q: %w", len(waits), len(lines), &messages, err)
	}
	return waits, nil
}
