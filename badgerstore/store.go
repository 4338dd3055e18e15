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
	// freed is how many bytes of deleted data still await compaction.
	freed atomic.Int64
	// lastChange is kept only to be shown.
	lastChange atomic.Pointer[change]

	// committing is held over each commit.
	committing sync.Mutex
}

const (
	// A transaction holds 15% of a memtable. The more changes share one, the less each costs.
	memtableBytes = 64 << 20
	// Every command opens every table, so they should be few; but a load writes one while it fills the next.
	tableBytes = 16 << 20
)

func badgerOptions(dir string) badger.Options {
	opts := badger.DefaultOptions(dir).
		WithSyncWrites(true).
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

// Open opens the database in dir, creating it if the folder is missing or empty.
// If another process has it open, Open waits a moment and then returns a [LockedError].
// It refuses, without changing anything, a folder that holds other files, a database
// of a newer format and one whose files are missing or cut short.
func Open(dir string) (*Store, error) { return open(dir, false) }

// OpenToRead is [Open] for a caller that will write nothing. Unless there is a crash
// to recover from, it starts and closes without waiting on the disk, and other readers may join it.
func OpenToRead(dir string) (*Store, error) { return open(dir, true) }

func open(dir string, onlyReads bool) (*Store, error) {
	f, err := claimFolder(dir, onlyReads)
	if err != nil {
		return nil, err
	}
	db, err := f.open()
	if err != nil {
		return nil, errors.Join(err, f.release())
	}
	return start(&Store{db: db, folder: f, log: f.log})
}

// OpenMemory returns an empty database that touches no file, and is gone once it is closed.
func OpenMemory() (*Store, error) {
	// Lessons and labs make many of these, and a commit costs little here, so the memtable is smaller.
	db, err := badger.Open(badgerOptions("").WithInMemory(true).WithMemTableSize(memtableBytes / 2).WithCompactL0OnClose(false).WithLogger(nil))
	if err != nil {
		return nil, err
	}
	return start(&Store{db: db, log: newErrorLog("")})
}

func start(s *Store) (*Store, error) {
	s.gate.changed.L = &s.gate.mu
	if s.db.Opts().ReadOnly {
		return s, nil
	}
	if err := s.clearRubbish(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Linger tells other processes that this one means to keep the database, and
// what to call it, so that they do not wait long for the lock.
func (s *Store) Linger(name string) error {
	if s.folder == nil {
		return nil
	}
	return s.folder.lock.sign(name)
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
		go func() { closed <- errors.Join(s.folder.close(s.db, s.freed.Load()), s.folder.release()) }()
	}
	select {
	case err := <-closed:
		return err
	case <-s.log.sound.Done():
		return s.log.failure()
	}
}
