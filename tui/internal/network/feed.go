package network

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A feedPane shows the latest changes, the newest first, and how far each has spread.
type feedPane struct {
	edits   []session.Edit
	reading *screen.Query
	// reached is how many followers each change had reached, when last read.
	reached map[model.Seq]int
}

// A feedRevision differs after every commit, the worker's too, and once an edit has joined the feed.
type feedRevision struct {
	commit <-chan struct{}
	newest model.Seq
}

func (p *feedPane) refresh(place session.Place, edits []session.Edit) {
	p.edits = edits
	if len(edits) == 0 {
		return
	}
	screen.Read(p.reading, place, feedRevision{place.NextCommit(), edits[len(edits)-1].Receipt.Seq}, func(context.Context) (map[model.Seq]int, error) {
		return networkview.Reached(place, edits)
	}, func(reached map[model.Seq]int) { p.reached = reached })
}

func (p *feedPane) draw(c canvas.Canvas, focused bool, names *naming.Directory) {
	inside := c.Pane("Changes", focused).Pad(1)
	if len(p.edits) == 0 {
		inside.Line(0).Put(canvas.Muted, "None yet. Press ").Put(canvas.Accent, "t").Put(canvas.Muted, " to trust someone, and watch it spread.")
	}
	for y := range min(len(p.edits), inside.H) {
		p.drawEdit(inside.Line(y), names, p.edits[len(p.edits)-1-y], y == 0)
	}
}

func (p *feedPane) drawEdit(pen *canvas.Pen, names *naming.Directory, e session.Edit, newest bool) {
	r, wide := e.Receipt, pen.Room() >= 110
	if r.Followers > 0 {
		drawSpread(pen, p.reached[r.Seq], r.Followers)
	}
	switch e.Cause {
	case session.Undone:
		pen.Put(canvas.Warn, "undo → ")
	case session.Redone:
		pen.Put(canvas.Warn, "redo → ")
	case session.FromOutside:
		pen.Put(canvas.Info, "from outside → ")
	default:
	}
	style := canvas.Plain
	if newest {
		style = canvas.Bold
	}
	pen.Put(style, session.DescribeChange(names.InChange(r.Change)))

	subject := signs[networkview.Left]
	if r.Change.Weight > 0 {
		subject = signs[networkview.Appeared]
	}
	subject.Text += names.Show(r.Change.To)
	if wide && (r.Change.Weight > 0) != (r.Undo.Weight > 0) {
		pen.Put(canvas.Muted, "   trustmap ").Spans(subject)
	}
	others := slices.DeleteFunc(slices.Clone(e.Moves), func(m trust.Move) bool { return m.Name == r.Change.To })
	if len(others) > 0 {
		room := pen.Room()
		if r.Followers > 0 {
			room /= 2
		}
		pen.Put(canvas.Muted, "   own map")
		if namesFit(names, others, room-len("   own map")) {
			nameMoves(pen, names, others)
		} else {
			countMoves(pen, e.Moves) // with the subject, as the map counts them
		}
	}
	if r.Followers > 0 && pen.Room() > 22 {
		pen.Put(canvas.Muted, "   followers' maps ").Spans(subject)
		if len(e.Reached) > 0 && pen.Room() > min(16, len(" for ")+3*r.Followers) {
			putNames(pen.Put(canvas.Muted, " for "), canvas.Plain, names, e.Reached, r.Followers)
		}
	}
}

// drawSpread draws, from the right, how many followers' maps have been brought up to date.
func drawSpread(pen *canvas.Pen, reached, followers int) {
	style := canvas.Warn
	if reached == followers {
		style = canvas.Good
	}
	count := format.Short(followers)
	pen.Right(canvas.Muted, "/"+count)
	cols := pen.TakeRight(11+len(count)).Cols(2, 8, canvas.Flex(1))
	widget.Gauge(cols[1], style, format.Share(reached, followers))
	cols[2].Line(0).Right(canvas.Muted, format.Short(reached))
}

func namesFit(names *naming.Directory, moves []trust.Move, width int) bool {
	for i := 0; i < len(moves) && width >= 0; i++ {
		width -= 2 + canvas.Width(names.Show(moves[i].Name))
	}
	return width >= 0
}

func nameMoves(pen *canvas.Pen, names *naming.Directory, moves []trust.Move) {
	for kind, sign := range signs {
		for _, m := range moves {
			if networkview.TrendOf(m) == networkview.Trend(kind) {
				pen.Put(sign.Style, " "+sign.Text+names.Show(m.Name))
			}
		}
	}
}

func countMoves(pen *canvas.Pen, moves []trust.Move) {
	var counts [len(signs)]int
	for _, m := range moves {
		counts[networkview.TrendOf(m)]++
	}
	for kind, count := range counts {
		if count > 0 {
			pen.Put(signs[kind].Style, " "+format.Count(count)+" "+trendWords[kind])
		}
	}
}
