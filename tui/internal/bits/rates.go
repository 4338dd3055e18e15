package bits

import (
	"fmt"
	"math"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The pane of rates needs headlineRows, and has a use for rateRows.
const headlineRows, rateRows = 5, 11

const labelWidth = 11

func (s *Screen) drawRates(c canvas.Canvas) {
	inside, r := c.Pane("False positives", false).Pad(1), s.bench.Reading
	if r == nil {
		return
	}
	drawThreeRates(inside, r)
	rest := inside.Below(2)
	if inside.H >= rateRows-1 {
		drawSample(rest.Line(0), r.Measured)
		rest = rest.Below(1)
	}
	fill := rest.Line(0).Cell(labelWidth, canvas.Muted, "fill").Putf(canvas.Plain, "%-6s ", format.PrecisePercent(r.Stats.Fill))
	track := fill.Take(fill.Room())
	track.Fill(canvas.Faint, '·')
	widget.Rule(track, canvas.Info, r.Stats.Fill)
	for y, f := range s.facts(r, inside.W-labelWidth) {
		pen := rest.Line(y+1).Cell(labelWidth, canvas.Muted, f.label).Put(f.style, f.text)
		if canvas.Width(f.note) <= pen.Room() {
			pen.Put(canvas.Muted, f.note)
		}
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

// A fact is a line of the pane. Its note is left out where it does not fit.
type fact struct {
	label      string
	style      canvas.Style
	text, note string
}

// facts returns the lines below the fill, the most needed first, for a width of text.
func (s *Screen) facts(r *workbench.Reading, width int) (facts []fact) {
	if out := r.Outsiders; out.Tried > 0 {
		facts = append(facts, fact{
			label: "outsiders", text: format.Count(out.Passed) + " of " + format.CountWithin(width-14, out.Tried) + " pass", note: ": users not in the map",
		})
	}
	if r.Added > 0 {
		facts = append(facts, undercountFact(r, width))
	}
	if f := s.prediction; f != nil && f.Config.Kind == bloom.Scalable {
		facts = append(facts, growthFact(f, width))
	} else if f != nil {
		facts = append(facts, sizingFacts(f, width, r.Request.HasUnknownKeys() && r.Request.Feed() == nil)...)
	}
	count := fact{label: "estimate", text: format.Counted(r.Stats.Keys, "key"), note: ", from the fill"}
	if r.Stats.Saturated {
		count.text, count.note = "over "+count.text, ""
	}
	if r.Request.Config.Kind == bloom.Scalable {
		return append(facts, count)
	}
	return append(facts, count, fact{label: "some bit", text: "is set for " + format.Percent(r.AnySet()), note: " of absent keys"})
}

func undercountFact(r *workbench.Reading, width int) fact {
	share := format.Percent(r.Undercount())
	f := fact{label: "undercount", note: "; theory " + format.Percent(r.ExpectedUndercount), text: fitting(width,
		fmt.Sprintf("%s, %s lost", share, format.Counted(r.Lost, "key")),
		fmt.Sprintf("%s, %s lost", share, format.CountWithin(6, r.Lost)))}
	if r.Exceeds(workbench.Undercount) {
		f.style, f.text = canvas.Bad|canvas.Bold, "▲"+f.text
	}
	return f
}

func growthFact(f *workbench.Prediction, width int) fact {
	if limit := f.Config.RateLimit(); limit > f.Target {
		return fact{label: "holds", style: canvas.Warn, text: "✗ may reach " + format.Percent(limit), note: "; b mends that"}
	}
	target := format.ExactPercent(f.Target)
	return fact{label: "holds", style: canvas.Good, text: fitting(width, "✓ any number of keys at "+target, "✓ any number at "+target, "✓ any number")}
}

// sizingFacts allows for the error in a number of keys that is only estimated.
func sizingFacts(f *workbench.Prediction, width int, estimated bool) []fact {
	target := " at " + format.ExactPercent(f.Target)
	holds := fact{label: "holds", style: canvas.Good, text: "✓ ", note: "; room for " + format.Count(f.Capacity-f.Keys) + " more"}
	if f.Keys == f.Capacity || estimated && f.Keys > f.Capacity && f.Keys <= f.Capacity+f.Capacity/100+int(math.Sqrt(float64(f.Capacity))) {
		holds.note = "; just full"
	} else if f.Keys > f.Capacity {
		holds.style, holds.text, holds.note = canvas.Warn, "✗ ", "; "+format.Count(f.Keys-f.Capacity)+" too many"
	}
	holds.text += fitting(width-2, format.Counted(f.Capacity, "key")+target, format.Short(f.Capacity)+" keys"+target, format.Short(f.Capacity)+target)
	plan := f.Smallest
	if plan.Keys == 0 {
		return []fact{holds}
	}
	best := fact{label: "best", text: format.Counted(f.Best.Hashes, "hash") + ", " + format.PercentWithin(5, f.Best.Error), note: " " + f.Measure.String()}
	if f.Best.Error < format.Negligible {
		best.text, best.note = format.Counted(f.Best.Hashes, "hash")+" or more", ""
	}
	size := fmt.Sprintf(": %s, %s", format.Bytes(plan.Config().Bytes()), format.Counted(plan.Hashes, "hash"))
	needs := fact{label: "needs", note: size, text: fitting(width, format.Count(plan.Bits)+" bits"+target, format.Short(plan.Bits)+" bits"+target)}
	return []fact{holds, best, needs}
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
