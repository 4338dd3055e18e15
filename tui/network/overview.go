package network

import (
	"context"
	"fmt"
	"math"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/screen"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// leaders is how many of the most trusted, and of the most distrusted, the overview lists.
const leaders = 20

// An overviewView describes the shape of the whole context.
type overviewView struct {
	reading *screen.Task
	asked   workspace.Scene // without a focus
	stats   trust.Stats
	shape   *trust.Overview
	// list runs through the most trusted, and on through the most distrusted.
	list widget.List
}

func (o *overviewView) refresh(scene workspace.Scene) {
	if scene.Focus = ""; scene.Place != o.asked.Place {
		o.shape = nil
		o.list.SetLen(0)
	} else if scene == o.asked || o.reading.Running() {
		return
	}
	o.asked, o.stats = scene, scene.Stats()
	screen.Run(o.reading, func(ctx context.Context) (shape trust.Overview, err error) {
		err = scene.View(func(v *trust.View) error {
			shape, err = v.Overview(ctx, leaders)
			return err
		})
		return shape, err
	}, func(shape trust.Overview) {
		o.shape = &shape
		o.list.SetLen(len(shape.MostTrusted) + len(shape.MostDistrusted))
	})
}

func (o *overviewView) stop() {
	if o.reading.Running() {
		o.reading.Cancel()
		o.asked.Revision = 0
	}
}

func (o *overviewView) leader(i int) (leader trust.Leader, distrusted bool) {
	if trusted := len(o.shape.MostTrusted); i >= trusted {
		return o.shape.MostDistrusted[i-trusted], true
	}
	return o.shape.MostTrusted[i], false
}

func (s *Screen) visitLeader() {
	if list := &s.overview.list; list.Len() > 0 {
		leader, _ := s.overview.leader(list.Cursor())
		s.walkTo(leader.Name)
	}
}

func (o *overviewView) draw(c canvas.Canvas) {
	rows := c.Rows(3, canvas.Flex(1))
	pen := rows[0].Pane("Overview of #"+string(o.stats.Context), false).Pad(1).Line(0)
	fact := func(figure, what string) { pen.Put(canvas.Bold, figure).Put(canvas.Muted, " "+what+"   ") }
	fact(widget.Count(o.stats.Users), "users")
	fact(widget.Count(o.stats.Trusts), "trust")
	fact(widget.Count(o.stats.Distrusts), "distrust")
	if o.shape == nil {
		rows[1].Pane("", false).Middle(9, 1).Text(0, 0, canvas.Warn, "counting…")
		return
	}
	pen.Put(canvas.Bold, widget.Percent(o.shape.Reciprocity)).Put(canvas.Muted, " of trust is returned")

	cols := rows[1].Cols(canvas.Flex(3), canvas.Flex(2))
	charts := cols[0].Rows(canvas.Flex(1), canvas.Flex(1), canvas.Flex(1))
	drawDistribution(charts[0], "Users by how many they trust", o.shape.Trustmaps)
	drawDistribution(charts[1], "Users by followers", o.shape.Followers)
	drawDistribution(charts[2], "Users by the size of their computed map", o.shape.Maps)
	o.drawLeaders(cols[1])
}

// drawDistribution scales its columns by logarithm, or the long tail would not show.
func drawDistribution(c canvas.Canvas, title string, d trust.Distribution) {
	inside := c.Pane(title, false).Pad(1)
	c.Caption(canvas.Muted, fmt.Sprintf("median %s · mean %.1f · largest %s", widget.Count(d.Median), d.Mean, widget.Count(d.Largest)))
	pitch := min(inside.W/max(len(d.Histogram), 1), 9)
	most := 0
	for _, b := range d.Histogram {
		most = max(most, b.Users)
	}
	counted := pitch >= 5 && inside.H >= 4
	for i, b := range d.Histogram {
		column := inside.Sub(i*pitch, 0, max(pitch-1, 1), inside.H-1)
		share := math.Log1p(float64(b.Users)) / math.Log1p(float64(most))
		if counted {
			column.Centre(column.H-2-int(math.Ceil(share*float64(column.H-1)))+1, canvas.Muted, widget.Short(b.Users))
			column = column.Below(1)
		}
		widget.Column(column, canvas.Info, share)
		if pitch > len(d.Histogram[len(d.Histogram)-1].String()) {
			inside.Sub(i*pitch, 0, pitch-1, inside.H).Centre(inside.H-1, canvas.Plain, b.String())
		} else if pitch > 0 && i%((4+pitch)/pitch) == 0 {
			inside.Text(i*pitch, inside.H-1, canvas.Plain, widget.Short(b.Least))
		}
	}
	c.Pad(1).Line(0).Skip(len(title)+2).Right(canvas.Faint, " log scale "[:11*min(max(c.W-len(title)-14, 0), 1)])
}

func (o *overviewView) drawLeaders(c canvas.Canvas) {
	title := "Most trusted"
	if len(o.shape.MostDistrusted) > 0 {
		title = "Most trusted, then distrusted"
	}
	longest, most := 0, 0
	for i := range o.list.Len() {
		leader, _ := o.leader(i)
		longest, most = max(longest, canvas.Width(string(leader.Name))), max(most, leader.Count)
	}
	o.list.Draw(c.Pane(title, true), true, func(row canvas.Canvas, i int) {
		leader, distrusted := o.leader(i)
		sign := canvas.Good.Span("✓ ")
		if distrusted {
			sign = canvas.Bad.Span("✗ ")
		}
		pen := row.Line(0).Spans(sign).Cell(min(longest, row.W/2), canvas.Plain, string(leader.Name))
		pen.Number(len(widget.Count(most))+1, canvas.Plain, widget.Count(leader.Count)).Skip(1)
		widget.Rule(pen.Take(pen.Room()), sign.Style, widget.Share(leader.Count, most))
	})
}
