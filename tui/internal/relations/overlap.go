package relations

import (
	"context"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// An overlap is the events that share members with an analysed one.
type overlap struct {
	of     *relationsview.Analysis
	events []relation.Overlap
}

func (s *Screen) overlapHint() string {
	if s.onOverlap {
		return "storage"
	}
	return "overlap"
}

func (s *Screen) findOverlap() {
	analysis := s.state.Analysis
	if _, drawn := s.sizes[overlapPane]; analysis == nil || analysis.Matrix.Relation == nil || !drawn {
		s.overlapping.Suspend()
		return
	}
	screen.Read(s.overlapping, analysis, screen.NoRevision, func(context.Context) (overlap, error) {
		return overlap{analysis, analysis.Overlaps()}, nil
	}, func(found overlap) { s.overlap = found })
}

// drawOverlap lists as many of the events as fit. A click goes to one.
func (s *Screen) drawOverlap(c canvas.Canvas, focused bool) {
	const title = "Shares members with "
	of, events := s.overlap.of, s.overlap.events
	if s.state.Matrix.Relation == nil {
		c.Pane("Overlap", focused).Pad(1).Paragraph(canvas.Muted.Span("This is for relations. Computed maps are read only as they come into view."))
		return
	} else if of == nil || of.Matrix.Name != s.state.Matrix.Name {
		c.Pane("Overlap", focused)
		return
	}
	inside := c.Pane(title+canvas.Fit(of.Title(), c.W-len(title)-4), focused).Pad(1)
	if len(events) == 0 {
		inside.Paragraph(canvas.Muted.Span("No other event has any of its members."))
		return
	}
	const figureWidth, eitherWidth = 8, 11
	shown, nameWidth := events[:min(len(events), max(inside.H-1, 0))], len("event")
	for _, o := range shown {
		nameWidth = max(nameWidth, canvas.Width(string(of.Matrix.Events[o.Second])))
	}
	nameWidth = min(nameWidth, inside.W-figureWidth-eitherWidth)
	heading := inside.Line(0).Cell(nameWidth, canvas.Muted, "event").Number(figureWidth, canvas.Muted, "shared").Number(eitherWidth, canvas.Muted, "of either").Skip(2)
	ofThis := "of these " + format.Counted(of.Row.Count(), "member")
	hasBars := heading.Room() >= len(ofThis)
	if hasBars {
		heading.Put(canvas.Muted, ofThis)
	}
	for y, o := range shown {
		name := of.Matrix.Events[o.Second]
		pen := inside.Line(y+1).Cell(nameWidth, canvas.Plain, string(name)).Number(figureWidth, canvas.Bold, format.CountWithin(figureWidth-1, o.Shared)).
			Number(eitherWidth, canvas.Plain, format.Percent(o.Jaccard)).Skip(2)
		if share := format.Share(o.Shared, of.Row.Count()); hasBars {
			pen.Number(6, canvas.Plain, format.PercentWithin(6, share)).Skip(1)
			track := pen.Take(pen.Room())
			track.Fill(canvas.Faint, '·')
			widget.Rule(track, canvas.Info, share)
		}
		inside.Row(y + 1).OnClick(func(int, int) { s.state.SelectEvent(name) })
	}
	if len(shown) < len(events) {
		c.Caption(canvas.Muted, fmt.Sprintf("the first %d of %s", len(shown), format.Counted(len(events), "event")))
	}
}
