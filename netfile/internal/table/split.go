package table

import (
	"cmp"
	"errors"
	"math/bits"
	"strings"
	"unicode/utf8"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A dialect says how lines are divided into cells.
type dialect struct {
	separator Separator
	// literal turns off quotes and comments.
	literal bool
}

// A position is some whole lines, each ended by LF, and the number of the line before them.
type position struct {
	text string
	line int
}

// A row is the trimmed cells of one line, or of several if a quote spans them.
type row struct {
	cells []string
	// start is where it begins, with all the text that follows.
	start position
	// gap says that an empty row comes before it.
	gap bool
}

func (r *row) line() int { return r.start.line + 1 }

// A splitter divides text into rows, and skips comments and empty rows. It does not use
// encoding/csv, which allocates for each row and knows neither runs of spaces nor two comment marks.
type splitter struct {
	dialect
	position
	// row is the one last found. Its slice of cells is reused.
	row row
	err error

	gap bool
	// comment is the last one so far.
	comment string
	// rowComments counts the comments that could be rows whose first name starts with # or %.
	rowComments, firstRowComment int
	// bareHash is the first line that is only a #.
	bareHash int
}

var (
	errOpenQuote  = errors.New("a quote is not closed")
	errAfterQuote = errors.New(`text follows a closing quote; within quotes, write a quote twice ("")`)
)

// isPlain marks the bytes that start a cell, or a line, in no special way.
var isPlain = func() (plain [256]bool) {
	for c := range plain {
		plain[c] = c > ' ' && c < utf8.RuneSelf && !strings.ContainsRune(`"#%{,;|`, rune(c))
	}
	return plain
}()

// next moves to the next row. At the end of the text or at a fault it returns false, and then row.start is where it stopped.
func (s *splitter) next() bool {
	for s.row.start = s.position; s.text != ""; s.row.start = s.position {
		if c := s.text[0]; (!isPlain[c] || c < '0' || c == '=') && !s.literal && s.skipComment() {
			continue
		}
		if s.err = s.split(); s.err != nil {
			s.err = model.AtLine(s.row.line(), s.err)
			return false
		}
		for _, cell := range s.row.cells {
			if cell != "" {
				s.row.gap, s.gap = s.gap, false
				return true
			}
		}
		s.gap = true
	}
	return false
}

// skipComment consumes a line that is a comment, or a rule such as databases and Markdown draw under a header.
func (s *splitter) skipComment() bool {
	// Joining files leaves the byte-order mark of each at the start of a line.
	if s.text = strings.TrimPrefix(s.text, "\ufeff"); s.text[0] == '"' {
		return false
	}
	line, rest, _ := strings.Cut(s.text, "\n")
	comment, isComment := cutComment(line)
	isRule := strings.Trim(line, "-=+|: \t") == "" && (strings.Contains(line, "---") || strings.Contains(line, "==="))
	if !isComment && !isRule {
		return false
	}
	s.position, s.comment = position{rest, s.line + 1}, cmp.Or(comment, s.comment)
	if s.countIfLikeRow(comment, s.line); value.Trim(line) == "#" {
		s.bareHash = cmp.Or(s.bareHash, s.line)
	}
	return true
}

// cutComment returns what follows the mark of a comment line.
func cutComment(line string) (comment string, ok bool) {
	line = skipBlanks(line)
	if line == "" || line[0] != '#' && line[0] != '%' {
		return "", false
	}
	return line[1:], true
}

func (s *splitter) countIfLikeRow(comment string, line int) {
	if comment != "" && !strings.ContainsAny(comment[:1], " \t#%") && strings.IndexByte(comment, byte(s.separator)) > 0 {
		s.rowComments, s.firstRowComment = s.rowComments+1, cmp.Or(s.firstRowComment, line)
	}
}

func (s *splitter) split() (err error) {
	text, cells := s.text, s.row.cells[:0]
	for {
		var cell string
		if isPlain[text[0]] {
			end := s.cellEnd(text)
			if cell, text = text[:end], text[end:]; !isPlain[cell[end-1]] {
				cell = strings.TrimSpace(cell)
			}
			cells = append(cells, cell)
		} else if cell, text, err = s.cutSpecial(text, len(cells)); err != nil {
			return err
		} else if cell != "" || s.separator != Spaces || text[0] != '\n' {
			cells = append(cells, cell)
		}
		ends := text[0] == '\n'
		if text = text[1:]; ends {
			s.text, s.row.cells = text, cells
			s.line++
			return nil
		}
	}
}

// cellEnd returns the place of the first separator or line end. It tests eight bytes at once, which spares most cells a loop.
func (d dialect) cellEnd(text string) int {
	const ones, highs = 0x0101010101010101, 0x8080808080808080
	one, other := byte(d.separator), byte(d.separator)
	if d.separator == Spaces {
		other = '\t'
	}
	at := 0
	for ; len(text)-at >= 8; at += 8 {
		b := text[at : at+8]
		word := uint64(b[0]) | uint64(b[1])<<8 | uint64(b[2])<<16 | uint64(b[3])<<24 | uint64(b[4])<<32 | uint64(b[5])<<40 | uint64(b[6])<<48 | uint64(b[7])<<56
		x, y, z := word^ones*uint64(one), word^ones*uint64(other), word^ones*'\n'
		if zeros := ((x-ones)&^x | (y-ones)&^y | (z-ones)&^z) & highs; zeros != 0 {
			return at + bits.TrailingZeros64(zeros)/8
		}
	}
	for text[at] != one && text[at] != other && text[at] != '\n' {
		at++
	}
	return at
}

// cutSpecial reads the cell in a column, whatever it starts with. The rest begins with the separator or the line end.
func (s *splitter) cutSpecial(text string, column int) (cell, rest string, err error) {
	if s.separator != Tabs {
		text = skipBlanks(text)
	}
	switch c := text[0]; {
	case s.literal:
	case c == '"':
		cell, rest, err = s.cutQuoted(text[1:], false)
		if err != nil && strings.Contains(text[:strings.IndexByte(text, '\n')], `\"`) {
			cell, rest, err = s.cutQuoted(text[1:], true)
		}
		if err == nil {
			s.line += strings.Count(cell, "\n")
		}
		return value.Trim(cell), rest, err
	case c == '#' && column >= 2 && s.separator == Spaces:
		return "", text[strings.IndexByte(text, '\n'):], nil
	case c == '{' && column >= 2: // the attributes that networkx writes
		end := strings.IndexByte(text, '\n')
		if cell = value.Trim(text[:end]); strings.HasSuffix(cell, "}") && (cell == "{}" || strings.Contains(cell, ":")) {
			return cell, text[end:], nil
		}
	}
	end := s.cellEnd(text)
	return value.Trim(text[:end]), text[end:], nil
}

// cutQuoted reads the rest of a cell that opened with a quote, over as many lines as it takes.
// A quote within it is doubled or, as R writes it, has a backslash.
func (d dialect) cutQuoted(text string, backslashes bool) (cell, rest string, err error) {
	var earlier strings.Builder
	for {
		part, after, found := strings.Cut(text, `"`)
		switch {
		case !found:
			return "", "", errOpenQuote
		case backslashes && strings.HasSuffix(part, `\`):
			earlier.WriteString(part[:len(part)-1] + `"`)
			text = after
		case after[0] == '"':
			earlier.WriteString(text[:len(part)+1])
			text = after[1:]
		default:
			end := d.cellEnd(after)
			if value.Trim(after[:end]) != "" {
				return "", "", errAfterQuote
			}
			if earlier.Len() > 0 {
				part = earlier.String() + part
			}
			return part, after[end:], nil
		}
	}
}

func skipBlanks(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\t') {
		text = text[1:]
	}
	return text
}
