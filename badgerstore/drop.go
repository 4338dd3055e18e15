package badgerstore

import (
	"math"
	"sync"

	"github.com/dgraph-io/badger/v4"

	"github.com/bloomvine/bloomvine/badgerstore/internal/badgerfile"
)

// garbage is the data that has been dropped since the database was opened, and still takes room.
type garbage struct {
	mu sync.Mutex
	// deleted is how many bytes have been marked as deleted, and await a compaction.
	deleted int64
	// spaces are those that the disk had no room to mark as deleted. The close takes them out of the tables.
	spaces []space
	// roomNeeded is set by a close that had no room for that either.
	roomNeeded int64
}

// drop takes an entry out of the catalogue, unless another of its name has
// replaced it, and deletes its data. Readers that are open go on seeing it.
// If it returns an error, the entry is still there.
func (s *Store) drop(e entry) error {
	err := s.view(func(r reader) error {
		current, found, err := r.entry(e.kind, e.name)
		if err != nil || !found || current.space != e.space {
			return err
		}
		w := writes{changes: 1}
		w.delete(e.key())
		return s.commit(&w)
	})
	if err == nil {
		s.purge(e.space)
	}
	return err
}

// dropNamed drops the entry of this name, if there is one.
func (s *Store) dropNamed(k kind, name string) (found bool, err error) {
	e, found, err := s.findEntry(k, name)
	if err != nil || !found {
		return false, err
	}
	return true, s.drop(e)
}

// purge deletes the data of a space that the catalogue does not name. What it cannot delete does no harm, and waits.
func (s *Store) purge(sp space) {
	var (
		w       writes
		deleted int64
	)
	flush := func() error {
		defer func() { w = writes{} }()
		return s.commit(&w)
	}
	err := s.view(func(r reader) error {
		if err := s.folder.needToRewrite(); err != nil {
			return err
		}
		err := r.items(sp.key(), sp.key(), func(item *badger.Item) error {
			deleted += item.EstimatedSize()
			if w.delete(item.KeyCopy(nil)); w.full() {
				return flush()
			}
			return nil
		})
		if err != nil || len(w.deletes) == 0 {
			return err
		}
		return flush()
	})
	s.garbage.mu.Lock()
	defer s.garbage.mu.Unlock()
	if s.garbage.deleted += deleted; err != nil {
		s.garbage.spaces = append(s.garbage.spaces, sp)
	}
}

// findSpaces finds the highest space in use. It also purges what an interrupted load or drop left
// behind, but only if every table has passed its checksums, since damage could hide an entry of the
// catalogue. After a crash, every table is checked at the open.
func (s *Store) findSpaces() error {
	note := func(sp space) { s.lastSpace.Store(max(s.lastSpace.Load(), uint32(sp))) }
	return s.view(func(r reader) error {
		entries, err := r.catalogue()
		if err != nil {
			return err
		}
		named := map[space]bool{}
		for _, e := range entries {
			named[e.space] = true
			note(e.space)
		}
		unchecked := s.folder.uncheckedTables()
		for _, t := range unchecked {
			if t.Biggest[0] == dataPrefix {
				note(spaceOf(t.Biggest))
			}
		}
		if len(unchecked) > 0 {
			return nil
		}
		spaces, err := r.spaces()
		for _, sp := range spaces {
			if note(sp); !named[sp] {
				s.purge(sp)
			}
		}
		return err
	})
}

// spaces returns those that hold any data, with one seek for each.
func (r reader) spaces() (found []space, err error) {
	it, err := r.iterator(badgerfile.Under([]byte{dataPrefix}))
	if err != nil {
		return nil, err
	}
	defer it.Close()
	for it.Seek(space(0).key()); it.Valid() && len(it.Item().Key()) >= spaceKeyBytes; {
		sp := spaceOf(it.Item().Key())
		if found = append(found, sp); sp == math.MaxUint32 {
			break
		}
		it.Seek((sp + 1).key())
	}
	return found, nil
}

// RoomNeeded returns, once the store is closed, how much free room the disk must have
// for the space of what was dropped to be returned. It is 0 if none is waiting for that.
func (s *Store) RoomNeeded() int64 { return s.garbage.roomNeeded }
