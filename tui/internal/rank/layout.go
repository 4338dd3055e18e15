package rank

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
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

// Draw draws the screen.
func (s *Screen) Draw(c canvas.Canvas) {
	defer s.prompt.Draw(c)
	switch {
	case s.ranks.Rankings == nil:
		s.drawWaiting(c)
	case s.evaluation.open:
		s.evaluation.draw(c)
	case s.inLab() && c.H >= roomForLabAbove:
		rows := c.Rows(canvas.Flex(3), canvas.Flex(2))
		s.drawLab(rows[0])
		s.drawTable(rows[1])
	case s.inLab():
		s.drawLab(c)
	case s.tableHidden():
		s.drawFlowAndSliders(c)
	default:
		rows := c.Rows(canvas.Flex(1), c.H/2)
		s.drawTable(rows[0])
		s.drawFlowAndSliders(rows[1])
	}
}

// tableHidden reports whether the lab or the drawing needs all the room.
func (s *Screen) tableHidden() bool {
	if s.inLab() {
		return s.size.H < roomForLabAbove
	}
	return s.ranks.Step > 0 && s.size.H < roomForBoth
}

func (s *Screen) drawFlowAndSliders(c canvas.Canvas) {
	cols := c.Cols(canvas.Flex(1), min(max(c.W/4, 35), 48))
	if c.H < roomForFlow {
		s.drawRings(cols[0])
	} else {
		s.drawFlow(cols[0])
	}
	if c.H < roomForRings {
		s.drawSliders(cols[1], "Parameters")
		return
	}
	side := cols[1].Rows(min(c.H-4, 12), canvas.Flex(1))
	s.drawSliders(side[0], "Parameters")
	s.drawRings(side[1])
}

func (s *Screen) drawWaiting(c canvas.Canvas) {
	inside := c.Pane("Rank", true).Middle(52, 3)
	switch viewer := s.session.State().Focus; {
	case viewer == "":
		inside.Centre(0, canvas.Muted, "There is nobody here to rank.")
		inside.Centre(2, canvas.Muted, "Open a network or add trust on the Network screen.")
	case s.rankings.Running():
		inside.Centre(0, canvas.Plain, "Ranking everyone for "+s.place.Names().Show(viewer))
		widget.Gauge(inside.Row(2), canvas.Info, s.rankings.Progress.Share())
	default:
		inside.Centre(0, canvas.Muted, "Stopped. Press r to run the metrics.")
	}
}
