package rank

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/evaluate"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// An evaluationView shows how well each metric predicts the context's own statements.
type evaluationView struct {
	open  bool
	query *screen.Query
	panes *pane.Set
	// result is nil at first, and for a context that is too small.
	result *evaluate.Result
}

func (s *Screen) openEvaluation() {
	s.pause()
	s.evaluation.open = true
}

func (v *evaluationView) close() {
	v.query.Reset()
	v.open, v.result = false, nil
}

func (s *Screen) refreshEvaluation(in rankview.Inputs) {
	v, ranker := &s.evaluation, &s.ranks.Ranker
	if !v.open {
		return
	}
	screen.ReadStream(v.query, keyOf(in), in.State.Revision, func(ctx context.Context, report func(model.Progress)) (*evaluate.Result, error) {
		result, err := ranker.Evaluation(ctx, in, report)
		if errors.Is(err, evaluate.ErrTooSmall) {
			err = nil
		}
		return result, err
	}, v.query.SetProgress, func(r *evaluate.Result) { v.result = r })
}

const (
	scoresPane      pane.Name = "scores"
	methodPane      pane.Name = "method"
	calibrationPane pane.Name = "calibration"
)

func (v *evaluationView) newPanes() *pane.Set {
	return pane.NewSet(v.layout,
		pane.Pane{Name: scoresPane, About: "How well each metric guesses hidden statements", Help: scoresHelp, Draw: v.drawScores},
		pane.Pane{Name: methodPane, About: "How that was measured", Help: methodHelp, Draw: func(c canvas.Canvas, focused bool) {
			drawMethod(c.Pane("How it was measured", focused).Pad(1), v.result)
		}},
		pane.Pane{Name: calibrationPane, About: "Whether predict's chances come true", Help: calibrationHelp, Draw: v.drawCalibration})
}

func (v *evaluationView) layout(size canvas.Size) pane.Layout {
	r, rest := v.result, canvas.Flex(1)
	if r == nil {
		return pane.At(scoresPane, rest)
	}
	const roomForGaps = 36
	lines, pitch := len(canvas.Wrap(size.W-4, canvas.Plain.Span(r.Conclusion()))), min(1+size.H/roomForGaps, 2)
	return pane.Rows(0, pane.At(scoresPane, lines+pitch*(len(r.Scores)+1)+2),
		pane.Cols(rest, pane.At(methodPane, rest), pane.At(calibrationPane, rest).When(!r.Strangers)))
}

func (v *evaluationView) drawScores(c canvas.Canvas, focused bool) {
	r, inside := v.result, c.Pane("Which metric is right for this network?", focused).Pad(1)
	if r == nil {
		v.drawWaiting(inside.Middle(60, 3))
		return
	}
	conclusion := canvas.Bold.Span(r.Conclusion())
	if r.Doubtful() {
		conclusion.Style = canvas.Warn
	}
	caption(c, v.query, "± is the margin of error")
	bars := inside.Below(inside.Paragraph(conclusion))
	pitch := min(max(bars.H/(len(r.Scores)+1), 1), 2)
	drawBars(bars.Below(pitch-1), r, pitch)
}

// drawMethod also says what each predictor is, if there is room for them all.
func drawMethod(c canvas.Canvas, r *evaluate.Result) {
	c = c.Below(c.Paragraph(canvas.Muted.Span(r.Method())) + 1)
	var ideas []canvas.Span
	for _, score := range r.Scores {
		ideas = append(ideas, canvas.Plain.Span(score.Predictor+" "), canvas.Muted.Span(score.Idea()+"\n"))
	}
	if len(canvas.Wrap(c.W, ideas...)) <= c.H {
		c.Paragraph(ideas...)
	}
}

func (v *evaluationView) drawWaiting(c canvas.Canvas) {
	switch {
	case v.query.Running():
		c.Centre(0, canvas.Plain, "Hiding a fifth of the statements, and predicting them")
		widget.Gauge(c.Row(2), canvas.Info, v.query.Progress.Share())
	case v.query.Stopped():
		c.Centre(0, canvas.Muted, "Stopped. Press r to evaluate.")
	default:
		c.Centre(0, canvas.Muted, "There are too few statements here to hide any.")
	}
}

// drawBars draws a bar for each predictor, pitch rows apart.
func drawBars(c canvas.Canvas, r *evaluate.Result, pitch int) {
	const name, figures = len(evaluate.VouchersLessWarnings) + 1, len(" 0.000 ±0.000")
	axis := c.Line(0).Cell(name, canvas.Muted, "predictor")
	axis.TakeRight(figures).Text(1, 0, canvas.Muted, "score")
	axis.Put(canvas.Muted, "0.5 chance").Right(canvas.Muted, "perfect 1")
	drawBar := widget.Bar
	if pitch == 1 {
		drawBar = widget.Rule
	}
	for i, score := range r.Scores {
		style, emphasis := canvas.Plain, canvas.Plain
		if metric := slices.Index(metrics.Names(), score.Predictor); metric >= 0 {
			style = canvas.Series(metric)
		}
		if score.Leads && !r.Doubtful() {
			emphasis = canvas.Bold
		}
		pen := c.Line(1+i*pitch).Cell(name, style|emphasis, score.Predictor)
		bar := pen.Take(pen.Room() - figures)
		bar.Fill(canvas.Faint, '·')
		drawBar(bar, style, score.AboveChance())
		pen.Put(emphasis, fmt.Sprintf(" %.3f", score.AUC)).Putf(canvas.Muted, " ±%.3f", score.Margin)
	}
}

func (v *evaluationView) drawCalibration(area canvas.Canvas, focused bool) {
	c, calibration := area.Pane("Are predict's chances right?", focused).Pad(1), v.result.Calibration
	area.Caption(canvas.Muted, "→ chance given · ↑ really trust")
	percent := widget.Axis{Max: 1, Format: format.WholePercent}
	chart := widget.Chart{X: percent, Y: percent, Curves: []widget.Curve{{Style: canvas.Muted, F: func(x float64) float64 { return x }}}}
	for _, bin := range calibration {
		chart.Pins = append(chart.Pins, widget.Pin{Point: widget.Point{X: bin.Predicted, Y: bin.Actual}, Style: canvas.Accent, Text: "●"})
	}
	note := canvas.Muted.Span("Right if on the line. Mean gap " + format.Tenths(100*calibration.Gap()) + "%")
	rows := c.Rows(len(canvas.Wrap(c.W, note)), canvas.Flex(1))
	rows[0].Paragraph(note)
	chart.Draw(rows[1])
}
