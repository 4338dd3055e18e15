package bits

import (
	"fmt"
	"math"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/widget"
)

func (s *Screen) drawChart(c canvas.Canvas) (caption string) {
	f := s.forecast
	if f == nil {
		return ""
	}
	listWidth := 13
	if c.W >= 80 {
		listWidth = 28
	}
	cols := c.Cols(canvas.Flex(1), 1, listWidth)
	errors := errorAxis(f, cols[0].H-2)
	chart := widget.Chart{
		X: widget.Axis{Max: float64(f.Horizon), Format: func(keys float64) string { return widget.Short(int(math.Round(keys))) }},
		Y: errors,
	}
	for i := range 24 { // the target, as a dotted line
		chart.Curves = append(chart.Curves, widget.Curve{Style: canvas.Muted, Points: []widget.Point{{X: chart.X.At(float64(i) / 23), Y: f.Target}}})
	}
	for _, curve := range f.Curves {
		line := widget.Curve{Name: strconv.Itoa(curve.Hashes), Style: hashesStyle(f, curve.Hashes)}
		for i, keys := range curve.Keys {
			line.Points = append(line.Points, widget.Point{X: float64(keys), Y: curve.Errors[i]})
		}
		chart.Curves = append(chart.Curves, line)
	}
	chart.Pins = s.pins(f, errors)
	chart.Draw(cols[0])
	s.drawHashCounts(cols[2], f, errors)
	return fmt.Sprintf("%s by keys  ● now  ★ best", f.Measure)
}

// errorAxis runs down from 100% by whole powers of ten, to below the target and the best error.
func errorAxis(f *workbench.Forecast, rows int) widget.Axis {
	least := f.Target
	if f.Best.Error > 0 {
		least = max(min(least, f.Best.Error), f.Target/1e4)
	}
	decades := math.Ceil(-math.Log10(least) + 0.3)
	if rows >= 5 {
		decades += math.Mod(decades, 2) // the label in the middle is then round too
	}
	return widget.Axis{Min: math.Pow(10, -decades), Max: 1, Log: true, Format: func(share float64) string {
		if share < 0.9e-6 {
			return fmt.Sprintf("%.0e", share)
		}
		rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.0e", share), 64)
		return roundRate(rounded)
	}}
}

func hashesStyle(f *workbench.Forecast, hashes int) canvas.Style {
	switch hashes {
	case f.Config.Hashes:
		return canvas.Accent
	case f.Best.Hashes:
		return canvas.Good
	}
	return canvas.Faint
}

func (s *Screen) pins(f *workbench.Forecast, errors widget.Axis) []widget.Pin {
	pin := func(keys int, share float64, style canvas.Style, text string) widget.Pin {
		return widget.Pin{Point: widget.Point{X: float64(keys), Y: max(share, errors.Min)}, Style: style | canvas.Bold, Text: text}
	}
	pins := []widget.Pin{pin(f.Keys, f.Best.Error, canvas.Good, "★")}
	if r := s.bench.Reading; r != nil && r.Request.Config == f.Config && r.Exceeds(f.Measure) {
		pins = append(pins, pin(r.Keys, r.Error(f.Measure), canvas.Bad, "▲ measured"))
	}
	return append(pins, pin(f.Keys, f.Measure.Of(f.Config, f.Keys), canvas.Accent, "●"))
}

// drawHashCounts lists the error for each number of hashes, which falls and then rises again.
func (s *Screen) drawHashCounts(c canvas.Canvas, f *workbench.Forecast, errors widget.Axis) {
	c.Line(0).Put(canvas.Muted, "hashes")
	for y, count := range f.Nearest(c.H - 1) {
		style, mark := hashesStyle(f, count.Hashes), ""
		switch count.Hashes {
		case f.Best.Hashes:
			mark = "★"
		case f.Config.Hashes:
			mark = "●"
		default:
			style = canvas.Muted
		}
		pen := c.Line(y+1).Cell(1, style, mark).Number(3, style, strconv.Itoa(count.Hashes)).Number(9, style, rate(count.Error)).Skip(1)
		widget.Bar(pen.Take(pen.Room()), style, 1-math.Log(count.Error)/math.Log(errors.Min))
		c.Row(y + 1).OnClick(func(int, int) { s.try(s.setHashes(count.Hashes)) })
	}
}
