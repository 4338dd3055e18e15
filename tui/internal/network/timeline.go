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

	dates, left, right := 0, len("distrust"), len("trust")
	var most profile.Tally
	for _, p := range t.periods {
		dates = max(dates, canvas.Width(p.String()))
		left, right = max(left, canvas.Width(p.Distrust.String())), max(right, canvas.Width(p.Trust.String()))
		most.Trust.Count, most.Distrust.Count = max(most.Trust.Count, p.Trust.Count), max(most.Distrust.Count, p.Distrust.Count)
	}
	// Both sides have one scale, and share the room as their longest bars need it.
	const mostCellsEach = 3
	room := max(c.W-dates-left-right-len("  | "), 0)
	scale := min(format.Share(room, most.Trust.Count+most.Distrust.Count), mostCellsEach)
	cells := func(count int) int { return max(int(scale*float64(count)), min(count, 1)) }
	axis := dates + left + 2 + cells(most.Distrust.Count)
	c.Sub(axis, 0, 1, 1+len(t.periods)).Fill(canvas.Faint, '│')
	halves := func(y int) (distrust, trust *canvas.Pen) {
		return c.Sub(dates, y, axis-dates, 1).Line(0), c.Sub(axis+1, y, c.W, 1).Line(0)
	}
	distrust, trust := halves(0)
	c.Text(0, 0, canvas.Muted, dayHeading(side.Calendar)+"s")
	distrust.Right(canvas.Bad, "distrust ")
	trust.Put(canvas.Good, " trust")
	for i, p := range t.periods {
		c.Text(0, 1+i, canvas.Plain, p.String())
		distrust, trust = halves(1 + i)
		distrust.TakeRight(cells(p.Distrust.Count)).Fill(canvas.Bad, '■')
		distrust.Right(canvas.Plain, p.Distrust.String()+" ")
		trust.Take(cells(p.Trust.Count)).Fill(canvas.Good, '■')
		trust.Put(canvas.Plain, " "+p.Trust.String())
	}
}
