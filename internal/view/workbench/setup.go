package workbench

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/bloom"
)

// What the workbench will build. A filter from a file may be larger.
const (
	MaxBytes = 1 << 30
	MaxKeys  = 1_000_000_000
)

// A Setup is a filter and the keys that go into it. Equal setups make equal filters, unless they have a [Feed].
type Setup struct {
	// Name is that of the file, the map or the saved work that it came from, if any.
	Name   string
	Config bloom.Config
	// Generated is how many keys of Shape are added, and Seed says which.
	Generated int
	Shape     bloom.Shape
	Seed      uint64
	// Origin is nil for work that began with an empty filter.
	Origin *Origin

	edits *[]edit // never changed in place, so that setups can be compared and kept
	// asked is Config as it was chosen, if its kind has overridden some of that.
	asked bloom.Config
}

// An edit adds or removes one named key.
type edit struct {
	Key string
	// After is how many generated keys come before it. It never falls from one edit to the next.
	After   int  `json:",omitempty"`
	Removes bool `json:",omitempty"`
	// NotHeld marks the removal of a key that was not in the filter.
	NotHeld bool `json:",omitempty"`
}

// Starter returns a filter that is small enough to show every bit.
func Starter() Setup { return Setup{Config: bloom.Config{Bits: 256, Hashes: 3}, Generated: 30} }

// With returns the setup with more keys, which must be new to it.
func (s Setup) With(keys ...string) Setup {
	edits := slices.Grow(slices.Clip(s.editList()), len(keys))
	for _, key := range keys {
		edits = append(edits, edit{Key: key, After: s.Generated})
	}
	return s.withEdits(edits)
}

// Keys returns how many keys the filter holds. If [Setup.HasUnknownKeys], it is an estimate.
func (s Setup) Keys() int {
	keys := s.Generated + s.unknownKeys()
	for _, e := range s.editList() {
		keys += e.count()
	}
	return keys
}

// HasUnknownKeys reports whether the filter began with bits whose keys are unknown.
func (s Setup) HasUnknownKeys() bool {
	return s.Origin != nil && (s.Origin.Filter != nil || s.Origin.file != nil)
}

func (s Setup) unknownKeys() int {
	if s.Origin == nil {
		return 0
	}
	if feed := s.Feed(); feed != nil {
		return feed.totals.Load().Keys
	}
	return s.Origin.Keys
}

// Feed returns the feed that fills the filter, or nil.
func (s Setup) Feed() *Feed {
	if s.Origin == nil {
		return nil
	}
	return s.Origin.Feed
}

// lockFeed keeps the feed, if there is one, from changing the filter.
func (s Setup) lockFeed() (unlock func()) {
	feed := s.Feed()
	if feed == nil {
		return func() {}
	}
	feed.mu.Lock()
	return feed.mu.Unlock
}

// Bytes returns the memory that the filter takes; for a scalable one, as theory expects.
func (s Setup) Bytes() int {
	c := s.Config
	c.Bits = c.BitsFor(s.Keys())
	return c.Bytes()
}

// ownTarget returns the rate that a file was built for, or else the usual one.
func (s Setup) ownTarget() float64 {
	if !s.HasUnknownKeys() {
		return bloom.DefaultRate
	}
	target, _ := s.Config.TargetRate()
	return target
}

func (s Setup) emptied() Setup {
	s.Config.EncodingAssumed = false
	return Setup{Config: s.Config, Shape: s.Shape, Seed: s.Seed, asked: s.asked}
}

func (e edit) count() int {
	if e.NotHeld {
		return 0
	} else if e.Removes {
		return -1
	}
	return 1
}

func (s Setup) editList() []edit {
	if s.edits == nil {
		return nil
	}
	return *s.edits
}

func (s Setup) withEdits(edits []edit) Setup {
	if s.edits = nil; len(edits) > 0 {
		s.edits = &edits
	}
	return s
}

// named returns the identity of every key that was edited, and whether it is in the filter.
func (s Setup) named() map[string]bool {
	held := make(map[string]bool, len(s.editList()))
	for _, e := range s.editList() {
		if !e.NotHeld {
			held[s.identity(e.Key)] = !e.Removes
		}
	}
	return held
}

// NamedKeys returns the keys that were added by name and not removed since, in the order of adding.
func (s Setup) NamedKeys() (keys []string) {
	held := s.named()
	for _, e := range s.editList() {
		if id := s.identity(e.Key); held[id] {
			keys, held[id] = append(keys, e.Key), false
		}
	}
	return keys
}

// holdsNamed reports whether a key was added by name, and not removed since.
func (s Setup) holdsNamed(key string) bool {
	key = s.identity(key)
	for _, e := range slices.Backward(s.editList()) {
		if s.identity(e.Key) == key {
			return !e.Removes
		}
	}
	return false
}

// lookalike returns a named key that differs from this one only in capitals or in spaces at its ends, or "".
func (s Setup) lookalike(key string, held map[string]bool) string {
	for _, e := range s.editList() {
		if strings.EqualFold(strings.TrimSpace(e.Key), strings.TrimSpace(key)) && held[s.identity(e.Key)] {
			return e.Key
		}
	}
	return ""
}

// withoutRemovals returns s as if no generated key had been removed, and no other added only to be
// removed. A removal that outlived its key would take bits from others, and make false negatives.
func (s Setup) withoutRemovals() Setup {
	var kept []edit
	restored := map[string]bool{}
	for _, e := range s.editList() {
		switch key, before := s.identity(e.Key), len(kept); {
		case e.NotHeld:
		case e.Removes:
			kept = slices.DeleteFunc(kept, func(added edit) bool { return s.identity(added.Key) == key })
			restored[key] = len(kept) == before
		case !restored[key]:
			kept = append(kept, edit{Key: e.Key, After: min(e.After, s.Generated)})
		}
	}
	if slices.Equal(kept, s.editList()) {
		return s
	}
	return s.withEdits(kept)
}

func (s Setup) validate() error {
	if err := s.Config.Validate(); err != nil {
		return err
	}
	switch {
	case s.Bytes() > MaxBytes && !s.HasUnknownKeys():
		return fmt.Errorf("that filter takes %d MiB, and the workbench builds at most %d", s.Bytes()>>20, MaxBytes>>20)
	case s.Generated < 0 || s.Generated > MaxKeys:
		return fmt.Errorf("the workbench adds at most a billion keys, not %d", s.Generated)
	case !slices.Contains(bloom.Shapes(), s.Shape):
		return fmt.Errorf("unknown key shape %s", s.Shape)
	}
	return nil
}

// sameLayout reports whether both send the same bytes to the same bits.
func sameLayout(a, b bloom.Config) bool {
	a.Encoding, a.EncodingAssumed, a.Target = b.Encoding, b.EncodingAssumed, b.Target
	return a == b
}
