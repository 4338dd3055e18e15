package network

import (
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

func (s *Screen) limitSliders() []widget.Slider {
	return widget.LimitSliders(s.session.State().Limits, s.session.SetLimits)
}

func (s *Screen) openLimits() {
	s.mode = limiting
	s.panes.Focus(MapPane)
}

func (s *Screen) limitKeys() []screen.Binding {
	return append(s.limits.Bindings(s.limitSliders()),
		screen.Bind("0", "reset", "Take the limits off", func() { s.session.SetLimits(trust.Limits{}) }),
		s.closeKey("esc F enter"))
}

// drawLimits puts the sliders below the map while they have the keys, and returns what is left of c.
func (s *Screen) drawLimits(c canvas.Canvas) canvas.Canvas {
	if s.mode != limiting {
		return c
	}
	rows := c.Rows(canvas.Flex(1), 4)
	s.limits.Draw(rows[1].Pane("Limits for indirect users", true), true, s.limitSliders())
	return rows[0]
}

// drawHidden says what the limits are, and how many entries they hide.
func drawHidden(pen *canvas.Pen, limits trust.Limits, hidden int) {
	var needs []string
	if limits.MinVouchers > 0 {
		needs = append(needs, "under "+format.Counted(limits.MinVouchers, "voucher"))
	}
	switch limits.MaxWarnings {
	case trust.Unlimited:
	case trust.AtMost(0):
		needs = append(needs, "any warning")
	case trust.AtMost(1):
		needs = append(needs, "over 1 warning")
	default:
		needs = append(needs, "over "+limits.MaxWarnings.String()+" warnings")
	}
	pen.Put(canvas.Warn, format.Count(hidden)+" hidden")
	if why := ": " + strings.Join(needs, " or "); len(why) <= pen.Room() {
		pen.Put(canvas.Muted, why)
	} else {
		pen.Put(canvas.Muted, " by the limits ").Put(canvas.Accent, "F")
	}
}
