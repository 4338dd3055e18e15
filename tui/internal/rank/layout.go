package rank

import (
	"cmp"

	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// Heights from which there is room for more panes.
const (
	roomForBoth     = 30
	roomForFlow     = 9
	roomForRings    = 15
	roomForPredict  = 18
	roomForLabAbove = 34
)

const (
	rankingsPane pane.Name = "rankings"
	slidersPane  pane.Name = "sliders"
	drawingPane  pane.Name = "drawing"
	depthsPane   pane.Name = "depths"
	lossesPane   pane.Name = "losses"
	chartPane    pane.Name = "chart"
	workingPane  pane.Name = "working"
	movedPane    pane.Name = "moved"
)

func (s *Screen) newPanes() *pane.Set {
	return pane.NewSet(s.layout,
		pane.Pane{Name: rankingsPane, About: "Whom the viewer should trust, by each metric", Help: rankingsHelp, Parts: rankingsParts(), Draw: s.drawTable},
		pane.Pane{Name: workingPane, About: "Each user's number, a step at a time", Help: workingHelp, Parts: workingParts, Draw: s.drawWorking},
		pane.Pane{Name: slidersPane, About: "The settings of the metrics", Help: slidersHelp, Parts: sliderParts(), Draw: s.drawSliders},
		pane.Pane{Name: drawingPane, About: "How one metric spreads trust from the viewer", Help: drawingHelp, Draw: s.onceRanked(s.drawFlow)},
		pane.Pane{Name: movedPane, About: "What happened in this step", Help: movedHelp, Draw: s.drawMoved},
		pane.Pane{Name: depthsPane, About: "How much of the score stays near the viewer", Help: depthsHelp, Draw: s.onceRanked(s.drawRings)},
		pane.Pane{Name: lossesPane, About: "What the fakes win under each metric", Help: lossesHelp, Parts: append(lossParts(), "ranked", "top"), Draw: s.drawLosses},
		pane.Pane{Name: chartPane, About: "What they win as the attack grows", Help: chartHelp, Parts: lossParts(), Draw: s.drawChart},
	)
}

func (s *Screen) layout(size canvas.Size) pane.Layout {
	rest := canvas.Flex(1)
	if s.ranks.ShowWorking {
		return workingLayout(size)
	}
	if s.inLab() {
		return pane.Rows(0,
			pane.Cols(canvas.Flex(3),
				pane.Rows(min(max(size.W*2/5, 42), 64), pane.At(slidersPane, rest), pane.At(lossesPane, s.losses()+lossFrame)),
				pane.At(chartPane, rest)),
			pane.At(rankingsPane, canvas.Flex(2)).When(!s.tableHidden()))
	}
	height, lower := size.H/2, size.H/2
	if s.tableHidden() {
		height, lower = size.H, rest
	}
	depths, low := pane.At(depthsPane, rest), height < roomForFlow
	return pane.Rows(0,
		pane.At(rankingsPane, rest).OpenIf(!s.tableHidden()),
		pane.Cols(lower,
			pane.At(drawingPane, rest).OpenIf(!low), depths.When(low),
			pane.Rows(min(max(size.W/4, 35), 48), pane.At(slidersPane, min(height-4, 14)), depths.OpenIf(height >= roomForRings).When(!low))))
}

// workingLayout puts the drawing beside the table in a wide or a low window, and otherwise below it.
func workingLayout(size canvas.Size) pane.Layout {
	const drawingWidth, lowerHeight, roomForBelow, roomForBeside = 38, 11, 22, 120
	rest := canvas.Flex(1)
	if size.H >= roomForBelow && size.W < roomForBeside {
		return pane.Rows(0, pane.At(workingPane, rest), pane.Cols(lowerHeight,
			pane.At(drawingPane, drawingWidth), pane.Rows(rest, pane.At(movedPane, rest), pane.At(slidersPane, 4))))
	}
	wide, lower := size.W >= roomForBeside, 4
	if size.H >= roomForBelow {
		lower = 8
	}
	return pane.Rows(0,
		pane.Cols(rest, pane.At(drawingPane, max(drawingWidth, size.W/3)).OpenIf(wide), pane.At(workingPane, rest)),
		pane.Cols(lower, pane.At(movedPane, rest), pane.At(slidersPane, max(drawingWidth, size.W/3)).OpenIf(wide)))
}

// losses returns how many of an attack's losses have room: the metrics', the global one and that of predict.
func (s *Screen) losses() int {
	if s.size.H < roomForPredict {
		return metrics.Count + 1
	}
	return metrics.Count + 2
}

// tableHidden reports whether the lab or the drawing needs all the room.
func (s *Screen) tableHidden() bool {
	if s.inLab() {
		return s.size.H < roomForLabAbove
	}
	return s.ranks.Step > 0 && s.size.H < roomForBoth
}

// followSteps hands the focus to the drawing when that takes the table's room, and back again.
func (s *Screen) followSteps() {
	stepping, from, to := !s.inLab() && s.tableHidden(), rankingsPane, drawingPane
	if !stepping {
		from, to = to, from
	}
	if stepping != s.stepping && s.panes.Focused() == from && !s.panes.Hidden(to) {
		s.panes.Focus(to)
	}
	s.stepping = stepping
}

// focusSliders gives the focus to the sliders, or to the rankings.
func (s *Screen) focusSliders(on bool) {
	switch {
	case on:
		s.panes.Focus(slidersPane)
	case s.ranks.ShowWorking:
		s.panes.Focus(workingPane)
	default:
		s.panes.Focus(rankingsPane)
	}
}

// Panes implements [pane.Owner].
func (s *Screen) Panes() *pane.Set {
	if s.evaluation.open {
		return s.evaluation.panes
	}
	return s.panes
}

// Draw draws the screen.
func (s *Screen) Draw(c canvas.Canvas) {
	if s.session.State().Focus == "" {
		inside := c.Pane("Rank", true).Middle(52, 3)
		inside.Centre(0, canvas.Muted, "There is nobody here to rank.")
		inside.Centre(2, canvas.Muted, "Open a network or add trust on the Network screen.")
	} else {
		s.Panes().Draw(c)
	}
	s.prompt.Draw(c)
}

// onceRanked leaves a pane empty until there are rankings to draw.
func (s *Screen) onceRanked(draw func(canvas.Canvas, bool)) func(canvas.Canvas, bool) {
	return func(c canvas.Canvas, focused bool) {
		if s.ranks.Rankings == nil {
			c.Pane("", focused)
		} else {
			draw(c, focused)
		}
	}
}

// drawWaiting stands in for the rows of the table.
func (s *Screen) drawWaiting(c canvas.Canvas) {
	inside := c.Middle(52, min(c.H, 3))
	if s.rankings.Running() {
		inside.Centre(0, canvas.Plain, cmp.Or(s.rankings.Progress.Stage, "Reading the network")+"…")
		widget.Gauge(inside.Row(inside.H-1), canvas.Info, s.rankings.Progress.Share())
	} else {
		inside.Centre(0, canvas.Muted, "Stopped. Press r to run the metrics.")
	}
}
