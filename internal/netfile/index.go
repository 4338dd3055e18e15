package netfile

import (
	"encoding/binary"
	"hash/maphash"
	"strings"

	"github.com/bloomvine/bloomvine/model"
)

// An index numbers distinct texts from 0. Its zero value is ready for use.
//
// Looking up names is most of the work of reading a large network, and that is
// spent waiting for memory. A Go map waits three times for each name. Here a
// short name lies in its slot, so there is one wait.
type index[S ~string] struct {
	texts []S
	slots []slot // a power of two of them, at most half in use
	used  int
}

type slot struct {
	key  indexKey
	next model.UserID // the id plus 1, so that 0 is an empty slot
}

// An indexKey is a short text and its length or, for a longer one, its hash and 255.
type indexKey [12]byte

var indexSeed = maphash.MakeSeed()

// probe returns the slot that holds text, or else the empty one where it belongs.
func (x *index[S]) probe(text string) (*slot, indexKey) {
	var key indexKey
	hash, short := maphash.String(indexSeed, text), len(text) < len(key)
	if short {
		key[len(key)-1] = byte(copy(key[:], text))
	} else {
		binary.LittleEndian.PutUint64(key[:], hash)
		key[len(key)-1] = 255
	}
	for mask := uint64(len(x.slots) - 1); ; hash++ {
		if s := &x.slots[hash&mask]; s.next == 0 || s.key == key && (short || string(x.texts[s.next-1]) == text) {
			return s, key
		}
	}
}

func (x *index[S]) find(text string) (id model.UserID, found bool) {
	if x.slots == nil {
		return 0, false
	}
	s, _ := x.probe(text)
	return s.next - 1, s.next != 0
}

// add takes a text that is not there yet, and keeps no reference to it.
func (x *index[S]) add(text string) (model.UserID, error) {
	id, err := x.number(text)
	if err != nil {
		return 0, err
	}
	if x.used++; 2*x.used > len(x.slots) {
		old := x.slots
		x.slots = make([]slot, max(2*len(old), 16))
		for _, s := range old {
			if s.next != 0 {
				x.place(s.next - 1)
			}
		}
	}
	x.place(id)
	return id, nil
}

// number is [index.add] for a text that the caller will find by other means.
func (x *index[S]) number(text string) (model.UserID, error) {
	if len(x.texts) == maxUsers {
		return 0, errTooMany("users", maxUsers)
	}
	x.texts = append(x.texts, S(strings.Clone(text)))
	return model.UserID(len(x.texts) - 1), nil
}

func (x *index[S]) place(id model.UserID) {
	s, key := x.probe(string(x.texts[id]))
	*s = slot{key, id + 1}
}
