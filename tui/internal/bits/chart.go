package bits

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

const (
	axisRows = 2
	// The strip of hash counts takes stripRows, and from stripBarsFrom rows on more for its bars.
	stripRows, stripBarsFrom = 2, 19
)

func (s *Screen) drawChart(c canvas.Canvas) (caption string) {
	f := s.prediction
	if f == nil {
		return ""
	}
	strip := stripRows
	if c.H >= stripBarsFrom {
		strip += c.H / 6
	}
	// With an odd number of rows, the label in the middle is a power of ten.
	plot := c.Sub(0, 0, c.W, (c.H-strip-1)|1)
	chart := widget.Chart{
		X: widget.Axis{Max: float64(f.LastKeys), Format: func(keys float64) string { return format.Short(int(math.Round(keys))) }},
		Y: errorAxis(f),
	}
	for i, dots := 0, c.W/2; i < dots; i++ { // the target
		chart.Curves = append(chart.Curves, widget.Curve{Style: canvas.Muted, Points: []widget.Point{{X: chart.X.At(format.Share(i, dots-1)), Y: f.Target}}})
	}
	for _, curve := range f.Curves {
		line := widget.Curve{Style: hashesStyle(f, curve.Hashes)}
		for i, keys := range curve.Keys {
			line.Points = append(line.Points, widget.Point{X: float64(keys), Y: curve.Errors[i]})
		}
		chart.Curves = append(chart.Curves, line)
	}
	chart.Pins = append(curveLabels(f, chart.Y), s.pins(f)...)
	chart.Draw(plot)
	plot.Line(plot.H-axisRows-1).Right(canvas.Muted, " ⠄⠄ target "+format.ExactPercent(f.Target))
	s.drawHashCounts(c.Below(c.H-strip), f)
	return f.Measure.String() + " by keys  ● now  ★ best"
}

// errorAxis reaches to below the target and the best error.
func errorAxis(f *workbench.Prediction) widget.Axis {
	least := f.Target
	if f.Best.Error > 0 {
		least = max(min(least, f.Best.Error), f.Target/1e3)
	}
	return decadesDownTo(least)
}

// decadesDownTo runs down from 100% by an even number of powers of ten, to below an error.
func decadesDownTo(least float64) widget.Axis {
	decades := 2 * math.Ceil((0.3-math.Log10(least))/2)
	return widget.Axis{Min: math.Pow(10, -decades), Max: 1, Log: true, Format: func(share float64) string {
		if share < 0.9e-6 {
			return fmt.Sprintf("%.0e", share)
		}
		return format.ExactPercent(share)
	}}
}

func hashesStyle(f *workbench.Prediction, hashes int) canvas.Style {
	switch hashes {
	case f.Config.Hashes:
		return canvas.Accent
	case f.Best.Hashes:
		return canvas.Good
	}
	return canvas.Muted
}

// curveLabels writes each curve's hashes on it, each at a height of its own, and below where the curves run together.
func curveLabels(f *workbench.Prediction, errors widget.Axis) (labels []widget.Pin) {
	curves := slices.SortedFunc(slices.Values(f.Curves), func(a, b workbench.Curve) int { return b.Hashes - a.Hashes })
	for place, curve := range curves {
		height := errors.At(0.03 + 0.6*format.Share(place, len(curves)))
		i, _ := slices.BinarySearch(curve.Errors, height)
		i = min(i, len(curve.Keys)-3)
		at := widget.Point{X: float64(curve.Keys[i]), Y: curve.Errors[i]}
		labels = append(labels, widget.Pin{Point: at, Style: hashesStyle(f, curve.Hashes) | canvas.Bold, Text: strconv.Itoa(curve.Hashes)})
	}
	return labels
}

func (s *Screen) pins(f *workbench.Prediction) []widget.Pin {
	pin := func(keys int, share float64, style canvas.Style, text string) widget.Pin {
		return widget.Pin{Point: widget.Point{X: float64(keys), Y: share}, Style: style | canvas.Bold, Text: text}
	}
	pins := []widget.Pin{pin(f.Keys, f.Best.Error, canvas.Good, "★")}
	if r := s.bench.Reading; r != nil && r.Request.Config == f.Config && r.Exceeds(f.Measure) {
		pins = append(pins, pin(r.Keys, r.Error(f.Measure), canvas.Bad, "▲ measured"))
	}
	return append(pins, pin(f.Keys, f.Errors[f.Config.Hashes-f.Errors[0].Hashes].Error, canvas.Accent, "●"))
}

// drawHashCounts sets side by side the error with each number of hashes, which falls and then rises again.
func (s *Screen) drawHashCounts(c canvas.Canvas, f *workbench.Prediction) {
	const labels, width = 6, 6
	counts := f.Nearest((c.W - labels) / width)
	if len(counts) == 0 || f.Keys == 0 {
		return
	}
	c.Line(c.H-2).Put(canvas.Muted, "hashes")
	c.Line(c.H-1).Put(canvas.Muted, "error")
	worst := slices.MaxFunc(counts, func(a, b workbench.HashCount) int { return cmp.Compare(a.Error, b.Error) })
	heights := widget.Axis{Min: f.Best.Error / 2, Max: worst.Error, Log: true}
	for i, count := range counts {
		style, name := hashesStyle(f, count.Hashes), strconv.Itoa(count.Hashes)
		if count.Hashes == f.Best.Hashes {
			name = "★" + name
		}
		if count.Hashes == f.Config.Hashes {
			name = "●" + name
		}
		column := c.Sub(labels+i*width+1, 0, width-1, c.H)
		widget.Column(column.Sub(1, 0, column.W, c.H-stripRows), style, math.Log(count.Error/heights.Min)/math.Log(heights.Max/heights.Min))
		column.Line(c.H-2).Right(style|canvas.Bold, name)
		column.Line(c.H-1).Right(style, format.PercentWithin(5, count.Error))
		if i > 0 && counts[i-1].Hashes < count.Hashes-1 {
			c.Set(labels+i*width, c.H-2, canvas.Muted, '…')
		}
		column.OnClick(func(int, int) { s.try(s.setHashes(count.Hashes)) })
	}
}
