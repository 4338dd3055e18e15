package bitset

import (
	"fmt"
	"unsafe"
)

const wordBits = 64

// Bitset is an array of bits. The zero value has length 0.
type Bitset struct {
	words []uint64 // the last word's bits past len are always clear
	len   int
}

// New returns a bitset of n clear bits. It panics if n is negative.
func New(n int) *Bitset {
	return &Bitset{words: make([]uint64, WordsFor(n)), len: n}
}

// FromWords returns a bitset of n bits that takes over words, laid out as
// [Bitset.Words] describes. It refuses a wrong number of words, and set bits past n.
func FromWords(words []uint64, n int) (*Bitset, error) {
	if spare := uint(len(words)*wordBits - n); spare >= wordBits || n < 0 || spare > 0 && words[len(words)-1]>>(wordBits-spare) != 0 {
		return nil, wordsError{len(words), n}
	}
	return &Bitset{words: words[:len(words):len(words)], len: n}, nil
}

type wordsError struct{ words, bits int }

func (e wordsError) Error() string {
	if e.bits < 0 || e.words != WordsFor(e.bits) {
		return fmt.Sprintf("%d words do not make %d bits", e.words, e.bits)
	}
	return fmt.Sprintf("a bit is set past the last of %d", e.bits)
}

// WordsFor returns the number of 64-bit words that hold n bits. It panics if n is negative.
func WordsFor(n int) int {
	if n < 0 {
		panic("bitset: negative length")
	}
	return int((uint(n) + wordBits - 1) / wordBits)
}

// Words returns the storage itself, not a copy: bit i is bit i%64 of word i/64.
// A caller that writes to it must leave the bits past Len clear.
func (b *Bitset) Words() []uint64 { return b.words }

// Len returns the number of bits, set or clear.
func (b *Bitset) Len() int { return b.len }

// Get reports whether bit i is set.
func (b *Bitset) Get(i int) bool {
	word, mask := b.locate(i)
	return *word&mask != 0
}

// Set sets bit i.
func (b *Bitset) Set(i int) {
	word, mask := b.locate(i)
	*word |= mask
}

// Clear clears bit i.
func (b *Bitset) Clear(i int) {
	word, mask := b.locate(i)
	*word &^= mask
}

// Flip inverts bit i.
func (b *Bitset) Flip(i int) {
	word, mask := b.locate(i)
	*word ^= mask
}

// TestAndSet sets bit i and reports whether it was set already.
func (b *Bitset) TestAndSet(i int) bool {
	word, mask := b.locate(i)
	was := *word&mask != 0
	*word |= mask
	return was
}

func (b *Bitset) locate(i int) (word *uint64, mask uint64) {
	if uint(i) >= uint(b.len) {
		panic(indexError{i, b.len})
	}
	// Indexing would check the bounds a second time.
	return (*uint64)(unsafe.Add(unsafe.Pointer(unsafe.SliceData(b.words)), uint(i)/wordBits*8)), 1 << (uint(i) % wordBits)
}

// indexError formats its message late, which keeps the accessors small enough to inline.
type indexError struct{ index, len int }

func (e indexError) Error() string {
	return fmt.Sprintf("bitset: index %d out of range with length %d", e.index, e.len)
}

// Count returns the number of set bits.
func (b *Bitset) Count() int { return count(b.words) }

// Reset clears every bit.
func (b *Bitset) Reset() { clear(b.words) }

// Resize changes the length to n. New bits are clear, and bits past n are lost.
func (b *Bitset) Resize(n int) {
	switch words := WordsFor(n); {
	case n < b.len:
		b.ClearRange(n, b.len)
		b.words = b.words[:words]
	case words > 2*cap(b.words): // append would leave no room to spare either, and takes longer
		grown := make([]uint64, words)
		copy(grown, b.words)
		b.words = grown
	default:
		b.words = append(b.words, make([]uint64, words-len(b.words))...)
	}
	b.len = n
}

// Clone returns a copy that shares nothing with b.
func (b *Bitset) Clone() *Bitset {
	old := b.words
	words := make([]uint64, len(old)) // with the copy right after it, the compiler skips the zeroing
	copy(words, old)
	return &Bitset{words: words, len: b.len}
}

// Equal reports whether both have the same length and the same bits.
func (b *Bitset) Equal(other *Bitset) bool {
	if b.isShortLike(other) {
		return !anyPortably(xor, b.words, other.words)
	}
	return b.len == other.len && string(memoryOf(b.words)) == string(memoryOf(other.words))
}
