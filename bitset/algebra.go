package bitset

// And keeps only the bits that are also set in other.
func (b *Bitset) And(other *Bitset) {
	if b.isShortLike(other) {
		combinePortably(and, b.words, other.words)
		return
	}
	b.combine(and, other)
}

// AndNot clears the bits that are set in other.
func (b *Bitset) AndNot(other *Bitset) {
	if b.isShortLike(other) {
		combinePortably(andNot, b.words, other.words)
		return
	}
	b.combine(andNot, other)
}

// Or sets the bits that are set in other. It lengthens b if other is longer.
func (b *Bitset) Or(other *Bitset) {
	if b.isShortLike(other) {
		combinePortably(or, b.words, other.words)
		return
	}
	b.combine(or, other)
}

// Xor inverts the bits that are set in other. It lengthens b if other is longer.
func (b *Bitset) Xor(other *Bitset) {
	if b.isShortLike(other) {
		combinePortably(xor, b.words, other.words)
		return
	}
	b.combine(xor, other)
}

// isShortLike reports whether both have one length, at which a further call would cost more than the work.
func (b *Bitset) isShortLike(other *Bitset) bool {
	return b.len == other.len && len(b.words) < kernelWords
}

func (b *Bitset) combine(op operation, other *Bitset) {
	if other.len > b.len && (op == or || op == xor) {
		b.Resize(other.len)
	}
	n := min(len(b.words), len(other.words))
	if combineLong(op, b.words[:n], other.words[:n]); op == and && n < len(b.words) {
		clear(b.words[n:])
	}
}

// AndCount returns the number of bits that are set in both.
func (b *Bitset) AndCount(other *Bitset) int {
	if b.isShortLike(other) {
		return countPortably(and, b.words, other.words)
	}
	return b.countCombined(and, other)
}

// AndNotCount returns the number of bits that are set in b and clear in other.
func (b *Bitset) AndNotCount(other *Bitset) int {
	if b.isShortLike(other) {
		return countPortably(andNot, b.words, other.words)
	}
	return b.countCombined(andNot, other)
}

// OrCount returns the number of bits that are set in either.
func (b *Bitset) OrCount(other *Bitset) int {
	if b.isShortLike(other) {
		return countPortably(or, b.words, other.words)
	}
	return b.countCombined(or, other)
}

// XorCount returns the number of bits that are set in one and clear in the other.
func (b *Bitset) XorCount(other *Bitset) int {
	if b.isShortLike(other) {
		return countPortably(xor, b.words, other.words)
	}
	return b.countCombined(xor, other)
}

func (b *Bitset) countCombined(op operation, other *Bitset) int {
	n := min(len(b.words), len(other.words))
	set := countLong(op, b.words[:n], other.words[:n])
	switch {
	case n < len(b.words) && op != and:
		set += count(b.words[n:])
	case n < len(other.words) && (op == or || op == xor):
		set += count(other.words[n:])
	}
	return set
}

// Overlaps reports whether some bit is set in both.
func (b *Bitset) Overlaps(other *Bitset) bool {
	if b.isShortLike(other) {
		return anyPortably(and, b.words, other.words)
	}
	return b.anyCombined(and, other)
}

// IsSubset reports whether every bit that is set in b is set in other too.
func (b *Bitset) IsSubset(other *Bitset) bool {
	if b.isShortLike(other) {
		return !anyPortably(andNot, b.words, other.words)
	}
	_, beyond := b.Next(other.len)
	return !beyond && !b.anyCombined(andNot, other)
}

// anyCombined counts in runs that double, so that an early answer comes early.
func (b *Bitset) anyCombined(op operation, other *Bitset) bool {
	n := min(len(b.words), len(other.words))
	if n > 0 && op.apply(b.words[0], other.words[0]) != 0 {
		return true
	}
	for from, to := 0, 0; from < n; from = to {
		to = min(n, 2*from+4*kernelWords)
		if countLong(op, b.words[from:to], other.words[from:to]) > 0 {
			return true
		}
	}
	return false
}
