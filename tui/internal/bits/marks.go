package bits

import (
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A contrast is the least and the greatest density in view. Cells of many bits are all
// nearly as dense, and on a scale from empty to full they would be one flat colour.
type contrast struct{ low, high float64 }

// faintContrast is the widest range of densities that is stretched over three colours.
const faintContrast = 0.2

func density(r *workbench.Reading, cell int) float64 {
	window := r.Request.Window
	return format.Share(r.Cells[cell], min(window.PerCell, r.Bits-window.First-cell*window.PerCell))
}

func contrastOf(r *workbench.Reading) contrast {
	c := contrast{low: 1}
	// The last cell may be short, and so far from the others by chance.
	for cell := range len(r.Cells) - 1 {
		c = contrast{min(c.low, density(r, cell)), max(c.high, density(r, cell))}
	}
	return c
}

func (c contrast) stretched() bool {
	return c.low < c.high && c.high-c.low < faintContrast
}

// shade keeps the glyph of the true density, and moves its colour a step colder or warmer.
func (c contrast) shade(share float64) (canvas.Style, rune) {
	const step = 1.0 / 8
	style, glyph := widget.Density(share)
	if share == 0 {
		return style, glyph
	}
	middle := min(max((c.low+c.high)/2, step), 1-1.5*step)
	third := min(max(int(3*(share-c.low)/(c.high-c.low)), 0), 2)
	return canvas.Heat(middle + float64(third-1)*step), glyph
}

func showsCounters(r *workbench.Reading) bool {
	return r.Request.Config.Kind == bloom.Counting && r.Request.Window.PerCell == 1
}

// cellMarks redraws the cells that say more than a density: counters, and shades of a faint contrast.
func cellMarks(r *workbench.Reading, c contrast) []widget.Mark {
	window := r.Request.Window
	if !showsCounters(r) && !c.stretched() {
		return nil
	}
	marks := make([]widget.Mark, 0, len(r.Cells))
	for cell, count := range r.Cells {
		mark := widget.Mark{Bit: uint64(window.First + cell*window.PerCell)}
		switch {
		case count == 0:
			continue
		case showsCounters(r):
			mark.Style, mark.Glyph = canvas.Heat(format.Share(count, 6)), rune("0123456789abcdef"[count])
		default:
			mark.Style, mark.Glyph = c.shade(density(r, cell))
		}
		marks = append(marks, mark)
	}
	return marks
}

// keyMarks picks out the bits of the examined key, and those that the stream has just set.
func (s *Screen) keyMarks(r *workbench.Reading) (marks []widget.Mark) {
	if (s.bench.Streaming || s.bench.Live()) && len(r.Latest) > 0 {
		for _, p := range r.Latest[0].Probes {
			if !p.Set {
				marks = append(marks, widget.Fresh(uint64(p.Index)))
			}
		}
	}
	// Clear bits go on top: in a cell that holds both, they decide.
	for _, set := range []bool{true, false} {
		for _, p := range r.Probes {
			if p.Set == set {
				marks = append(marks, keyMark(r, p.Index, set))
			}
		}
	}
	return marks
}

func keyMark(r *workbench.Reading, bit int, set bool) widget.Mark {
	mark := widget.Probed(uint64(bit), set)
	if set && r.Request.Window.PerCell > 1 {
		mark.Style = canvas.Bold // the accent is one of the heat map's colours
	}
	return mark
}

func drawLegend(c canvas.Canvas, r *workbench.Reading, scale contrast) {
	spans := scaleLegend(r, scale)
	if len(r.Probes) > 0 {
		spans = append(spans, canvas.Plain.Span("  "), glyphOf(keyMark(r, 0, true)), glyphOf(keyMark(r, 0, false)), canvas.Muted.Span(" the key's"))
	}
	width := 0
	for _, span := range spans {
		width += canvas.Width(span.Text)
	}
	if noun := " bits"; len(r.Probes) > 0 && width+len(noun) <= c.W {
		spans, width = append(spans, canvas.Muted.Span(noun)), width+len(noun)
	}
	c.Line(0).Skip(max(c.W-width, 0) / 2).Spans(spans...)
}

func scaleLegend(r *workbench.Reading, c contrast) []canvas.Span {
	unset := []canvas.Span{canvas.Faint.Span("·"), canvas.Muted.Span(" clear  ")}
	switch {
	case showsCounters(r):
		return append(unset, canvas.Heat(format.Share(2, 6)).Span("2"), canvas.Muted.Span(" counter"))
	case r.Request.Window.PerCell == 1:
		return append(unset, canvas.Info.Span("■"), canvas.Muted.Span(" set"))
	case c.stretched():
		return ramp(c, c.shade, format.PrecisePercent(c.low), format.PrecisePercent(c.high)+" set")
	}
	return ramp(contrast{0, 1}, widget.Density, "empty", "full")
}

func ramp(c contrast, shade func(float64) (canvas.Style, rune), from, to string) []canvas.Span {
	const steps = 9
	spans := []canvas.Span{canvas.Muted.Span(from + " ")}
	for step := range steps {
		style, glyph := shade(c.low + (c.high-c.low)*format.Share(step, steps-1))
		spans = append(spans, style.Span(string(glyph)))
	}
	return append(spans, canvas.Muted.Span(" "+to))
}
