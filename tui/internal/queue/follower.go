package queue

import (
	"context"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/queueview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// comparedRows is how much of a map the pane lists. What differs comes first.
const comparedRows = 1000

// follower is the pane that sets one follower's stored map beside the true one.
type follower struct {
	list  widget.List
	query *screen.Query
	// turns is how far the user has moved through the followers.
	turns int
	shown queueview.Follower
}

func (f *follower) turn(delta int) {
	f.turns += delta
	f.list.Select(0)
}

// refresh has the author in the query's revision and not in its key. A stream of changes keeps selecting another author,
// which would cancel every read.
func (f *follower) refresh(place session.Place, author model.Name) {
	type revision struct {
		commit <-chan struct{}
		author model.Name
		turns  int
	}
	now := revision{place.NextCommit(), author, f.turns}
	screen.Read(f.query, place, now, func(context.Context) (queueview.Follower, error) {
		return queueview.ReadFollower(place, author, now.turns, comparedRows)
	}, func(shown queueview.Follower) {
		f.shown = shown
		f.list.SetLen(len(shown.Rows))
	})
}

var syncs = [...]canvas.Span{
	lab.InStep:  canvas.Good.Span("✓ in step"),
	lab.Behind:  canvas.Warn.Span("… behind, but reads are exact"),
	lab.Drifted: (canvas.Bad | canvas.Bold).Span("✗ drifted: reads are wrong"),
	lab.Unbuilt: canvas.Plain.Span("○ not built: jobs pass it over"),
}

func (f *follower) draw(c canvas.Canvas, names *naming.Directory, focused bool) {
	shown := f.shown
	if shown.Total == 0 {
		inside := c.Pane("Follower", focused)
		if shown.Author != "" {
			explain(inside, fmt.Sprintf("Nobody follows %s, so their changes make no jobs.", names.Show(shown.Author)))
		}
		return
	}
	inside := c.Pane(names.Fit(shown.Viewer, c.W-4-len("'s map"))+"'s map", focused)
	caption := fmt.Sprintf("follower %s of %s", format.Count(shown.Position+1), format.Count(shown.Total))
	if shown.Stored < shown.Total {
		caption += " · " + format.Count(shown.Stored) + " stored"
	}
	c.Caption(canvas.Muted, caption)
	state := syncs[shown.Sync]
	inside.Pad(1).Line(0).Spans(state)
	nameWidth := min(inside.W-widget.ListMargins-16, 28)
	row := func(c canvas.Canvas, style canvas.Style, user, stored, truth, mark string) {
		c.Line(0).Cell(nameWidth, style, user).Number(7, style, stored).Number(6, style, truth).Number(3, style, mark)
	}
	row(widget.Heading(inside, 1), canvas.Muted, "vouchers for", "stored", "true", "")
	f.list.Draw(inside.Below(2), focused, func(c canvas.Canvas, i int) {
		d, style, mark, self := shown.Rows[i], canvas.Plain, "", ""
		stored := format.Count(d.Stored)
		if shown.Sync == lab.Unbuilt {
			stored = "–"
		} else if d.Stored != d.True {
			style, mark = state.Style, "≠"
		}
		if d.User == shown.Viewer { // stored like any other count, though no read lists it
			self = " (self)"
		}
		row(c, style, names.Fit(d.User, nameWidth-len(self))+self, stored, format.Count(d.True), mark)
	})
}
