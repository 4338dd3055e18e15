package bits

import (
	"fmt"
	"math"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

// A fact is a line of the pane of rates: a sentence, or a label and a figure. Its note is left out where it does not fit.
type fact struct {
	part       pane.Name
	label      string
	style      canvas.Style
	text, note string
}

func (f fact) draw(pen *canvas.Pen) {
	if f.label != "" {
		pen.Cell(labelWidth, canvas.Muted, f.label)
	}
	if pen.Put(f.style, f.text); canvas.Width(f.note) <= pen.Room() {
		pen.Put(canvas.Muted, f.note)
	}
}

// facts returns the lines below the fill, the most needed first.
func (s *Screen) facts(r *workbench.Reading, width int) (facts []fact) {
	add := func(part pane.Name, f fact) {
		f.part = part
		facts = append(facts, f)
	}
	config, f := r.Request.Config, s.prediction
	if out := r.Outsiders; out.Tried > 0 {
		add(outsidersPart, fact{
			label: "outsiders", text: format.Count(out.Passed) + " of " + format.CountWithin(width-labelWidth-14, out.Tried) + " pass", note: ": users not in the map",
		})
	}
	if !r.Request.HasUnknownKeys() {
		add(negativesPart, falseNegativesFact(r))
	}
	if f != nil && f.Config.Kind == bloom.Scalable {
		add(roomPart, growthFact(f, width))
	} else if f != nil {
		add(roomPart, roomFact(f, width, r.Request.HasUnknownKeys() && r.Request.Feed() == nil))
	}
	if r.Added > 0 || s.cutDown() {
		add(collisionsPart, collisionsFact(r, width))
	}
	if f != nil && f.Config.Kind != bloom.Scalable && f.Smallest.Keys > 0 {
		add(bestPart, bestFact(f))
		add(needsPart, needsFact(f, width-labelWidth))
	}
	if config.Kind == bloom.Classic || config.Kind == bloom.Counting {
		add(formulaPart, formulaFact(r, width))
	}
	count := fact{label: "estimate", text: format.Counted(r.Stats.Keys, "key"), note: ", from the fill"}
	if r.Stats.Saturated {
		count.text, count.note = "over "+count.text, ""
	}
	if add(estimatePart, count); config.Kind != bloom.Scalable {
		share := format.Percent(r.AnySet())
		add(anySetPart, fact{text: fitting(width, share+" of absent keys hit at least one set bit", share+" hit at least one set bit")})
	}
	return facts
}

func falseNegativesFact(r *workbench.Reading) fact {
	switch count := r.FalseNegatives.Count; {
	case count > 0:
		return fact{style: canvas.Bad | canvas.Bold, text: "✗ " + format.Counted(count, "false negative"), note: ": N shows which"}
	case r.Stage < workbench.Finished && r.Request.MayHaveFalseNegatives():
		return fact{style: canvas.Warn, text: "Looking for false negatives"}
	}
	return fact{text: "No false negatives", note: ": every key in it passes"}
}

func collisionsFact(r *workbench.Reading, width int) fact {
	keys := format.Counted(r.Collisions, "new key")
	f := fact{
		text: fitting(width-1, keys+" looked present already", keys+" looked present", format.Short(r.Collisions)+" new keys looked present"),
		note: fmt.Sprintf(": %s; theory %s", format.Percent(r.Undercount()), format.Percent(r.ExpectedUndercount)),
	}
	if r.Exceeds(workbench.Undercount) {
		f.style, f.text = canvas.Bad|canvas.Bold, "▲"+f.text
	}
	return f
}

func growthFact(f *workbench.Prediction, width int) fact {
	if limit := f.Config.RateLimit(); limit > f.Target {
		return fact{style: canvas.Warn, text: "As it grows, it may reach " + format.Percent(limit), note: "; b fixes that"}
	}
	target := format.ExactPercent(f.Target)
	return fact{style: canvas.Good, text: fitting(width, "Any number of keys fits at "+target, "Any number fits at "+target)}
}

// roomFact allows for the error in a number of keys that is only estimated.
func roomFact(f *workbench.Prediction, width int, estimated bool) fact {
	if f.Capacity == 0 {
		return fact{style: canvas.Warn, text: "Too small for any key at " + format.ExactPercent(f.Target)}
	}
	room, verdict := fact{style: canvas.Good, note: ", and it has " + format.Count(f.Keys)}, "Has room: "
	if f.Keys == f.Capacity || estimated && f.Keys > f.Capacity && f.Keys <= f.Capacity+f.Capacity/100+int(math.Sqrt(float64(f.Capacity))) {
		verdict, room.note = "Just full: ", ""
	} else if f.Keys > f.Capacity {
		verdict, room.style = "Too full: ", canvas.Warn
	}
	fit := " fit at " + format.ExactPercent(f.Target)
	if f.Capacity == 1 {
		fit = " fits at " + format.ExactPercent(f.Target)
	}
	room.text = verdict + fitting(width-len(verdict), format.Counted(f.Capacity, "key")+fit, format.Count(f.Capacity)+fit, format.Short(f.Capacity)+fit)
	return room
}

func bestFact(f *workbench.Prediction) fact {
	if f.Best.Error < format.Negligible {
		return fact{label: "best", text: format.Counted(f.Best.Hashes, "hash") + " or more"}
	}
	return fact{label: "best", text: format.Counted(f.Best.Hashes, "hash") + ", " + format.PercentWithin(5, f.Best.Error), note: " " + f.Measure.String()}
}

func needsFact(f *workbench.Prediction, width int) fact {
	plan, target := f.Smallest, " bits at "+format.ExactPercent(f.Target)
	return fact{
		label: "needs", text: fitting(width, format.Count(plan.Bits)+target, format.Short(plan.Bits)+target),
		note: fmt.Sprintf(": %s, %s", format.Bytes(plan.Config().Bytes()), format.Counted(plan.Hashes, "hash")),
	}
}

// formulaFact gives the textbook's formula. The figure above it has 1 − 1/m in place of e^(−1/m), which matters only for few bits.
func formulaFact(r *workbench.Reading, width int) fact {
	c := r.Request.Config
	filled := fmt.Sprintf("(1−e^(−%d×%d/%d))^%d", c.Hashes, r.Keys, c.Bits, c.Hashes)
	const lead, general = "theory ≈ ", "(1−e^(−kn/m))^k"
	return fact{text: fitting(width, lead+general+" = "+filled, lead+filled, lead+general)}
}
