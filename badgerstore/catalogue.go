package badgerstore

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/dgraph-io/badger/v4"
)

// Every key is one of these three:
//
//	a                   written by every commit
//	c <kind> <name>     the catalogue: a space's number, then a header
//	d <space> <rest>    the data of one catalogue entry
const (
	cataloguePrefix = 'c'
	dataPrefix      = 'd'
	spaceKeyBytes   = 5
)

// sharedKey makes the tables of all short runs overlap. Badger merges only those
// that do, and would otherwise keep one table for each command ever run.
var sharedKey = []byte{'a'}

// A kind is a section of the catalogue.
type kind byte

const (
	contextKind  kind = 't'
	relationKind kind = 'r'
	filterKind   kind = 'f'
)

// A space is the range of keys that one catalogue entry owns.
type space uint32

// key returns the key of the space that ends in rest, with room to append a little more.
func (sp space) key(rest ...byte) []byte {
	key := append(make([]byte, 0, spaceKeyBytes+len(rest)+8), dataPrefix)
	return append(binary.BigEndian.AppendUint32(key, uint32(sp)), rest...)
}

func spaceOf(dataKey []byte) space { return space(binary.BigEndian.Uint32(dataKey[1:])) }

// An entry is a line of the catalogue.
type entry struct {
	kind  kind
	name  string
	space space
	// header is whatever its kind wants to know without reading the space.
	header []byte
}

func (e entry) key() []byte { return append([]byte{cataloguePrefix, byte(e.kind)}, e.name...) }

// setEntry adds or replaces a line of the catalogue.
func (w *writes) setEntry(e entry) {
	w.set(e.key(), append(binary.BigEndian.AppendUint32(nil, uint32(e.space)), e.header...))
}

func decodeEntry(key, value []byte) (entry, error) {
	if len(key) < 2 || len(value) < 4 {
		return entry{}, damaged(key)
	}
	return entry{kind(key[1]), string(key[2:]), space(binary.BigEndian.Uint32(value)), slices.Clone(value[4:])}, nil
}

// entry looks up one line of the catalogue.
func (r reader) entry(k kind, name string) (e entry, found bool, err error) {
	key := entry{kind: k, name: name}.key()
	err = r.get(key, func(value []byte) (err error) {
		found = true
		e, err = decodeEntry(key, value)
		return err
	})
	return e, found, err
}

// findEntry is entry for a caller who reads nothing else.
func (s *Store) findEntry(k kind, name string) (e entry, found bool, err error) {
	err = s.view(func(r reader) (err error) {
		e, found, err = r.entry(k, name)
		return err
	})
	return e, found, err
}

// entries returns one section of the catalogue, in order of name.
func (r reader) entries(k kind) ([]entry, error) { return r.entriesUnder(cataloguePrefix, byte(k)) }

// catalogue returns every section.
func (r reader) catalogue() ([]entry, error) { return r.entriesUnder(cataloguePrefix) }

func (r reader) entriesUnder(prefix ...byte) (entries []entry, err error) {
	err = r.scan(prefix, func(key, value []byte) error {
		e, err := decodeEntry(key, value)
		entries = append(entries, e)
		return err
	})
	return entries, err
}

// newSpace returns a space that holds nothing.
func (s *Store) newSpace() space { return space(s.lastSpace.Add(1)) }

// drop takes an entry out of the catalogue, unless another of its name has
// replaced it, and deletes its data. Readers that are open go on seeing it.
func (s *Store) drop(e entry) error {
	err := s.view(func(r reader) error {
		current, found, err := r.entry(e.kind, e.name)
		if err != nil || !found || current.space != e.space {
			return err
		}
		var w writes
		w.delete(e.key())
		return s.commit(&w)
	})
	if err != nil {
		return err
	}
	return s.purge(e.space)
}

// purge deletes the data of a space that the catalogue does not name.
func (s *Store) purge(sp space) error {
	return s.view(func(r reader) error {
		var w writes
		err := r.items(sp.key(), sp.key(), func(item *badger.Item) error {
			s.freed.Add(item.EstimatedSize())
			if w.delete(item.KeyCopy(nil)); !w.full() {
				return nil
			}
			defer func() { w = writes{} }()
			return s.commit(&w)
		})
		if err != nil || len(w.deletes) == 0 {
			return err
		}
		return s.commit(&w)
	})
}

// clearRubbish purges what an interrupted load or drop left behind, and finds the highest space in use.
func (s *Store) clearRubbish() error {
	return s.view(func(r reader) error {
		entries, err := r.catalogue()
		if err != nil {
			return err
		}
		named := map[space]bool{}
		for _, e := range entries {
			named[e.space] = true
			s.lastSpace.Store(max(s.lastSpace.Load(), uint32(e.space)))
		}
		for _, sp := range r.spaces() {
			s.lastSpace.Store(max(s.lastSpace.Load(), uint32(sp)))
			if named[sp] {
				continue
			}
			// On a full disk the rubbish can wait, and the rest can still be read.
			if err := s.purge(sp); err != nil && !errors.Is(err, ErrDiskFull) {
				return err
			}
		}
		return nil
	})
}

// spaces returns those that hold any data, with one seek for each.
func (r reader) spaces() (found []space) {
	it := r.txn.NewIterator(badger.IteratorOptions{Prefix: []byte{dataPrefix}})
	defer it.Close()
	for it.Seek(space(0).key()); it.Valid() && len(it.Item().Key()) >= spaceKeyBytes; {
		sp := spaceOf(it.Item().Key())
		if found = append(found, sp); sp == math.MaxUint32 {
			break
		}
		it.Seek((sp + 1).key())
	}
	return found
}
