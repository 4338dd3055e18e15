package canvas

import (
	"strings"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

const replacement = string(utf8.RuneError)

// firstCluster returns the first character of text as it is drawn, and the rest.
// Whatever is invisible or a command to the terminal is drawn as U+FFFD.
func firstCluster(text string) (first cluster, rest string) {
	if ' ' <= text[0] && text[0] <= '~' && (len(text) == 1 || text[1] < utf8.RuneSelf) {
		return cluster{text[:1], 1}, text[1:]
	}
	first.text, first.width = ansi.FirstGraphemeCluster(text, ansi.GraphemeWidth)
	rest = text[len(first.text):]
	if first.width == 0 || model.Printable(first.text) != first.text {
		first = cluster{replacement, 1}
	}
	if after, marked := strings.CutPrefix(rest, format.LeftToRightMark); marked {
		first.text, rest = first.text+format.LeftToRightMark, after
	}
	return first, rest
}

// narrow returns the cluster's rune, if every terminal gives it one cell:
// Latin, Greek and Cyrillic letters, punctuation, arrows, lines and blocks.
func (c cluster) narrow() (glyph rune, ok bool) {
	glyph, size := utf8.DecodeRuneInString(c.text)
	return glyph, c.width == 1 && size == len(c.text) && (glyph < 0x530 || 0x2000 <= glyph && glyph < 0x2900)
}

// Width returns the number of cells that text takes.
func Width(text string) (width int) {
	for text != "" {
		var c cluster
		c, text = firstCluster(text)
		width += c.width
	}
	return width
}

// cut splits text after as many characters as fit in width.
func cut(text string, width int) (head, tail string) {
	tail = text
	for tail != "" {
		c, rest := firstCluster(tail)
		if width -= c.width; width < 0 {
			break
		}
		tail = rest
	}
	return text[:len(text)-len(tail)], tail
}

// Fit shortens text to a width, and ends it with "…" if it had to.
func Fit(text string, width int) string {
	if width <= 0 {
		return ""
	}
	if len(text) <= width { // no character takes more cells than bytes
		return text
	}
	if _, tail := cut(text, width); tail == "" {
		return text
	}
	head, _ := cut(text, width-1)
	return head + "…"
}

// Text draws any text from (x, y), as [Fit] shortens it to the right edge,
// and returns the column after it.
func (c Canvas) Text(x, y int, style Style, text string) int {
	if !c.holds(x, y) {
		return x
	}
	for text = Fit(text, c.W-x); text != ""; {
		var next cluster
		next, text = firstCluster(text)
		if x+next.width > c.W { // the "…" can join the cluster before it
			break
		}
		if glyph, ok := next.narrow(); ok {
			c.frame.set(c.x+x, c.y+y, cell{glyph, style})
		} else {
			c.frame.setCluster(c.x+x, c.y+y, next, style)
		}
		x += next.width
	}
	return x
}

// Centre draws text in the middle of a row.
func (c Canvas) Centre(y int, style Style, text string) {
	c.Text(max(c.W-Width(text), 0)/2, y, style, text)
}

// A Span is text in one style.
type Span struct {
	Style Style
	Text  string
}

// Span returns text in this style.
func (s Style) Span(text string) Span { return Span{s, text} }

// SpansWidth returns the number of cells that spans take.
func SpansWidth(spans []Span) (width int) {
	for _, span := range spans {
		width += Width(span.Text)
	}
	return width
}

// Paragraph draws spans from the top, as [Wrap] breaks them, and returns the number of lines.
func (c Canvas) Paragraph(spans ...Span) int {
	lines := Wrap(c.W, spans...)
	for y, line := range lines {
		c.Line(y).Spans(line...)
	}
	return len(lines)
}

// Wrap breaks spans into lines of a width: at spaces, at "\n", and within a word that is too long.
func Wrap(width int, spans ...Span) [][]Span {
	w := wrapper{width: max(width, 2), lines: [][]Span{nil}}
	for _, span := range spans {
		for text := span.Text; text != ""; {
			end := strings.IndexAny(text, " \n")
			if end < 0 {
				end = len(text)
			}
			end = max(end, 1)
			w.add(Span{span.Style, text[:end]})
			text = text[end:]
		}
	}
	w.endWord()
	return w.lines
}

type wrapper struct {
	width, x  int
	lines     [][]Span
	word      []Span // a word may change style midway, as before a comma
	wordWidth int
}

func (w *wrapper) add(piece Span) {
	switch piece.Text {
	case "\n":
		w.endWord()
		w.endLine()
	case " ":
		w.endWord()
		if w.x < w.width {
			w.place(piece)
		}
	default:
		w.word = append(w.word, piece)
		w.wordWidth += Width(piece.Text)
	}
}

func (w *wrapper) endWord() {
	if w.x+w.wordWidth > w.width && w.wordWidth <= w.width {
		w.endLine()
	}
	for _, piece := range w.word {
		for piece.Text != "" {
			head, tail := cut(piece.Text, w.width-w.x)
			if head == "" && w.x == 0 {
				head, tail = piece.Text, ""
			}
			w.place(Span{piece.Style, head})
			piece.Text = tail
			if tail != "" {
				w.endLine()
			}
		}
	}
	w.word, w.wordWidth = w.word[:0], 0
}

func (w *wrapper) place(piece Span) {
	last := len(w.lines) - 1
	w.lines[last] = append(w.lines[last], piece)
	w.x += Width(piece.Text)
}

func (w *wrapper) endLine() { w.lines, w.x = append(w.lines, nil), 0 }
