package bits

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A spreadKey asks for a column of the histogram for each of so many ranges.
type spreadKey struct {
	setup  workbench.Setup
	ranges int
}

const loadLabelWidth = 5

// figuresPart is the lines below each histogram.
const figuresPart pane.Name = "figures"

func (s *Screen) spread() {
	if !s.shows(workbench.SpreadView) {
		s.spreading.Suspend()
		return
	}
	setup := s.bench.Setup()
	key := spreadKey{setup, s.inside(workbench.SpreadView).W - loadLabelWidth}
	key.setup.Generated = 0
	screen.Read(s.spreading, key, setup.Generated, func(ctx context.Context) ([]workbench.Spread, error) {
		return setup.Spreads(ctx, key.ranges)
	}, func(spreads []workbench.Spread) { s.spreads = spreads })
}

func (s *Screen) drawSpreads(c canvas.Canvas) (caption string) {
	setup := s.bench.Setup()
	if len(s.spreads) == 0 {
		if setup.Keys() == 0 {
			c.Paragraph(canvas.Muted.Span("Add keys to see how evenly the hash spreads them."))
		}
		return ""
	}
	slot := "bit"
	if setup.Config.Kind == bloom.SplitBlock {
		slot = "block"
	}
	top := 2.0 // one scale for both, so that they can be compared
	for _, spread := range s.spreads {
		top = max(top, math.Ceil(slices.Max(spread.Loads)))
	}
	height := (c.H - 1) / 2
	for i, spread := range s.spreads {
		area := c.Sub(0, i*(height+1), c.W, height)
		if s.panes.Shows(viewPanes[workbench.SpreadView], figuresPart) {
			drawSpreadFigures(area.Below(height-2), spread, slot)
			area = area.Sub(0, 0, c.W, height-2)
		}
		drawSpread(area, spread, top)
	}
	keys := "keys"
	if setup.HasUnknownKeys() {
		keys = "stand-in keys"
	}
	return fmt.Sprintf("where %s %s land, by %s", format.CountWithin(6, s.spreads[0].Keys), keys, slot)
}

func drawSpread(c canvas.Canvas, spread workbench.Spread, top float64) {
	style, verdict := canvas.Good, fitting(c.W-len(spread.Hash.String())-1, "✓ as even as chance", "✓ even")
	switch {
	case spread.Colliding():
		style, verdict = canvas.Bad, "✗ keys collide"
	case spread.Lumpy():
		style, verdict = canvas.Bad, "✗ lumpy"
	}
	c.Line(0).Right(style|canvas.Bold, verdict).Put(canvas.Bold, spread.Hash.String())

	plot, bars := c.Sub(0, 1, c.W, c.H-1), canvas.Info
	if style == canvas.Bad {
		bars = style
	}
	columns := plot.Sub(loadLabelWidth, 0, plot.W, plot.H)
	plot.Line(0).Number(loadLabelWidth-1, canvas.Muted, fmt.Sprintf("%.0f×", top))
	fair := plot.H - int(math.Ceil(float64(plot.H)/top))
	plot.Line(fair).Number(loadLabelWidth-1, canvas.Muted, "fair")
	columns.Row(fair).Fill(canvas.Faint, '┈')
	for x := range columns.W {
		widget.Column(columns.Sub(x, 0, 1, columns.H), bars, spread.Loads[x*len(spread.Loads)/columns.W]/top)
	}
}

func drawSpreadFigures(c canvas.Canvas, spread workbench.Spread, slot string) {
	figure := func(y int, bad bool, label, value, ideal string) {
		style := canvas.Plain
		if bad {
			style = canvas.Bad | canvas.Bold
		}
		c.Line(y).Cell(12, canvas.Muted, label).Put(style, value).Put(canvas.Muted, "; by chance "+ideal)
	}
	figure(0, spread.Colliding(), slot+"s hit", format.Count(spread.Reached), format.Count(int(math.Round(spread.Expected))))
	figure(1, spread.Lumpy(), "lumpiness", fmt.Sprintf("%.1f", spread.Lumpiness), "1.0")
}
