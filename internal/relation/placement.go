package relation

import (
	"iter"
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/model"
)

// A placement holds the bits that each member sets in a lossy form, so that
// a name is hashed once and not once for every event.
type placement struct {
	config bloom.Config
	bits   []uint32 // config.Hashes for each index

	// The members are also listed by their first bit: those of bit b have the places
	// from starts[b] up to starts[b+1]. Only members whose first bit is set can pass,
	// so testing them all takes time in proportion to the set bits, not to the roster.
	starts  []uint32
	members []model.MemberIndex
	others  []uint32 // the other bits of each place, side by side

	// clear holds bitsets with no bit set, since making one costs more than measuring a small event.
	clear sync.Pool
}

func newPlacement(roster Roster, config bloom.Config) *placement {
	p := &placement{
		config: config,
		bits:   make([]uint32, len(roster)*config.Hashes),
		starts: make([]uint32, config.Bits+1),
		clear:  sync.Pool{New: func() any { return bitset.New(config.Bits) }},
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
	p.members = make([]model.MemberIndex, p.starts[config.Bits])
	p.others = make([]uint32, len(p.members)*(config.Hashes-1))
	next := slices.Clone(p.starts)
	for i := range roster.All() {
		bits := p.bitsOf(i)
		p.members[next[bits[0]]] = i
		copy(p.othersAt(next[bits[0]]), bits[1:])
		next[bits[0]]++
	}
	return p
}

func (p *placement) bitsOf(member model.MemberIndex) []uint32 {
	return p.bits[int(member)*p.config.Hashes:][:p.config.Hashes]
}

func (p *placement) othersAt(place uint32) []uint32 {
	n := p.config.Hashes - 1
	return p.others[int(place)*n:][:n]
}

// fill sets a row's bits in field, and returns those that were clear.
func (p *placement) fill(field *bitset.Bitset, row Row) []uint32 {
	set := make([]uint32, 0, min(row.Count()*p.config.Hashes, p.config.Bits))
	for member := range row.All() {
		for _, bit := range p.bitsOf(member) {
			if !field.TestAndSet(int(bit)) {
				set = append(set, bit)
			}
		}
	}
	return set
}

// count builds a row's field, and returns how many bits are set and to how many members it says yes.
func (p *placement) count(row Row) (set, passing int) {
	field := p.clear.Get().(*bitset.Bitset)
	bits := p.fill(field, row)
	for _, first := range bits {
		for place := p.starts[first]; place < p.starts[first+1]; place++ {
			if allSet(field, p.othersAt(place)) {
				passing++
			}
		}
	}
	for _, bit := range bits {
		field.Clear(int(bit))
	}
	p.clear.Put(field)
	return len(bits), passing
}

// passing yields the members to whom a field says yes, in no useful order.
func (p *placement) passing(field *bitset.Bitset) iter.Seq[model.MemberIndex] {
	return func(yield func(model.MemberIndex) bool) {
		for first := range field.All() {
			for place := p.starts[first]; place < p.starts[first+1]; place++ {
				if allSet(field, p.othersAt(place)) && !yield(p.members[place]) {
					return
				}
			}
		}
	}
}

func allSet(field *bitset.Bitset, bits []uint32) bool {
	for _, bit := range bits {
		if !field.Get(int(bit)) {
			return false
		}
	}
	return true
}
