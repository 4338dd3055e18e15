package bits

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// The pane of rates needs headlineRows, and has a use for rateRows.
const headlineRows, rateRows = 5, 11

const labelWidth = 7

func (s *Screen) drawRates(c canvas.Canvas) {
	inside, r := c.Pane("False positives", false).Pad(1), s.bench.Reading
	if r == nil {
		return
	}
	drawThreeRates(inside, r)
	y := 2
	if inside.H >= rateRows-1 {
		inside.Line(y).Right(canvas.Muted, sampleNote(r.Measured, inside.W))
		y++
	}
	fill := inside.Line(y).Cell(labelWidth, canvas.Muted, "fill").Right(canvas.Plain, fmt.Sprintf(" %5s", rate(r.Stats.Fill)))
	widget.Gauge(fill.Take(fill.Room()), canvas.Info, r.Stats.Fill)
	for i, f := range s.facts(r) {
		pen := inside.Line(y+1+i).Cell(labelWidth, canvas.Muted, f.label).Put(f.style, f.text)
		if canvas.Width(f.note) <= pen.Room() {
			pen.Put(canvas.Muted, f.note)
		}
	}
	c.Caption(s.status(r))
}

func drawThreeRates(c canvas.Canvas, r *workbench.Reading) {
	measured, style := rate(r.Measured.Rate()), canvas.Bold
	if r.Measured.Passed == 0 {
		measured = "none"
	}
	if r.Exceeds(workbench.FalsePositives) {
		measured, style = "▲"+measured, canvas.Bad|canvas.Bold
	}
	third := (c.W - len("from fill")) / 2
	c.Line(0).Right(canvas.Muted, "measured").Cell(third, canvas.Muted, "theory").Put(canvas.Muted, "from fill")
	c.Line(1).Right(style, fmt.Sprintf("%-8s", measured)).Cell(third, canvas.Bold, rate(r.Theory())).Put(canvas.Bold, rate(r.Stats.Rate))
}

func sampleNote(sample workbench.Sample, width int) string {
	note := fmt.Sprintf("%s of %s absent keys", widget.Count(sample.Passed), widget.Short(sample.Tried))
	if long := note + " pass: ±" + widget.Percent(sample.Margin()); len(long) <= width && sample.Passed > 0 {
		return long
	}
	return note + " pass"
}

// A fact is a line of the pane. Its note is left out where it does not fit.
type fact struct {
	label      string
	style      canvas.Style
	text, note string
}

// facts returns the lines below the fill, the most needed first.
func (s *Screen) facts(r *workbench.Reading) (facts []fact) {
	add := func(label, text, note string) { facts = append(facts, fact{label: label, text: text, note: note}) }
	f := s.forecast
	if out := r.Outsiders; out.Tried > 0 {
		add("users", widget.Count(out.Passed)+" of "+widget.Count(out.Tried)+" pass", " from outside the map")
	}
	if r.Added > 0 {
		lost := fmt.Sprintf("%s of %s, %s", countWithin(6, r.Lost), countWithin(6, r.Added), widget.Percent(r.Undercount()))
		if add("lost", lost, "; theory "+widget.Percent(r.ExpectedUndercount)); r.Exceeds(workbench.Undercount) {
			facts[len(facts)-1].style = canvas.Bad | canvas.Bold
		}
	}
	if f != nil {
		facts = append(facts, sizingFacts(f)...)
	}
	if r.Stats.Saturated {
		add("count", "≥"+widget.Count(r.Stats.Keys), " keys: saturated")
	} else {
		add("count", "≈"+widget.Count(r.Stats.Keys), " from the fill")
	}
	add("any", widget.Percent(r.AnySet())+" find a bit set", ", of absent keys")
	return facts
}

func sizingFacts(f *workbench.Forecast) []fact {
	target := " at " + roundRate(f.Target)
	holds := fact{label: "holds", text: countWithin(9, f.Capacity) + " keys" + target, style: canvas.Good, note: " ✓"}
	if f.Keys > f.Capacity {
		holds.style, holds.note = canvas.Warn, ": over"
	}
	if f.Keys == 0 {
		return []fact{holds}
	}
	best := fact{label: "best", text: hashCount(f.Best.Hashes) + ", " + widget.Percent(f.Best.Error), note: " " + f.Measure.String()}
	plan := f.Smallest
	needs := fact{
		label: "needs", text: countWithin(7, plan.Bits) + " bits" + target,
		note: fmt.Sprintf(": %s, %s", byteSize(plan.Config().Bytes()), hashCount(plan.Hashes)),
	}
	return []fact{holds, best, needs}
}

// status says what work is under way.
func (s *Screen) status(r *workbench.Reading) (canvas.Style, string) {
	switch {
	case s.bench.Streaming:
		return canvas.Good, "▶ streaming"
	case r.Stage == workbench.Adding:
		return canvas.Warn, fmt.Sprintf("adding keys: %s of %s", widget.Short(r.Keys), widget.Short(r.Request.Keys()))
	case r.Stage == workbench.Measuring:
		return canvas.Warn, fmt.Sprintf("measuring %.0f%%", 100*r.Progress)
	case r.Stats.Saturated:
		return canvas.Bad, "saturated: every key passes"
	}
	return canvas.Muted, ""
}
