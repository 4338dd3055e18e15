package bits

import (
	"fmt"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// drawFeed takes the place of the sliders while piped keys fill the filter.
func (s *Screen) drawFeed(c canvas.Canvas, focused bool) {
	setup, r := s.bench.Setup(), s.bench.Reading
	pane := c.Pane(setup.Name, focused)
	s.sliders.Draw(pane.Below(pane.H-1), focused, s.sliderList())
	c.Caption(canvas.Muted, s.memory())
	if r == nil || r.Request.Feed() == nil {
		return
	}
	const labels = 8
	inside, flow := pane.Sub(1, 0, pane.W-2, pane.H-1), r.Flow
	line := func(y int, label string) *canvas.Pen { return inside.Line(y).Cell(labels, canvas.Muted, label) }
	inside.Line(0).Spans(s.feedState(flow))
	line(1, "lines").Put(canvas.Bold, format.Count(flow.Lines))
	line(2, "repeats").Put(canvas.Bold, format.Percent(flow.Repeats())).Put(canvas.Muted, " of the lines")
	line(3, "keys").Put(canvas.Bold, format.Count(flow.Keys)).Put(canvas.Muted, " distinct")
	if flow.Err != nil {
		inside.Below(4).Paragraph(canvas.Bad.Span(flow.Err.Error()))
		return
	}
	pen := line(4, "filter")
	shape := fmt.Sprintf("%s, %s bits", setup.Config.Kind, format.Short(r.Bits))
	pen.Put(canvas.Plain, fitting(pen.Room(), shape+", "+format.Counted(setup.Config.Hashes, "hash"), shape))
	f := s.prediction
	if f == nil || f.Config != setup.Config {
		return
	}
	forecast := forecastOf(f, flow, inside.W)
	if f.Config.Kind == bloom.Scalable {
		line(5, "stages").Put(canvas.Plain, format.Count(len(r.Parts)))
	} else {
		drawRoom(line(5, "room"), forecast.Style, flow.Keys, f.Capacity)
	}
	inside.Line(6).Put(forecast.Style|canvas.Bold, forecast.Text)
}

func (s *Screen) feedState(flow workbench.Flow) canvas.Span {
	switch {
	case flow.Err != nil:
		return (canvas.Bad | canvas.Bold).Span("■ stopped by an error")
	case flow.Ended:
		return canvas.Muted.Span("■ the input has ended")
	case !s.bench.Live():
		return canvas.Warn.Span("‖ paused")
	case flow.LinesPerSecond == 0:
		return canvas.Good.Span("▶ live, waiting for keys")
	}
	speed := format.CountWithin(7, int(flow.LinesPerSecond+0.5))
	if flow.LinesPerSecond < 9.5 {
		speed = fmt.Sprintf("%.1f", flow.LinesPerSecond)
	}
	return canvas.Good.Span("▶ live, " + speed + " lines a second")
}

func drawRoom(pen *canvas.Pen, style canvas.Style, keys, capacity int) {
	used := float64(keys) / float64(max(capacity, 1))
	pen.Right(canvas.Plain, " "+format.Short(int(100*used))+"% used")
	drawTrack(pen, style, used)
}

// forecastOf says how long it will be until the filter exceeds its target.
func forecastOf(f *workbench.Prediction, flow workbench.Flow, width int) canvas.Span {
	target, left := format.ExactPercent(f.Target), f.Capacity-flow.Keys
	seconds, arriving := flow.Until(f.Capacity)
	switch {
	case left < 0:
		return canvas.Bad.Span(fitting(width,
			fmt.Sprintf("✗ Over %s: %s too many", target, format.Counted(-left, "key")),
			fmt.Sprintf("✗ Over %s: %s too many", target, format.Short(-left))))
	case f.Config.Kind == bloom.Scalable && f.Config.RateLimit() <= f.Target:
		return canvas.Good.Span(fitting(width, "✓ Grows, so never exceeds "+target, "✓ Never exceeds "+target))
	case !arriving:
		return canvas.Good.Span(fitting(width, "✓ Room for "+format.Counted(left, "more key"), "✓ Room for "+format.Short(left)+" more keys"))
	}
	return canvas.Warn.Span(fitting(width, "Exceeds "+target+" in about "+format.Duration(seconds), "Exceeds "+target+" in "+format.Duration(seconds)))
}
