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

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

const maxBytes = 256 << 10

// An entry is a keyword and what follows it, with any further lines joined on.
type entry struct {
	line    int
	keyword string
	words   []string
	format2 bool
}

func (e entry) value() string { return strings.Join(e.words, " ") }

// readText reads a whole file of some kind as UTF-8.
func readText(r io.Reader, kind string, limit int) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, encoding.BOMOverride(transform.Nop)), int64(limit)+1))
	if err == nil && len(text) > limit {
		err = fmt.Errorf("a %s takes at most %s", kind, format.Bytes(limit))
	}
	return text, err
}

// scan cuts a source into entries. It gives up at a line that is not text.
func scan(source string) (entries []entry, mistakes Mistakes) {
	lines := format.NewLineReader(strings.NewReader(source), model.AtLine) // no line of a lesson can reach its limit
	format2 := false
	for line, err := lines.Next(); err == nil; line, err = lines.Next() {
		if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) }) {
			return nil, Mistakes{{lines.Line, "this is not plain text in UTF-8; save the file as that"}}
		}
		trimmed := strings.TrimSpace(line)
		before, after, colon := strings.Cut(trimmed, ":")
		keyword := strings.ToLower(strings.TrimSpace(before))
		known := colon && slices.Contains(keywords(), keyword)
		switch indented := !strings.HasPrefix(line, trimmed); {
		case trimmed == "" || trimmed[0] == '#':
		case known && (format2 || !slices.Contains(sinceFormat2, keyword)):
			format2 = format2 || keyword == "format" && strings.TrimSpace(after) == "2"
			entries = append(entries, entry{lines.Line, keyword, strings.Fields(after), format2})
		case indented && len(entries) > 0:
			last := &entries[len(entries)-1]
			last.words = append(last.words, strings.Fields(line)...)
		case known:
			return nil, Mistakes{{lines.Line, fmt.Sprintf(`%q needs the line "format: 2" at the top of the file`, keyword+":")}}
		case colon && !strings.Contains(keyword, " "):
			mistakes.addf(lines.Line, "%v", unknown("keyword", keyword, keywords()))
		default:
			mistakes.addf(lines.Line, `start the line with a keyword such as "say:", or indent it to go on with the line above`)
		}
	}
	return entries, mistakes
}
