package badgerstore

import (
	"bytes"

	"github.com/dgraph-io/badger/v4"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Gaps between the ids of two users in a row. A seek is dearer than a lookup and pays
// only if many steps follow, so a cursor starts at a narrower gap than it goes on over.
const (
	seekWithin = 12
	stepWithin = 48
)

// A cursor reads one kind of record for users who come in order of id. Where they
// lie close together it steps from each to the next, at a fraction of the cost of a lookup.
type cursor struct {
	record byte
	last   model.UserID
	it     *badger.Iterator
	// placed is set while it stands at or just past the record of last.
	placed bool
}

// Ascending implements trust.Snapshot.
func (s *snapshot) Ascending(read func(trust.Snapshot) error) error {
	walker := *s
	walker.cursors = []*cursor{{record: statementsRecord}, {record: patchRecord}}
	for _, c := range walker.cursors {
		c.it = s.txn.NewIterator(badger.IteratorOptions{Prefix: s.space.key(c.record)})
		defer c.it.Close()
	}
	return read(&walker)
}

// decodeUser is decode for a user's record of some kind.
func (s *snapshot) decodeUser(record byte, user model.UserID, read func(*decoder)) error {
	key := s.space.userKey(record, user)
	for _, c := range s.cursors {
		if c.record != record || !c.advance(user, key) {
			continue
		}
		if !c.it.Valid() || !bytes.Equal(c.it.Item().Key(), key) {
			return nil
		}
		return s.decodeItem(c.it.Item(), read)
	}
	return s.decode(key, read)
}

// advance moves to the first key at or after the user's, unless they are too far from the last.
func (c *cursor) advance(user model.UserID, key []byte) bool {
	within := func(gap model.UserID) bool { return c.last <= user && user-c.last <= gap }
	if c.placed && within(stepWithin) {
		for c.it.Valid() && bytes.Compare(c.it.Item().Key(), key) < 0 {
			c.it.Next()
		}
	} else if c.placed = within(seekWithin); c.placed {
		c.it.Seek(key)
	}
	c.last = user
	return c.placed
}
