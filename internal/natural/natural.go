// Package natural orders text as people do: 2 before 10, and whatever its case.
package natural

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"
)

// appendKey appends text in a form whose byte order is the natural order: in lower case, and with each number written as
// a 0, its length and its digits. Texts that differ only in case, or in zeros before a number, have the same key.
func appendKey(key []byte, text string) []byte {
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
	return cmp.Or(cmp.Compare(string(appendKey(first[:0], string(a))), string(appendKey(second[:0], string(b)))), cmp.Compare(a, b))
}

// Order returns the positions of the texts, in the order of [Compare]. It is for many texts: it makes each key once.
func Order[T ~string](texts []T) []int {
	ends, keys := make([]int, len(texts)+1), []byte(nil)
	for i, text := range texts {
		keys = appendKey(keys, string(text))
		ends[i+1] = len(keys)
	}
	all := string(keys)
	return orderByKey(texts, func(i int) string { return all[ends[i]:ends[i+1]] })
}

// ByteOrder is [Order] for plain byte order. It is quicker than [slices.Sort] for many long texts.
func ByteOrder(texts []string) []int {
	return orderByKey(texts, func(i int) string { return texts[i] })
}

// orderByKey breaks ties by the text, and then by its position.
func orderByKey[T ~string](texts []T, key func(position int) string) []int {
	// start is the first bytes of the key, which settle most comparisons without a look at the rest.
	type entry struct {
		start    uint64
		position int
	}
	entries := make([]entry, len(texts))
	for i := range texts {
		var start [8]byte
		copy(start[:], key(i))
		entries[i] = entry{binary.BigEndian.Uint64(start[:]), i}
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.start != b.start {
			return cmp.Compare(a.start, b.start)
		}
		if order := strings.Compare(key(a.position), key(b.position)); order != 0 {
			return order
		}
		return cmp.Or(strings.Compare(string(texts[a.position]), string(texts[b.position])), a.position-b.position)
	})
	positions := make([]int, len(entries))
	for i, e := range entries {
		positions[i] = e.position
	}
	return positions
}
