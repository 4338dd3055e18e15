package canvas

// Pane draws a rounded border with a title, and returns the inside.
// The focused pane's border is in the accent colour, and its title is bold.
func (c Canvas) Pane(title string, focused bool) Canvas {
	border, label := Faint, Muted
	if focused {
		border, label, c.frame.focused = Accent, Accent|Bold, c
	}
	right, bottom := c.W-1, c.H-1
	c.Row(0).Fill(border, '─')
	c.Row(bottom).Fill(border, '─')
	c.Sub(0, 0, 1, c.H).Fill(border, '│')
	c.Sub(right, 0, 1, c.H).Fill(border, '│')
	c.Set(0, 0, border, '╭')
	c.Set(right, 0, border, '╮')
	c.Set(0, bottom, border, '╰')
	c.Set(right, bottom, border, '╯')
	if title != "" {
		c.Text(1, 0, label, " "+Fit(title, c.W-4)+" ")
	}
	return c.Sub(1, 1, c.W-2, c.H-2)
}

// Embolden redraws the border of the [Canvas.Pane] on c in heavy lines, and keeps what is written in it.
func (c Canvas) Embolden(style Style) {
	heavy := map[rune]rune{'─': '━', '│': '┃', '╭': '┏', '╮': '┓', '╰': '┗', '╯': '┛'}
	for _, edge := range []Canvas{c.Row(0), c.Row(c.H - 1), c.Sub(0, 0, 1, c.H), c.Sub(c.W-1, 0, 1, c.H)} {
		for i := range edge.W * edge.H {
			x, y := i%edge.W, i/edge.W
			if glyph, ok := heavy[c.frame.row(edge.y + y)[edge.x+x].glyph]; ok {
				edge.Set(x, y, style, glyph)
			}
		}
	}
}

// FocusedPane returns the last pane or dialog that was drawn with the focus, with its border.
func (f *Frame) FocusedPane() (pane Canvas, found bool) { return f.focused, f.focused.frame != nil }

// Caption writes a short note into the bottom border of the [Canvas.Pane] that
// was drawn on c, at the right.
func (c Canvas) Caption(style Style, text string) {
	if text != "" {
		c.Pad(1).Line(c.H-1).Right(style, " "+Fit(text, c.W-4)+" ")
	}
}

// Shield takes the mouse from whatever was drawn on c, and leaves it in view.
func (c Canvas) Shield() { c.listen(zone{covers: true}) }

// Cover blanks c, and takes the mouse from whatever was drawn there.
func (c Canvas) Cover() {
	c.Fill(Plain, ' ')
	c.Shield()
}

// Dialog draws a focused pane over the middle of c, and returns its padded inside
// of at most w by h. The rest of c fades, and no longer takes the mouse.
func (c Canvas) Dialog(title string, w, h int) Canvas {
	c.Paint(Faint)
	c.Shield()
	box := c.Middle(w+4, h+2)
	box.Cover()
	return box.Pane(title, true).Pad(1)
}
