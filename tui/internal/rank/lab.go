package rank

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// An attackPane is the attack lab's part of the screen.
type attackPane struct {
	resultQuery, curveQuery *screen.Query
	// hidden puts the lab's panes away, to show the rankings with the attack still in them.
	hidden bool
	// curve holds the result at each stop of axis so far.
	curve []lab.AttackResult
	axis  rankview.AttackAxis
}

func (s *Screen) inLab() bool { return s.ranks.Lab && !s.lab.hidden && !s.ranks.ShowWorking }

func (s *Screen) toggleLab() {
	s.ranks.Lab, s.lab.hidden = !s.ranks.Lab, false
	s.sliders = widget.Sliders{}
	s.focusSliders(s.ranks.Lab)
}

func (s *Screen) refreshLab(in rankview.Inputs) {
	if !s.ranks.Lab {
		s.lab.resultQuery.Reset()
		s.lab.curveQuery.Reset()
		s.ranks.AttackResult, s.lab.curve = nil, nil
		return
	}
	ranker, axis := &s.ranks.Ranker, s.ranks.Axis
	in.Step = 0
	screen.ReadStream(s.lab.resultQuery, keyOf(in), in.State.Revision, func(ctx context.Context, report func(model.Progress)) (lab.AttackResult, error) {
		return ranker.AttackResult(ctx, in, report)
	}, s.lab.resultQuery.SetProgress, func(r lab.AttackResult) { s.ranks.AttackResult = &r })

	if !s.panes.Has(chartPane) {
		return
	}
	// The curve does not depend on the slider of its own axis, so the key has -1 in place of that slider's value.
	// No slider gives -1, so the key also changes when the axis does.
	along := in
	*axis.In(&along.Attack) = -1
	screen.ReadStream(s.lab.curveQuery, keyOf(along), in.State.Revision, func(ctx context.Context, report func([]lab.AttackResult)) (struct{}, error) {
		return struct{}{}, ranker.AttackCurve(ctx, along, axis, report)
	}, func(curve []lab.AttackResult) {
		s.lab.curve, s.lab.axis = curve, axis
		s.lab.curveQuery.Progress = model.Progress{Done: int64(len(curve)), Total: int64(len(axis.Stops()))}
	}, func(struct{}) {})
}

// lossFrame is the rows that the pane of losses takes for its heading and its borders.
const lossFrame = 3

// lossStyle returns the colour of the i-th of an attack's losses. The last, which is predict's, is plain because the colours have run out.
func lossStyle(i int) canvas.Style {
	if i > metrics.Count {
		return canvas.Plain
	}
	return canvas.Series(i)
}

func (s *Screen) drawLosses(area canvas.Canvas, focused bool) {
	result := s.ranks.AttackResult
	if result == nil {
		area.Pane("What the fakes take", focused)
		caption(area, s.lab.resultQuery, "")
		return
	}
	c := area.Pane(fmt.Sprintf("In all: %s, %s fooled", format.Counted(result.Fakes, "fake"), format.Count(result.Fooled)), focused).Pad(1)
	bound := ""
	if s.showsLoss(lossesPane, metrics.Advogato.Name) {
		bound = "advogato can accept at most " + format.Count(result.Bound)
	}
	caption(area, s.lab.resultQuery, bound)
	const name = 11
	ranked, top := s.widthOf(lossesPane, "ranked", 7), s.widthOf(lossesPane, "top", 8)
	c.Line(0).Number(c.W-ranked-top, canvas.Muted, "share of the score").
		Number(ranked, canvas.Muted, "ranked").Number(top, canvas.Muted, fmt.Sprint("top ", lab.TopPlaces))
	y := 0
	for i, loss := range result.Losses {
		if !s.showsLoss(lossesPane, loss.Metric) {
			continue
		}
		y++
		pen := c.Line(y).Cell(name, lossStyle(i), loss.Metric)
		bar := pen.Take(pen.Room() - ranked - top)
		widget.Gauge(bar.Sub(0, 0, bar.W-percentWidth, 1), lossStyle(i), loss.Share)
		bar.Line(0).Right(canvas.Bold, format.PercentWithin(percentWidth-1, loss.Share))
		pen.Number(ranked, canvas.Plain, format.Short(loss.Listed))
		if loss.Metric != metrics.Advogato.Name { // it puts nobody ahead of anybody
			pen.Number(top, canvas.Plain, format.Count(loss.Top))
		}
	}
	if result.Prediction == nil && s.showsLoss(lossesPane, lab.Predict) {
		c.Line(y+1).Cell(name, canvas.Muted, lab.Predict).Put(canvas.Muted, "needs some distrust")
	}
}

