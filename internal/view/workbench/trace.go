package workbench

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
)

// A trace goes through a setup's keys again, to find what a filter cannot tell:
// whether a key was really added, and which key was the first to set each of some bits.
type trace struct {
	setup Setup
	named map[string]bool
	key   []byte
	bits  []int

	at        cursor
	setters   []string // for each of bits; empty until found
	open      []int    // the bits whose setters are still sought
	met       bool     // the key itself is among those behind at
	generator generator
}

// newTrace takes the result of [Setup.original].
func newTrace(s Setup, original *bloom.Filter, named map[string]bool, key []byte, bits []int) *trace {
	if s.Config.Kind == bloom.Scalable {
		bits = nil // a key's bits depend on the stage that was open when it came, which the keys alone do not tell
	}
	t := &trace{setup: s, named: named, key: key, bits: bits, setters: make([]string, len(bits))}
	// No key that is known set the bits that a file came with.
	t.open = slices.DeleteFunc(slices.Clone(bits), func(bit int) bool { return original != nil && original.Bits().Get(bit) })
	return t
}

// step looks at a few more keys, and reports whether there were any.
func (t *trace) step() bool {
	next, more := t.at.next(t.setup, t.generator.size())
	if next.edit != nil {
		if !next.edit.Removes {
			t.visit([]byte(next.edit.Key), []byte(t.setup.identity(next.edit.Key)))
		}
		return true
	}
	for _, batch := range t.generator.generate(t.setup, next, t.pickCandidates) {
		for i, candidate := range batch.picked {
			if candidate {
				t.visit(batch.texts[i], batch.keys[i])
			}
		}
	}
	return more
}

// pickCandidates only reads the trace, and so can run on all cores.
func (t *trace) pickCandidates(b *batch) {
	var indexes []int
	for i, key := range b.keys {
		if b.picked[i] = bytes.Equal(key, t.key); len(t.open) == 0 {
			continue
		}
		indexes = t.setup.Config.AppendIndexes(indexes[:0], key)
		for _, bit := range t.open {
			b.picked[i] = b.picked[i] || slices.Contains(indexes, bit)
		}
	}
}

func (t *trace) visit(text, key []byte) {
	if held, edited := t.named[string(key)]; edited && !held {
		return
	}
	t.met = t.met || bytes.Equal(key, t.key)
	indexes := t.setup.Config.AppendIndexes(nil, key)
	for i, bit := range t.bits {
		if slices.Contains(t.open, bit) && slices.Contains(indexes, bit) {
			t.setters[i] = string(text)
		}
	}
	t.open = slices.DeleteFunc(t.open, func(bit int) bool { return slices.Contains(indexes, bit) })
}

// isSettled reports whether the keys still to come can change nothing, given the filter that has them all.
func (t *trace) isSettled(filter *bloom.Filter) bool {
	return !slices.ContainsFunc(t.open, filter.Bits().Get) && (t.met || !filter.Test(t.key) && !t.setup.MayHaveFalseNegatives())
}

// Setter returns the first key that set a bit, or "" if no known key did.
func (s Setup) Setter(ctx context.Context, bit int) (string, error) {
	if s.Config.Kind == bloom.Scalable {
		return "", errors.New("in a scalable filter, the workbench cannot tell which key set a bit")
	}
	original, err := s.original(ctx)
	if err != nil {
		return "", err
	}
	t := newTrace(s, original, s.named(), nil, []int{bit})
	for more := true; more && len(t.open) > 0 && ctx.Err() == nil; {
		more = t.step()
	}
	return t.setters[0], ctx.Err()
}
