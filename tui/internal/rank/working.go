package rank

import (
	"context"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A workingView takes PageRank or Appleseed a step at a time, with every user's number.
type workingView struct {
	query *screen.Query
	// shown is nil until the first step has been worked out.
	shown *rankview.Working
	rows  widget.List
}

func (s *Screen) toggleWorking() {
	s.pause()
	s.ranks.ShowWorking, s.ranks.WorkingStep, s.ranks.Step = !s.ranks.ShowWorking, 0, 0
	s.working.shown, s.sliders = nil, widget.Sliders{}
	s.working.query.Reset()
	s.focusSliders(s.inLab())
	if s.ranks.ShowWorking {
		s.ranks.Metric = s.ranks.TracedMetric()
	}
}

func (s *Screen) refreshWorking(in rankview.Inputs) {
	if !s.ranks.ShowWorking {
		return
	}
	type workingKey struct {
		rankview.Inputs
		metric *metrics.Metric
		step   int
	}
	ranker, metric, step := &s.ranks.Ranker, s.ranks.TracedMetric(), s.ranks.WorkingStep
	screen.Read(s.working.query, workingKey{keyOf(in), metric, step}, in.State.Revision, func(ctx context.Context) (*rankview.Working, error) {
		return ranker.Working(ctx, in, metric, step)
	}, func(w *rankview.Working) {
		s.working.shown, s.playing = w, s.playing && !w.Last
		s.working.rows.SetLen(len(w.Rows))
	})
}

// stepWorking moves by some steps. WorkingStep may lie past the last step, as it does after ], and then counts as the last.
func (s *Screen) stepWorking(delta int) {
	step := s.ranks.WorkingStep
	if w := s.working.shown; w != nil && w.Last && step >= w.Step {
		step = w.Step
		if delta > 0 {
			s.env.Say("This is the last step: the numbers have settled.")
			return
		}
	}
	s.ranks.WorkingStep = max(step+delta, 0)
}

func (s *Screen) workingKeys() []screen.Binding {
	return []screen.Binding{
		screen.BindPair(",", ".", "step", "Step back or forth", func(delta int) {
			s.pause()
			s.stepWorking(delta)
		}),
		screen.BindPair("[", "]", "start, end", "Go to the start, or to the last step", func(delta int) {
			s.pause()
			s.ranks.WorkingStep = max(delta, 0) * rankview.LastStep
		}),
		screen.Bind("space", s.playHint(), "Play the steps, or pause", func() {
			if w := s.working.shown; w != nil && w.Last {
				s.ranks.WorkingStep = 0
			}
			playing := s.playing
			s.pause()
			s.playing = !playing
		}),
		screen.BindPair("left h", "right l", "metric", "Switch between pagerank and appleseed", func(int) {
			if s.ranks.Metric == metrics.Appleseed {
				s.ranks.Metric = metrics.PageRank
			} else {
				s.ranks.Metric = metrics.Appleseed
			}
		}),
		screen.BindPair("up k", "down j", "", "Scroll the users", s.working.rows.Move),
		screen.Bind("esc S", "close", "Go back to the rankings", s.toggleWorking),
	}
}

// amount writes a number of walkers or some energy.
func amount(x float64) string {
	switch {
	case x == 0:
		return "0"
	case x < 0.05:
		return "<0.1"
	}
	return format.Tenths(x)
}

func (s *Screen) drawMoved(c canvas.Canvas, focused bool) {
	w, title := s.working.shown, "What moved"
	if w != nil && w.Step == 0 {
		title = "The rule"
	}
	if inside := c.Pane(title, focused).Pad(1); w != nil {
		inside.Paragraph(canvas.Plain.Span(s.moved(w)))
	}
}

// moved says what happened in a step, or at the start what will happen in each.
func (s *Screen) moved(w *rankview.Working) string {
	viewer, pageRank := s.userText(w, w.Rows[0].User), w.Metric == metrics.PageRank
	switch {
	case w.Step == 0 && pageRank:
		return fmt.Sprintf("In each step everyone passes %s of their number to those they trust, and the rest back to %s. Whoever trusts nobody passes it all back.",
			format.ExactPercent(w.Params.Damping), viewer)
	case w.Step == 0:
		return fmt.Sprintf("Everyone keeps %s of the energy that they receive, and shares the rest among those they trust and %s, who passes it all on again.",
			format.ExactPercent(1-w.Params.Spreading), viewer)
	case w.Last && pageRank:
		return "Everyone now receives as much as they pass on, so the numbers have settled. They are the scores."
	case w.Last:
		return fmt.Sprintf("Nobody kept more than %s in this step, so the spreading stops. What each has kept is their score.", plainNumber(w.Params.Threshold))
	}
	sentence := ""
	if g := w.Gainer; g != nil {
		const longest = 32
		name, received := s.userText(w, g.User), s.receivedText(w, *g, longest)
		if pageRank {
			sentence = fmt.Sprintf("%s received %s, and rose from %s to %s. ", name, received, amount(g.Before), amount(g.Now))
		} else {
			sentence = fmt.Sprintf("%s received %s, and kept %s of it. ", name, received, amount(g.Now-g.Before))
		}
	}
	switch {
	case w.Returned == 0:
		return sentence
	case pageRank:
		return sentence + fmt.Sprintf("%s came back to %s, to start again.", amount(w.Returned), viewer)
	}
	return sentence + fmt.Sprintf("%s came back to %s, who passes it on in the next step.", amount(w.Returned), viewer)
}
