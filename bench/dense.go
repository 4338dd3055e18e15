package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

const denseUsers = 20_000

// DuckDB only stores the rows. It is fastest when it is told their layout, may reorder them, and does not compress them.
const duckImportSQL = `
	SET preserve_insertion_order = false;
	SET force_compression = 'uncompressed';
	CREATE TABLE follows AS FROM read_csv('%s', header = true, auto_detect = false, quote = '', escape = '',
		columns = {follower: VARCHAR, followed: VARCHAR});`

// writeDense writes a follow graph shaped like a social network's: each user follows
// 300 to 3,000 others, about 700 on average, and a few users are followed by nearly all.
func writeDense(path string, users int) error {
	random := rand.New(rand.NewPCG(1, 2))
	return writeFile(path, func(out *bufio.Writer) {
		out.WriteString("from,to\n")
		for user := range users {
			follows := min(3000, int(300/math.Pow(1-random.Float64(), 1/1.5)))
			for chosen := map[int]bool{user: true}; len(chosen) <= follows; {
				other := int(math.Pow(float64(users), random.Float64())) - 1
				if random.IntN(4) == 0 {
					other = random.IntN(users)
				}
				if !chosen[other] {
					chosen[other] = true
					fmt.Fprintf(out, "u%d,u%d\n", user, other)
				}
			}
		}
	})
}

func (b *bench) compareDense() error {
	const input = "14 million follows"
	source, dir, file := filepath.Join(b.scratch, "dense.csv"), filepath.Join(b.scratch, "dense"), filepath.Join(b.scratch, "dense.duckdb")
	for _, path := range []string{source, dir, file} {
		defer os.RemoveAll(path)
	}
	if err := writeDense(source, denseUsers); err != nil {
		return err
	}
	ours, ourErr := b.measureLoad(dir, func() *exec.Cmd { return b.loadCommand(source, dir) })
	theirs, theirErr := b.measureLoad(file, func() *exec.Cmd { return duckDB(file, fmt.Sprintf(duckImportSQL, source)) })
	shown, showErr := b.fastest(func() (wait time.Duration, err error) {
		err = b.onTerminal([]string{"explore", source, "--memory"}, func(t *terminal) error {
			wait, err = t.await(firstMap)
			return err
		})
		return wait, err
	})
	if err := errors.Join(ourErr, theirErr, showErr, b.checkDense(dir, file)); err != nil {
		return err
	}
	b.report(result{work: "Import: time", input: input, peer: "DuckDB", ours: took(ours.wall), theirs: took(theirs.wall), atLeast: 1.5})
	b.report(result{work: "Import: memory", input: input, peer: "DuckDB", ours: size(ours.memory), theirs: size(theirs.memory), atMost: 2})
	b.report(result{work: "Import: disk", input: input, peer: "DuckDB", ours: size(ours.disk), theirs: size(theirs.disk)})
	b.report(result{work: "explore, to its first map", input: input, peer: "DuckDB's import", ours: took(shown), theirs: took(theirs.wall), atLeast: 1.5})
	return nil
}

func (b *bench) checkDense(dir, file string) error {
	var ours, theirs struct{ Users, Trusts int }
	stats, err := output(b.bloomvine("stats", "--json", "--db", dir))
	if err == nil {
		err = json.Unmarshal(stats, &ours)
	}
	row, readErr := output(duckDB(file, "SELECT count(DISTINCT follower), count(*) FROM follows"))
	if err = errors.Join(err, readErr); err == nil {
		_, err = fmt.Sscanf(string(row), "%d,%d", &theirs.Users, &theirs.Trusts)
	}
	if err == nil && ours != theirs {
		return fmt.Errorf("we hold %+v, and DuckDB %+v", ours, theirs)
	}
	return err
}
