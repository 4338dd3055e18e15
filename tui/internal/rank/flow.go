package rank

import (
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A flow is the drawing of one metric: the viewer's rings one below another,
// in which users light up as trust reaches them.
type flow struct {
	*rankview.Rankings
	column rankview.Column
	chosen model.Name
	// working, if set, gives the numbers in place of the column.
	working *rankview.Working
}

// ringRows is the height in which a ring and the lines to it are legible.
const ringRows = 4

func (s *Screen) flow() flow {
	f := flow{s.ranks.Rankings, s.ranks.Rankings.Column(s.ranks.Metric), s.chosen, nil}
	if w := s.working.shown; s.ranks.ShowWorking && w != nil && w.Web == f.Web {
		f.working = w
	}
	return f
}

func (s *Screen) drawFlow(pane canvas.Canvas, focused bool) {
	f := s.flow()
	title := fmt.Sprintf("%s at its end, after %s", s.ranks.Metric.Name, format.Counted(f.column.Steps, "step"))
	if f.Step > 0 {
		title = fmt.Sprintf("%s at step %d of %d", s.ranks.Metric.Name, min(f.Step, f.column.Steps), f.column.Steps)
	}
	if s.ranks.ShowWorking {
		title = "The trust that leads outward"
	}
	c := pane.Pane(title, focused).Pad(1)
	picture := around.Picture{Names: s.place.Names(), Link: f.link, OnClick: func(name model.Name) { s.chosen = name }}
	rings := min(len(f.Rings), 1+max(c.H/ringRows, 2))
	for ring := range rings {
		picture.Layers = append(picture.Layers, f.layer(ring))
	}
	picture.Draw(c)
	if further := f.shareFrom(rings); further > 0 && !s.ranks.ShowWorking {
		pane.Caption(canvas.Muted, format.PercentWithin(percentWidth-1, further)+" of the score lies further out")
	}
}

// shareFrom returns the part of the score in a ring and all beyond it.
func (f flow) shareFrom(ring int) (share float64) {
	for _, part := range f.column.Shares[ring:] {
		share += part
	}
	return share
}

func (f flow) layer(ring int) around.Layer {
	if ring == 0 {
		viewer := around.Viewer(f.Name(f.Viewer))
		if f.working != nil {
			viewer.Note = f.workingNode(f.Viewer).Note
		}
		return around.Layer{Label: "viewer", Nodes: []around.Node{viewer}}
	}
	leaders := f.Rings[ring].Leaders
	if user, found := f.Web.Graph.Find(f.chosen); found && !slices.Contains(leaders, user) {
		if at, _ := f.Distance(user); at == ring {
			leaders = append(slices.Clone(leaders), user)
		}
	}
	layer := around.Layer{Label: format.Depth(ring - 1), Total: f.Rings[ring].Size}
	for _, user := range leaders {
		layer.Nodes = append(layer.Nodes, f.node(user))
	}
	return layer
}

// node gives every user a note whose width stays the same, so that nothing moves from step to step.
func (f flow) node(user model.UserID) around.Node {
	if f.working != nil {
		return f.workingNode(user)
	}
	n := around.Node{Name: f.Name(user), Style: canvas.Muted, Note: "·", Pinned: f.Name(user) == f.chosen}
	if f.column.Scores[user] > 0 {
		levels := []rune("▁▂▃▄▅▆▇█")
		n.Style, n.Note = canvas.Heat(f.brightness(user))|canvas.Bold, string(levels[int(f.brightness(user)*float64(len(levels)-1))])
	} else if f.reached(user) {
		n.Style = canvas.Plain
	}
	if warnings := f.Tally.Warnings[user]; warnings > 0 {
		n.Note += "✗" + format.Short(warnings)
	}
	if n.Pinned {
		n.Style |= canvas.Underline
	}
	return n
}

func (f flow) workingNode(user model.UserID) around.Node {
	n := around.Node{Name: f.Name(user), Style: canvas.Plain}
	if row, listed := f.working.Row(user); listed && row.Now > 0 {
		n.Style, n.Note = canvas.Info|canvas.Bold, amount(row.Now)
	} else if listed {
		n.Note = "0"
	}
	n.Note = fmt.Sprintf("%-4s", n.Note)
	return n
}

// carries reports whether anything went from author to subject in the step that is worked out.
func (f flow) carries(author, subject model.UserID) bool {
	row, _ := f.working.Row(subject)
	return slices.ContainsFunc(row.Transfers, func(t metrics.Transfer) bool { return t.From == author })
}

// brightness returns a user's score as a share of the best, lifted so that small scores show.
func (f flow) brightness(user model.UserID) float64 {
	if len(f.column.Ranking) == 0 {
		return 0
	}
	return math.Sqrt(min(f.column.Scores[user]/f.column.Ranking[0].Score, 1))
}

// reached reports whether the metric has got as far as user. A voucher needs no score of their own.
func (f flow) reached(user model.UserID) bool {
	ring, _ := f.Distance(user)
	return ring == 0 || f.column.Scores[user] > 0 || ring == 1 && f.column.Metric == metrics.Vouchers
}

// link lights the lines that trust has run along, and most those into the newest ring or the chosen user.
func (f flow) link(ring int, from, to model.Name) (around.Link, bool) {
	author, _ := f.Web.Graph.Find(from)
	subject, _ := f.Web.Graph.Find(to)
	switch {
	case !f.trusts(author, subject):
		return around.Link{}, false
	case f.hasStrongerLink(ring, author, subject):
		return around.Link{Minor: true}, true
	case f.working != nil && f.carries(author, subject):
		return around.Link{Stroke: around.Lit}, true
	case f.working != nil, !f.reached(author) || !f.reached(subject):
		return around.Link{Stroke: around.Stroke{Style: canvas.Faint}}, true
	case f.Step == ring+1 || f.Step == 0 && to == f.chosen:
		return around.Link{Stroke: around.Lit}, true
	}
	return around.Link{Stroke: around.Stroke{Style: canvas.Info}}, true
}

func (f flow) trusts(author, subject model.UserID) bool {
	return f.Web.Graph.About(author, subject).Trusts()
}

// hasStrongerLink reports whether, in a crowded ring, somebody who leads author also
// trusts subject. Only the leader's line is drawn, for all would make a grid.
func (f flow) hasStrongerLink(ring int, author, subject model.UserID) bool {
	inRing := f.Rings[ring]
	ahead := inRing.Leaders[:max(slices.Index(inRing.Leaders, author), 0)]
	return inRing.Size > len(inRing.Leaders) && slices.ContainsFunc(ahead, func(leader model.UserID) bool { return f.trusts(leader, subject) })
}

// drawRings shows how the score is shared among the rings.
func (s *Screen) drawRings(pane canvas.Canvas, focused bool) {
	f, c := s.flow(), pane.Pane("Score by depth", focused).Pad(1)
	if s.tableHidden() {
		caption(pane, s.rankings, "")
	}
	for ring := 1; ring < len(f.Rings) && ring <= c.H; ring++ {
		label, share := format.Depth(ring-1), f.column.Shares[ring]
		if ring == c.H && ring < len(f.Rings)-1 {
			label, share = label+"+", f.shareFrom(ring)
		}
		pen := c.Line(ring-1).Cell(len("indirect+ "), canvas.Muted, label)
		widget.Gauge(pen.Take(pen.Room()-percentWidth), canvas.Info, share)
		pen.Right(canvas.Plain, format.PercentWithin(percentWidth-1, share))
	}
}

const percentWidth = 7
