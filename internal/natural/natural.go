// Package natural orders text as people do: 2 before 10, and whatever its case.
package natural

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// Key returns text in a form whose byte order is the natural order. Texts that
// differ only in case, or in zeros before a number, have the same key.
func Key(text string) string { return string(AppendKey(make([]byte, 0, len(text)+4), text)) }

// AppendKey appends the [Key] of text. A number becomes a 0, its length and its digits.
func AppendKey(key []byte, text string) []byte {
	const longest = 255
	text = strings.ToLower(text)
	for i := 0; i < len(text); {
		if !isDigit(text[i]) {
			key, i = append(key, text[i]), i+1
			continue
		}
		start := i
		for i < len(text) && isDigit(text[i]) {
			i++
		}
		for start < i && text[start] == '0' {
			start++
		}
		key = append(append(key, '0', byte(min(i-start, longest))), text[start:i]...)
	}
	return key
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// Compare orders two texts by their keys, and then by their bytes.
func Compare[T ~string](a, b T) int {
	var first, second [64]byte
	return cmp.Or(cmp.Compare(string(AppendKey(first[:0], string(a))), string(AppendKey(second[:0], string(b)))), cmp.Compare(a, b))
}

// Order returns the positions of the texts, in the order of [Compare]. It is for many texts: it makes each key once.
func Order[T ~string](texts []T) []int {
	// start is the first bytes of the key, which settle most comparisons without a look at the rest.
	type entry struct {
		start    uint64
		position int
	}
	entries, ends, keys := make([]entry, len(texts)), make([]int, len(texts)+1), []byte(nil)
	for i, text := range texts {
		var start [8]byte
		keys = AppendKey(keys, string(text))
		copy(start[:], keys[ends[i]:])
		entries[i], ends[i+1] = entry{binary.BigEndian.Uint64(start[:]), i}, len(keys)
	}
	key := func(e entry) []byte { return keys[ends[e.position]:ends[e.position+1]] }
	slices.SortFunc(entries, func(a, b entry) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		return cmp.Or(bytes.Compare(key(a), key(b)), cmp.Compare(texts[a.position], texts[b.position]))
	})
	positions := make([]int, len(entries))
	for i, e := range entries {
		positions[i] = e.position
	}
	return positions
}
