package canvas

import (
	"slices"
	"unicode"
)

// Find returns the first cells that show some words. It passes over a match within a longer word.
func (c Canvas) Find(words string) (found Canvas, ok bool) {
	wanted := []rune(words)
	for y := range c.H {
		if x := c.index(y, wanted); x >= 0 {
			return c.Sub(x, y, len(wanted), 1), true
		}
	}
	return found, false
}

// FindRow returns the row in which some words stand furthest to the left, or -1. That is where a table has its names.
func (c Canvas) FindRow(words string) int {
	wanted, row, leftmost := []rune(words), -1, c.W
	for y := range c.H {
		if x := c.index(y, wanted); 0 <= x && x < leftmost {
			row, leftmost = y, x
		}
	}
	return row
}

func (c Canvas) index(y int, wanted []rune) int {
	cells := c.frame.row(c.y + y)[c.x : c.x+c.W]
	inWord := func(x int) bool {
		return 0 <= x && x < len(cells) && (unicode.IsLetter(cells[x].glyph) || unicode.IsDigit(cells[x].glyph))
	}
	for x, end := 0, len(wanted); 0 < end && end <= len(cells); x, end = x+1, end+1 {
		if slices.EqualFunc(cells[x:end], wanted, func(drawn cell, r rune) bool { return drawn.glyph == r }) && !inWord(x-1) && !inWord(end) {
			return x
		}
	}
	return -1
}
