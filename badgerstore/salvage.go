package badgerstore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/bloomvine/bloomvine/badgerstore/internal/badgerfile"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A Recovery says what it took to read a damaged database, and what could not be read.
type Recovery struct {
	// Corrected is how many changed bytes were found by their checksums, and put right.
	Corrected int
	// Rebuilt are the contexts whose maps and followers were counted afresh.
	Rebuilt []model.Context
	Losses  []Loss
}

// A Loss is one thing that is missing, or that may be.
type Loss struct {
	// Kind is "context", "relation" or "filter", or else "database", which has no Name.
	Kind, Name string
	What       string
}

// An IncompleteError reports that a [Repair] would have lost something, and so changed nothing.
type IncompleteError struct{ Losses []Loss }

func (e *IncompleteError) Error() string {
	first := e.Losses[0]
	if first.Name != "" {
		first.What += fmt.Sprintf(", in the %s %q", first.Kind, first.Name)
	}
	return fmt.Sprintf("%v, and a repair would lose %s. Nothing was changed", trust.ErrDamaged, first.What)
}

// Repair makes a damaged database whole again, if every statement, relation and saved filter in
// it can still be read. It returns the folder in which it has kept the damaged files.
func Repair(ctx context.Context, dir string) (report Recovery, kept string, err error) {
	f, err := claimFolder(dir, toRepair)
	if err != nil {
		return report, "", err
	}
	defer func() { err = errors.Join(err, f.release()) }()
	salvaged, report, err := f.salvageToMemory(ctx)
	if err != nil {
		return report, "", err
	}
	defer salvaged.Close()
	if len(report.Losses) > 0 {
		return report, "", &IncompleteError{report.Losses}
	}
	kept, err = f.replaceWith(func(fresh *Store) error { return salvaged.copyTo(ctx, fresh) })
	return report, kept, err
}

// Salvage writes a backup of all that can be read of a database, and changes nothing in its folder.
func Salvage(ctx context.Context, dir string, backup io.Writer) (Recovery, error) {
	f, err := claimFolder(dir, toSalvage)
	if err != nil {
		return Recovery{}, err
	}
	salvaged, report, err := f.salvageToMemory(ctx)
	if err := errors.Join(err, f.release()); err != nil {
		return report, err
	}
	return report, errors.Join(salvaged.Backup(ctx, backup), salvaged.Close())
}

func (s *Store) copyTo(ctx context.Context, empty *Store) error {
	from, to := io.Pipe()
	defer from.Close()
	go func() { to.CloseWithError(s.Backup(ctx, to)) }()
	return empty.Restore(ctx, from, false)
}

// A salvager copies what can be read of a database into a new one.
type salvager struct {
	*rawData
	Recovery
	target *Store
}

func (f *folder) salvageToMemory(ctx context.Context) (*Store, Recovery, error) {
	if f.holdsAny(readyFolder, movingFolder) {
		return nil, Recovery{}, fmt.Errorf("a repair of the database in %s was interrupted; any command that may write there finishes it", f.dir)
	}
	r, err := f.readRaw(ctx)
	if err != nil {
		return nil, Recovery{}, err
	}
	s := &salvager{rawData: r, Recovery: Recovery{Corrected: r.corrected}}
	if s.target, err = OpenMemory(); err != nil {
		return nil, s.Recovery, err
	}
	if err := s.salvageAll(ctx); err != nil {
		return nil, s.Recovery, errors.Join(err, s.target.Close())
	}
	return s.target, s.Recovery, nil
}

func (s *salvager) lose(e entry, format string, args ...any) {
	loss := Loss{Kind: "database", What: fmt.Sprintf(format, args...)}
	if e.name != "" {
		loss.Kind, loss.Name = kindNames[e.kind], e.name
	}
	s.Losses = append(s.Losses, loss)
}

