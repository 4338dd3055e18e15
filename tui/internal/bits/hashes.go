package bits

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// drawHashes draws the error against the number of hashes, which falls and then rises again.
func (s *Screen) drawHashes(c canvas.Canvas) (caption string) {
	f := s.prediction
	switch {
	case f == nil:
		return ""
	case len(f.Errors) == 1:
		c.Paragraph(canvas.Muted.Span(fmt.Sprintf("A %s filter has no best number of hashes to choose. Take a classic or a counting one.", f.Config.Kind)))
		return ""
	case f.Keys == 0:
		c.Paragraph(canvas.Muted.Span("Add keys to see which number of hashes suits them."))
		return ""
	}
	last := len(f.Errors) + len(f.Errors)%2 // even, so that the label in the middle is whole
	chart := widget.Chart{Y: hashesErrorAxis(f), X: widget.Axis{Max: float64(last), Format: func(hashes float64) string {
		if int(hashes) == last {
			return format.Counted(last, "hash")
		}
		return format.Count(int(hashes))
	}}}
	point := func(h workbench.HashCount) widget.Point { return widget.Point{X: float64(h.Hashes), Y: h.Error} }
	curve, now := widget.Curve{Style: canvas.Info}, f.Errors[f.Config.Hashes-1]
	for _, count := range f.Errors {
		curve.Points = append(curve.Points, point(count))
	}
	chart.Curves = []widget.Curve{curve}
	chart.Pins = []widget.Pin{
		{Point: point(f.Best), Style: canvas.Good | canvas.Bold, Text: "★"},
		{Point: point(now), Style: canvas.Accent | canvas.Bold, Text: "●"},
	}
	const legendRows = 2
	c.Line(0).Put(canvas.Muted, f.Measure.String()+", in theory")
	// With an odd number of rows, the label in the middle is a round one.
	chart.Draw(c.Sub(0, 1, c.W, (c.H-legendRows-2)|1))
	legend := func(y int, style canvas.Style, label string, h workbench.HashCount) {
		c.Line(y).Cell(8, style|canvas.Bold, label).Put(canvas.Plain, format.PrecisePercent(h.Error)+" with "+format.Counted(h.Hashes, "hash"))
	}
	legend(c.H-2, canvas.Accent, "● now", now)
	legend(c.H-1, canvas.Good, "★ best", f.Best)
	return fmt.Sprintf("%s keys in %s bits", format.CountWithin(7, f.Keys), format.CountWithin(7, f.Config.Bits))
}

// hashesErrorAxis starts from 0, unless that would press the curve's dip flat against the axis.
func hashesErrorAxis(f *workbench.Prediction) widget.Axis {
	worst := slices.MaxFunc(f.Errors, func(a, b workbench.HashCount) int { return cmp.Compare(a.Error, b.Error) }).Error
	if worst > 20*f.Best.Error || worst == 0 {
		return decadesDownTo(max(f.Best.Error, format.Negligible))
	}
	step := 2 * math.Pow(10, math.Floor(math.Log10(worst))-1) // so that half the top has two digits at most
	return widget.Axis{Max: min(math.Ceil(worst/step)*step, 1), Format: format.ExactPercent}
}
