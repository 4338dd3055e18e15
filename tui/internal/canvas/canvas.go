package canvas

// A Size is a width and a height, in cells.
type Size struct{ W, H int }

// A Canvas is a rectangle of a [Frame]. Its top left cell is (0, 0).
type Canvas struct {
	Size

	frame *Frame
	x, y  int
}

func (c Canvas) holds(x, y int) bool { return 0 <= x && x < c.W && 0 <= y && y < c.H }

// Set draws a character of ours that is one cell wide. Outside text goes through [Canvas.Text].
func (c Canvas) Set(x, y int, style Style, glyph rune) {
	if c.holds(x, y) {
		c.frame.set(c.x+x, c.y+y, cell{glyph, style})
	}
}

// Fill is [Canvas.Set] for every cell.
func (c Canvas) Fill(style Style, glyph rune) {
	for y := range c.H {
		for x := range c.W {
			c.frame.set(c.x+x, c.y+y, cell{glyph, style})
		}
	}
}

// Restyle adds a style's attributes to what has been drawn, and its colour to what has none.
func (c Canvas) Restyle(style Style) {
	for y := range c.H {
		row := c.frame.row(c.y + y)[c.x : c.x+c.W]
		for x := range row {
			if row[x].style%colours == Plain {
				row[x].style |= style
			} else {
				row[x].style |= style - style%colours
			}
		}
	}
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

// Sub returns the part of a rectangle that lies within c.
func (c Canvas) Sub(x, y, w, h int) Canvas {
	left, top := min(max(x, 0), c.W), min(max(y, 0), c.H)
	right, bottom := min(max(x+w, left), c.W), min(max(y+h, top), c.H)
	return Canvas{Size: Size{right - left, bottom - top}, frame: c.frame, x: c.x + left, y: c.y + top}
}

// Row returns one row.
func (c Canvas) Row(y int) Canvas { return c.Sub(0, y, c.W, 1) }

// Below returns the rows from y on.
func (c Canvas) Below(y int) Canvas { return c.Sub(0, y, c.W, c.H-y) }

// Pad leaves out n columns on each side.
func (c Canvas) Pad(n int) Canvas { return c.Sub(n, 0, c.W-2*n, c.H) }

// Middle returns a rectangle of at most w by h in the middle of c.
func (c Canvas) Middle(w, h int) Canvas { return c.Sub((c.W-w)/2, (c.H-h)/2, w, h) }

// Flex is a length for [Canvas.Cols], [Canvas.Rows] and [Split]: so many shares
// of what the fixed lengths leave.
func Flex(shares int) int { return -shares }

// Cols cuts c into columns. Each width is a number of cells, or a [Flex].
func (c Canvas) Cols(widths ...int) []Canvas {
	cols, x := make([]Canvas, len(widths)), 0
	for i, w := range Split(c.W, widths...) {
		cols[i] = c.Sub(x, 0, w, c.H)
		x += w
	}
	return cols
}

// Rows cuts c into rows. Each height is a number of cells, or a [Flex].
func (c Canvas) Rows(heights ...int) []Canvas {
	rows, y := make([]Canvas, len(heights)), 0
	for i, h := range Split(c.H, heights...) {
		rows[i] = c.Sub(0, y, c.W, h)
		y += h
	}
	return rows
}

// Split returns the lengths into which [Canvas.Cols] and [Canvas.Rows] cut a total.
func Split(total int, lengths ...int) []int {
	spare, shares := total, 0
	for _, n := range lengths {
		spare -= max(n, 0)
		shares += max(-n, 0)
	}
	spare = max(spare, 0)
	cut := make([]int, len(lengths))
	for i, n := range lengths {
		if n < 0 {
			part := spare * -n / shares
			spare, shares, n = spare-part, shares+n, part
		}
		cut[i] = min(n, total)
		total -= cut[i]
	}
	return cut
}
