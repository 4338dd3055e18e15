package badgerstore

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/dgraph-io/badger/v4"

	"github.com/bloomvine/bloomvine/badgerstore/internal/badgerfile"
)

// Sizes are the bytes that a database's tables took before and after it was compacted.
type Sizes struct{ Before, After int64 }

// CloseCompacted closes a database on disk, and rewrites it without its deleted and outdated records.
func (s *Store) CloseCompacted() (sizes Sizes, err error) {
	f := s.folder
	sizes.Before = f.tables.total()
	err = errors.Join(s.compactAtClose(), s.Close())
	if sizes.After = f.tables.total(); errors.Is(err, ErrDiskFull) && sizes.After+slackBytes < sizes.Before {
		err = nil // there was room to reclaim what had been dropped
	}
	return sizes, err
}

func (s *Store) compactAtClose() error {
	f := s.folder
	if len(f.uncheckedTables()) > 0 {
		if err := f.checkAll(); err != nil {
			return err
		}
		if err := s.findSpaces(); err != nil {
			return err
		}
	}
	if err := f.need(2*f.tables.total() + openBytes); err != nil {
		return err
	}
	s.garbage.deleted += f.tables.total() + slackBytes + 1
	return s.commit(overlappingAll())
}

// overlappingAll is there because Badger rewrites only tables that newer ones overlap. Every
// commit writes the lowest key, and deleting one past the highest makes this one overlap them all.
func overlappingAll() *writes {
	var w writes
	w.delete([]byte{dataPrefix + 1})
	return &w
}

// Compact is [Store.CloseCompacted] for a database on disk that stays open. What a read that is under way can see is kept.
func (s *Store) Compact() (sizes Sizes, err error) {
	if err := s.gate.enter(); err != nil {
		return sizes, err
	}
	defer s.gate.leave()
	s.compacting.Lock()
	defer s.compacting.Unlock()
	size := func() (bytes int64) {
		for _, t := range s.db.Tables() {
			bytes += int64(t.OnDiskSize)
		}
		return bytes
	}
	sizes.Before = size()
	if err := cmp.Or(s.folder.checkAll(), s.folder.need(2*sizes.Before+3*memtableBytes)); err != nil {
		return sizes, err
	}
	// Dropping a prefix is the one way to have an open Badger turn its log into a table.
	w, unused := overlappingAll(), s.newSpace()
	w.set(unused.key(), nil)
	if err := s.commit(w); err != nil {
		return sizes, err
	}
	s.committing.Lock()
	err = s.db.DropPrefix(unused.key())
	s.committing.Unlock()
	if err == nil {
		err = s.db.Flatten(1)
	}
	sizes.After = size()
	return sizes, err
}

// slackBytes of dead data are not worth a compaction, however small the database.
const slackBytes = 256 << 10

// needToRewrite returns an error unless the disk has room for a second copy of the tables.
func (f *folder) needToRewrite() error {
	if f == nil {
		return nil
	}
	return f.need(f.tables.total() + f.roomToOpen())
}

// close closes db. If the tables then hold much that is dead, it rewrites them.
func (f *folder) close(db *badger.DB, g *garbage) error {
	if f.shared {
		return db.Close()
	}
	if err := f.closeBadger(db); err != nil {
		return err
	}
	// Badger compacts in the background, for which a short command never lives long enough.
	bloated := f.unflushed > 0 && f.tables.upper+g.deleted > f.tables.last/2+slackBytes && f.need(f.tables.total()+openBytes) == nil
	if !bloated && len(g.spaces) == 0 {
		return nil
	}
	if err := f.checkAll(); err != nil {
		return fmt.Errorf("every change is saved, but %w", err)
	}
	if len(g.spaces) > 0 {
		return f.reclaimDropped(g)
	}
	return f.rewrite(func(db *badger.DB) error { return db.Flatten(1) })
}

func (f *folder) closeBadger(db *badger.DB) error {
	defer f.makePrivate()
	f.newestLog.close()
	if err := db.Close(); err != nil {
		return fmt.Errorf("closing the database in %s: %s", f.dir, cause(err))
	}
	manifest, err := badgerfile.ReadManifest(f.path(badger.ManifestFilename))
	f.tables = f.sizesOf(manifest)
	return errors.Join(err, f.flushTables())
}

// rewrite opens the closed database for the one piece of work.
func (f *folder) rewrite(work func(*badger.DB) error) error {
	const idleMemtableBytes = 8 << 20 // about the least that Badger accepts
	db, err := f.openWith(badger.OpenManaged, withoutCompaction(badgerOptions(f.dir)).WithMemTableSize(idleMemtableBytes))
	if err != nil {
		return err
	}
	// Left to itself, Badger learns only in the background that no reader needs the old
	// versions, and a merge that starts at once may keep them all. So tell it.
	db.SetDiscardTs(db.MaxVersion())
	return errors.Join(work(db), f.closeBadger(db))
}

// reclaimDropped returns the room of dropped spaces on a disk that is nearly full. It first deletes
// the tables that hold nothing else, and then, if there is room, rewrites those that do.
func (f *folder) reclaimDropped(g *garbage) error {
	in, err := f.inspect()
	if err != nil {
		return err
	}
	var prefixes [][]byte
	for _, sp := range g.spaces {
		prefixes = append(prefixes, sp.key())
	}
	var dead []badgerfile.TableID
	room := int64(dropBytes)
	for id, t := range in.tables {
		if slices.ContainsFunc(prefixes, t.Within) {
			dead = append(dead, id)
			continue
		}
		rewritten, live := in.manifest.Levels[id] != lastLevel || isShared(t.First), t.Size
		for _, prefix := range prefixes {
			bytes, err := t.BytesUnder(prefix)
			if err != nil {
				return f.tableError(err)
			}
			rewritten, live = rewritten || t.Overlaps(badgerfile.Under(prefix)), live-bytes
		}
		if rewritten {
			room += live
		}
	}
	if err := f.deleteTables(in, dead); err != nil {
		return err
	}
	if err := f.need(room); errors.Is(err, ErrDiskFull) {
		g.roomNeeded = room
		return nil
	} else if err != nil {
		return err
	}
	return f.rewrite(func(db *badger.DB) error { return db.DropPrefix(prefixes...) })
}

func (f *folder) deleteTables(in *inspection, ids []badgerfile.TableID) error {
	if len(ids) == 0 {
		return nil
	}
	err := in.manifest.Delete(ids)
	for _, id := range ids {
		if err == nil {
			err = os.Remove(in.tables[id].Path)
			delete(in.manifest.Levels, id)
		}
	}
	f.tables = f.sizesOf(in.manifest)
	return err
}
