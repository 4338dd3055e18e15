package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// DuckDB reads the same file, and stores the statements and the maps as bloomvine does.
const duckLoadSQL = `
	SET preserve_insertion_order = false;
	CREATE TABLE trusts AS FROM read_csv('%s', header = true, columns = {truster: INTEGER, trusted: INTEGER});
	CREATE TABLE computed AS
		SELECT own.truster AS viewer, theirs.trusted AS member, CAST(count(*) AS INTEGER) AS vouchers
		FROM trusts own JOIN trusts theirs ON theirs.truster = own.trusted
		WHERE theirs.trusted != own.truster GROUP BY ALL;`

// A loading is the least that any round of a load cost.
type loading struct {
	wall         time.Duration
	memory, disk int64
}

func (b *bench) compareLoad(n *network) error {
	dir, file := filepath.Join(b.scratch, "load"), filepath.Join(b.scratch, "load.duckdb")
	defer os.RemoveAll(dir)
	defer os.RemoveAll(file)
	ours, err := b.measureLoad(dir, func() *exec.Cmd { return b.loadCommand(n.edgeFile, dir) })
	if err != nil {
		return err
	}
	theirs, err := b.measureLoad(file, func() *exec.Cmd { return duckDB(file, fmt.Sprintf(duckLoadSQL, n.edgeFile)) })
	if err != nil {
		return err
	}
	var maps digest
	row, err := output(duckDB(file, digestSQL))
	if err == nil {
		_, err = fmt.Sscanf(string(row), "%d,%d,%d", &maps.entries, &maps.vouchers, &maps.mixed)
	}
	if err == nil {
		err = checkMaps(dir, "DuckDB", maps)
	}
	if err != nil {
		return err
	}
	b.report(result{work: "Load: time", input: n.title, peer: "DuckDB", ours: took(ours.wall), theirs: took(theirs.wall), atLeast: 4})
	b.report(result{work: "Load: memory", input: n.title, peer: "DuckDB", ours: size(ours.memory), theirs: size(theirs.memory), atLeast: 2})
	b.report(result{work: "Load: disk", input: n.title, peer: "DuckDB", ours: size(ours.disk), theirs: size(theirs.disk), atLeast: 2})
	return nil
}

func duckDB(file, script string) *exec.Cmd {
	return exec.Command("duckdb", "-bail", "-csv", "-noheader", file, script)
}

func (b *bench) loadCommand(source, dir string) *exec.Cmd {
	return b.bloomvine("load", source, "-c", string(benchContext), "--db", dir)
}

func (b *bench) measureLoad(path string, load func() *exec.Cmd) (l loading, err error) {
	l.wall, err = b.fastest(func() (time.Duration, error) {
		if err := os.RemoveAll(path); err != nil {
			return 0, err
		}
		p, err := measureProcess(load())
		if l.memory == 0 || p.peakMemory < l.memory {
			l.memory = p.peakMemory
		}
		return p.wall, err
	})
	var diskErr error
	l.disk, diskErr = diskUse(path)
	return l, errors.Join(err, diskErr)
}

// loaded returns the folder of a database with a file or fixture in it, which this run loads only once.
func (b *bench) loaded(source string) (string, error) {
	dir := filepath.Join(b.scratch, filepath.Base(source)+".db")
	if _, err := os.Stat(dir); err == nil {
		return dir, nil
	}
	_, err := output(b.loadCommand(source, dir))
	return dir, err
}
