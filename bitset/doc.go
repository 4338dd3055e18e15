// Package bitset holds arrays of bits, and writes them as text.
//
// A [Bitset] has a length, like a slice: an index past it panics, and only
// [Bitset.Resize], [Bitset.Or] and [Bitset.Xor] change it. Each operation on
// two bitsets comes in place (And) and as a count that changes and allocates
// nothing (AndCount). Where their lengths differ, the missing bits are clear.
//
// A bitset marshals as binary, text and JSON. The last two are those of
// github.com/bits-and-blooms/bitset, so either library reads the other's.
//
// A [Field] stores a bitset in a text column of limited length, at one, six or
// eight bits a character.
//
// Any number of goroutines may read a bitset at once. A change needs it alone.
package bitset
