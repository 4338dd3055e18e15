package badgerstore

import (
	"encoding/binary"
	"iter"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func (e *encoder) summary(s relation.Summary) {
	for _, n := range [...]int{s.Events, s.Members, s.Pairs, s.Indexes} {
		e.int(n)
	}
}

func (d *decoder) summary(name model.Name) relation.Summary {
	s := relation.Summary{Name: name, Events: d.int(), Members: d.int(), Pairs: d.int(), Indexes: d.int()}
	if s.Indexes > relation.MaxIndexes {
		d.fail()
	}
	return s
}

// encodeRow writes a flag, and then whichever is shorter: the packed indexes,
// or the bitset's length and its words.
func encodeRow(row relation.Row) []byte {
	ids := make([]model.UserID, 0, row.Count())
	for i := range row.All() {
		ids = append(ids, model.UserID(i))
	}
	var e encoder
	e.bool(false)
	if e.users(ids); len(e) <= wordBytes*bitset.WordsFor(row.Span()) {
		return e
	}
	e = e[:0]
	e.bool(true)
	e.int(row.Span())
	for _, word := range row.Bits(0).Words() {
		e = binary.LittleEndian.AppendUint64(e, word)
	}
	return e
}

// row reads a row of a relation that has given out so many indexes.
func (d *decoder) row(indexes int) relation.Row {
	if isBitset := d.bool(); isBitset {
		return d.bitsetRow(indexes)
	}
	ids := d.users(nil)
	members := make([]model.MemberIndex, len(ids))
	for i, id := range ids {
		if members[i] = model.MemberIndex(id); int(id) >= indexes {
			d.fail()
			return relation.Row{}
		}
	}
	return relation.NewRow(members)
}

func (d *decoder) bitsetRow(indexes int) relation.Row {
	span := d.count(1)
	packed := d.bytes(wordBytes * bitset.WordsFor(span))
	words := make([]uint64, len(packed)/wordBytes)
	for i := range words {
		words[i] = binary.LittleEndian.Uint64(packed[i*wordBytes:])
	}
	bits, err := bitset.FromWords(words, span)
	if err != nil || span > indexes {
		d.fail()
		return relation.Row{}
	}
	return relation.RowOf(bits)
}

// encodeRoster writes each name as the number of bytes that it shares with the
// one before, and the rest. Record ids and addresses mostly differ only in their ends.
func encodeRoster(names relation.Roster) []byte {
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

// frontCoded yields the names that encodeRoster wrote. The bytes are only on loan.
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
func (d *decoder) roster(roster relation.Roster) relation.Roster {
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
