package badgerstore

import (
	"errors"
	"fmt"

	"github.com/bloomvine/bloomvine/trust"
)

// Sizes are the bytes that a database's tables took before and after [Compact].
type Sizes struct{ Before, After int64 }

// Compact rewrites the database in dir without its deleted and outdated records.
func Compact(dir string) (sizes Sizes, err error) {
	s, err := Open(dir)
	if err != nil {
		return sizes, err
	}
	f := s.folder
	sizes.Before = f.tables.total()
	// Badger rewrites only tables that newer ones overlap. Every commit writes the
	// lowest key, and deleting one past the highest makes this one overlap them all.
	var w writes
	w.delete([]byte{dataPrefix + 1})
	if err := errors.Join(f.need(2*f.tables.total()+openBytes), s.commit(&w)); err != nil {
		return sizes, errors.Join(err, s.Close())
	}
	s.freed.Add(f.tables.total() + slackBytes + 1)
	if err := s.Close(); err != nil {
		return sizes, err
	}
	sizes.After = f.tables.total()
	return sizes, nil
}

// CheckTables reads every table and compares it with Badger's checksums. They
// cover the keys too, which the checksums of single records do not.
func (s *Store) CheckTables() error {
	return s.view(func(reader) error {
		if err := s.db.VerifyChecksum(); err != nil {
			return fmt.Errorf("%w: %s", trust.ErrDamaged, cause(err))
		}
		return nil
	})
}
