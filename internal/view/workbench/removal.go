package workbench

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
)

// ErrUnsafeRemoval is returned by [Workbench.Remove] for what only [Workbench.ForceRemove] does.
var ErrUnsafeRemoval = errors.New("this can cause false negatives")

// Remove takes the examined key out of a counting filter that holds it.
func (w *Workbench) Remove() error {
	switch err := w.checkRemoval(); {
	case err != nil:
		return err
	case w.setup.Config.Kind != bloom.Counting:
		return fmt.Errorf("other keys may need the same bits, so %w", ErrUnsafeRemoval)
	case !w.HoldsKey():
		return fmt.Errorf("its counts belong to other keys, so %w", ErrUnsafeRemoval)
	}
	return w.ForceRemove()
}

// ForceRemove is [Workbench.Remove] done wrong, to show the harm. It clears the key's
// bits in a filter without counters, and lowers a counting filter's even for a false positive.
func (w *Workbench) ForceRemove() error {
	if err := w.checkRemoval(); err != nil {
		return err
	}
	s := w.setup
	return w.Set(s.withEdits(append(slices.Clip(s.editList()), edit{Key: w.Key, After: s.Generated, Removes: true, NotHeld: !w.HoldsKey()})))
}

func (w *Workbench) checkRemoval() error {
	s := w.setup
	switch kind := s.Config.Kind; {
	case kind == bloom.Scalable || kind != bloom.Counting && s.HasUnknownKeys():
		return fmt.Errorf("%w: in this one, nothing tells whether another key needs the same bit", bloom.ErrNotCounting)
	case w.Key == "":
		return errors.New("first test the key that is to be removed")
	case w.HoldsKey() || w.Verdict() == FalsePositive:
		return nil
	case w.Verdict() == Absent || w.Verdict() == Removed:
		return bloom.ErrAbsent
	}
	return errors.New("only a key that is known to be present can be removed: any other would take bits from those that are")
}

// MayHaveFalseNegatives reports whether a key was removed in a way that can take bits from others.
func (s Setup) MayHaveFalseNegatives() bool {
	return slices.ContainsFunc(s.editList(), func(e edit) bool { return e.Removes && (e.NotHeld || s.Config.Kind != bloom.Counting) })
}

// remove lowers a key's counters, or clears its bits where there are none.
func (b *build) remove(key []byte) error {
	if b.setup.Config.Kind != bloom.Counting {
		// The library has no way to do this, since it breaks a filter's promise. This filter is the build's own.
		for _, bit := range b.setup.Config.AppendIndexes(nil, key) {
			b.filter.Bits().Clear(bit)
		}
		return nil
	}
	// After a forced removal, or at another size, the key may no longer pass. A counting filter then leaves its counters alone.
	if err := b.filter.Remove(key); !errors.Is(err, bloom.ErrAbsent) {
		return err
	}
	return nil
}

// clearedBy returns the last key whose removal touched a bit, or "".
func (s Setup) clearedBy(bit int) string {
	for _, e := range slices.Backward(s.editList()) {
		if !e.Removes {
			continue
		}
		if key, err := s.encode(e.Key); err == nil && slices.Contains(s.Config.AppendIndexes(nil, key), bit) {
			return e.Key
		}
	}
	return ""
}

// FalseNegatives are the keys that were added and not removed, and yet fail.
type FalseNegatives struct {
	Count int
	// Examples lists the first of them.
	Examples []string
}

// A recheck tests every key of a setup against its finished filter.
type recheck struct {
	at    cursor
	found FalseNegatives
	// edited holds the named keys that have been tested, since one can be added more than once.
	edited map[string]bool
}

// step tests a few more keys, and reports whether there were any.
func (c *recheck) step(s Setup, named map[string]bool, filter *bloom.Filter, b *batch) bool {
	next, more := c.at.next(s, batchKeys)
	if next.edit != nil {
		b.fill(s.Encoder(), 0, 1, func(dst []byte, _ int) []byte { return append(dst, next.edit.Key...) })
	} else {
		b.fill(s.Encoder(), next.from, next.to, s.appendKey)
	}
	filter.TestBatch(b.keys, b.picked)
	for i, passed := range b.picked {
		if !passed {
			c.add(string(b.texts[i]), string(b.keys[i]), named, next.edit != nil)
		}
	}
	return more
}

// add takes a key that fails, unless it is rightly absent or has been counted.
func (c *recheck) add(text, identity string, named map[string]bool, byEdit bool) {
	held, edited := named[identity]
	if (edited || byEdit) && (!held || c.edited[identity]) {
		return
	}
	if edited {
		c.edited[identity] = true
	}
	if c.found.Count++; len(c.found.Examples) < maxExamples {
		c.found.Examples = append(c.found.Examples, text)
	}
}
