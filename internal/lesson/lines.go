package lesson

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxBytes = 256 << 10

// An entry is a keyword and what follows it, with any further lines joined on.
type entry struct {
	line    int
	keyword string
	words   []string
}

func (e entry) value() string { return strings.Join(e.words, " ") }

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func readSource(r io.Reader) (string, error) {
	source, err := io.ReadAll(io.LimitReader(transform.NewReader(r, encoding.BOMOverride(transform.Nop)), maxBytes+1))
	if err == nil && len(source) > maxBytes {
		err = fmt.Errorf("a lesson takes at most %d KiB", maxBytes>>10)
	}
	return lineEnds.Replace(string(source)), err
}

// scan cuts a source into entries. It gives up at a line that is not text.
func scan(source string) (entries []entry, mistakes Mistakes) {
	for i, line := range strings.Split(source, "\n") {
		if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
			return nil, Mistakes{{i + 1, "this is not plain text in UTF-8; save the file as that"}}
		}
		trimmed := strings.TrimSpace(line)
		before, after, colon := strings.Cut(trimmed, ":")
		keyword := strings.ToLower(strings.TrimSpace(before))
		switch indented := !strings.HasPrefix(line, trimmed); {
		case trimmed == "" || trimmed[0] == '#':
		case colon && slices.Contains(keywords(), keyword):
			entries = append(entries, entry{i + 1, keyword, strings.Fields(after)})
		case indented && len(entries) > 0:
			last := &entries[len(entries)-1]
			last.words = append(last.words, strings.Fields(line)...)
		case colon && !strings.Contains(keyword, " "):
			mistakes.addf(i+1, "%v", unknown("keyword", keyword, keywords()))
		default:
			mistakes.addf(i+1, `start the line with a keyword such as "say:", or indent it to go on with the line above`)
		}
	}
	return entries, mistakes
}
