package lesson

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"
)

// A Mark is how a piece of text is set off.
type Mark int

// The marks.
const (
	Plain Mark = iota
	// Key is a key to press, or text to type. It is written `so`.
	Key
	// Term is a word that is being introduced. It is written *so*.
	Term
	// Label points at words on the screen. It is written [so].
	Label
	// Figure is a computed value. It is written {so}.
	Figure
)

// A Piece is a run of text. That of a [Figure] is in its Value.
type Piece struct {
	Mark  Mark
	Text  string
	Value Value
}

// Prose is text whose figures have been computed.
type Prose []Piece

// A text is prose as it is written.
type text struct {
	line    int
	pieces  Prose
	figures []formula // one for each piece that is a Figure
	// inKeys is set if the text to type may have figures in it.
	inKeys bool
}

const signs = "`*[]{}\\"

var brackets = map[byte]struct {
	mark Mark
	end  string
}{'`': {Key, "`"}, '*': {Term, "*"}, '[': {Label, "]"}, '{': {Figure, "}"}}

func parseText(line int, source string) (text, error) {
	t := text{line: line}
	for {
		at := strings.IndexAny(source, signs)
		if at < 0 {
			t.pieces = append(t.pieces, Piece{Text: source})
			return t, nil
		}
		sign, rest := source[at], source[at+1:]
		t.pieces = append(t.pieces, Piece{Text: source[:at]})
		if sign == '\\' {
			literal := `\`
			if strings.IndexAny(rest, signs) == 0 {
				literal, rest = rest[:1], rest[1:]
			}
			t.pieces, source = append(t.pieces, Piece{Text: literal}), rest
			continue
		}
		bracket, opens := brackets[sign]
		inside, after, closed := strings.Cut(rest, bracket.end)
		if !opens || !closed {
			return t, fmt.Errorf(`a %c has no partner; for the sign itself, write \%[1]c`, sign)
		}
		if bracket.mark == Figure {
			f, err := parseFigure(line, inside)
			if err != nil {
				return t, err
			}
			t.figures = append(t.figures, f)
		}
		t.pieces, source = append(t.pieces, Piece{Mark: bracket.mark, Text: inside}), after
	}
}

// findFiguresInKeys has the braces within text to type stand for figures, as they do in a command.
func (t *text) findFiguresInKeys() error {
	t.inKeys = true
	for _, piece := range t.pieces {
		if piece.Mark == Key {
			if _, err := expand(t.line, piece.Text, func(formula) (string, error) { return "", nil }); err != nil {
				return err
			}
		}
	}
	return nil
}

// inBraces matches a figure within a command, or within text to type.
var inBraces = regexp.MustCompile(`\{[^{}]+\}`)

// expand replaces each figure in braces with what write makes of it.
func expand(line int, source string, write func(formula) (string, error)) (expanded string, failed error) {
	expanded = inBraces.ReplaceAllStringFunc(source, func(braced string) (written string) {
		f, err := parseFigure(line, braced[1:len(braced)-1])
		if err == nil {
			written, err = write(f)
		}
		failed = cmp.Or(failed, err)
		return written
	})
	return expanded, failed
}

// typed computes a figure, and writes it as it would be typed.
func (e *evaluator) typed(f formula) (string, error) {
	value, err := e.compute(f)
	return value.Typed(), err
}

// fill computes the figures of a text.
func (e *evaluator) fill(t text) (Prose, error) {
	prose, figures := make(Prose, len(t.pieces)), t.figures
	for i, piece := range t.pieces {
		if prose[i] = piece; piece.Mark == Figure {
			value, err := e.compute(figures[0])
			if err != nil {
				return nil, err
			}
			prose[i], figures = Piece{Mark: Figure, Value: value}, figures[1:]
		} else if piece.Mark == Key && t.inKeys {
			var err error
			if prose[i].Text, err = expand(t.line, piece.Text, e.typed); err != nil {
				return nil, err
			}
		}
	}
	return prose, nil
}
