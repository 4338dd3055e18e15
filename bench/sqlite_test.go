package main

import (
	"errors"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/bloomvine/bloomvine/internal/changeline"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/trust"
)

// A dense little network, so that triggers meet mutual trust and entries with one voucher or many.
func TestThePeerAgreesAndADifferenceShows(t *testing.T) {
	const users = 12
	random := rand.New(rand.NewPCG(1, 1))
	present := map[edge]bool{}
	var changes []change
	for len(changes) < 500 {
		if e := (edge{random.IntN(users), random.IntN(users)}); e.from != e.to {
			changes, present[e] = append(changes, change{e, present[e]}), !present[e]
		}
	}
	start := []edge{{users, 0}, {users, users + 1}, {users + 1, 0}, {users + 1, users}}

	b := &bench{scratch: t.TempDir(), work: t.TempDir()}
	file, err := b.sqliteOf("test", start, "")
	testkit.Must(t, err)
	db, err := openSQLite(file, changingPragmas)
	testkit.Must(t, err)
	defer db.Close()
	var theirs digest
	testkit.Must(t, errors.Join(changeSQLite(db, changes, 100), db.QueryRow(digestSQL).Scan(&theirs.entries, &theirs.vouchers, &theirs.mixed)))

	dir := filepath.Join(b.scratch, "db")
	applyInProcess(t, dir, changes)
	if checkMaps(dir, "SQLite", theirs) == nil {
		t.Error("the maps agree, although ours lack the first edges")
	}
	applyInProcess(t, dir, trustsOf(start))
	if err := checkMaps(dir, "SQLite", theirs); err != nil {
		t.Error(err)
	}
}

func applyInProcess(t *testing.T, dir string, changes []change) {
	t.Helper()
	err := withEngine(dir, func(engine *trust.Engine) error {
		for _, line := range changeLines(changes) {
			parsed, err := changeline.Parse(line)
			if err == nil {
				_, err = engine.Apply(benchContext, parsed)
			}
			if err != nil {
				return err
			}
		}
		return engine.Drain(t.Context(), nil)
	})
	testkit.Must(t, err)
}
