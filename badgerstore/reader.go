package badgerstore

import (
	"errors"

	"github.com/dgraph-io/badger/v4"

	"github.com/bloomvine/bloomvine/badgerstore/internal/badgerfile"
)

// A reader sees the records as they were when it was made. It is safe for concurrent use.
type reader struct {
	store *Store
	txn   *sharedTxn
}

// reader must be closed.
func (s *Store) reader() (reader, error) {
	if err := s.gate.enter(); err != nil {
		return reader{}, err
	}
	return reader{store: s, txn: s.latest.borrow(s.db)}, nil
}

// Close ends the reads.
func (r reader) Close() {
	r.txn.release()
	r.store.gate.leave()
}

func (s *Store) view(read func(reader) error) error {
	r, err := s.reader()
	if err != nil {
		return err
	}
	defer r.Close()
	return read(r)
}

// Only item and iterator may turn to Badger, since they first check the bytes that it will read.

func (r reader) item(key []byte) (*badger.Item, error) {
	if err := r.store.folder.check(badgerfile.Under(key)); err != nil {
		return nil, err
	}
	return r.txn.Get(key)
}

// iterator must be closed, and kept within the range.
func (r reader) iterator(keys badgerfile.Range) (*badger.Iterator, error) {
	if err := r.store.folder.check(keys); err != nil {
		return nil, err
	}
	// No prefetching: it reads a hundred values at each seek.
	return r.txn.NewIterator(badger.IteratorOptions{Prefix: keys.Prefix}), nil
}

// get calls use with the record under key, if there is one. The bytes are valid only during the call.
func (r reader) get(key []byte, use func(value []byte) error) error {
	item, err := r.item(key)
	if errors.Is(err, badger.ErrKeyNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return r.value(item, use)
}

// decode is get for a record that read takes apart with a decoder.
func (r reader) decode(key []byte, read func(*decoder)) error {
	return r.get(key, func(value []byte) error { return decode(key, value, read) })
}

func (r reader) decodeItem(item *badger.Item, read func(*decoder)) error {
	return r.value(item, func(value []byte) error { return decode(item.Key(), value, read) })
}

// scan visits, in order, the records whose keys begin with prefix. The bytes are valid only during the call.
func (r reader) scan(prefix []byte, visit func(key, value []byte) error) error {
	return r.items(prefix, prefix, func(item *badger.Item) error {
		if item.UserMeta()&isLaterPart != 0 {
			return nil
		}
		return r.value(item, func(value []byte) error { return visit(item.Key(), value) })
	})
}

// errStop ends a scan early and is not passed on.
var errStop = errors.New("stop")

// items visits Badger's own entries under prefix, beginning at start.
func (r reader) items(prefix, start []byte, visit func(*badger.Item) error) error {
	it, err := r.iterator(badgerfile.Range{Start: start, Prefix: prefix})
	if err != nil {
		return err
	}
	defer it.Close()
	for it.Seek(start); it.Valid(); it.Next() {
		if err := visit(it.Item()); errors.Is(err, errStop) {
			break
		} else if err != nil {
			return err
		}
	}
	return nil
}

// value puts together and checks the record that begins with item.
func (r reader) value(item *badger.Item, use func([]byte) error) error {
	key := item.Key()
	check := func(stored []byte) error {
		value, err := verified(key, stored)
		if err != nil {
			return err
		}
		return use(value)
	}
	if item.UserMeta()&hasNextPart == 0 {
		return item.Value(check)
	}
	var whole []byte
	for i := uint32(1); ; i++ {
		err := item.Value(func(p []byte) error { whole = append(whole, p...); return nil })
		if err != nil {
			return err
		}
		if item.UserMeta()&hasNextPart == 0 {
			return check(whole)
		}
		if item, err = r.item(partKey(key, i)); err != nil {
			return errors.Join(damaged(key), err)
		}
	}
}