func (s *salvager) salvageAll(ctx context.Context) error {
	if s.lostChanges > 0 {
		s.lose(entry{}, "%s", format.Counted(int(s.lostChanges), "acknowledged change"))
	}
	var whole, damaged []entry
	for _, e := range s.entries() {
		if e.header != nil && s.lostCommits == 0 && !s.uncounted && !s.mayLack(e.space.key()) && !s.mayLack(e.key()) {
			whole = append(whole, e)
		} else {
			damaged = append(damaged, e)
		}
	}
	err := s.copyEntries(ctx, whole...)
	if err == nil {
		err = s.target.migrate()
	}
	for _, e := range damaged {
		switch {
		case err != nil:
		case e.kind == contextKind:
			err = s.salvageContext(ctx, e)
		case e.kind == relationKind:
			err = s.salvageRelation(ctx, e)
		case e.header != nil && s.filterIsWhole(e):
			err = s.copyEntries(ctx, e)
		default:
			s.lose(e, "all of it")
		}
	}
	return err
}

// entries returns the catalogue. If some of that cannot be read, each space that is
// left without an entry gets one with a made-up name and no header.
func (s *salvager) entries() (entries []entry) {
	named := map[space]bool{}
	for _, record := range s.under([]byte{cataloguePrefix}) {
		e, err := decodeEntry(record.Key, record.Value)
		if err != nil {
			continue
		}
		if entries, named[e.space] = append(entries, e), true; s.mayBeOutdated(record) {
			s.lose(e, "perhaps its latest changes")
		}
	}
	if !s.mayLack([]byte{cataloguePrefix}) && s.lostChanges == 0 {
		return entries
	}
	if s.mayLack([]byte{cataloguePrefix}) {
		s.lose(entry{}, "part of the list of contexts, relations and filters, so perhaps whole ones")
	}
	for data := s.under([]byte{dataPrefix}); len(data) > 0 && len(data[0].Key) > spaceKeyBytes; {
		sp := spaceOf(data[0].Key)
		if e := (entry{kind: s.kindOf(sp), name: fmt.Sprint("recovered-", sp), space: sp}); !named[sp] {
			entries = append(entries, e)
			s.lose(e, "its own name")
		}
		data = data[len(s.under(sp.key())):]
	}
	return entries
}

// kindOf tells what a space was for by the keys that are left of it.
func (s *salvager) kindOf(sp space) kind {
	switch s.under(sp.key())[0].Key[spaceKeyBytes] {
	case 0: // the top of a chunk's number
		return filterKind
	case eventRecord, rosterRecord:
		return relationKind
	}
	return contextKind
}

func (s *salvager) copyEntries(ctx context.Context, entries ...entry) error {
	return s.target.publish(ctx, streamFrom, func(st *stage) ([]entry, error) {
		copies := slices.Clone(entries)
		for i, e := range entries {
			copies[i].space = s.target.newSpace()
			for _, record := range s.under(e.space.key()) {
				if err := st.put(copies[i].space.key(record.Key[spaceKeyBytes:]...), slices.Clone(record.Value)); err != nil {
					return nil, err
				}
			}
		}
		return copies, nil
	})
}

// filterIsWhole reports whether the chunks run without a break up to a short one, or to where none can be missing.
func (s *salvager) filterIsWhole(e entry) bool {
	chunks := s.under(e.space.key())
	for i, chunk := range chunks {
		if string(chunk.Key) != string(e.space.chunkKey(uint32(i))) {
			return false
		}
	}
	endsShort := len(chunks) > 0 && len(chunks[len(chunks)-1].Value) < filterChunkBytes
	return endsShort || s.lostChanges == 0 && !s.mayLack(e.space.chunkKey(uint32(len(chunks))))
}

// numbered returns the records under a prefix whose keys go on with just a number.
func (s *salvager) numbered(prefix []byte) map[uint32]badgerfile.Entry {
	records := map[uint32]badgerfile.Entry{}
	for _, record := range s.under(prefix) {
		if len(record.Key) == len(prefix)+4 {
			records[uint32(userOf(record.Key))] = record
		}
	}
	return records
}
