package workbench

import (
	"bytes"
	"context"
	"slices"
)

// A trace goes through a setup's keys again, to find what a filter cannot tell:
// whether a key was really added, and which key was the first to set each of some bits.
type trace struct {
	setup Setup
	key   string
	bytes []byte
	bits  []int

	at      cursor
	setters []string // for each of bits; empty until found
	met     bool     // the key itself is among those behind at

	named   map[string]bool
	batch   batch
	indexes []int
}

func newTrace(s Setup, key string, encoded []byte, bits []int) *trace {
	return &trace{setup: s, key: key, bytes: encoded, bits: bits, setters: make([]string, len(bits)), named: s.named()}
}

// step looks at a few more keys, and reports whether there were any.
func (t *trace) step() bool {
	next, more := t.at.next(t.setup, batchKeys)
	if next.edit == nil {
		for _, key := range t.batch.fill(next.from, next.to, t.setup.Shape.AppendKey) {
			t.visit(key, key)
		}
	} else if key, err := t.setup.encode(next.edit.Key); err == nil {
		t.visit([]byte(next.edit.Key), key)
	}
	return more
}

func (t *trace) visit(text, key []byte) {
	if bytes.Equal(key, t.bytes) && !t.removed(text) {
		t.met = true
	}
	t.indexes = t.setup.Config.AppendIndexes(t.indexes[:0], key)
	for i, bit := range t.bits {
		if t.setters[i] == "" && slices.Contains(t.indexes, bit) && !t.removed(text) && !t.inherited(bit) {
			t.setters[i] = string(text)
		}
	}
}

func (t *trace) removed(text []byte) bool {
	held, edited := t.named[string(text)]
	return edited && !held
}

// inherited reports whether a bit was set before any key that is known.
func (t *trace) inherited(bit int) bool {
	return t.setup.Sealed() && t.setup.Origin.Filter.Bits().Get(bit)
}

// answers reports whether the keys still to come can add nothing about these probes.
func (t *trace) answers(probes []Probe) bool {
	passes := true
	for i, p := range probes {
		if p.Set && t.setters[i] == "" && !t.inherited(p.Index) {
			return false
		}
		passes = passes && p.Set
	}
	return t.met || !passes
}

// Setter returns the first key that set a bit, or "" if no known key did.
func (s Setup) Setter(ctx context.Context, bit int) (string, error) {
	t := newTrace(s, "", nil, []int{bit})
	for t.setters[0] == "" && !t.inherited(bit) && ctx.Err() == nil && t.step() {
	}
	return t.setters[0], ctx.Err()
}
