package bits

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

// idealPart says how many bits should flip.
const idealPart pane.Name = "ideal"

// drawAvalanche gives a row to each bit of the key, up to the chosen character, and a column to each bit of the hash.
func (s *Screen) drawAvalanche(c canvas.Canvas) (caption string) {
	key, ok := s.drawHashedKey(c, workbench.AvalancheView)
	a := key.Avalanche()
	if !ok || len(a.Bytes) == 0 {
		return ""
	}
	const labelWidth, countWidth, otherRows = 6, 4, 3
	perByte := len(a.Bytes[0])
	flips := slices.Concat(a.Bytes[:max(s.bench.Step(len(a.Bytes)), 1)]...)
	rows := max(c.H-otherRows, 0)
	if rows >= perByte {
		rows -= rows % perByte
	}
	flips = flips[max(len(flips)-rows, 0):]
	perCell := 1
	if a.Width > c.W-labelWidth-countWidth {
		perCell = 2
	}
	cells := a.Width / perCell
	c.Sub(0, 1, labelWidth+cells+countWidth, 1).Line(0).Cell(labelWidth, canvas.Muted, "key").Right(canvas.Muted, "flipped").
		Putf(canvas.Muted, "the hash's %d bits", a.Width)
	for y, flip := range flips {
		pen := c.Line(2+y).Cell(labelWidth, canvas.Plain, byteText(flip.From)+"→"+byteText(flip.To))
		drawFlips(pen.Take(cells), flip.Changed, a.Width, perCell)
		pen.Number(countWidth, canvas.Plain, strconv.Itoa(bits.OnesCount64(flip.Changed)))
	}
	s.drawMeanFlips(c.Line(min(len(flips)+otherRows, c.H-1)), a)
	if perCell == 2 {
		return "a row flips 1 bit of the key  ▌ flipped"
	}
	return "a row flips 1 bit of the key  ■ flipped"
}

func (s *Screen) drawMeanFlips(pen *canvas.Pen, a workbench.Avalanche) {
	mean := fmt.Sprintf("On average %.1f flip", a.Mean)
	switch {
	case !s.panes.Shows(viewPanes[workbench.AvalancheView], idealPart):
		pen.Put(canvas.Bold, mean)
		return
	case a.Mixes():
		pen.Put(canvas.Good|canvas.Bold, "✓ "+mean)
	default:
		pen.Put(canvas.Bad|canvas.Bold, "✗ "+mean)
	}
	pen.Putf(canvas.Muted, "; the ideal is %d", a.Width/2)
}

// drawFlips draws the highest bit first, as a number is written.
func drawFlips(c canvas.Canvas, changed uint64, width, perCell int) {
	glyphs := []rune("·■")
	if perCell == 2 {
		glyphs = []rune("·▐▌█")
	}
	for x := range width / perCell {
		cell, style := changed>>(width-(x+1)*perCell)%(1<<perCell), canvas.Info
		if cell == 0 {
			style = canvas.Faint
		}
		c.Set(x, 0, style, glyphs[cell])
	}
}

// byteText writes a byte as its character, or in hexadecimal if that would not show.
func byteText(b byte) string {
	if '!' <= b && b <= '~' {
		return string(rune(b))
	}
	return fmt.Sprintf("%02x", b)
}
