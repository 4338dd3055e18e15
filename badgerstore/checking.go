package badgerstore

import (
	"context"
	"maps"
	"runtime"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/bloomvine/bloomvine/badgerstore/internal/badgerfile"
)

// Badger may use no byte of a table that has not passed its checksum. A read checks
// the blocks that it is about to need. A compaction gives no warning, so a table is
// checked before one could reach it:
//
//   - Any close rewrites the levels above the last, so opening the database to write checks those.
//   - It checks the last level too, if those above are large enough to be merged into it.
//   - Otherwise the last level is checked once a memtable's worth has been written.
//
// So a short command on a large database reads little of it. Tables that this process has written are trusted.
const (
	// Badger moves a level down once it has a tenth of the next one's size.
	spillRatio = 2 * 10
	// smallBytes are checked in a millisecond or two.
	smallBytes = 8 << 20
)

func (f *folder) startChecking(in *inspection) error {
	tables := slices.Collect(maps.Values(in.tables))
	f.unchecked.Store(&tables)
	if f.shared {
		return nil
	}
	var upper []*badgerfile.Table
	all := f.nearlyFull || len(in.logs) > 0 || f.tables.total() < smallBytes || spillRatio*f.tables.upper > f.tables.last
	for id, t := range in.tables {
		level := in.manifest.Levels[id]
		// A key past the data hides which space is the highest.
		if all = all || level == 0 || t.Biggest[0] > dataPrefix; level != lastLevel {
			upper = append(upper, t)
		}
	}
	if all {
		return f.checkAll()
	}
	return f.checkWhole(upper)
}

// uncheckedTables returns none in memory.
func (f *folder) uncheckedTables() []*badgerfile.Table {
	if f == nil || f.unchecked.Load() == nil {
		return nil
	}
	return *f.unchecked.Load()
}

// check comes before Badger reads any of the keys.
func (f *folder) check(keys badgerfile.Range) error {
	for _, t := range f.uncheckedTables() {
		if err := t.Check(keys); err != nil {
			return f.tableError(err)
		}
	}
	return nil
}

func (f *folder) checkAll() error {
	tables := f.uncheckedTables()
	err := f.checkWhole(tables)
	if err == nil && len(tables) > 0 {
		f.unchecked.Store(new([]*badgerfile.Table))
	}
	return err
}

func (f *folder) checkWhole(tables []*badgerfile.Table) error {
	cores := iter.Mapper[*badgerfile.Table, error]{MaxGoroutines: runtime.GOMAXPROCS(0)}
	for _, err := range cores.Map(tables, func(t **badgerfile.Table) error { return (*t).CheckAll() }) {
		if err != nil {
			return f.tableError(err)
		}
	}
	return nil
}

// Check compares every table and every record with its checksum.
func (s *Store) Check(ctx context.Context) error {
	return s.view(func(r reader) error {
		if err := s.folder.checkAll(); err != nil {
			return err
		}
		entries, err := r.catalogue()
		for _, e := range entries {
			if err == nil {
				err = r.scan(e.space.key(), func(_, _ []byte) error { return ctx.Err() })
			}
		}
		return err
	})
}
