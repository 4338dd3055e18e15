package naming

import (
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/mtibben/confusables"
	"golang.org/x/text/unicode/norm"

	"github.com/bloomvine/bloomvine/model"
)

// A key is a name that nobody could remember. A long one is shown by its first
// headLength letters, and its last leastTail or more.
const (
	leastKey     = 16
	leastLongKey = 32
	headLength   = 8
	leastTail    = 4
)

// isKey covers hexadecimal keys and UUIDs, and longer runs of letters and digits, as in Base58 or a DID.
func isKey(name model.Name) bool {
	text := string(name)
	switch {
	case len(text) < leastKey:
		return false
	case strings.TrimLeft(text, digits+"abcdefABCDEF-") == "":
		return true
	case len(text) < leastLongKey || strings.TrimLeft(text, digits+letters+":") != "":
		return false
	}
	const leastDigits = 3 // fewer would be a long word
	return len(strings.Map(func(r rune) rune { return keepIf(unicode.IsDigit(r), r) }, text)) >= leastDigits
}

const (
	digits  = "0123456789"
	letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

func isLongKey(name model.Name) bool { return len(name) >= leastLongKey && isKey(name) }

// lookOf returns the same text for two that a reader could take for each other. It goes by Unicode's
// table of confusable letters (UTS #39), and drops case, accents, spaces, punctuation and symbols.
func lookOf(text string) string {
	ascii, look := asciiLooks(), make([]byte, 0, len(text))
	for _, r := range text {
		if r < utf8.RuneSelf {
			look = append(look, ascii[r]...)
		} else {
			look = append(look, rememberedLook(r)...)
		}
	}
	if len(look) == 0 { // it is all symbols
		return strings.Map(func(r rune) rune { return keepIf(unicode.In(r, unicode.S, unicode.P), r) }, text)
	}
	return string(look)
}

var asciiLooks = sync.OnceValue(func() (looks *[utf8.RuneSelf]string) {
	looks = new([utf8.RuneSelf]string)
	for r := range rune(utf8.RuneSelf) {
		looks[r] = lookOfRune(r)
	}
	return looks
})

var otherLooks sync.Map

func rememberedLook(r rune) string {
	look, known := otherLooks.Load(r)
	if !known {
		look, _ = otherLooks.LoadOrStore(r, lookOfRune(r))
	}
	return look.(string)
}

// lookOfRune asks the table before and after dropping case, since it knows that I is like l, and that m is like rn.
func lookOfRune(r rune) string {
	look := confusables.Skeleton(norm.NFKD.String(confusables.Skeleton(string(r))))
	look = strings.ReplaceAll(confusables.Skeleton(strings.ToLower(look)), "i", "l")
	if lower := unicode.ToLower(r); lower != r && !isASCII(look) {
		return lookOfRune(lower)
	}
	return strings.Map(func(r rune) rune { return keepIf(isAlphanumeric(r), r) }, look)
}

// imitatesAName reports whether a label could pass for a key, or for another label and the name that follows it.
func imitatesAName(label string) bool {
	if strings.ContainsFunc(label, func(r rune) bool { return r == '…' || unicode.In(r, unicode.Ps, unicode.Pe) }) {
		return true
	}
	for word := range strings.FieldsFuncSeq(label, func(r rune) bool { return !isAlphanumeric(r) }) {
		keyLike := len(word) >= leastKey || len(word) >= leastTail && strings.ContainsFunc(word, unicode.IsDigit)
		if keyLike && strings.Trim(lookOf(word), hexadecimalLook()) == "" {
			return true
		}
	}
	return false
}

var hexadecimalLook = sync.OnceValue(func() string { return lookOf("0123456789abcdef") })

// needsQuotes reports whether a label holds what separates users in a list, a chain or a drawing.
func needsQuotes(label string) bool {
	return strings.ContainsFunc(label, func(r rune) bool {
		return strings.ContainsRune(`,;"‚，、`, r) || unicode.In(r, unicode.Ps, unicode.Pe) || r == '›' || r == '“' || r == '”' ||
			'←' <= r && r <= '⇿' || '─' <= r && r <= '▟'
	})
}

// alphabetical returns what a label is sorted by: its words, without case or accents.
func alphabetical(label string) string {
	words := strings.Map(func(r rune) rune { return keepIf(r == ' ' || isAlphanumeric(r), unicode.ToLower(r)) }, norm.NFKD.String(label))
	if words = strings.TrimSpace(words); words == "" {
		return string(utf8.MaxRune) + label
	}
	return words
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }

func isASCII(text string) bool { return len(text) == utf8.RuneCountInString(text) }

// keepIf is for [strings.Map].
func keepIf(keep bool, r rune) rune {
	if keep {
		return r
	}
	return -1
}
