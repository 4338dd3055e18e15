package canvas

import (
	"slices"
	"unicode"
)

// Find returns the cells where words were first drawn, and their row. They are not found within longer words.
func (c Canvas) Find(words string) (found, row Canvas, ok bool) {
	wanted := []rune(words)
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for y := range c.H {
		cells := c.frame.row(c.y + y)[c.x : c.x+c.W]
		for x, end := 0, len(wanted); 0 < end && end <= len(cells); x, end = x+1, end+1 {
			if slices.EqualFunc(cells[x:end], wanted, func(drawn cell, r rune) bool { return drawn.glyph == r }) &&
				(x == 0 || !inWord(cells[x-1].glyph)) && (end == len(cells) || !inWord(cells[end].glyph)) {
				return c.Sub(x, y, len(wanted), 1), c.Row(y), true
			}
		}
	}
	return found, row, false
}

// Paint gives all that has been drawn one style.
func (c Canvas) Paint(style Style) {
	for y := range c.H {
		row := c.frame.row(c.y + y)[c.x : c.x+c.W]
		for x := range row {
			row[x].style = style
		}
	}
}
