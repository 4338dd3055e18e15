package relation

import (
	"iter"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/model"
)

// A placement holds the bits that each member sets in a lossy form, so that
// a name is hashed once and not once for every event.
type placement struct {
	config bloom.Config
	bits   []uint32 // config.Hashes for each index

	// The members whose first bit is b are byFirst[starts[b]:starts[b+1]]. Only
	// they can pass on account of b, so a sparse field is tested in time with its fill.
	starts  []uint32
	byFirst []model.MemberIndex
}

func place(roster Roster, config bloom.Config) *placement {
	p := &placement{
		config: config,
		bits:   make([]uint32, len(roster)*config.Hashes),
		starts: make([]uint32, config.Bits+1),
	}
	var key []byte
	var bits []int
	for i, name := range roster.All() {
		key = append(key[:0], name...)
		bits = config.AppendIndexes(bits[:0], key)
		for h, bit := range bits {
			p.bitsOf(i)[h] = uint32(bit)
		}
		p.starts[bits[0]+1]++
	}
	for b := range config.Bits {
		p.starts[b+1] += p.starts[b]
	}
	p.byFirst = make([]model.MemberIndex, p.starts[config.Bits])
	next := slices.Clone(p.starts)
	for i := range roster.All() {
		first := p.bitsOf(i)[0]
		p.byFirst[next[first]] = i
		next[first]++
	}
	return p
}

func (p *placement) bitsOf(member model.MemberIndex) []uint32 {
	return p.bits[int(member)*p.config.Hashes:][:p.config.Hashes]
}

// field returns the bits that the members set together.
func (p *placement) field(members iter.Seq[model.MemberIndex]) *bitset.Bitset {
	field := bitset.New(p.config.Bits)
	for member := range members {
		for _, bit := range p.bitsOf(member) {
			field.Set(int(bit))
		}
	}
	return field
}

// passing yields the members to whom a field says yes, in no useful order.
func (p *placement) passing(field *bitset.Bitset) iter.Seq[model.MemberIndex] {
	return func(yield func(model.MemberIndex) bool) {
		for first := range field.All() {
			for _, member := range p.byFirst[p.starts[first]:p.starts[first+1]] {
				if p.passes(field, member) && !yield(member) {
					return
				}
			}
		}
	}
}

func (p *placement) passes(field *bitset.Bitset, member model.MemberIndex) bool {
	for _, bit := range p.bitsOf(member) {
		if !field.Get(int(bit)) {
			return false
		}
	}
	return true
}
