package relation

import (
	"iter"
	"slices"
	"sort"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/model"
)

// A Row is the members of one event: a bitset, or a sorted list of indexes
// where that is smaller. The zero Row is empty, and nothing changes a Row once it is made.
type Row struct {
	bits    *bitset.Bitset // nil when listed holds the members
	listed  []model.MemberIndex
	members int
}

// bitsPerListed is the memory that a listed index takes.
const bitsPerListed = 32

// NewRow makes a row from indexes in any order, repeats allowed.
func NewRow(indexes []model.MemberIndex) Row {
	if len(indexes) == 0 {
		return Row{}
	}
	span := int(slices.Max(indexes)) + 1
	if len(indexes)*bitsPerListed < span {
		listed := slices.Clone(indexes)
		slices.Sort(listed)
		listed = slices.Compact(listed)
		return Row{listed: listed, members: len(listed)}
	}
	bits := bitset.New(span)
	for _, i := range indexes {
		bits.Set(int(i))
	}
	return RowOf(bits)
}

// RowOf makes a row that takes over bits.
func RowOf(bits *bitset.Bitset) Row {
	row := Row{bits: bits, members: bits.Count()}
	if row.members*bitsPerListed < bits.Len() {
		return Row{listed: slices.Collect(row.All()), members: row.members}
	}
	return row
}

// Count returns the number of members.
func (r Row) Count() int { return r.members }

// Span returns a number that every index in the row is below.
func (r Row) Span() int {
	switch {
	case r.bits != nil:
		return r.bits.Len()
	case r.members == 0:
		return 0
	}
	return int(r.listed[r.members-1]) + 1
}

// Has reports whether the member with this index took part.
func (r Row) Has(i model.MemberIndex) bool {
	if r.bits != nil {
		return int(i) < r.bits.Len() && r.bits.Get(int(i))
	}
	_, found := slices.BinarySearch(r.listed, i)
	return found
}

// CountRange returns the number of members with an index from from up to, but
// not including, to. The range may reach past the last member.
func (r Row) CountRange(from, to int) int {
	from, to = min(from, r.Span()), min(to, r.Span())
	if r.bits != nil {
		return r.bits.CountRange(from, to)
	}
	first, _ := slices.BinarySearch(r.listed, model.MemberIndex(from))
	end, _ := slices.BinarySearch(r.listed, model.MemberIndex(to))
	return end - first
}

// countIn returns how many of the members are set in a bitset that is long enough for them all.
func (r Row) countIn(members *bitset.Bitset) (n int) {
	if r.bits != nil {
		return r.bits.AndCount(members)
	}
	for _, i := range r.listed {
		if members.Get(int(i)) {
			n++
		}
	}
	return n
}

// Beyond returns the nearest member after an index, or before it.
func (r Row) Beyond(i model.MemberIndex, after bool) (model.MemberIndex, bool) {
	wanted := r.CountRange(0, int(i)) // the member's rank, counted from 1
	if after {
		wanted = r.CountRange(0, int(i)+1) + 1
	}
	found := sort.Search(r.Span(), func(last int) bool { return r.CountRange(0, last+1) >= wanted })
	return model.MemberIndex(found), 1 <= wanted && wanted <= r.members
}

// All yields the members' indexes in ascending order.
func (r Row) All() iter.Seq[model.MemberIndex] {
	return func(yield func(model.MemberIndex) bool) {
		for _, i := range r.listed {
			if !yield(i) {
				return
			}
		}
		if r.bits == nil {
			return
		}
		for i := range r.bits.All() {
			if !yield(model.MemberIndex(i)) {
				return
			}
		}
	}
}

// Bits returns the row as a new bitset, at least n bits long.
func (r Row) Bits(n int) *bitset.Bitset {
	bits := bitset.New(max(n, r.Span()))
	if r.bits != nil {
		bits.Or(r.bits)
	}
	for _, i := range r.listed {
		bits.Set(int(i))
	}
	return bits
}

// With returns the row with one member put in or taken out.
func (r Row) With(i model.MemberIndex, tookPart bool) Row {
	if r.Has(i) == tookPart {
		return r
	}
	bits := r.Bits(int(i) + 1)
	bits.Flip(int(i))
	return RowOf(bits)
}
