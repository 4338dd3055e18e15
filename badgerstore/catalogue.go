package badgerstore

import (
	"encoding/binary"
	"slices"
)

// Every key is one of these three:
//
//	a                   written by every commit: see stamp.go
//	c <kind> <name>     the catalogue: a space's number, then a header
//	d <space> <rest>    the data of one catalogue entry
const (
	cataloguePrefix = 'c'
	dataPrefix      = 'd'
	spaceKeyBytes   = 5
)

// A kind is a section of the catalogue.
type kind byte

const (
	contextKind  kind = 't'
	relationKind kind = 'r'
	filterKind   kind = 'f'
)

var kindNames = map[kind]string{contextKind: "context", relationKind: "relation", filterKind: "filter"}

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
