package bitset

// An operation names a loop of the kernel behind combineMost, which does what it can and leaves the rest.
type operation int

const (
	and operation = iota
	andNot
	or
	xor
)

// And keeps only the bits that are also set in other.
func (b *Bitset) And(other *Bitset) {
	ours, theirs := overlap(b, other)
	for i := combineMost(and, ours, theirs); i < len(ours); i++ {
		ours[i] &= theirs[i]
	}
	clear(b.words[len(ours):])
}

// AndNot clears the bits that are set in other.
func (b *Bitset) AndNot(other *Bitset) {
	ours, theirs := overlap(b, other)
	for i := combineMost(andNot, ours, theirs); i < len(ours); i++ {
		ours[i] &^= theirs[i]
	}
}

// Or sets the bits that are set in other. It lengthens b if other is longer.
func (b *Bitset) Or(other *Bitset) {
	b.Resize(max(b.len, other.len))
	ours, theirs := overlap(b, other)
	for i := combineMost(or, ours, theirs); i < len(ours); i++ {
		ours[i] |= theirs[i]
	}
}

// Xor inverts the bits that are set in other. It lengthens b if other is longer.
func (b *Bitset) Xor(other *Bitset) {
	b.Resize(max(b.len, other.len))
	ours, theirs := overlap(b, other)
	for i := combineMost(xor, ours, theirs); i < len(ours); i++ {
		ours[i] ^= theirs[i]
	}
}

// AndCount returns the number of bits that are set in both.
func (b *Bitset) AndCount(other *Bitset) int { return countAnd(overlap(b, other)) }

// AndNotCount returns the number of bits that are set in b and clear in other.
func (b *Bitset) AndNotCount(other *Bitset) int { return b.Count() - b.AndCount(other) }

// OrCount returns the number of bits that are set in either.
func (b *Bitset) OrCount(other *Bitset) int { return b.AndNotCount(other) + other.Count() }

// XorCount returns the number of bits that are set in one and clear in the other.
func (b *Bitset) XorCount(other *Bitset) int {
	return b.Count() + other.Count() - 2*b.AndCount(other)
}

// overlap returns the words that both bitsets have.
func overlap(a, b *Bitset) (x, y []uint64) {
	n := min(len(a.words), len(b.words))
	return a.words[:n], b.words[:n]
}
