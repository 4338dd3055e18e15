package main

import (
	"cmp"
	"database/sql"
	"fmt"
	"maps"
	"strconv"
	"time"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

const (
	pageLength   = 50
	viewersRead  = 2000
	pageSQL      = "SELECT member, vouchers FROM computed WHERE viewer = ? ORDER BY vouchers DESC, member LIMIT ?"
	mapsCompared = 100
	// pageIndexSQL lets SQLite read a page without sorting. It would slow its changes, which are timed without it.
	pageIndexSQL = "\nCREATE INDEX pages ON computed (viewer, vouchers DESC, member);"
)

// compareTop reads the maps of the authors of random edges, so active users are read more often.
func (b *bench) compareTop(n *network) error {
	w, err := b.workloadOf(n, pageIndexSQL)
	if err != nil {
		return err
	}
	var viewers []int
	for _, c := range w.changes[:2*viewersRead] {
		if c.withdrawn { // so the edge is there, and its author too
			viewers = append(viewers, c.from)
		}
	}
	db, err := openSQLite(w.sqlite, "PRAGMA query_only = true")
	if err != nil {
		return err
	}
	defer db.Close()
	query, err := db.Prepare(pageSQL)
	if err != nil {
		return err
	}
	return withEngine(w.dir, func(engine *trust.Engine) error {
		if err := checkWholeMaps(engine, query, viewers[:mapsCompared]); err != nil {
			return err
		}
		var failed error
		readAll := func(read func(viewer int) error) func() int {
			return func() int {
				for _, viewer := range viewers {
					failed = cmp.Or(failed, read(viewer))
				}
				return 0
			}
		}
		ns := typicalCalls(b.rounds,
			readAll(func(viewer int) error { _, err := ourPage(engine, viewer, pageLength); return err }),
			readAll(func(viewer int) error { _, err := theirPage(query, viewer, pageLength); return err }))
		if failed == nil {
			b.report(result{
				work: "Top 50 of a map", input: n.title, peer: "SQLite, indexed for it",
				ours: nanoseconds(ns[0] / viewersRead), theirs: nanoseconds(ns[1] / viewersRead), atLeast: 3,
			})
		}
		return failed
	})
}

func ourPage(engine *trust.Engine, viewer, limit int) (page trust.Map, err error) {
	err = engine.View(benchContext, func(v *trust.View) error {
		id, err := v.Lookup(model.Name(strconv.Itoa(viewer)))
		if err == nil {
			page, err = v.Map(id, trust.Query{Limit: limit, SkipWarnings: true})
		}
		return err
	})
	return page, err
}

type peerEntry struct{ member, vouchers int }

func theirPage(query *sql.Stmt, viewer, limit int) (page []peerEntry, err error) {
	rows, err := query.Query(viewer, limit)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var e peerEntry
		if err := rows.Scan(&e.member, &e.vouchers); err != nil {
			return nil, err
		}
		page = append(page, e)
	}
	return page, rows.Err()
}

// The peer does not put the trustmap first, so the pages differ where the whole maps agree.
func checkWholeMaps(engine *trust.Engine, query *sql.Stmt, viewers []int) error {
	for _, viewer := range viewers {
		ours, err := ourPage(engine, viewer, 0)
		if err != nil {
			return err
		}
		theirs, err := theirPage(query, viewer, -1)
		if err != nil {
			return err
		}
		ourCounts, theirCounts := map[model.Name]int{}, map[model.Name]int{}
		for _, e := range ours.Entries {
			if e.Vouchers > 0 {
				ourCounts[e.Name] = e.Vouchers
			}
		}
		for _, e := range theirs {
			theirCounts[model.Name(strconv.Itoa(e.member))] = e.vouchers
		}
		if !maps.Equal(ourCounts, theirCounts) {
			return fmt.Errorf("the maps of %d disagree", viewer)
		}
	}
	return nil
}

// compareMapCommand reads the map of the user with the largest trustmap.
func (b *bench) compareMapCommand(n *network) error {
	widest, _ := n.graph.Widest()
	ours, err := b.timeMapCommand(n.edgeFile, n.graph.Users[widest])
	if err != nil {
		return err
	}
	example, err := b.timeMapCommand("example", "A")
	if err == nil {
		b.report(result{work: "map --limit 50", input: n.title, peer: "the example", ours: took(ours), theirs: took(example), atMost: 3})
	}
	return err
}

func (b *bench) timeMapCommand(source string, viewer model.Name) (time.Duration, error) {
	dir, err := b.loaded(source)
	if err != nil {
		return 0, err
	}
	return b.timeCommand("map", string(viewer), "--limit", strconv.Itoa(pageLength), "--db", dir)
}
