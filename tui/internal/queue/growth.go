package queue

import (
	"context"
	"fmt"
	"math"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/queueview"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// growth is the overlay that shows the costs at each cap and depth.
type growth struct {
	query   *screen.Query
	results []lab.Growth
	paths   paths
	panes   *pane.Set
}

const (
	growthPane pane.Name = "growth"
	pathsPane  pane.Name = "paths"
)

func (g *growth) newPanes() *pane.Set {
	const roomForBoth = 26
	return pane.NewSet(func(size canvas.Size) pane.Layout {
		return pane.Rows(0, pane.At(pathsPane, pathsHeight).OpenIf(size.H >= roomForBoth), pane.At(growthPane, canvas.Flex(1)))
	},
		pane.Pane{Name: growthPane, About: "How the costs grow", Help: growthHelp, Draw: g.drawCosts},
		pane.Pane{Name: pathsPane, About: "How fast paths multiply", Help: pathsHelp, Draw: g.paths.draw})
}

// refresh measures once, since the networks are made for the purpose.
func (g *growth) refresh(sess *session.Session) {
	if !g.panes.Has(growthPane) {
		return
	}
	screen.ReadStream(g.query, struct{}{}, screen.NoRevision, func(ctx context.Context, report func([]lab.Growth)) ([]lab.Growth, error) {
		return queueview.MeasureGrowth(ctx, sess, report)
	}, g.set, g.set)
}

func (g *growth) set(results []lab.Growth) { g.results = results }

func (g *growth) hide() { g.query.Suspend() }

// A series is one cost, at each cap.
type series struct {
	name  string
	style canvas.Style
	of    func(lab.Growth) float64
}

// measured returns a series for each bar, of the costs that pick chooses.
func measured(bars []bar, pick func(lab.Growth) lab.Costs) (all []series) {
	for _, b := range bars {
		all = append(all, series{b.name, b.style(), func(g lab.Growth) float64 { return float64(pick(g)[b.strategy].Entries) }})
	}
	return all
}

func sections() []section {
	all := []section{{"one change", measured(changeBars, func(g lab.Growth) lab.Costs { return g.Write })}}
	for depth := trust.Indirect; depth <= lab.GrowthDepth; depth++ {
		paths := series{"every path", canvas.Muted, func(g lab.Growth) float64 { return g.Paths(depth) }}
		reads := measured(readBars, func(g lab.Growth) lab.Costs { return g.Reads[depth-1] })
		all = append(all, section{fmt.Sprintf("read, depth %d", depth), append([]series{paths}, reads...)})
	}
	return all
}

type section struct {
	title  string
	series []series
}

func (g *growth) drawCosts(c canvas.Canvas, focused bool) {
	inside := c.Pane("Entries touched, as the cap grows", focused).Pad(1)
	if g.query.Running() {
		c.Caption(canvas.Warn, "measuring…")
	}
	sections := sections()
	const leastTable, noteHeight, leastChart = 13, 3, 12
	gap := min(max(inside.H-leastTable-noteHeight, 0)/len(sections), 1)
	rows := inside.Rows(leastTable+gap*len(sections), noteHeight, canvas.Flex(1))
	g.drawTable(rows[0], sections, gap)
	rows[1].Paragraph(canvas.Muted.Span(fmt.Sprintf(
		"Measured on %s users who each trust as many as the cap allows. Only \"every path\" is a formula: "+
			"a walk that visits users again and again. The others level off once they have met everybody.", format.Count(lab.GrowthUsers))))
	if rows[2].H >= leastChart && len(g.results) > 1 {
		for i, chart := range rows[2].Cols(canvas.Flex(1), canvas.Flex(1), canvas.Flex(1)) {
			g.drawChart(chart.Pad(1), sections[i])
		}
	}
}

func (g *growth) drawTable(c canvas.Canvas, sections []section, gap int) {
	const titleWidth, nameWidth = 15, 16
	width := min((c.W-titleWidth-nameWidth)/len(lab.GrowthCaps), 20)
	pen, y := c.Line(0).Skip(titleWidth+nameWidth), 1
	for _, limit := range lab.GrowthCaps {
		pen.Number(width, canvas.Muted, fmt.Sprint("cap ", limit))
	}
	for _, sec := range sections {
		c.Text(0, y, canvas.Bold, sec.title)
		for _, s := range sec.series {
			pen := c.Line(y).Skip(titleWidth).Cell(nameWidth, s.style, s.name)
			for _, result := range g.results {
				pen.Number(width, canvas.Plain, format.CountWithin(width-1, int(s.of(result))))
			}
			y++
		}
		y += gap
	}
}

func (g *growth) drawChart(c canvas.Canvas, sec section) {
	short := func(x float64) string { return format.Short(int64(math.Round(x))) }
	caps := lab.GrowthCaps
	chart := widget.Chart{
		X: widget.Axis{Min: float64(caps[0]), Max: float64(caps[len(caps)-1]), Log: true, Format: short},
		Y: widget.Axis{Min: 1, Max: 1e10, Log: true, Format: short},
	}
	for _, s := range sec.series {
		curve := widget.Curve{Name: s.name, Style: s.style}
		for _, result := range g.results {
			curve.Points = append(curve.Points, widget.Point{X: float64(result.Cap), Y: s.of(result)})
		}
		chart.Curves = append(chart.Curves, curve)
	}
	c.Centre(0, canvas.Bold, sec.title)
	chart.Draw(c.Below(1))
}
