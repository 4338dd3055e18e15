package badgerstore

import (
	"errors"

	"github.com/dgraph-io/badger/v4"
	"github.com/dgraph-io/badger/v4/pb"
	"github.com/dgraph-io/ristretto/v2/z"
)

// A sink takes the staged records of a load.
type sink interface {
	write(*writes) error
	close() error
}

// streamFrom is the size of load for which setting up a stream pays.
const streamFrom = 1 << 20

func (s *Store) newSink(size int64) (sink, error) {
	if size < streamFrom || !s.gate.tryEnterAlone() {
		return commitSink{s}, nil
	}
	// Preparing a stream deletes the whole database, logs first, so there must be nothing to lose in either.
	txn := s.latest.borrow(s.db)
	entries, err := reader{store: s, txn: txn}.catalogue()
	txn.release()
	s.latest.forget()
	if err != nil || len(entries) > 0 || s.staging.Load() > 1 || s.log.failure() != nil || !s.folder.mayStream() {
		s.gate.leave()
		return commitSink{s}, err
	}
	return &streamSink{store: s}, nil
}

// A commitSink stages through ordinary transactions, beside whatever else is going on.
type commitSink struct{ store *Store }

func (c commitSink) write(w *writes) error { return c.store.commit(w) }
func (commitSink) close() error            { return nil }

// A streamSink builds the tables of an empty database directly, with no log, no
// memtable and no compaction. It has the database to itself.
type streamSink struct {
	store   *Store
	writer  *badger.StreamWriter
	buffer  *z.Buffer
	version uint64
}

// begin waits for the first write, since a stream with none would leave no table to say which version came last.
func (s *streamSink) begin() error {
	if err := s.store.folder.forgetTables(); err != nil {
		return err
	}
	writer, version := s.store.db.NewStreamWriter(), s.store.db.MaxVersion()+1
	if err := writer.Prepare(); err != nil {
		writer.Cancel()
		return err
	}
	s.writer, s.version, s.buffer = writer, version, z.NewBuffer(memtableBytes/16, "bloomvine")
	return nil
}

func (s *streamSink) write(w *writes) error {
	err := s.store.folder.checkRoomFor(w)
	if err == nil && s.writer == nil {
		err = s.begin()
	}
	if err != nil {
		return err
	}
	s.buffer.Reset()
	kv := &pb.KV{Version: s.version, UserMeta: make([]byte, 1)}
	for _, p := range w.parts {
		kv.Key, kv.Value, kv.UserMeta[0] = p.key, p.value, p.meta
		badger.KVToBuffer(kv, s.buffer)
	}
	return s.writer.Write(s.buffer)
}

func (s *streamSink) close() error {
	defer s.store.gate.leave()
	if s.writer == nil {
		return nil
	}
	return errors.Join(s.writer.Flush(), s.buffer.Release(), s.store.folder.flushTables())
}
