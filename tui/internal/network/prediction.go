package network

import (
	"context"
	"math"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/predict"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A predictor keeps a model of the context, for the why dialog and the profile.
type predictor struct {
	fitting *screen.Query
	state   session.State
	model   *predict.Model // nil until one has been fitted
}

// refresh fits a model only while one is wanted, and keeps the last for as long as the context is shown.
func (p *predictor) refresh(state session.State, wanted bool) {
	if state.Place != p.state.Place {
		p.fitting.Reset()
		p.model = nil
	}
	p.state = state
	if !wanted {
		p.fitting.Suspend()
		return
	}
	screen.Read(p.fitting, state.Place, state.Revision, func(ctx context.Context) (*predict.Model, error) {
		return networkview.FitModel(ctx, state.Place)
	}, func(m *predict.Model) { p.model = m })
}

// refusal says why there can be no model, or is nil.
func (p *predictor) refusal() error {
	stats := p.state.Stats()
	return predict.Check(stats.Trusts, stats.Distrusts)
}

// A predictionText is a prediction in words, ready to draw. The zero one takes no room.
type predictionText struct {
	conclusion []canvas.Span
	reasons    []predict.Reason
	guarded    float64
}

// about predicts what the focused user would say about another.
func (p *predictor) about(user model.Name) (t predictionText) {
	switch refusal := p.refusal(); {
	case refusal != nil:
		t.conclusion = []canvas.Span{canvas.Muted.Span("No prediction: " + refusal.Error() + ".")}
		return t
	case p.model == nil:
		t.conclusion = []canvas.Span{canvas.Warn.Span("Learning from this context's statements…")}
		return t
	}
	const nameCells = 18
	names, viewer := p.state.Names(), p.state.Focus
	shownViewer, shownUser := names.Fit(viewer, nameCells), names.Fit(user, nameCells)
	prediction, style := p.model.Predict(p.model.Find(viewer), p.model.Find(user)), canvas.Bold
	if prediction.Doubt != predict.NoDoubt {
		style = canvas.Warn
	}
	t.conclusion = []canvas.Span{style.Span(prediction.Conclusion(shownViewer, shownUser))}
	if p.fitting.Running() {
		t.conclusion = append(t.conclusion, canvas.Warn.Span(" Updating…"))
	}
	t.reasons, t.guarded = prediction.Reasons(shownViewer, shownUser), prediction.Guarded
	return t
}

// height returns the rows that all of it takes.
func (t predictionText) height(width int) int {
	return len(canvas.Wrap(width, t.conclusion...)) + len(t.reasons) + min(len(t.reasons), 1)
}

// draw keeps the largest reasons where not all fit.
func (t predictionText) draw(c canvas.Canvas) {
	if c = c.Below(c.Paragraph(t.conclusion...)); len(t.reasons) == 0 || c.H < 2 {
		return
	}
	shown := t.reasons[:min(len(t.reasons), c.H-1)]
	oddsWidth := len("x1000 ")
	for _, r := range shown {
		oddsWidth = max(oddsWidth, canvas.Width(r.Odds())+1)
	}
	for y, r := range shown {
		style := canvas.Good
		if r.Effect < 0 {
			style = canvas.Bad
		}
		pen := c.Line(y).Put(canvas.Muted, "odds ").Cell(oddsWidth, style, r.Odds())
		widget.Rule(pen.Take(min(c.W/10, 16)), style, math.Abs(r.Effect/t.reasons[0].Effect))
		if mark := pen.Skip(1).Take(2); r.Source.Buyable() {
			mark.Text(0, 0, canvas.Warn, "$")
		}
		pen.Put(canvas.Plain, r.Text)
	}
	pen := c.Line(len(shown)).Put(canvas.Warn, "$").Put(canvas.Muted, " Fake accounts could buy this. Without such reasons: ").Put(canvas.Plain, format.Chance(t.guarded))
	if more := len(t.reasons) - len(shown); more > 0 {
		pen.Right(canvas.Muted, format.Count(more)+" smaller")
	}
}
