package bits

import (
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// drawLatest lists the keys that were added last, and which of their bits were new.
func (s *Screen) drawLatest(c canvas.Canvas) {
	inside, r := c.Pane("Latest keys", false).Pad(1), s.bench.Reading
	if r == nil || len(r.Latest) == 0 {
		inside.Paragraph(canvas.Muted.Span("Keys appear here as they are added."))
		return
	}
	latest := r.Latest[:min(len(r.Latest), inside.H)]
	keyWidth := 0
	for _, added := range latest {
		keyWidth = min(max(keyWidth, canvas.Width(added.Key)), inside.W/2)
	}
	const lost = " lost"
	config := r.Request.Config
	indexWidth := len(format.Count(r.Bits-1)) + 2
	if config.Hashes*(indexWidth+1) > inside.W-keyWidth-1-len(lost) {
		indexWidth = 0
	}
	for y, added := range latest {
		pen := inside.Line(y).Cell(keyWidth+1, canvas.Plain, tail(added.Key, keyWidth))
		if added.Lost {
			pen.Right(canvas.Bad|canvas.Bold, lost)
		} else if added.Seen {
			pen.Right(canvas.Warn, " seen")
		}
		drawProbeMarks(pen, added, indexWidth)
		inside.Row(y).OnClick(func(int, int) { s.bench.Key = added.Key })
	}
	c.Caption(canvas.Muted, "◆ a new bit  ● set already")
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
