package queue

import (
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

const (
	// From this size all four panes are shown at once.
	roomyWidth, roomyHeight = 130, 31
	// Below this height there is room for one row of panes only.
	twoRowHeight = 20
	lowerHeight  = 11
	labRows      = 6
	// workerRows lie above the panes.
	workerRows = 1
)

// The panes.
const (
	JobsPane     pane.Name = "jobs"
	FollowerPane pane.Name = "follower"
	CostsPane    pane.Name = "costs"
	KeysPane     pane.Name = "keys"
	LabPane      pane.Name = "lab"
)

func (s *Screen) newPanes() *pane.Set {
	names := func() *naming.Directory { return s.Session().State().Names() }
	return pane.NewSet(s.layout,
		pane.Pane{Name: JobsPane, About: "The changes that have yet to reach all followers", Help: jobsHelp, Draw: func(c canvas.Canvas, focused bool) {
			s.jobs.draw(c, names(), focused, s.jobAdvice())
		}},
		pane.Pane{Name: FollowerPane, About: "One follower's stored map, beside the true one", Help: followerHelp, Draw: func(c canvas.Canvas, focused bool) {
			s.follower.draw(c, names(), focused)
		}},
		pane.Pane{Name: CostsPane, About: "The work that each way of keeping maps takes", Help: costsHelp, Parts: costsParts, Draw: func(c canvas.Canvas, focused bool) {
			s.costs.draw(c, names(), focused, func(part pane.Name) bool { return s.panes.Shows(CostsPane, part) })
		}},
		pane.Pane{Name: KeysPane, About: "What the last change wrote to the database", Help: keysHelp, Draw: s.written.draw},
		pane.Pane{Name: LabPane, About: "Faults to cause, and ways to mend them", Help: labHelp, Parts: actionParts(), Draw: func(c canvas.Canvas, focused bool) {
			s.lab.draw(c, focused, s.jobs.selected(), s.panes)
		}},
	)
}

// jobAdvice says how to come by a job.
func (s *Screen) jobAdvice() string {
	switch {
	case s.lab == nil:
		return "To see one wait here, pause the worker with space. Then press : and type a change, such as trust A D."
	case s.panes.Shows(LabPane, "new"):
		return "Press n for another."
	}
	return ""
}

// layout has the costs and the keys take turns where there is no room for both, and the two rows likewise.
func (s *Screen) layout(size canvas.Size) pane.Layout {
	lab := 0
	if s.lab != nil {
		lab = labRows
	}
	focus, left, right := s.panes.Focused(), canvas.Flex(11), canvas.Flex(9)
	twoRows, onLower := size.H >= twoRowHeight+lab, focus == CostsPane || focus == KeysPane
	roomy := size.W >= roomyWidth && size.H >= roomyHeight
	lower := canvas.Flex(1)
	if twoRows {
		lower = max(lowerHeight, min((size.H+workerRows-lab)/2, 20))
	}
	return pane.Rows(0,
		pane.Cols(canvas.Flex(1), pane.At(JobsPane, left), pane.At(FollowerPane, right)).OpenIf(twoRows || !onLower),
		pane.Cols(lower, pane.At(CostsPane, left).OpenIf(roomy || focus != KeysPane), pane.At(KeysPane, right).OpenIf(roomy)).OpenIf(twoRows),
		pane.At(LabPane, labRows).When(s.lab != nil),
	)
}

// Panes implements [pane.Owner].
func (s *Screen) Panes() *pane.Set {
	switch {
	case s.empty():
		return nil
	case s.overlay == &s.growth:
		return s.growth.panes
	case s.overlay == &s.browser:
		return s.browser.panes
	}
	return s.panes
}

// Draw implements [screen.Screen].
func (s *Screen) Draw(c canvas.Canvas) {
	if s.empty() {
		inside := c.Pane("Queue", false)
		inside.Centre(inside.H/2, canvas.Muted, "There is nobody here yet. Make a statement on the Network screen.")
		return
	}
	if s.overlay != nil {
		s.Panes().Draw(c)
		return
	}
	pen := s.worker().draw(c.Row(0).Pad(1))
	if s.opening.Running() {
		pen.Right(canvas.Warn, "copying to the lab…")
	} else if s.lab != nil {
		s.lab.drawHealth(pen)
	}
	s.panes.Draw(c.Below(workerRows))
}

// explain fills a pane that has nothing to list.
func explain(c canvas.Canvas, text string) {
	c.Pad(1).Below(min(1, c.H/4)).Paragraph(canvas.Muted.Span(text))
}
