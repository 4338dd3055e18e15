package canvas

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"unicode"

	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/svg"
)

// The pixels of a picture. Monospace letters are three fifths as wide as their size.
const (
	cellWidth, cellHeight = 10, 20
	fontSize              = cellWidth * 5.0 / 3
	pictureMargin         = 10
)

// WriteSVG writes what has been drawn on c as a picture. Words stay text. Borders, blocks and braille
// become shapes, which join up in any font.
func (c Canvas) WriteSVG(w io.Writer, theme svg.Theme, title string) error {
	p := painter{Drawing: svg.New(float32(c.W*cellWidth+2*pictureMargin), float32(c.H*cellHeight+2*pictureMargin), theme, title), shapes: map[svg.Paint]svg.Path{}}
	for _, draw := range []func(row []cell, x int, left, top float32) (cells int){p.background, p.shape, c.textOn(&p)} {
		for y := range c.H {
			row := c.frame.row(c.y + y)[c.x : c.x+c.W]
			for x := 0; x < len(row); {
				x += draw(row, x, float32(pictureMargin+x*cellWidth), float32(pictureMargin+y*cellHeight))
			}
		}
		p.flush()
	}
	return p.Finish(w)
}

// A painter gathers the shapes of each paint into one path.
type painter struct {
	*svg.Drawing
	shapes map[svg.Paint]svg.Path
}

func (p *painter) flush() {
	// By their paths, which differ, so that one screen always gives one file.
	for _, paint := range slices.SortedFunc(maps.Keys(p.shapes), func(a, b svg.Paint) int { return slices.Compare(p.shapes[a], p.shapes[b]) }) {
		p.Shape(paint, p.shapes[paint])
	}
	clear(p.shapes)
}

// ink returns the colour of a style, whether or not it is reversed.
func (p *painter) ink(style Style) (colour palette.Colour, opacity float32) {
	if style%colours == Faint {
		opacity = 0.6
	}
	return cmp.Or(palette.Colour(inks[style%colours].TrueColor), p.Theme.Text), opacity
}

func (p *painter) foreground(style Style) (colour palette.Colour, opacity float32) {
	if style&Reverse != 0 {
		return p.Background, 0
	}
	return p.ink(style)
}

func (p *painter) background(row []cell, x int, left, top float32) (cells int) {
	if style := row[x].style; style&(Reverse|Underline) != 0 {
		paint, height := svg.Paint{Crisp: true}, float32(cellHeight)
		paint.Fill, paint.Opacity = p.ink(style)
		if style&Reverse == 0 {
			top, height = top+cellHeight-2, 1
		}
		p.shapes[paint] = p.shapes[paint].Rect(left, top, cellWidth, height)
	}
	return 1
}

func (p *painter) shape(row []cell, x int, left, top float32) (cells int) {
	if paint, add := shapeOf(row[x].glyph); add != nil {
		colour, opacity := p.foreground(row[x].style)
		paint.Opacity = cmp.Or(paint.Opacity, 1) * cmp.Or(opacity, 1)
		if paint.Width > 0 {
			paint.Stroke = colour
		} else {
			paint.Fill = colour
		}
		p.shapes[paint] = add(p.shapes[paint], left, top)
	}
	return 1
}

// textOn writes each phrase in one piece. Symbols may come from another font, so each is put in the middle of its own cells.
func (c Canvas) textOn(p *painter) func(row []cell, x int, left, top float32) (cells int) {
	return func(row []cell, x int, left, top float32) (cells int) {
		first := row[x]
		if _, add := shapeOf(first.glyph); add != nil || first.glyph == ' ' || first.glyph == covered {
			return 1
		}
		font := svg.Font{Size: fontSize, Monospace: true, Bold: first.style&Bold != 0}
		font.Colour, font.Opacity = p.foreground(first.style)
		one := cluster{phrase(row[x:]), 0}
		switch one.width = len([]rune(one.text)); {
		case one.width > 1:
			font.Length = float32(one.width * cellWidth)
		case first.glyph < covered:
			one, font.Anchor = c.frame.clusters[^first.glyph], svg.Middle
		default:
			one, font.Anchor = cluster{string(first.glyph), 1}, svg.Middle
		}
		if font.Anchor == svg.Middle {
			left += float32(one.width*cellWidth) / 2
		}
		p.Text(left, top+cellHeight/2, font, one.text)
		return one.width
	}
}

// phrase returns the letters, digits and punctuation in one style at the start of a row, with single spaces between.
func phrase(row []cell) string {
	inWord := func(i int) bool {
		return i < len(row) && row[i].style == row[0].style && row[i].glyph > ' ' && (row[i].glyph <= unicode.MaxASCII || unicode.IsLetter(row[i].glyph))
	}
	var text []rune
	for i := 0; inWord(i) || i > 0 && inWord(i+1) && row[i].glyph == ' '; i++ {
		text = append(text, row[i].glyph)
	}
	return string(text)
}
