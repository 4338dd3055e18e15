package main

import (
	"crypto/sha256"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"

	_ "github.com/mattn/go-sqlite3"
)

//go:embed peer.sql
var peerSQL []byte

const (
	loadingPragmas  = "PRAGMA journal_mode = off; PRAGMA synchronous = off"
	changingPragmas = "PRAGMA journal_mode = wal; PRAGMA synchronous = full"
)

func openSQLite(path, pragmas string) (*sql.DB, error) {
	db, err := sql.Open("sqlite3", path+"?_mutex=no")
	if err != nil {
		return nil, err
	}
	db.SetMaxOpenConns(1) // pragmas belong to a connection
	if _, err := db.Exec("PRAGMA cache_size = -500000; PRAGMA temp_store = memory; " + pragmas); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

// sqliteOf returns a file with the maps of these edges, on which it has then run moreSQL. It is slow to
// build, so the work folder keeps it, under a name that changes with the edges and the SQL.
func (b *bench) sqliteOf(name string, edges []edge, moreSQL string) (path string, err error) {
	script := peerSQL
	if b.sql != "" {
		if script, err = os.ReadFile(b.sql); err != nil {
			return "", err
		}
	}
	script = slices.Concat(script, []byte(moreSQL))
	sum := sha256.Sum256(slices.Concat(script, edgeList(edges)))
	path = filepath.Join(b.work, fmt.Sprintf("%s-%x.sqlite", name, sum[:6]))
	if _, err := os.Stat(path); err == nil {
		return path, nil
	}
	log.Printf("   building %s", filepath.Base(path))
	draft := filepath.Join(b.scratch, "draft.sqlite")
	defer os.Remove(draft)
	db, err := openSQLite(draft, loadingPragmas)
	if err != nil {
		return "", err
	}
	if err := errors.Join(fillSQLite(db, edges, string(script)), db.Close()); err != nil {
		return "", err
	}
	return path, os.Rename(draft, path)
}

func fillSQLite(db *sql.DB, edges []edge, script string) error {
	if _, err := db.Exec("CREATE TABLE trusts (truster INTEGER, trusted INTEGER, PRIMARY KEY (truster, trusted)) WITHOUT ROWID"); err != nil {
		return err
	}
	if err := changeSQLite(db, trustsOf(edges), len(edges)); err != nil {
		return err
	}
	_, err := db.Exec(script)
	return err
}

func trustsOf(edges []edge) []change {
	trusts := make([]change, len(edges))
	for i, e := range edges {
		trusts[i].edge = e
	}
	return trusts
}

// changeSQLite prepares each statement once, and commits after so many changes.
func changeSQLite(db *sql.DB, changes []change, perCommit int) error {
	add, err := db.Prepare("INSERT INTO trusts VALUES (?, ?)")
	if err != nil {
		return err
	}
	defer add.Close()
	withdraw, err := db.Prepare("DELETE FROM trusts WHERE truster = ? AND trusted = ?")
	if err != nil {
		return err
	}
	defer withdraw.Close()
	for some := range slices.Chunk(changes, perCommit) {
		if _, err := db.Exec("BEGIN"); err != nil {
			return err
		}
		for _, c := range some {
			statement := add
			if c.withdrawn {
				statement = withdraw
			}
			if _, err := statement.Exec(c.from, c.to); err != nil {
				return err
			}
		}
		if _, err := db.Exec("COMMIT"); err != nil {
			return err
		}
	}
	return nil
}
