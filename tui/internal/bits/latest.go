package bits

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// drawLatest lists the keys that were added last, and which of their bits were new.
func (s *Screen) drawLatest(c canvas.Canvas, focused bool) {
	inside, r := c.Pane("Latest keys", focused).Pad(1), s.bench.Reading
	if r == nil || len(r.Latest) == 0 {
		inside.Paragraph(canvas.Muted.Span("Keys appear here as they are added."))
		return
	}
	latest := r.Latest[:min(len(r.Latest), inside.H)]
	keyWidth := 0
	for _, added := range latest {
		keyWidth = min(max(keyWidth, canvas.Width(added.Key)), inside.W/2)
	}
	noteWidth := 0
	for _, added := range latest {
		noteWidth = max(noteWidth, canvas.Width(additionNote(r, added).Text))
	}
	config := r.Request.Config
	indexWidth := len(format.Count(r.Bits-1)) + 2
	if config.Hashes*(indexWidth+1) > inside.W-keyWidth-1-noteWidth {
		indexWidth = 0
	}
	for y, added := range latest {
		pen := inside.Line(y).Cell(keyWidth+1, canvas.Plain, tail(added.Key, keyWidth))
		note := additionNote(r, added)
		drawProbeMarks(pen.Right(note.Style, note.Text), added, indexWidth)
		inside.Row(y).OnClick(func(int, int) { s.bench.Key = added.Key })
	}
	c.Caption(canvas.Muted, "◆ a new bit  ● set already")
}

func additionNote(r *workbench.Reading, added workbench.Addition) canvas.Span {
	switch {
	case slices.Contains(r.FalseNegatives.Examples, added.Key):
		return (canvas.Bad | canvas.Bold).Span(" ✗ fails")
	case added.Collided:
		return (canvas.Warn | canvas.Bold).Span(" collided")
	case added.Seen:
		return canvas.Warn.Span(" seen")
	}
	return canvas.Span{}
}

// drawProbeMarks marks each of a key's bits, after its index if that is given a width.
func drawProbeMarks(pen *canvas.Pen, added workbench.Addition, indexWidth int) {
	for _, p := range added.Probes {
		mark := widget.Fresh(0)
		if p.Set {
			mark = widget.Probed(0, true)
		}
		pen.Number(indexWidth, canvas.Muted, format.Count(p.Index)+" ").Spans(glyphOf(mark))
	}
}

func glyphOf(mark widget.Mark) canvas.Span { return mark.Style.Span(string(mark.Glyph)) }
