package network

import (
	"context"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A whyView explains one user to the viewer, in a dialog.
type whyView struct {
	reading     *screen.Query
	key         whyKey
	explanation trust.Explanation
	opinions    opinionList

	counting *screen.Query
	// independent is how many chains share no user, once they have been counted for this key.
	independent int
}

type whyKey struct {
	session.Place
	viewer, user model.Name
}

func (s *Screen) explain() {
	if s.selected() == "" {
		s.askWhy()
		return
	}
	s.openWhy(s.selected())
}

func (s *Screen) openWhy(user model.Name) {
	s.mode = explaining
	s.why.refresh(s.state, user)
}

func (s *Screen) askWhy() {
	s.prompt.AskUser(s.searching, s.state.Place, "why would "+s.state.Names().Show(s.state.Focus)+" trust", "explain", func(user model.Name) {
		if user == s.state.Focus {
			s.env.Say("Nobody is in their own map.")
			return
		}
		s.openWhy(user)
	})
}

func (w *whyView) refresh(state session.State, user model.Name) {
	if key := (whyKey{state.Place, state.Focus, user}); key != w.key {
		w.key, w.explanation, w.opinions, w.independent = key, trust.Explanation{}, opinionList{}, 0
		w.counting.Reset()
	}
	screen.Read(w.reading, w.key, state.Revision, func(ctx context.Context) (trust.Explanation, error) {
		return networkview.Why(ctx, state, user, around.MostNodes)
	}, func(e trust.Explanation) { w.explanation = e })
}

// count counts the independent chains. That can take far longer than the explanation, and only the dialog shows it.
func (w *whyView) count(state session.State) {
	user := w.key.user
	screen.Read(w.counting, w.key, state.Revision, func(ctx context.Context) (int, error) {
		return networkview.IndependentChains(ctx, state, user)
	}, func(chains int) { w.independent = chains })
}

// about returns the explanation, if it is the one for these two.
func (w *whyView) about(viewer, user model.Name) (trust.Explanation, bool) {
	own := w.explanation.Own
	return w.explanation, own.From == viewer && own.To == user
}

func (w *whyView) drawDialog(c canvas.Canvas, predictor *predictor, walk func(model.Name)) {
	viewer, names := w.key.viewer, w.key.Names()
	e, ok := w.about(viewer, w.key.user)
	ring, _ := e.Ring()
	height := max(6*int(ring)+8, len(e.Vouchers)+len(e.Warnings)+6)
	width, predictionRows := min(c.W-4, 130), 0
	prediction := predictor.about(w.key.user)
	if predictor.refusal() == nil {
		predictionRows = min(prediction.height(width), max(c.H-2-height, c.H/4)) + 1
	}
	inside := c.Dialog(names.FitPair("Why would %s trust %s?", viewer, w.key.user, width), width, min(c.H-2, height+predictionRows))
	if !ok {
		return
	}
	rows := inside.Rows(canvas.Flex(1), predictionRows)
	rows[1].Row(0).Fill(canvas.Faint, '─')
	prediction.draw(rows[1].Below(1))
	inside = rows[0]
	if len(e.Chains) == 0 {
		w.drawOpinions(inside)
		return
	}
	cols := inside.Cols(canvas.Flex(1), 2, canvas.Flex(1))
	w.drawOpinions(cols[2])
	drawChains(cols[0].Sub(0, 2, cols[0].W, cols[0].H-3), e, names, walk)
	cols[0].Line(cols[0].H - 1).Spans(around.LineLegend...)
	heading := e.CountedChains()
	if steps := " of " + format.Counted(len(e.Chains[0])-1, "step"); len(heading+steps) <= cols[0].W {
		heading += steps
	}
	cols[0].Text(0, 0, canvas.Muted, heading)
}

// drawOpinions gives the conclusion, and what each friend says.
func (w *whyView) drawOpinions(c canvas.Canvas) {
	e := w.explanation
	text := []canvas.Span{canvas.Plain.Span(w.key.Names().Conclusion(e) + ".")}
	switch {
	case w.independent > 0:
		text = append(text, canvas.Muted.Span("\n"+trust.DescribeIndependent(w.independent)+"."))
	case len(e.Chains) > 0 && w.counting.Running():
		text = append(text, canvas.Warn.Span("\nCounting the independent chains…"))
	}
	w.opinions.draw(c.Below(c.Paragraph(text...)+1), w.key.Names(), opinionsOf(e))
}
