// Package heading reads the name of a column or an attribute word by word, so
// that "Source Name", "source_id" and "FromNodeId" all say the same.
package heading

import (
	"slices"
	"strings"
	"unicode"
)

// A Heading is the words of a name, in lower case.
type Heading []string

// longest is the length past which a text is no heading, and is not worth dividing.
const longest = 200

// Parse divides text at punctuation, at capitals, and between letters and digits.
func Parse(text string) (h Heading) {
	runes := []rune(text[:min(len(text), longest)])
	start := 0
	end := func(at int) {
		if start < at {
			h = append(h, unglue(strings.ToLower(string(runes[start:at])))...)
		}
		start = at
	}
	for i, r := range runes {
		switch {
		case !unicode.IsLetter(r) && !unicode.IsDigit(r):
			end(i)
			start++
		case i == start:
		case unicode.IsDigit(r) != unicode.IsDigit(runes[i-1]), unicode.IsUpper(r) && unicode.IsLower(runes[i-1]):
			end(i)
		}
	}
	end(len(runes))
	return h
}

// unglue divides words such as "campaignid", which has no capitals to go by.
func unglue(word string) []string {
	if ClassOf(word) != 0 {
		return []string{word}
	}
	for _, last := range []string{"id", "name", "node", "user", "member", "event", "contact", "or", "date", "time", "value", "weight"} {
		if first, found := strings.CutSuffix(word, last); found && first != "" {
			if words := unglue(first); ClassOf(words[0]) != 0 {
				return append(words, last)
			}
		}
	}
	return []string{word}
}

// Has reports whether some word is of one of the classes.
func (h Heading) Has(classes Class) bool {
	return slices.ContainsFunc(h, func(word string) bool { return ClassOf(word)&classes != 0 })
}

// HasWord reports whether one of the words is there.
func (h Heading) HasWord(words ...string) bool {
	return slices.ContainsFunc(h, func(word string) bool { return slices.Contains(words, word) })
}

// Rank returns the position of the first of some words that is there, or their number if none is.
func (h Heading) Rank(words ...string) int {
	for rank, word := range words {
		if slices.Contains(h, word) {
			return rank
		}
	}
	return len(words)
}

// Only reports whether there are no words but those of the classes, fillers, numbers and single letters.
func (h Heading) Only(classes Class) bool {
	return !slices.ContainsFunc(h, func(word string) bool { return ClassOf(word)&(classes|Filler) == 0 && !isOrdinal(word) })
}

// Is reports whether h has a word of the class, and beside it only those of the others.
func (h Heading) Is(class, others Class) bool { return h.Has(class) && h.Only(class|others) }

// IsForColumns reports whether h is made of words that name columns, and are seldom the names of people.
func (h Heading) IsForColumns() bool { return h.Is(^Filler, 0) }

// IsPlaceholder reports whether h is what a tool calls a column that has no name: V1, X2, col3, or a bare number.
func (h Heading) IsPlaceholder() bool {
	switch {
	case len(h) == 0 || len(h) > 2 || !isNumber(h[len(h)-1]):
		return false
	case len(h) == 1:
		return true
	}
	return slices.Contains([]string{"v", "x", "c", "f", "col", "column", "field", "var"}, h[0])
}

// IsLetter reports whether h is one letter, as in i, j and v.
func (h Heading) IsLetter() bool { return len(h) == 1 && isLetter(h[0]) }

// Stem is the words with every number made "#", and every single letter "?". It is the same for user1 and user2.
func (h Heading) Stem() string {
	words := slices.Clone(h)
	for i, word := range words {
		if isNumber(word) {
			words[i] = "#"
		} else if isLetter(word) {
			words[i] = "?"
		}
	}
	return strings.Join(words, " ")
}

// Precedes reports whether next is h counted one on: "Vertex 1" and "Vertex 2", user_a and user_b, or i and j.
func (h Heading) Precedes(next Heading) bool {
	if len(h) != len(next) {
		return false
	}
	steps := 0
	for i, word := range h {
		switch {
		case word == next[i]:
		case len(word) == 1 && len(next[i]) == 1 && word[0]+1 == next[i][0], word == "one" && next[i] == "two", word == "first" && next[i] == "second", word == "left" && next[i] == "right":
			steps++
		default:
			return false
		}
	}
	return steps == 1
}

func isOrdinal(word string) bool { return isNumber(word) || isLetter(word) }
func isNumber(word string) bool  { return '0' <= word[0] && word[0] <= '9' }
func isLetter(word string) bool  { return len(word) == 1 && !isNumber(word) }
