package badgerstore

import (
	"context"
	"encoding/binary"

	"github.com/bloomvine/bloomvine/model"
)

// A relation's catalogue entry holds its summary. Its space has these records:
//
//	e <event>    the event's row
//	m <page>     the names of rosterPage members, in order of index
const (
	eventRecord  = 'e'
	rosterRecord = 'm'
	rosterPage   = 1024
)

func (sp space) eventKey(event model.Name) []byte { return append(sp.key(eventRecord), event...) }

func (sp space) rosterKey(page int) []byte {
	return binary.BigEndian.AppendUint32(sp.key(rosterRecord), uint32(page))
}

func relationEntry(sp space, summary model.RelationSummary) entry {
	var header encoder
	header.summary(summary)
	return entry{kind: relationKind, name: string(summary.Name), space: sp, header: header}
}

func (e entry) summary() (summary model.RelationSummary, err error) {
	err = decode(e.key(), e.header, func(d *decoder) { summary = d.summary(model.Name(e.name)) })
	return summary, err
}

// Relations lists the relations in byte order of name.
func (s *Store) Relations() (summaries []model.RelationSummary, err error) {
	err = s.view(func(r reader) error {
		entries, err := r.entries(relationKind)
		for _, e := range entries {
			summary, err := e.summary()
			if err != nil {
				return err
			}
			summaries = append(summaries, summary)
		}
		return err
	})
	return summaries, err
}

// ReadRelation calls read, unless there is no such relation.
func (s *Store) ReadRelation(name model.Name, read func(model.StoredRelation) error) (found bool, err error) {
	err = s.view(func(r reader) (err error) {
		var e entry
		if e, found, err = r.entry(relationKind, string(name)); err != nil || !found {
			return err
		}
		summary, err := e.summary()
		if err != nil {
			return err
		}
		return read(relationSnapshot{reader: r, space: e.space, summary: summary})
	})
	return found, err
}

// PutRelation stores a whole relation in place of any with its name. The events are in byte order of name.
func (s *Store) PutRelation(ctx context.Context, summary model.RelationSummary, members []model.Name, events []model.StoredEvent) error {
	const nameBytes = 8
	size := summary.Indexes*nameBytes + min(2*summary.Pairs, summary.Events*summary.Indexes/8)
	return s.publishEntry(ctx, relationEntry(0, summary), int64(size), func(st *stage, sp space) error {
		for _, event := range events {
			if err := st.put(sp.eventKey(event.Name), encodeRow(event)); err != nil {
				return err
			}
		}
		for page := 0; page*rosterPage < len(members); page++ {
			names := members[page*rosterPage : min((page+1)*rosterPage, len(members))]
			if err := st.put(sp.rosterKey(page), encodeRoster(names)); err != nil {
				return err
			}
		}
		return nil
	})
}

// EditRelation changes one event, and creates the relation if need be. If joined is not empty, that member has got the last index.
func (s *Store) EditRelation(after model.RelationSummary, event model.StoredEvent, joined model.Name) error {
	e, found, err := s.findEntry(relationKind, string(after.Name))
	if err != nil {
		return err
	}
	if !found {
		e.space = s.newSpace()
	}
	w := writes{changes: 1}
	w.setEntry(relationEntry(e.space, after))
	w.set(e.space.eventKey(event.Name), encodeRow(event))
	if joined != "" {
		key := e.space.rosterKey((after.Indexes - 1) / rosterPage)
		var names []model.Name
		err := s.view(func(r reader) error {
			return r.decode(key, func(d *decoder) { names = d.roster(nil) })
		})
		if err != nil {
			return err
		}
		w.set(key, encodeRoster(append(names, joined)))
	}
	return s.commit(&w)
}

// DropRelation deletes a relation, if there is one of that name.
func (s *Store) DropRelation(name model.Name) error {
	_, err := s.dropNamed(relationKind, string(name))
	return err
}
