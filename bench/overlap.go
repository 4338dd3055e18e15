package main

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
)

const overlapEvents, overlapEventSize = 100_000, 50

// DuckDB gets numbers for names, in a stored table, and sorts only the top.
const (
	overlapLoadSQL = `
		CREATE TEMP TABLE rows AS SELECT DISTINCT * FROM read_csv('%s', header = true);
		CREATE TABLE event AS SELECT CAST(row_number() OVER (ORDER BY event) AS INTEGER) AS id, event AS name FROM rows GROUP BY event;
		CREATE TABLE took_part AS SELECT e.id AS event, CAST(dense_rank() OVER (ORDER BY member) AS INTEGER) AS member
			FROM rows JOIN event e ON e.name = rows.event ORDER BY 2, 1;`
	overlapSQL = `
		WITH top AS (
			SELECT a.event AS first, b.event AS second, count(*) AS shared FROM took_part a JOIN took_part b ON a.member = b.member AND a.event < b.event
			GROUP BY ALL ORDER BY shared DESC, first, second LIMIT 100)
		SELECT x.name, y.name, shared FROM top JOIN event x ON x.id = first JOIN event y ON y.id = second ORDER BY shared DESC, first, second`
)

func (b *bench) compareOverlap() error {
	for _, c := range []struct {
		input  string
		member func(*rand.Rand) int
	}{
		{"5 million pairs of 2 million members", func(r *rand.Rand) int { return r.IntN(2_000_000) }},
		{"5 million pairs of 200,000 members", func(r *rand.Rand) int { return r.IntN(200_000) }},
		{"5 million pairs of a million members, some very active", func(r *rand.Rand) int { return int(1e6 * math.Pow(r.Float64(), 2)) }},
	} {
		if err := b.compareOverlapOf(c.input, c.member); err != nil {
			return err
		}
	}
	return nil
}

func (b *bench) compareOverlapOf(input string, member func(*rand.Rand) int) error {
	work, err := os.MkdirTemp(b.scratch, "overlap")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	pairs, dir, duck := filepath.Join(work, "pairs.csv"), filepath.Join(work, "db"), filepath.Join(work, "pairs.duckdb")
	if err := writeSmallEvents(pairs, member); err != nil {
		return err
	}
	for _, load := range []*exec.Cmd{b.bloomvine("relation", "load", "r", pairs, "--db", dir), duckDB(duck, fmt.Sprintf(overlapLoadSQL, pairs))} {
		if _, err := output(load); err != nil {
			return err
		}
	}
	ours, err := b.leastProcess(func() *exec.Cmd { return b.bloomvine("relation", "overlap", "r", "--limit", "100", "--db", dir) })
	if err != nil {
		return err
	}
	theirs, err := b.leastProcess(func() *exec.Cmd { return duckDB(duck, overlapSQL) })
	if err != nil {
		return err
	}
	if withoutJaccard := regexp.MustCompile("\t[^\t]*\n").ReplaceAll(ours.stdout, []byte("\n")); !sameRows(withoutJaccard, theirs.stdout) {
		return errors.New("DuckDB ranks other pairs")
	}
	b.report(result{work: "Overlap, top 100: time", input: input, peer: "DuckDB", ours: took(ours.wall), theirs: took(theirs.wall), atLeast: 2})
	b.report(result{work: "Overlap, top 100: memory", input: input, peer: "DuckDB", ours: size(ours.peakMemory), theirs: size(theirs.peakMemory)})
	return nil
}

func writeSmallEvents(path string, member func(*rand.Rand) int) error {
	random := rand.New(rand.NewPCG(1, 2))
	return writeFile(path, func(out *bufio.Writer) {
		out.WriteString("event,member\n")
		for event := range overlapEvents {
			for range overlapEventSize {
				fmt.Fprintf(out, "event-%06d,member-%07d\n", event, member(random))
			}
		}
	})
}
