package badgerstore

import (
	"bufio"
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
)

// A backup is a line of text that names the format, then a gzip stream, whose
// checksum shows any damage, of gob values: each catalogue entry followed by the
// records of its space.
const backupText = "bloomvine backup, format %d\n"

// ErrNotEmpty is returned by a [Store.Restore] that would overwrite data unasked.
var ErrNotEmpty = errors.New("the database is not empty")

type backupRecord struct {
	// Entry marks a line of the catalogue: Key is its kind and name, and Value its header.
	// Otherwise Key is what follows the space.
	Entry      bool
	Key, Value []byte
}

// Backup writes all that the database holds, as of one moment, pending jobs included.
func (s *Store) Backup(ctx context.Context, w io.Writer) error {
	if _, err := fmt.Fprintf(w, backupText, FormatVersion); err != nil {
		return err
	}
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed)
	out := gob.NewEncoder(packed)
	err := s.view(func(r reader) error {
		entries, err := r.catalogue()
		if err != nil {
			return err
		}
		for _, e := range entries {
			if err := out.Encode(backupRecord{Entry: true, Key: e.key()[1:], Value: e.header}); err != nil {
				return err
			}
			err := r.scan(e.space.key(), func(key, value []byte) error {
				return errors.Join(ctx.Err(), out.Encode(backupRecord{Key: key[spaceKeyBytes:], Value: value}))
			})
			if err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	return packed.Close()
}

// Restore makes the database hold what a backup does, all or nothing. Unless
// replace is set, the database must be empty. An engine that was open on the
// store must not be used afterwards.
func (s *Store) Restore(ctx context.Context, backup io.Reader, replace bool) error {
	in, err := openBackup(backup)
	if err != nil {
		return err
	}
	var old []entry
	if err := s.view(func(r reader) (err error) { old, err = r.catalogue(); return err }); err != nil {
		return err
	}
	if len(old) > 0 && !replace {
		return ErrNotEmpty
	}
	err = s.publish(ctx, streamFrom, func(st *stage) ([]entry, error) {
		for _, e := range old {
			st.final.delete(e.key())
		}
		return s.stageBackup(st, in)
	})
	if err != nil {
		return err
	}
	for _, e := range old {
		s.purge(e.space)
	}
	return s.migrate()
}

// RestoreOver is [Store.Restore] in place of a database that is too damaged to open.
// It returns the folder in which it has kept the damaged files.
func RestoreOver(ctx context.Context, dir string, backup io.Reader) (kept string, err error) {
	f, err := claimFolder(dir, toRepair)
	if err != nil {
		return "", err
	}
	kept, err = f.replaceWith(func(fresh *Store) error { return fresh.Restore(ctx, backup, false) })
	return kept, errors.Join(err, f.release())
}

// IsBackup reports whether a file that begins with these bytes is a backup.
func IsBackup(head []byte) bool { return formatIn(head, backupText) > 0 }

func openBackup(backup io.Reader) (*gob.Decoder, error) {
	in := bufio.NewReader(backup)
	line, err := in.ReadSlice('\n')
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrBufferFull) {
		return nil, err
	}
	version := formatIn(line, backupText)
	if version == 0 {
		return nil, errors.New("this is not a bloomvine backup")
	}
	if version > FormatVersion {
		return nil, fmt.Errorf("the backup has format %d, which is newer than this bloomvine reads (%d); upgrade bloomvine", version, FormatVersion)
	}
	packed, err := gzip.NewReader(in)
	if err != nil {
		return nil, badBackup(err)
	}
	return gob.NewDecoder(packed), nil
}

func badBackup(err error) error { return fmt.Errorf("the backup is cut short or damaged: %w", err) }

func (s *Store) stageBackup(st *stage, in *gob.Decoder) (entries []entry, err error) {
	var last []byte
	for {
		var r backupRecord
		switch err := in.Decode(&r); {
		case errors.Is(err, io.EOF):
			return entries, nil
		case err != nil:
			return nil, badBackup(err)
		case r.Entry && len(r.Key) > 0:
			entries, last = append(entries, entry{kind(r.Key[0]), string(r.Key[1:]), s.newSpace(), r.Value}), nil
		case len(entries) == 0 || bytes.Compare(r.Key, last) <= 0:
			return nil, badBackup(errors.New("its records are out of order"))
		default:
			if err := st.put(entries[len(entries)-1].space.key(r.Key...), r.Value); err != nil {
				return nil, err
			}
			last = r.Key
		}
	}
}
