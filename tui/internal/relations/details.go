package relations

import (
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// cursorBits returns the analysed bits of the member under the cursor. The analysis may be of an earlier roster.
func (s *Screen) cursorBits() []int {
	analysis := s.state.Analysis
	if roster := analysis.Matrix.Roster; int(s.state.Member) >= len(roster) || roster[s.state.Member] == "" {
		return nil
	}
	return analysis.Sketch.BitsOf(s.state.Member)
}

// drawBits shows single bits, around the first of the member under the cursor.
// If they do not all fit, a line above them has the whole bitset.
func (s *Screen) drawBits(c canvas.Canvas, focused bool) {
	title := "Bits, " + string(s.state.Form)
	if s.state.Analysis == nil {
		c.Pane(title, focused)
		return
	}
	if s.state.Analysis.Form == relation.List {
		c.Pane("Bits", focused).Pad(1).Paragraph(canvas.Muted.Span("A list has no bits: the field holds the ids themselves."))
		return
	}
	bits, probes := s.state.Analysis.Sketch.Bits, s.cursorBits()
	grid := widget.BitGrid{
		Bits: uint64(bits.Len()), PerCell: 1,
		Count: func(from, to uint64) uint64 { return uint64(bits.CountRange(int(from), int(to))) },
	}
	for _, bit := range probes {
		grid.Marks = append(grid.Marks, widget.Probed(uint64(bit), bits.Get(bit)))
	}
	width, height := max(c.W-4, 1), max(c.H-2, 2)
	whole := grid
	if grid.Spaced = bits.Len() <= width/2*height; bits.Len() <= width*height {
		grid.Draw(c.Pane(title, focused).Pad(1))
	} else {
		if page := width * (height - 1); probes != nil {
			grid.First = uint64(probes[0] / page * page)
		}
		inside := c.Pane(title+", from "+format.Count(grid.First), focused).Pad(1)
		whole.PerCell = uint64((bits.Len() + width - 1) / width)
		whole.Draw(inside.Row(0))
		grid.Draw(inside.Below(1))
	}
	c.Caption(canvas.Muted, fmt.Sprintf("%s of %s set", format.Count(bits.Count()), format.Count(bits.Len())))
}

// drawField shows the part of the text that holds the first bit of the member under the cursor.
func (s *Screen) drawField(c canvas.Canvas, focused bool) {
	analysis := s.state.Analysis
	if analysis == nil {
		c.Pane("Text field", focused)
		return
	}
	fit, notation := analysis.Fit(), "a list"
	if !fit.List {
		notation = fit.Encoding.String()
	}
	inside := c.Pane("Text field, "+notation, focused).Pad(1)
	if !fit.Fits() {
		inside.Paragraph(canvas.Bad.Span("Does not fit: "), canvas.Plain.Span(fmt.Sprintf("it takes %s characters, and the field holds %s.",
			format.Count(fit.Chars), format.Count(analysis.Settings.FieldChars))))
		return
	}
	c.Caption(canvas.Muted, format.Counted(fit.Chars, "character"))
	if fit.List {
		shown := strings.ToValidUTF8(analysis.Text[:min(len(analysis.Text), 4*max(inside.W*inside.H, 0))], "")
		inside.Paragraph(canvas.Info.Span(shown))
		return
	}
	text, cursor, page := []rune(analysis.Text), -1, max(inside.W*inside.H, 1)
	if bits := s.cursorBits(); bits != nil {
		cursor = characterOf(fit.Encoding, bits[0])
	}
	first := max(cursor, 0) / page * page
	for i, character := range text[first:min(first+inside.W*inside.H, len(text))] {
		style := canvas.Info
		if first+i == cursor {
			style = canvas.Accent | canvas.Reverse
		} else if character == blanks[fit.Encoding] {
			style = canvas.Muted
		}
		inside.Set(i%inside.W, i/inside.W, style, character)
	}
}

// blanks are the characters with no bit set.
var blanks = [...]rune{bitset.Binary: '0', bitset.Base64: 'A', bitset.Wide: '\u2800'}

func characterOf(encoding bitset.Encoding, bit int) int {
	switch encoding {
	case bitset.Base64:
		return (bit ^ 7) / 6 // a byte's bits count from its low end, and base64 reads it from the high
	case bitset.Wide:
		return bit / 8
	default:
		return bit
	}
}

// collision returns a row of the list: the uncounted members come first, and then those who are wrongly in.
func (s *Screen) collision(i int) (member model.MemberIndex, uncounted bool) {
	sketch := s.state.Analysis.Sketch
	if i < len(sketch.Uncounted) {
		return sketch.Uncounted[i], true
	}
	return sketch.FalseYes[i-len(sketch.Uncounted)], false
}

func (s *Screen) followCollision() {
	if analysis := s.state.Analysis; analysis != nil && s.collisions.Len() > 0 {
		member, _ := s.collision(s.collisions.Cursor())
		s.state.SelectMember(analysis.Matrix.Roster[member])
	}
}

func (s *Screen) drawCollisions(c canvas.Canvas, focused bool) {
	inside := c.Pane("Who collides", focused)
	analysis := s.state.Analysis
	switch {
	case analysis == nil:
	case analysis.Form == relation.Indexed:
		inside.Pad(1).Paragraph(canvas.Muted.Span("Nobody: each member has a bit of their own."))
	case analysis.Form == relation.List:
		inside.Pad(1).Paragraph(canvas.Muted.Span("Nobody: each member is named in full."))
	case s.collisions.Len() == 0:
		inside.Pad(1).Paragraph(canvas.Muted.Span("Nobody, at this size. Try fewer bits."))
	default:
		s.collisions.Draw(inside, focused, s.drawCollision)
		c.Caption(canvas.Muted, format.Counted(s.collisions.Len(), "member"))
	}
}

func (s *Screen) drawCollision(c canvas.Canvas, i int) {
	sketch, roster := s.state.Analysis.Sketch, s.state.Analysis.Matrix.Roster
	names := s.state.Analysis.Matrix.Names()
	member, uncounted := s.collision(i)
	pen := c.Line(0)
	if uncounted {
		pen.Put(canvas.Warn, "uncounted  ")
	} else {
		pen.Put(canvas.Bad, "wrongly in ")
	}
	var by []string
	bits := sketch.BitsOf(member)
	for _, bit := range bits {
		by = append(by, names.Show(roster[sketch.SetBy(bit)]))
	}
	const leastRoom = 10
	if pen.Put(canvas.Plain, names.Show(roster[member])); pen.Room() < leastRoom {
		return
	}
	pen.Put(canvas.Muted, " with "+strings.Join(by, ", "))
	if at := " at " + format.Count(bits[0]); len(bits) == 1 && pen.Room() >= len(at) {
		pen.Put(canvas.Muted, at)
	}
}
