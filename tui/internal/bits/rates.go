package bits

import (
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The pane of rates needs headlineRows, and has a use for rateRows.
const headlineRows, sampleFromRows, rateRows = 5, 10, 12

const labelWidth = 11

// The parts of the pane of rates: three columns, and then rows.
const (
	theoryPart     pane.Name = "theory"
	fromFillPart   pane.Name = "from-fill"
	measuredPart   pane.Name = "measured"
	samplePart     pane.Name = "sample"
	fillPart       pane.Name = "fill"
	outsidersPart  pane.Name = "outsiders"
	negativesPart  pane.Name = "negatives"
	roomPart       pane.Name = "room"
	collisionsPart pane.Name = "collisions"
	bestPart       pane.Name = "best"
	needsPart      pane.Name = "needs"
	formulaPart    pane.Name = "formula"
	estimatePart   pane.Name = "estimate"
	anySetPart     pane.Name = "any-set"
)

var ratesParts = []pane.Name{
	theoryPart, fromFillPart, measuredPart, samplePart, fillPart,
	outsidersPart, negativesPart, roomPart, collisionsPart, bestPart, needsPart, formulaPart, estimatePart, anySetPart,
}

func (s *Screen) drawRates(c canvas.Canvas, focused bool) {
	shows := func(part pane.Name) bool { return s.panes.Shows(ratesPane, part) }
	title, headline := "Figures", slices.ContainsFunc(ratesParts[:3], shows)
	if headline {
		title = "False positives"
	}
	inside, r := c.Pane(title, focused).Pad(1), s.bench.Reading
	if r == nil {
		s.drawNoReading(inside)
		return
	}
	rest := inside
	if headline {
		drawThreeRates(inside, r, shows)
		rest = rest.Below(2)
	}
	if shows(samplePart) && (inside.H >= sampleFromRows || s.cutDown()) {
		drawSample(rest.Line(0), r.Measured)
		rest = rest.Below(1)
	}
	if shows(fillPart) {
		fill := rest.Line(0).Cell(labelWidth, canvas.Muted, "fill").Putf(canvas.Plain, "%-6s ", format.PrecisePercent(r.Stats.Fill))
		drawTrack(fill, canvas.Info, r.Stats.Fill)
		rest = rest.Below(1)
	}
	for y, f := range pane.Keep(s.panes, ratesPane, s.facts(r, inside.W), func(f fact) pane.Name { return f.part }) {
		f.draw(rest.Line(y))
	}
	c.Caption(s.status(r))
}

func (s *Screen) drawNoReading(c canvas.Canvas) {
	if s.unreadable != nil {
		c.Paragraph(canvas.Bad.Span(s.unreadable.Error() + ". O opens it as it is now."))
	} else if s.bench.Setup().HasUnknownKeys() {
		c.Paragraph(canvas.Muted.Span("Reading the bits…"))
	}
}

func drawThreeRates(c canvas.Canvas, r *workbench.Reading, shows func(pane.Name) bool) {
	labels, figures := c.Line(0), c.Line(1)
	if shows(theoryPart) {
		labels.Cell(labelWidth, canvas.Muted, "theory")
		figures.Cell(labelWidth, canvas.Bold, format.PrecisePercent(r.Theory()))
	}
	if shows(fromFillPart) {
		labels.Cell(labelWidth, canvas.Muted, "from fill")
		figures.Cell(labelWidth, canvas.Bold, format.PrecisePercent(r.Stats.Rate))
	}
	if !shows(measuredPart) {
		return
	}
	measured := canvas.Bold.Span(format.PrecisePercent(r.Measured.Rate()))
	if r.Measured.Passed == 0 {
		measured.Text = "none"
	} else if r.Exceeds(workbench.FalsePositives) {
		measured = (canvas.Bad | canvas.Bold).Span("▲" + measured.Text)
	}
	labels.Put(canvas.Muted, "measured")
	figures.Spans(measured)
	if margin := " ± " + format.Percent(r.Measured.Margin()); r.Measured.Margin() > 0 && canvas.Width(margin) <= figures.Room() && shows(fromFillPart) {
		figures.Put(canvas.Muted, margin)
	}
}

// drawTrack fills the rest of a line with a thin bar on a dotted track.
func drawTrack(pen *canvas.Pen, style canvas.Style, share float64) {
	track := pen.Take(pen.Room())
	track.Fill(canvas.Faint, '·')
	widget.Rule(track, style, share)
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