// lossParts names the losses, for a lesson.
func lossParts() (parts []pane.Name) {
	for _, name := range append(metrics.Names(), lab.Global, lab.Predict) {
		parts = append(parts, pane.Name(name))
	}
	return parts
}

func (s *Screen) showsLoss(in pane.Name, metric string) bool {
	return s.panes.Shows(in, pane.Name(metric))
}

// widthOf returns a column's width, or 0 if it is left out.
func (s *Screen) widthOf(in, part pane.Name, width int) int {
	if !s.panes.Shows(in, part) {
		return 0
	}
	return width
}

// charted returns the positions of the losses to draw. In a low chart more than
// two curves would run together, so it has the chosen metric's and the global one.
func (s *Screen) charted(losses []lab.Loss, height int) (positions []int) {
	const roomForAll = 22
	for i, loss := range losses {
		if s.showsLoss(chartPane, loss.Metric) {
			positions = append(positions, i)
		}
	}
	if len(positions) <= 2 || height >= roomForAll {
		return positions
	}
	return slices.DeleteFunc(positions, func(i int) bool { return losses[i].Metric != s.ranks.Metric.Name && losses[i].Metric != lab.Global })
}

func (s *Screen) drawChart(area canvas.Canvas, focused bool) {
	axis := s.lab.axis
	c := area.Pane("Share of the score the fakes win", focused).Pad(1)
	caption(area, s.lab.curveQuery, "against "+axis.String()+" · m switches")
	if len(s.lab.curve) == 0 {
		return
	}
	stops := axis.Stops()
	chart := widget.Chart{X: widget.Axis{
		Min: float64(stops[0]), Max: float64(stops[len(stops)-1]), Log: stops[0] > 0,
		Format: func(x float64) string { return format.Count(int(math.Round(x))) },
	}}
	highest := 0.0
	charted := s.charted(s.lab.curve[0].Losses, c.H)
	for _, i := range charted {
		curve := widget.Curve{Name: s.lab.curve[0].Losses[i].Metric, Style: lossStyle(i)}
		for stop, result := range s.lab.curve {
			curve.Points = append(curve.Points, widget.Point{X: float64(stops[stop]), Y: result.Losses[i].Share})
			highest = max(highest, result.Losses[i].Share)
		}
		chart.Curves = append(chart.Curves, curve)
	}
	// Names that would collide are then stacked in the order of their curves.
	last := len(s.lab.curve) - 1
	slices.SortStableFunc(chart.Curves, func(a, b widget.Curve) int { return cmp.Compare(a.Points[last].Y, b.Points[last].Y) })
	const steps = 10_000 // the least top is 0.01%
	chart.Y = widget.Axis{Max: float64(format.RoundUp(int(math.Ceil(min(highest, 1)*steps)))) / steps, Format: format.Percent}
	if result := s.ranks.AttackResult; result != nil {
		now := float64(*axis.In(&s.ranks.Attack))
		for _, i := range charted {
			if i < len(result.Losses) {
				chart.Pins = append(chart.Pins, widget.Pin{Point: widget.Point{X: now, Y: result.Losses[i].Share}, Style: lossStyle(i), Text: "●"})
			}
		}
	}
	var notes []canvas.Span
	if slices.Contains(charted, metrics.Count) {
		notes = []canvas.Span{canvas.Series(metrics.Count).Span(lab.Global), canvas.Muted.Span(": pagerank from everyone")}
	}
	if result := s.ranks.AttackResult; result != nil && result.Prediction != nil && s.losses() > metrics.Count+1 && s.showsLoss(chartPane, lab.Predict) && result.Fakes > 0 {
		notes = append(notes, canvas.Plain.Span("\n"+lab.Predict), canvas.Muted.Span(fmt.Sprintf(": the best fake gets %s. Without the reasons that fakes can buy it is %s, and a newcomer's %s.",
			format.Chance(result.Prediction.Chance), format.Chance(result.Prediction.Guarded), format.Chance(result.Prediction.Newcomer))))
	}
	rows := c.Rows(canvas.Flex(1), len(canvas.Wrap(c.W, notes...)))
	chart.Draw(rows[0])
	rows[1].Paragraph(notes...)
}
