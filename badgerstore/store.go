package badgerstore

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/options"
)

// ErrClosed is returned by every use of a [Store] that has been closed.
var ErrClosed = errors.New("the database is closed")

// A Store is one open database. It is safe for concurrent use.
type Store struct {
	db *badger.DB
	// folder is nil in memory.
	folder *folder
	// log knows of the first write that went wrong. Badger aborts the process on the one after.
	log    *errorLog
	gate   gate
	latest latest

	lastSpace atomic.Uint32
	// staging is how many loads are under way.
	staging atomic.Int32
	garbage garbage
	// lastChange is kept only to be shown.
	lastChange atomic.Pointer[change]

	compacting sync.Mutex
	// committing is held over each commit.
	committing sync.Mutex
	// unmigrated is set if the disk was too full for a migration. Only drops are then allowed.
	unmigrated error
	// changes is the total of the last commit's stamp.
	changes uint64
}

const (
	// A transaction holds 15% of a memtable. The more changes share one, the less each costs.
	memtableBytes = 64 << 20
	// Every command opens every table, so they should be few; but a load writes one while it fills the next.
	tableBytes = 16 << 20
)

func badgerOptions(dir string) badger.Options {
	opts := badger.DefaultOptions(dir).
		WithSyncWrites(badgerSyncs).
		// One writer at a time, so there are no conflicts to look for.
		WithDetectConflicts(false).
		WithMetricsEnabled(false).
		// Values are packed already. Without compression, tables are read in place and need no cache.
		WithCompression(options.None).
		WithBlockCacheSize(0).
		WithMemTableSize(memtableBytes).
		WithNumMemtables(2).
		// No value is long enough to go to the value log, so there is none to collect.
		WithValueLogFileSize(1 << 20).
		WithBaseTableSize(tableBytes).
		// A short command's close rewrites the base level, which is therefore kept small.
		WithBaseLevelSize(256 << 10).
		WithCompactL0OnClose(true).
		WithNumCompactors(2)
	opts.TableSizeMultiplier = 1
	return opts
}

// OpenMemory returns an empty database that touches no file, and is gone once it is closed.
func OpenMemory() (*Store, error) {
	// Lessons and labs make many of these, and a commit costs little here, so the memtable is smaller.
	db, err := badger.Open(badgerOptions("").WithInMemory(true).WithMemTableSize(memtableBytes / 2).WithCompactL0OnClose(false).WithLogger(nil))
	if err != nil {
		return nil, err
	}
	return newStore(db, nil, newErrorLog("")), nil
}

func newStore(db *badger.DB, f *folder, log *errorLog) *Store {
	s := &Store{db: db, folder: f, log: log}
	s.gate.changed.L = &s.gate.mu
	return s
}

// NameHolder tells other processes that this one means to keep the database, and
// what to call it, so that they do not wait for the lock. An empty name takes that back.
func (s *Store) NameHolder(name string) error {
	if s.folder != nil {
		s.folder.lock.recordHolder(name)
	}
	return nil
}

// InUse returns the [LockedError] that another process gets for a database on disk.
func (s *Store) InUse() error {
	holder := s.folder.lock.holder()
	return &holder
}

// Close waits for the reads and writes under way, and closes the database. If much
// of the folder has become dead weight, it compacts it first.
func (s *Store) Close() error {
	if !s.gate.close() {
		return nil
	}
	s.latest.forget()
	if s.folder == nil {
		return s.db.Close()
	}
	// Badger never finishes closing once a write has failed, so wait for either. What was
	// acknowledged is in its log, and the lock must then last as long as its goroutines do.
	closed := make(chan error, 1)
	if s.log.failure() == nil {
		go func() { closed <- errors.Join(s.folder.close(s.db, &s.garbage), s.folder.release()) }()
	}
	select {
	case err := <-closed:
		return err
	case <-s.log.healthy.Done():
		return s.log.failure()
	}
}
