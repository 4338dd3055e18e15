package rank

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/evaluate"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// An evaluationView shows how well each metric predicts the context's own statements.
type evaluationView struct {
	open  bool
	query *screen.Query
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

const evaluationTitle = "Which metric is right for this network?"

func (v *evaluationView) draw(c canvas.Canvas) {
	r := v.result
	if r == nil {
		v.drawWaiting(c.Pane(evaluationTitle, true).Middle(60, 3))
		return
	}
	conclusion := canvas.Bold.Span(r.Conclusion())
	if r.Doubtful() {
		conclusion.Style = canvas.Warn
	}
	pitch := 1
	if c.H >= 36 {
		pitch = 2
	}
	lines := len(canvas.Wrap(c.W-4, conclusion))
	rows := c.Rows(lines+pitch*(len(r.Scores)+1)+2, canvas.Flex(1))
	inside := rows[0].Pane(evaluationTitle, true).Pad(1)
	caption(rows[0], v.query, "± is the margin of error")
	inside.Paragraph(conclusion)
	drawScores(inside.Below(lines+pitch-1), r, pitch)

	below := rows[1].Cols(canvas.Flex(1), canvas.Flex(1))
	if r.Strangers {
		below[0] = rows[1]
	} else {
		drawCalibration(below[1], r.Calibration)
	}
	drawMethod(below[0].Pane("How it was measured", false).Pad(1), r)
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

// drawScores draws a bar for each predictor, pitch rows apart.
func drawScores(c canvas.Canvas, r *evaluate.Result, pitch int) {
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

func drawCalibration(pane canvas.Canvas, calibration evaluate.Calibration) {
	c := pane.Pane("Are predict's chances right?", false).Pad(1)
	pane.Caption(canvas.Muted, "→ chance given · ↑ were trust")
	percent := widget.Axis{Max: 1, Format: func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) }}
	chart := widget.Chart{X: percent, Y: percent, Curves: []widget.Curve{{Style: canvas.Muted, F: func(x float64) float64 { return x }}}}
	for _, bin := range calibration {
		chart.Pins = append(chart.Pins, widget.Pin{Point: widget.Point{X: bin.Predicted, Y: bin.Actual}, Style: canvas.Accent, Text: "●"})
	}
	note := canvas.Muted.Span(fmt.Sprintf("Right if on the line. Mean gap %.1f%%", 100*calibration.Gap()))
	rows := c.Rows(len(canvas.Wrap(c.W, note)), canvas.Flex(1))
	rows[0].Paragraph(note)
	chart.Draw(rows[1])
}
