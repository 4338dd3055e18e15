package web

import (
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

const (
	// A group has a line of figures, and one of leaders.
	linesPerGroup = 2
	headingLines  = 2
)

// A groupRow is a community or a closed group, as a list shows it.
type groupRow struct {
	badge   canvas.Span
	users   int
	leaders []model.Name
	community.Received
}

func columns(row canvas.Canvas) []canvas.Canvas {
	if row.W >= 30 {
		return row.Cols(canvas.Flex(1), 8, 9, 10)
	}
	return row.Cols(canvas.Flex(1), 5, 6, 9)
}

func drawHeadings(inside canvas.Canvas) (rest canvas.Canvas) {
	widget.Heading(inside, 0).Line(0).Right(canvas.Muted, "from outsiders")
	for i, col := range columns(widget.Heading(inside, 1))[1:] {
		col.Line(0).Right(canvas.Muted, [...]string{"users", "trust", "distrust"}[i])
	}
	return inside.Below(headingLines)
}

func (v *View) drawRow(c canvas.Canvas, r groupRow) {
	figure := func(c canvas.Canvas, style canvas.Style, n int) {
		if n == 0 {
			style = canvas.Muted
		}
		c.Line(0).Right(style, format.CountWithin(c.W-1, n))
	}
	cols := columns(c.Row(0))
	figure(cols[1], canvas.Plain, r.users)
	figure(cols[2], canvas.Good, r.Trust)
	figure(cols[3], canvas.Bad, r.Distrust)
	c.Line(0).Spans(r.badge)
	pen := c.Line(1).Put(canvas.Muted, "  led by ")
	pen.Put(canvas.Muted, v.ledBy.text(v.state.Names(), r.leaders, pen.Room()))
}

// leaderLists keeps lists of leaders as they are shown, since fitting them all again would slow each frame of a pan.
type leaderLists map[leaderList]string

type leaderList struct {
	names   *naming.Directory
	leaders [community.MostLeaders]model.Name
	width   int
}

func (l leaderLists) text(names *naming.Directory, leaders []model.Name, width int) string {
	const most = 200
	key := leaderList{names: names, width: width}
	copy(key.leaders[:], leaders)
	if len(l) > most {
		clear(l)
	}
	if l[key] == "" {
		l[key] = names.WholeList(leaders, width)
	}
	return l[key]
}

func (v *View) drawCommunities(c canvas.Canvas, focused bool) {
	inside, s := c.Pane("Communities", focused), v.scene
	if s == nil {
		return
	}
	switch {
	case s.Replaying:
		c.Caption(canvas.Muted, "divided as at the end")
	case s.Outdated():
		c.Caption(canvas.Warn, "r finds them again")
	default:
		c.Caption(canvas.Muted, format.Counted(len(s.Listed), "community"))
	}
	switch {
	case len(s.Listed) == 0:
		inside.Pad(1).Paragraph(canvas.Muted.Span("None yet."))
		return
	case s.Layout.Modularity < community.WeakModularity && len(s.Listed) > 1:
		inside = inside.Below(inside.Pad(1).Paragraph(canvas.Warn.Span("These are little better than chance.")))
	}
	v.communities.Draw(drawHeadings(inside), focused, func(row canvas.Canvas, i int) {
		number := s.Listed[i]
		g, style := s.Communities[number], styleOf(s.CommunityInk(number))
		v.drawRow(row, groupRow{(style | canvas.Reverse | canvas.Bold).Span(strconv.Itoa(int(number) + 1)), len(g.Users), s.Names(g.Leaders), g.Received})
	})
}

func (v *View) drawClosed(c canvas.Canvas, focused bool) {
	inside := c.Pane("Vouch for each other", focused)
	c.Caption(canvas.Muted, format.Counted(len(v.closed), "closed group"))
	v.closedList.Draw(drawHeadings(inside), focused, func(row canvas.Canvas, i int) {
		g := v.closed[i]
		v.drawRow(row, groupRow{canvas.Warn.Span("▲"), len(g.Users), g.Leaders, g.Received})
	})
}
