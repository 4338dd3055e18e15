package model

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
	"strings"
)

// An Index numbers distinct texts from 0. Its zero value is ready for use.
//
// Looking up names is most of the work of reading a large network, and that is
// spent waiting for memory. A Go map waits three times for each name. Here a
// short name lies in its slot, so there is one wait.
type Index[S ~string] struct {
	texts []S
	slots []slot // a power of two of them, at most half in use
	used  int
}

// A slot holds a short text and its length or, for a longer one, its hash and longText.
type slot struct {
	head uint64
	tail uint32
	next UserID // the id plus 1, so that 0 is an empty slot
}

const (
	shortBytes = 11
	longText   = 255 << 24
)

var (
	indexSeed = maphash.MakeSeed()
	indexSalt = [2]uint64{rand.Uint64(), rand.Uint64()}
)

// keyOf packs a text for its slot. The loads may overlap, so that there is no loop.
func keyOf(text string) (head uint64, tail uint32) {
	switch n := len(text); {
	case n > shortBytes:
		return maphash.String(indexSeed, text), longText
	case n > 8:
		return uint64(load32(text)) | uint64(load32(text[4:]))<<32, load32(text[n-4:])>>8 | uint32(n)<<24
	case n >= 4:
		return uint64(load32(text)) | uint64(load32(text[n-4:]))<<32, uint32(n) << 24
	case n > 0:
		return uint64(text[0]) | uint64(text[n/2])<<8 | uint64(text[n-1])<<16, uint32(n) << 24
	}
	return 0, 0
}

func load32(s string) uint32 {
	_ = s[3]
	return uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24
}

// probe returns the slot that holds text, or else the empty one where it belongs.
func (x *Index[S]) probe(text string) (s *slot, head uint64, tail uint32) {
	head, tail = keyOf(text)
	high, low := bits.Mul64(head^indexSalt[0], uint64(tail)^indexSalt[1])
	high, low = bits.Mul64(high^low, 0x9e3779b97f4a7c15)
	for hash, mask := high^low, uint64(len(x.slots)-1); ; hash++ {
		if s = &x.slots[hash&mask]; s.head == head && s.tail == tail && (tail != longText || string(x.texts[s.next-1]) == text) || s.next == 0 {
			return s, head, tail
		}
	}
}

// Texts returns the texts by their numbers. The caller must not change them.
func (x *Index[S]) Texts() []S { return x.texts }

// Find returns the number of a text.
func (x *Index[S]) Find(text string) (id UserID, found bool) {
	if x.slots == nil {
		return 0, false
	}
	s, _, _ := x.probe(text)
	return s.next - 1, s.next != 0
}

// Add numbers a text that is not there yet, and keeps no reference to it.
func (x *Index[S]) Add(text string) UserID {
	if x.used++; 2*x.used > len(x.slots) {
		old := x.slots
		x.slots = make([]slot, max(2*len(old), 16))
		for _, s := range old {
			if s.next != 0 {
				x.place(s.next - 1)
			}
		}
	}
	id := x.Unlisted(text)
	x.place(id)
	return id
}

// Number returns the number of a text, and adds the text if it is new.
func (x *Index[S]) Number(text S) UserID {
	if id, found := x.Find(string(text)); found {
		return id
	}
	return x.Add(string(text))
}

// Unlisted is [Index.Add] for a text that the caller looks up by faster means.
func (x *Index[S]) Unlisted(text string) UserID {
	x.texts = append(x.texts, S(strings.Clone(text)))
	return UserID(len(x.texts) - 1)
}

func (x *Index[S]) place(id UserID) {
	s, head, tail := x.probe(string(x.texts[id]))
	*s = slot{head, tail, id + 1}
}
