package relations

import (
	"fmt"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A figure is a column of the comparison: a number, and a bar for how bad it is.
type figure struct {
	heading string
	width   int
	text    func(relation.Measure) string
	badness func(relation.Measure) float64
	isError bool
}

var figures = []figure{
	{
		heading: "billed", width: 8,
		text:    func(m relation.Measure) string { return format.Bytes(m.Bytes) },
		badness: func(m relation.Measure) float64 { return float64(m.Bytes) },
	},
	{
		heading: "counted", width: 8, isError: true,
		text:    func(m relation.Measure) string { return format.Count(m.Count) },
		badness: relation.Measure.CountError,
	},
	{
		heading: "wrongly in", width: 7, isError: true,
		text:    func(m relation.Measure) string { return format.PercentWithin(7, m.FalseYesRate()) },
		badness: relation.Measure.FalseYesRate,
	},
}

const formWidth = 10

func (s *Screen) drawForms(c canvas.Canvas, focused bool) {
	analysis := s.state.Analysis
	if analysis == nil {
		c.Pane("Ways to store it", focused)
		return
	}
	const lead = "To store "
	members := ": " + format.Counted(analysis.Row.Count(), "member")
	inside := c.Pane(lead+canvas.Fit(analysis.Query().String(), c.W-len(lead+members)-4)+members, focused)
	cols := inside.Cols(formWidth, canvas.Flex(1), canvas.Flex(1), canvas.Flex(1), 1)
	for i, form := range relation.Forms() {
		if form == analysis.Form {
			cols[0].Line(i+1).Put(canvas.Accent|canvas.Bold, "▸ "+string(form))
		} else {
			cols[0].Line(i+1).Put(canvas.Plain, "  "+string(form))
		}
		if form != relation.Junction {
			inside.Row(i + 1).OnClick(func(int, int) { s.state.Form = form })
		}
	}
	for i, f := range figures {
		s.drawFigure(cols[i+1], f)
	}
	if m := analysis.Measures[analysis.Form]; !analysis.Form.Exact() {
		c.Caption(canvas.Muted, fmt.Sprintf("the count is %s off; %s wrongly in", format.Percent(m.CountError()), format.Count(m.FalseYes)))
	}
}

// drawFigure scales the bars to the worst form. Errors within the tolerance never fill one.
func (s *Screen) drawFigure(c canvas.Canvas, f figure) {
	analysis := s.state.Analysis
	worst, width := analysis.Settings.Tolerance, f.width
	for _, m := range analysis.Measures {
		worst, width = max(worst, f.badness(m)), max(width, len(f.text(m)))
	}
	c.Line(0).Number(max(width, len(f.heading)), canvas.Muted, f.heading)
	for i, form := range relation.Forms() {
		m := analysis.Measures[form]
		number, bar := canvas.Plain, canvas.Info
		if f.isError && f.badness(m) > analysis.Settings.Tolerance {
			number, bar = canvas.Bad, canvas.Bad
		}
		pen := c.Line(i+1).Number(width, number, f.text(m)).Skip(1)
		widget.Rule(pen.Take(pen.Room()), bar, f.badness(m)/worst)
	}
}

func (s *Screen) drawMeaning(c canvas.Canvas, focused bool) {
	inside := c.Pane("What it means", focused).Pad(1)
	analysis := s.state.Analysis
	if analysis == nil {
		return
	}
	m := analysis.Measures[analysis.Form]
	how := map[relation.Form]string{
		relation.Indexed: "Each member has a bit of their own, set if they took part.",
		relation.Hashed:  "Each member sets the one bit that their name hashes to. Two who share a bit count as one.",
		relation.Bloom:   "Each member sets several bits, and is said to be in if all are set. The count is estimated from the fill.",
		relation.List:    "The field names each member who took part, with commas between them.",
	}[analysis.Form]
	result := " It is exact, but every event needs a bit for everyone."
	if analysis.Form == relation.List {
		result = " It is exact and needs no indexes, but only a small event fits one field."
	} else if !analysis.Form.Exact() {
		result = fmt.Sprintf(" It counts %s for %s, and wrongly includes %s of the %s others.",
			format.Count(m.Count), format.Count(m.TrueCount), format.Count(m.FalseYes), format.Count(m.Absent))
	}
	inside.Paragraph(canvas.Muted.Span(how), canvas.Plain.Span(result))
}

func (s *Screen) settings() []widget.Slider {
	settings := &s.state.Settings
	return filterSliders(&settings.Bits, &settings.Hashes, &settings.Hash)
}

func filterSliders(bits, hashes *int, hash *bloom.Hash) []widget.Slider {
	var sizes []int
	for n := 8; n <= 1<<18; n *= 2 {
		sizes = append(sizes, n)
	}
	return []widget.Slider{
		countSlider("bits", bits, sizes...),
		countSlider("hashes", hashes, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12),
		widget.NewChoice("hash", bloom.Hashes(), *hash, bloom.Hash.String, func(h bloom.Hash) { *hash = h }),
	}
}

func countSlider(label string, value *int, steps ...int) widget.Slider {
	return widget.NewSlider(label, steps, *value, format.Count, func(n int) { *value = n })
}
