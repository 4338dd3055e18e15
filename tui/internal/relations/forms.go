package relations

import (
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A figure is a column of the comparison: a number, and a bar for how bad it is.
type figure struct {
	part    pane.Name
	heading string
	width   int
	text    func(formMeasure) string
	badness func(formMeasure) float64
	isError bool
}

// A formMeasure is all that the comparison says about one form.
type formMeasure struct {
	relation.Measure
	size int
}

func measureOf(analysis *relationsview.Analysis, form relation.Form) formMeasure {
	return formMeasure{analysis.Measures[form], analysis.Sizes[form]}
}

// formsParts names the rows of the comparison, and then its columns.
func formsParts() (parts []pane.Name) {
	for _, form := range relation.Forms() {
		parts = append(parts, pane.Name(form))
	}
	for _, f := range figures {
		parts = append(parts, f.part)
	}
	return parts
}

// The first of the figures is left to the caption where there is no room for all.
var figures = []figure{
	{
		part: "size", heading: "size", width: 8,
		text:    func(m formMeasure) string { return format.Bytes(m.size) },
		badness: func(m formMeasure) float64 { return float64(m.size) },
	},
	{
		part: "billed", heading: "billed", width: 8,
		text:    func(m formMeasure) string { return format.Bytes(m.Bytes) },
		badness: func(m formMeasure) float64 { return float64(m.Bytes) },
	},
	{
		part: "counted", heading: "counted", width: 8, isError: true,
		text:    func(m formMeasure) string { return format.Count(m.Count) },
		badness: formMeasure.CountError,
	},
	{
		part: "wrongly-in", heading: "wrongly in", width: 7, isError: true,
		text:    func(m formMeasure) string { return format.PercentWithin(7, m.FalseYesRate()) },
		badness: formMeasure.FalseYesRate,
	},
}

const formWidth, leastFigure = 10, 11

func (s *Screen) drawForms(c canvas.Canvas, focused bool) {
	analysis := s.state.Analysis
	if analysis == nil {
		c.Pane("Ways to store it", focused)
		return
	}
	const lead = "To store "
	members := ": " + format.Counted(analysis.Row.Count(), "member")
	inside := c.Pane(lead+canvas.Fit(analysis.Title(), c.W-len(lead+members)-4)+members, focused)
	forms := pane.Keep(s.panes, formsPane, relation.Forms(), func(form relation.Form) pane.Name { return pane.Name(form) })
	shown := pane.Keep(s.panes, formsPane, figures, func(f figure) pane.Name { return f.part })
	if len(shown) == len(figures) && inside.W < formWidth+len(figures)*leastFigure {
		if shown = shown[1:]; analysis.Form.Exact() {
			c.Caption(canvas.Muted, "its size is "+format.Bytes(analysis.Sizes[analysis.Form])+"; the bill is by the record")
		}
	}
	cols := inside.Cols(slices.Concat([]int{formWidth}, slices.Repeat([]int{canvas.Flex(1)}, len(shown)), []int{1})...)
	for i, form := range forms {
		if form == analysis.Form {
			cols[0].Line(i+1).Put(canvas.Accent|canvas.Bold, "▸ "+string(form))
		} else {
			cols[0].Line(i+1).Put(canvas.Plain, "  "+string(form))
		}
		if form != relation.Junction {
			inside.Row(i + 1).OnClick(func(int, int) { s.state.Form = form })
		}
	}
	for i, f := range shown {
		s.drawFigure(cols[i+1], f, forms)
	}
	if m := analysis.Measures[analysis.Form]; !analysis.Form.Exact() {
		c.Caption(canvas.Muted, fmt.Sprintf("the count is %s off; %s wrongly in", format.Percent(m.CountError()), format.Count(m.FalseYes)))
	}
}

// drawFigure scales the bars to the worst form. Errors within the tolerance never fill one.
func (s *Screen) drawFigure(c canvas.Canvas, f figure, forms []relation.Form) {
	analysis := s.state.Analysis
	worst, width := analysis.Settings.Tolerance, f.width
	for _, form := range forms {
		m := measureOf(analysis, form)
		worst, width = max(worst, f.badness(m)), max(width, len(f.text(m)))
	}
	c.Line(0).Number(max(width, len(f.heading)), canvas.Muted, f.heading)
	for i, form := range forms {
		m := measureOf(analysis, form)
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
