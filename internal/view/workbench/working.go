package workbench

import (
	"cmp"
	"math/bits"
	"slices"
	"unicode/utf8"

	"github.com/bloomvine/bloomvine/bloom"
)

// A HashedKey is a key whose first hash is looked at closely.
type HashedKey struct {
	// Config is that of the filter, or of a scalable one's first stage.
	Config bloom.Config
	Key    string
	bytes  []byte
}

// Hashed takes a key as it is typed, or for "" the first generated one.
func (s Setup) Hashed(key string) (hashed HashedKey, err error) {
	hashed = HashedKey{Config: s.TrialsParams().Config, Key: cmp.Or(key, s.GeneratedKey(0))}
	hashed.bytes, err = s.encode(hashed.Key)
	return hashed, err
}

// Working returns the steps to the hash.
func (k HashedKey) Working() bloom.Working { return k.Config.Working(k.bytes) }

// Bit returns the bit that the first hash selects.
func (k HashedKey) Bit() int { return k.Config.AppendIndexes(nil, k.bytes)[0] }

// A stepped key has been worked through up to a place.
type stepped struct {
	key   string
	steps int
}

// Step returns how many of a total of steps through the examined key are shown: all, until [Workbench.SetStep].
func (w *Workbench) Step(total int) int {
	if w.stepped == nil || w.stepped.key != w.Key {
		return total
	}
	return min(w.stepped.steps, total)
}

// SetStep holds for as long as the examined key stays the same.
func (w *Workbench) SetStep(steps int) { w.stepped = &stepped{w.Key, max(steps, 0)} }

// maxAvalancheBytes bounds the work for a long key, of which only the last bytes are flipped.
const maxAvalancheBytes = 64

// A Flip is what happens to the hash when one bit of the key is flipped.
type Flip struct {
	// From and To are the byte before and after.
	From, To byte
	// Changed has the hash's bits that flipped.
	Changed uint64
}

// An Avalanche flips each bit of a key in turn. In a good hash, each time about half the hash's bits flip.
type Avalanche struct {
	// Bytes holds the flips of each byte, from its lowest bit up. Plain text has seven bits a byte.
	Bytes [][]Flip
	Width int
	// Mean is the number of the hash's bits that flip, on average.
	Mean float64
}

// Avalanche hashes the key once for each of its bits.
func (k HashedKey) Avalanche() Avalanche {
	perByte := 7
	if slices.ContainsFunc(k.bytes, func(b byte) bool { return b >= utf8.RuneSelf }) {
		perByte = 8
	}
	key, hash := slices.Clone(k.bytes), k.Config.FirstHash(k.bytes)
	a, flipped := Avalanche{Width: k.Config.HashWidth()}, 0
	for i := max(len(key)-maxAvalancheBytes, 0); i < len(key); i++ {
		flips := make([]Flip, perByte)
		for bit := range flips {
			key[i] = k.bytes[i] ^ 1<<bit
			flips[bit] = Flip{From: k.bytes[i], To: key[i], Changed: hash ^ k.Config.FirstHash(key)}
			flipped += bits.OnesCount64(flips[bit].Changed)
		}
		key[i], a.Bytes = k.bytes[i], append(a.Bytes, flips)
	}
	a.Mean = float64(flipped) / float64(max(perByte*len(a.Bytes), 1))
	return a
}

// Mixes reports whether about half the bits flip.
func (a Avalanche) Mixes() bool {
	share := a.Mean / float64(a.Width)
	return 0.4 < share && share < 0.6
}
