package relation

import (
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/model"
)

// A Sketch is one row in one text form, with the members whom that form confuses.
type Sketch struct {
	Bits *bitset.Bitset
	// Uncounted took part but set no bit, because members with lower indexes had set all of theirs.
	Uncounted []model.MemberIndex
	// FalseYes did not take part, but all of their bits are set. Both lists are in order of index.
	FalseYes []model.MemberIndex

	placement *placement          // nil for an exact form
	setBy     []model.MemberIndex // for each set bit, who set it first
}

// Sketch stores a row in any form but [Junction]. A list has no bits, and gets those of [Indexed].
func (c *Comparer) Sketch(form Form, row Row) *Sketch {
	if form.Exact() {
		return &Sketch{Bits: row.Bits(len(c.codecs[form].roster))}
	}
	p := c.codecs[form].placement
	s := &Sketch{Bits: bitset.New(p.config.Bits), placement: p, setBy: make([]model.MemberIndex, p.config.Bits)}
	for member := range row.All() {
		if allSet(s.Bits, p.bitsOf(member)) {
			s.Uncounted = append(s.Uncounted, member)
		}
		for _, bit := range p.bitsOf(member) {
			if !s.Bits.TestAndSet(int(bit)) {
				s.setBy[bit] = member
			}
		}
	}
	for member := range p.passing(s.Bits) {
		if !row.Has(member) {
			s.FalseYes = append(s.FalseYes, member)
		}
	}
	slices.Sort(s.FalseYes)
	return s
}

// BitsOf returns the bits that stand for a member, whether or not they took part.
func (s *Sketch) BitsOf(member model.MemberIndex) []int {
	if s.placement == nil {
		return []int{int(member)}
	}
	var bits []int
	for _, bit := range s.placement.bitsOf(member) {
		bits = append(bits, int(bit))
	}
	return bits
}

// SetBy returns the member who first set a bit of a lossy form. The bit must be set.
func (s *Sketch) SetBy(bit int) model.MemberIndex { return s.setBy[bit] }
