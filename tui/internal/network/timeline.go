package network

import (
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/profile"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A timelineChart charts statements by period, a row each: distrust to the left of an axis, and trust to the right.
type timelineChart struct {
	// periods are those of side, for a pane of so many rows.
	periods []profile.Period
	side    *profile.Side
	rows    int
}

func (t *timelineChart) draw(pane canvas.Canvas, focused bool, side *profile.Side) {
	c := pane.Pane("Over time", focused).Pad(1)
	if t.side != side || t.rows != c.H-1 {
		t.periods, t.side, t.rows = side.Timeline(c.H-1), side, c.H-1
	}
	caption := "statements × weight"
	if undated := side.Undated(); undated > 0 {
		caption += " · " + format.Count(undated) + " undated"
	}
	pane.Caption(canvas.Muted, caption)

	// The counts come with their weights, unless that would leave no room for the bars.
	label := profile.Weights.String
	columns := t.fit(c.W, label)
	if columns.bars < 2 {
		label = profile.Weights.Short
		columns = t.fit(c.W, label)
	}
	// Both sides have one scale, and share the room as their longest bars need it.
	const mostCellsEach = 3
	scale := min(format.Share(max(columns.bars, 0), columns.mostTrust+columns.mostDistrust), mostCellsEach)
	cells := func(count int) int { return max(int(scale*float64(count)), min(count, 1)) }
	axis := columns.dates + columns.left + 2 + cells(columns.mostDistrust)
	c.Sub(axis, 0, 1, 1+len(t.periods)).Fill(canvas.Faint, '│')
	halves := func(y int) (distrust, trust *canvas.Pen) {
		return c.Sub(0, y, axis, 1).Line(0), c.Sub(axis+1, y, c.W, 1).Line(0)
	}
	distrust, trust := halves(0)
	distrust.Put(canvas.Muted, dayHeading(side.Calendar)+"s").Right(canvas.Bad, "distrust ")
	trust.Put(canvas.Good, " trust")
	for i, p := range t.periods {
		distrust, trust = halves(1 + i)
		distrust.Put(canvas.Plain, p.String()).TakeRight(cells(p.Distrust.Count)).Fill(canvas.Bad, '■')
		distrust.Right(canvas.Plain, label(p.Distrust)+" ")
		trust.Take(cells(p.Trust.Count)).Fill(canvas.Good, '■')
		trust.Put(canvas.Plain, " "+label(p.Trust))
	}
}

// timelineColumns holds the widths of the dates, of the labels on each side and of both bars together, and the longest bars' counts.
type timelineColumns struct {
	dates, left, right, bars int
	mostTrust, mostDistrust  int
}

func (t *timelineChart) fit(width int, label func(profile.Weights) string) timelineColumns {
	w := timelineColumns{right: len("trust")}
	for _, p := range t.periods {
		w.dates = max(w.dates, canvas.Width(p.String()))
		w.left, w.right = max(w.left, canvas.Width(label(p.Distrust))), max(w.right, canvas.Width(label(p.Trust)))
		w.mostTrust, w.mostDistrust = max(w.mostTrust, p.Trust.Count), max(w.mostDistrust, p.Distrust.Count)
	}
	w.left = max(w.left+1, len("times distrust")-w.dates)
	w.bars = width - w.dates - w.left - w.right - len("  | ")
	return w
}
