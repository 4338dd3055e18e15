package badgerstore

import (
	"context"
	"errors"
)

// A stage takes the records of new spaces, which no reader can reach yet.
// Keys must come in ascending order, each once.
type stage struct {
	ctx     context.Context
	sink    sink
	pending writes
	spaces  []space
	// final is the commit that publishes the load.
	final writes
}

// publish is how anything large is stored, all or nothing. Fill stages the data;
// one commit then adds the entries that fill returns to the catalogue, in place of
// any with the same names. The caller drops what was replaced.
//
// Size is a rough guess at the bytes to come. Fill must not read the store.
func (s *Store) publish(ctx context.Context, size int64, fill func(*stage) ([]entry, error)) error {
	s.staging.Add(1)
	defer s.staging.Add(-1)
	sink, err := s.newSink(size)
	if err != nil {
		return err
	}
	st := &stage{ctx: ctx, sink: sink, final: writes{changes: 1}}
	entries, err := fill(st)
	if err == nil {
		err = st.flush()
	}
	if err = errors.Join(err, sink.close()); err == nil {
		for _, e := range entries {
			st.final.setEntry(e)
		}
		err = s.commit(&st.final)
	}
	if err != nil {
		for _, sp := range st.spaces {
			s.purge(sp)
		}
	}
	return err
}

// publishEntry is publish for one entry, whose records fill stages in a new space. It drops any entry that this replaces.
func (s *Store) publishEntry(ctx context.Context, e entry, size int64, fill func(*stage, space) error) error {
	old, replaces, err := s.findEntry(e.kind, e.name)
	if err != nil {
		return err
	}
	err = s.publish(ctx, size, func(st *stage) ([]entry, error) {
		e.space = s.newSpace()
		return []entry{e}, fill(st, e.space)
	})
	if err != nil || !replaces {
		return err
	}
	return s.drop(old)
}

// put stages one record, and takes over the memory of key and value.
func (st *stage) put(key, value []byte) error { return st.add(appendParts(nil, key, value)...) }

func (st *stage) add(parts ...part) error {
	for _, p := range parts {
		if sp := spaceOf(p.key); len(st.spaces) == 0 || st.spaces[len(st.spaces)-1] != sp {
			st.spaces = append(st.spaces, sp)
		}
		st.pending.parts = append(st.pending.parts, p)
		if st.pending.bytes += len(p.key) + len(p.value) + entryOverhead; st.pending.full() {
			if err := st.flush(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (st *stage) flush() error {
	if err := st.ctx.Err(); err != nil || len(st.pending.parts) == 0 {
		return err
	}
	st.pending.changes = 1
	err := st.sink.write(&st.pending)
	st.pending = writes{parts: st.pending.parts[:0]}
	return err
}
