package badgerstore

import (
	"errors"
	"fmt"

	"github.com/dgraph-io/badger/v4"

	"github.com/bloomvine/bloomvine/trust"
)

// writes gathers what one commit is to do.
type writes struct {
	parts   []part
	deletes [][]byte
	bytes   int
	// changes is how many of the user's changes would be missing without the commit.
	// It is 0 for housekeeping, such as the worker's.
	changes int
}

// set takes over the memory of key and value.
func (w *writes) set(key, value []byte) {
	w.parts = appendParts(w.parts, key, value)
	w.bytes += len(key) + len(value) + entryOverhead
}

func (w *writes) delete(key []byte) {
	w.deletes = append(w.deletes, key)
	w.bytes += len(key) + entryOverhead
}

// onlyDrops reports whether all that the writes do is to take an entry out of the catalogue.
func (w *writes) onlyDrops() bool {
	return len(w.parts) == 0 && len(w.deletes) == 1 && w.deletes[0][0] == cataloguePrefix
}

// entryOverhead is what Badger's limit on the number of entries in a transaction
// comes to in bytes, so that one figure keeps a commit under both its limits.
const entryOverhead = 100

// full reports whether a long write had better commit what it has.
func (w *writes) full() bool { return w.bytes > memtableBytes/32 }

// commit carries out all of the writes or none, and returns once they are on disk.
// The error wraps trust.ErrBatchTooLarge if they do not fit one transaction.
func (s *Store) commit(w *writes) error {
	if err := s.gate.enter(); err != nil {
		return err
	}
	defer s.gate.leave()
	s.committing.Lock()
	defer s.committing.Unlock()
	if err := s.log.failure(); err != nil {
		return err
	}
	if s.unmigrated != nil && !w.onlyDrops() {
		return s.unmigrated
	}
	if err := s.folder.checkRoomFor(w); err != nil {
		return err
	}
	txn := s.db.NewTransaction(true)
	defer txn.Discard()
	stamp := commitStamp{format: FormatVersion, own: uint32(w.changes), total: s.changes + uint64(w.changes)}
	if err := w.addTo(txn, stamp); errors.Is(err, badger.ErrTxnTooBig) {
		return fmt.Errorf("%w: it holds %d MiB", trust.ErrBatchTooLarge, s.db.MaxBatchSize()>>20)
	} else if err != nil {
		return err
	}
	defer s.latest.forget()
	err := txn.Commit()
	if err == nil {
		// Commits take turns, so each has the version after the one that it read.
		err = s.folder.committed(checkpoint{version: txn.ReadTs() + 1, changes: stamp.total})
	}
	if err != nil {
		s.log.fail(err)
		return s.log.failure()
	}
	s.changes = stamp.total
	return nil
}

func (w *writes) addTo(txn *badger.Txn, stamp commitStamp) error {
	for _, key := range w.deletes {
		if err := txn.Delete(key); err != nil {
			return err
		}
	}
	for _, p := range w.parts {
		if err := txn.SetEntry(badger.NewEntry(p.key, p.value).WithMeta(p.meta)); err != nil {
			return err
		}
	}
	return txn.Set(sharedKey, stamp.encode())
}
