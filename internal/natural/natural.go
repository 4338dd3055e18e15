// Package natural orders text as people do: 2 before 10, and whatever its case.
package natural

import (
	"cmp"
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
