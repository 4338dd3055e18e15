package badgerstore

import (
	"encoding/binary"
	"iter"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/model"
)

func (e *encoder) summary(s model.RelationSummary) {
	for _, n := range [...]int{s.Events, s.Members, s.Pairs, s.Indexes} {
		e.int(n)
	}
}

func (d *decoder) summary(name model.Name) model.RelationSummary {
	s := model.RelationSummary{Name: name, Events: d.int(), Members: d.int(), Pairs: d.int(), Indexes: d.int()}
	if s.Indexes > model.MaxMemberIndexes {
		d.fail()
	}
	return s
}

// encodeRow writes a flag, and then whichever is shorter: the packed indexes,
// or the bitset's length and its words.
func encodeRow(event model.StoredEvent) []byte {
	indexes := indexesOf(event)
	var e encoder
	e.bool(false)
	// A list is given only where a bitset would be far longer.
	if e.users(indexes); event.Words == nil || len(e) <= wordBytes*len(event.Words) {
		return e
	}
	e = e[:0]
	e.bool(true)
	e.int(event.Span)
	for _, word := range event.Words {
		e = binary.LittleEndian.AppendUint64(e, word)
	}
	return e
}

// indexesOf returns the members of an event in the type that lists are packed from.
func indexesOf(event model.StoredEvent) []model.StoredID {
	bits, err := bitset.FromWords(event.Words, event.Span)
	if err != nil {
		return nil
	}
	indexes := make([]model.StoredID, 0, len(event.Listed)+bits.Count())
	for _, i := range event.Listed {
		indexes = append(indexes, model.StoredID(i))
	}
	for i := range bits.All() {
		indexes = append(indexes, model.StoredID(i))
	}
	return indexes
}

// row reads a row of a relation that has given out so many indexes.
func (d *decoder) row(name model.Name, indexes int) model.StoredEvent {
	event := model.StoredEvent{Name: name}
	if isBitset := d.bool(); isBitset {
		event.Span = d.count(1)
		packed := d.bytes(wordBytes * bitset.WordsFor(event.Span))
		event.Words = make([]uint64, len(packed)/wordBytes)
		for i := range event.Words {
			event.Words[i] = binary.LittleEndian.Uint64(packed[i*wordBytes:])
		}
		if _, err := bitset.FromWords(event.Words, event.Span); err != nil || event.Span > indexes {
			d.fail()
			return model.StoredEvent{}
		}
		return event
	}
	ids := d.users(nil)
	event.Listed = make([]model.MemberIndex, len(ids))
	for i, id := range ids {
		if event.Listed[i] = model.MemberIndex(id); int(id) >= indexes {
			d.fail()
			return model.StoredEvent{}
		}
	}
	return event
}

// encodeRoster writes each name as the number of bytes that it shares with the
// one before, and the rest. Record ids and addresses mostly differ only in their ends.
func encodeRoster(names []model.Name) []byte {
	var e encoder
	var previous model.Name
	for _, name := range names {
		shared := 0
		for shared < min(len(name), len(previous)) && name[shared] == previous[shared] {
			shared++
		}
		e.int(shared)
		e.string(string(name[shared:]))
		previous = name
	}
	return e
}

// frontCoded yields the names that encodeRoster wrote. The bytes are valid only during the call.
func (d *decoder) frontCoded() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		var name []byte
		for len(d.rest) > 0 {
			shared := d.int()
			if shared > len(name) {
				d.fail()
				return
			}
			if name = append(name[:shared], d.bytes(d.int())...); d.bad || !yield(name) {
				return
			}
		}
	}
}

// roster appends a page of names to those given. They share one allocation.
func (d *decoder) roster(roster []model.Name) []model.Name {
	joined, ends := make([]byte, 0, 2*len(d.rest)), make([]int, 0, rosterPage)
	for name := range d.frontCoded() {
		joined = append(joined, name...)
		ends = append(ends, len(joined))
	}
	names, start := model.Name(joined), 0
	for _, end := range ends {
		roster, start = append(roster, names[start:end]), end
	}
	return roster
}
