package badgerstore

import (
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// A relationSnapshot implements [relation.Snapshot].
type relationSnapshot struct {
	reader
	space   space
	summary relation.Summary
}

func (s relationSnapshot) Summary() relation.Summary { return s.summary }

func (s relationSnapshot) Roster() (relation.Roster, error) {
	roster := make(relation.Roster, 0, s.summary.Indexes)
	prefix := s.space.key(rosterRecord)
	err := s.scan(prefix, func(key, value []byte) error {
		return decode(key, value, func(d *decoder) { roster = d.roster(roster) })
	})
	if err == nil && len(roster) != s.summary.Indexes {
		err = damaged(prefix)
	}
	return roster, err
}

// FindMember reads through the pages. A key from each name to its index would
// take several times the space of the whole relation.
func (s relationSnapshot) FindMember(name model.Name) (index model.MemberIndex, found bool, err error) {
	err = s.scan(s.space.key(rosterRecord), func(key, value []byte) error {
		err := decode(key, value, func(d *decoder) {
			for candidate := range d.frontCoded() {
				if found = string(candidate) == string(name); found {
					return
				}
				index++
			}
		})
		if found {
			return errStop
		}
		return err
	})
	return index, found, err
}

func (s relationSnapshot) Row(event model.Name) (row relation.Row, found bool, err error) {
	err = s.decode(s.space.eventKey(event), func(d *decoder) { row, found = d.row(s.summary.Indexes), true })
	return row, found, err
}

func (s relationSnapshot) Events() ([]relation.Event, error) {
	var events []relation.Event
	prefix := s.space.key(eventRecord)
	err := s.scan(prefix, func(key, value []byte) error {
		return decode(key, value, func(d *decoder) {
			events = append(events, relation.Event{Name: model.Name(key[len(prefix):]), Row: d.row(s.summary.Indexes)})
		})
	})
	if err == nil && len(events) != s.summary.Events {
		err = damaged(prefix)
	}
	return events, err
}
