package canvas

import (
	"strings"

	"github.com/bloomvine/bloomvine/internal/svg"
)

// A shape adds a glyph to a path, given the top left of its cell.
type shape func(p svg.Path, left, top float32) svg.Path

// shapeOf returns how a glyph is drawn, but for its colour, or a nil shape if it is left to the font.
func shapeOf(glyph rune) (svg.Paint, shape) {
	block := func(opacity, x, y, width, height float32) (svg.Paint, shape) {
		return svg.Paint{Crisp: true, Opacity: opacity}, func(p svg.Path, left, top float32) svg.Path {
			return p.Rect(left+x*cellWidth, top+y*cellHeight, width*cellWidth, height*cellHeight)
		}
	}
	switch {
	case '⠀' <= glyph && glyph <= '⣿':
		return svg.Paint{Width: 3.4, Round: true}, braille(uint8(glyph))
	case '▁' <= glyph && glyph <= '█':
		height := float32(glyph-'▁'+1) / 8
		return block(1, 0, 1-height, 1, height)
	case '▉' <= glyph && glyph <= '▏':
		return block(1, 0, 0, float32('▏'-glyph+1)/8, 1)
	case glyph == '▀':
		return block(1, 0, 0, 1, 0.5)
	case glyph == '▐':
		return block(1, 0.5, 0, 0.5, 1)
	case '░' <= glyph && glyph <= '▓':
		return block(float32(glyph-'░'+1)/4, 0, 0, 1, 1)
	case '─' <= glyph && glyph <= '╿':
		return border(glyph)
	}
	return svg.Paint{}, nil
}

func braille(dots uint8) shape {
	return func(p svg.Path, left, top float32) svg.Path {
		for bit, at := range [8][2]float32{{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}, {0, 3}, {1, 3}} {
			if dots>>bit&1 != 0 {
				p = p.Dot(left+(at[0]+0.5)*cellWidth/2, top+(at[1]+0.5)*cellHeight/4)
			}
		}
		return p
	}
}

// arms lists, for each side of a cell, the glyphs whose lines lead there from its middle.
var arms = [...]struct {
	x, y   float32
	glyphs string
}{
	{0, -0.5, "│┃╎╏┊└┗╰┘┛╯├┣┤┫┴┻┼╋╵╹"}, {0, 0.5, "│┃╎╏┊┌┏╭┐┓╮├┣┤┫┬┳┼╋╷╻"},
	{-0.5, 0, "─━╌╍┈┐┓╮┘┛╯┤┫┬┳┴┻┼╋╴╸"}, {0.5, 0, "─━╌╍┈┌┏╭└┗╰├┣┬┳┴┻┼╋╶╺"},
}

func border(glyph rune) (svg.Paint, shape) {
	var ends [][2]float32
	for _, arm := range arms {
		if strings.ContainsRune(arm.glyphs, glyph) {
			ends = append(ends, [2]float32{arm.x * cellWidth, arm.y * cellHeight})
		}
	}
	paint := svg.Paint{Width: 1.4}
	switch {
	case len(ends) == 0:
		return paint, nil
	case strings.ContainsRune("┃━╏╍┏┓┗┛┣┫┳┻╋╹╻╸╺", glyph):
		paint.Width = 3
	}
	if strings.ContainsRune("╎╏╌╍", glyph) {
		paint.Dash = 6
	} else if strings.ContainsRune("┊┈", glyph) {
		paint.Dash = 2
	}
	return paint, func(p svg.Path, left, top float32) svg.Path {
		x, y := left+cellWidth/2, top+cellHeight/2
		p = p.Move(x+ends[0][0], y+ends[0][1])
		if '╭' <= glyph && glyph <= '╰' {
			return p.Line(x, y+ends[0][1]/2).Curve(x, y, x+ends[1][0], y)
		}
		p = p.Line(x, y)
		for i, end := range ends[1:] {
			if i > 0 {
				p = p.Move(x, y)
			}
			p = p.Line(x+end[0], y+end[1])
		}
		return p
	}
}
