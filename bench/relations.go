package main

import (
	"bufio"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/relation"
)

const (
	relationEvents, relationMembers = 100, 200_000
	relationInput                   = "100 × 200,000, a quarter full"
	openedEvent, cameEvent          = "event-017", "event-042"
)

// A junction is one way to keep pairs in SQLite. Each has one index, its primary
// key, which is all that the count needs and the least that could be stored.
type junction struct{ title, load, count string }

var junctions = []junction{{
	title: "SQLite, names in the junction",
	load: `CREATE TABLE took_part (event TEXT, member TEXT, PRIMARY KEY (event, member)) WITHOUT ROWID;
.import --csv --skip 1 '%s' took_part`,
	count: `SELECT count(*) FROM (SELECT member FROM took_part WHERE event = '%s' EXCEPT SELECT member FROM took_part WHERE event = '%s' ORDER BY 1)`,
}, {
	title: "SQLite, ids in the junction",
	load: `CREATE TEMP TABLE rows (event TEXT, member TEXT);
.import --csv --skip 1 --schema temp '%s' rows
CREATE TABLE event (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
CREATE TABLE member (id INTEGER PRIMARY KEY, name TEXT UNIQUE);
CREATE TABLE took_part (event INTEGER, member INTEGER, PRIMARY KEY (event, member)) WITHOUT ROWID;
INSERT INTO event (name) SELECT DISTINCT event FROM rows;
INSERT INTO member (name) SELECT DISTINCT member FROM rows ORDER BY 1;
INSERT INTO took_part SELECT e.id, m.id FROM rows CROSS JOIN event e ON e.name = rows.event CROSS JOIN member m ON m.name = rows.member;`,
	count: `SELECT count(*) FROM (SELECT member FROM took_part WHERE event = (SELECT id FROM event WHERE name = '%s')
		EXCEPT SELECT member FROM took_part WHERE event = (SELECT id FROM event WHERE name = '%s') ORDER BY 1)`,
}}

func relationComparisons() []comparison {
	return []comparison{
		{"relation", "load a relation and count one event less another, beside SQLite's junction tables", (*bench).compareRelation},
		{"overlap", "rank the pairs of 100,000 events by shared members, beside DuckDB's self-join", (*bench).compareOverlap},
	}
}

// relationCosts are what one program took, and what it counted.
type relationCosts struct {
	loading
	inProcess, asProcess time.Duration
	count                int
}

func (b *bench) compareRelation() error {
	file := filepath.Join(b.scratch, "pairs.csv")
	defer os.Remove(file)
	if err := writePairs(file); err != nil {
		return err
	}
	ours, err := b.ourRelation(file)
	if err != nil {
		return err
	}
	for _, j := range junctions {
		theirs, err := b.theirRelation(file, j)
		if err != nil {
			return err
		}
		if ours.count != theirs.count {
			return fmt.Errorf("we count %d, and %s counts %d", ours.count, j.title, theirs.count)
		}
		report := func(work string, ours, theirs cost, atLeast float64) {
			b.report(result{work: "Relation: " + work, input: relationInput, peer: j.title, ours: ours, theirs: theirs, atLeast: atLeast})
		}
		report("load", took(ours.wall), took(theirs.wall), 2)
		report("disk", size(ours.disk), size(theirs.disk), 10)
		report("and-not count", took(ours.inProcess), took(theirs.inProcess), 2)
		report("and-not count, whole process", took(ours.asProcess), took(theirs.asProcess), 0)
	}
	return nil
}

// writePairs sorts the rows by event and member, as a report would, which is also SQLite's best case.
func writePairs(path string) error {
	random := rand.New(rand.NewPCG(1, 2))
	return writeFile(path, func(out *bufio.Writer) {
		out.WriteString("event,member\n")
		for event := range relationEvents {
			for member := range relationMembers {
				if random.IntN(4) == 0 {
					row := fmt.Appendf(out.AvailableBuffer(), "event-%03d,", event)
					_, _ = out.Write(append(bloom.Sequential.AppendKey(row, 0, member), '\n')) // Flush reports it
				}
			}
		}
	})
}

func (b *bench) ourRelation(file string) (c relationCosts, err error) {
	dir := filepath.Join(b.scratch, "relation")
	defer os.RemoveAll(dir)
	if c.loading, err = b.measureLoad(dir, func() *exec.Cmd { return b.bloomvine("relation", "load", "r", file, "--db", dir) }); err != nil {
		return c, err
	}
	c.asProcess, err = b.timeCommand("relation", "count", "r", openedEvent, "--not", cameEvent, "--db", dir)
	if err != nil {
		return c, err
	}
	store, err := badgerstore.Open(dir)
	if err != nil {
		return c, err
	}
	catalog := relation.NewCatalog(store)
	query := relation.Query{Event: openedEvent, Terms: []relation.Term{{Operator: relation.Not, Event: cameEvent}}}
	c.inProcess, err = medianOf(func() (err error) {
		c.count, err = catalog.Count("r", query)
		return err
	})
	return c, errors.Join(err, store.Close())
}

func (b *bench) theirRelation(file string, j junction) (c relationCosts, err error) {
	path := filepath.Join(b.scratch, "relation.sqlite")
	defer os.Remove(path)
	c.loading, err = b.measureLoad(path, func() *exec.Cmd {
		load := exec.Command("sqlite3", "-bail", path)
		load.Stdin = strings.NewReader(loadingPragmas + "; PRAGMA cache_size = -500000; PRAGMA temp_store = memory;\n" + fmt.Sprintf(j.load, file))
		return load
	})
	if err != nil {
		return c, err
	}
	query := fmt.Sprintf(j.count, openedEvent, cameEvent)
	c.asProcess, err = medianOf(func() error {
		_, err := output(exec.Command("sqlite3", path, query))
		return err
	})
	if err != nil {
		return c, err
	}
	db, err := openSQLite(path, "")
	if err != nil {
		return c, err
	}
	c.inProcess, err = medianOf(func() error { return db.QueryRow(query).Scan(&c.count) })
	return c, errors.Join(err, db.Close())
}
