package bits

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The pane of rates needs headlineRows, and has a use for rateRows.
const headlineRows, sampleFromRows, rateRows = 5, 10, 12

const labelWidth = 11

func (s *Screen) drawRates(c canvas.Canvas, focused bool) {
	inside, r := c.Pane("False positives", focused).Pad(1), s.bench.Reading
	if r == nil {
		return
	}
	drawThreeRates(inside, r)
	rest := inside.Below(2)
	if inside.H >= sampleFromRows {
		drawSample(rest.Line(0), r.Measured)
		rest = rest.Below(1)
	}
	fill := rest.Line(0).Cell(labelWidth, canvas.Muted, "fill").Putf(canvas.Plain, "%-6s ", format.PrecisePercent(r.Stats.Fill))
	track := fill.Take(fill.Room())
	track.Fill(canvas.Faint, '·')
	widget.Rule(track, canvas.Info, r.Stats.Fill)
	for y, f := range s.facts(r, inside.W) {
		f.draw(rest.Line(y + 1))
	}
	c.Caption(s.status(r))
}

func drawThreeRates(c canvas.Canvas, r *workbench.Reading) {
	measured := canvas.Bold.Span(format.PrecisePercent(r.Measured.Rate()))
	if r.Measured.Passed == 0 {
		measured.Text = "none"
	} else if r.Exceeds(workbench.FalsePositives) {
		measured = (canvas.Bad | canvas.Bold).Span("▲" + measured.Text)
	}
	c.Line(0).Cell(labelWidth, canvas.Muted, "theory").Cell(labelWidth, canvas.Muted, "from fill").Put(canvas.Muted, "measured")
	pen := c.Line(1).Cell(labelWidth, canvas.Bold, format.PrecisePercent(r.Theory())).Cell(labelWidth, canvas.Bold, format.PrecisePercent(r.Stats.Rate)).Spans(measured)
	if margin := " ± " + format.Percent(r.Measured.Margin()); r.Measured.Margin() > 0 && canvas.Width(margin) <= pen.Room() {
		pen.Put(canvas.Muted, margin)
	}
}

func drawSample(pen *canvas.Pen, sample workbench.Sample) {
	passed := format.CountWithin(6, sample.Passed) + " of "
	pen.Put(canvas.Muted, fitting(pen.Room(),
		passed+format.Count(sample.Tried)+" keys that were never added pass",
		passed+format.Short(sample.Tried)+" absent keys pass"))
}

// status says what work is under way.
func (s *Screen) status(r *workbench.Reading) (canvas.Style, string) {
	switch {
	case s.bench.Streaming:
		return canvas.Good, "▶ streaming"
	case r.Stage == workbench.Adding:
		return canvas.Warn | canvas.Bold, fmt.Sprintf("so far: %s of %s keys", format.Short(r.Keys), format.Short(r.Request.Keys()))
	case r.Stage == workbench.Measuring:
		return canvas.Warn, "measuring " + format.WholePercent(r.Progress)
	case r.Stats.Saturated:
		return canvas.Bad, "saturated: every key passes"
	}
	return canvas.Muted, ""
}
