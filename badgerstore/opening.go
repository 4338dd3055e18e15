package badgerstore

import (
	"errors"
	"fmt"
	"os"
	"strconv"

	"github.com/dgraph-io/badger/v4"
)

func (f *folder) open() (*badger.DB, error) {
	if f.shared {
		return f.openWith(badger.Open, badgerOptions(f.dir).WithReadOnly(true))
	}
	if err := f.need(openBytes); err != nil {
		return nil, err
	}
	defer f.makePrivate()
	return f.openWith(badger.Open, badgerOptions(f.dir))
}

// closedCleanly reports whether Badger's read-only mode will do. It can neither create a database nor replay a log.
func (f *folder) closedCleanly() bool {
	return f.lastCheckpoint() > 0 && len(f.files(".mem")) == 0 && !f.lock.writerDied()
}

// openWith checks the files, and only then lets Badger at them.
func (f *folder) openWith(open func(badger.Options) (*badger.DB, error), options badger.Options) (*badger.DB, error) {
	tables, err := f.inspect()
	if err != nil {
		return nil, err
	}
	f.tables, f.unflushed = tables, 0
	// Our lock stands in for Badger's, which could not say who holds it.
	db, err := open(options.WithBypassLockGuard(true).WithLogger(f.log))
	if err != nil {
		return nil, fmt.Errorf("cannot open the database in %s: %s", f.dir, cause(err))
	}
	return db, nil
}

// close closes db. If the tables then hold much that is dead, it merges them.
func (f *folder) close(db *badger.DB, freed int64) error {
	if f.shared {
		return db.Close()
	}
	wrote := f.unflushed > 0
	if err := f.shut(db); err != nil || !wrote {
		return err
	}
	// Badger compacts in the background, for which a short command never lives long enough.
	bloated, roomy := f.tables.upper+freed > f.tables.last/2+slackBytes, f.need(f.tables.total()+openBytes) == nil
	if !bloated || !roomy {
		return nil
	}
	// Left to itself, Badger learns only in the background that no reader needs the old
	// versions, and a merge that starts at once may keep them all. So tell it.
	db, err := f.openWith(badger.OpenManaged, badgerOptions(f.dir).WithMemTableSize(idleMemtableBytes))
	if err != nil {
		return err
	}
	db.SetDiscardTs(db.MaxVersion())
	return errors.Join(db.Flatten(1), f.shut(db))
}

// idleMemtableBytes is about the least that Badger accepts, for when nothing will be written.
const idleMemtableBytes = 8 << 20

// slackBytes of dead data are not worth a compaction, however small the database.
const slackBytes = 256 << 10

func (f *folder) shut(db *badger.DB) error {
	version := db.MaxVersion()
	defer f.makePrivate()
	if err := db.Close(); err != nil {
		return fmt.Errorf("closing the database in %s: %s", f.dir, cause(err))
	}
	manifest, err := f.manifest()
	if f.tables = f.sizesOf(manifest); err != nil || version == f.lastCheckpoint() {
		return err
	}
	return f.checkpoint(version)
}

// checkpoint records that the tables hold every commit up to version. It needs no
// sync: an older or missing checkpoint only claims less. In memory it does nothing.
func (f *folder) checkpoint(version uint64) error {
	if f == nil {
		return nil
	}
	return os.WriteFile(f.path(checkpointFile), strconv.AppendUint(nil, version, 10), 0o600)
}

func (f *folder) lastCheckpoint() uint64 {
	text, _ := os.ReadFile(f.path(checkpointFile))
	version, _ := strconv.ParseUint(string(text), 10, 64)
	return version
}
