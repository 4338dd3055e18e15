package network

import (
	"context"
	"fmt"
	"math"

	"github.com/dustin/go-humanize/english"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// leaders is how many of the most trusted, and of the most distrusted, the overview lists.
const leaders = 50

// An overviewView describes the shape of the whole context.
type overviewView struct {
	reading *screen.Query
	place   session.Place
	stats   trust.Stats
	shape   *trust.Overview

	trusted, distrusted leaderList
	panes               *pane.Set
}

const (
	trustedPane    pane.Name = "trusted"
	distrustedPane pane.Name = "distrusted"
	factsPane      pane.Name = "facts"
	friendsPane    pane.Name = "friends"
	followersPane  pane.Name = "followers"
	mapSizesPane   pane.Name = "maps"
)

func newOverview(env *screen.Env) *overviewView {
	o := &overviewView{reading: env.Query()}
	list := func(name pane.Name, verb string, leaders *leaderList, style canvas.Style) pane.Pane {
		return pane.Pane{Name: name, About: "The most " + string(name) + " users", Help: leadersHelp(verb), Draw: func(c canvas.Canvas, focused bool) {
			leaders.draw(o.counted(c.Pane("Most "+string(name), focused)), o.place.Names(), style, leaders == o.focusedList())
		}}
	}
	histogram := func(name pane.Name, title string, help pane.Help, of func() trust.Distribution) pane.Pane {
		return pane.Pane{Name: name, About: title, Help: help, Draw: func(c canvas.Canvas, focused bool) {
			o.counted(c.Pane(title, focused))
			if o.shape != nil {
				drawDistribution(c, title, of())
			}
		}}
	}
	o.panes = pane.NewSet(overviewLayout,
		list(trustedPane, "trust", &o.trusted, canvas.Good), list(distrustedPane, "distrust", &o.distrusted, canvas.Bad),
		pane.Pane{Name: factsPane, About: "The context in a few figures", Help: factsHelp, Draw: o.drawFacts},
		histogram(friendsPane, "Users by how many they trust", histogramHelp("friends", glossary.Friend), func() trust.Distribution { return o.shape.Trustmaps }),
		histogram(followersPane, "Users by followers", histogramHelp("followers", glossary.Follower), func() trust.Distribution { return o.shape.Followers }),
		histogram(mapSizesPane, "Users by the size of their map", histogramHelp("users in their map", glossary.Map), func() trust.Distribution { return o.shape.Maps }),
	)
	return o
}

func overviewLayout(canvas.Size) pane.Layout {
	rest := canvas.Flex(1)
	return pane.Rows(0, pane.At(factsPane, 4), pane.Cols(rest,
		pane.Rows(canvas.Flex(3), pane.At(friendsPane, rest), pane.At(followersPane, rest), pane.At(mapSizesPane, rest)),
		pane.Rows(canvas.Flex(2), pane.At(trustedPane, rest), pane.At(distrustedPane, rest))))
}

// counted returns the inside of a pane once there are figures for it. Until then it says so there, and returns no room.
func (o *overviewView) counted(inside canvas.Canvas) canvas.Canvas {
	if o.shape != nil {
		return inside
	}
	inside.Centre(inside.H/2, canvas.Warn, "counting…")
	return inside.Sub(0, 0, 0, 0)
}

// A leaderList lists the leaders of one kind.
type leaderList struct {
	leaders []trust.Leader
	list    widget.List
}

func (l *leaderList) show(leaders []trust.Leader) {
	l.leaders = leaders
	l.list.SetLen(len(leaders))
}

func (o *overviewView) refresh(state session.State) {
	o.stats = state.Stats()
	if state.Place != o.place {
		o.place, o.shape = state.Place, nil
		o.trusted.show(nil)
		o.distrusted.show(nil)
	}
	screen.Read(o.reading, state.Place, state.Revision, func(ctx context.Context) (trust.Overview, error) {
		return session.Read(state.Place, func(v *trust.View) (trust.Overview, error) { return v.Overview(ctx, leaders) })
	}, func(shape trust.Overview) {
		o.shape = &shape
		o.trusted.show(shape.MostTrusted)
		o.distrusted.show(shape.MostDistrusted)
	})
}

// focusedList returns the list that has the keys.
func (o *overviewView) focusedList() *leaderList {
	if o.panes.Focused() == distrustedPane {
		return &o.distrusted
	}
	return &o.trusted
}

func (s *Screen) visitLeader() {
	if l := s.overview.focusedList(); len(l.leaders) > 0 {
		s.walkTo(l.leaders[l.list.Cursor()].Name)
	}
}

func (o *overviewView) drawFacts(c canvas.Canvas, focused bool) {
	facts := c.Pane("Overview of #"+string(o.stats.Context), focused).Pad(1)
	pen := facts.Line(0)
	if o.stats.Unbuilt > 0 {
		c.Caption(canvas.Muted, format.Count(o.stats.Unbuilt)+" of "+format.Counted(o.stats.Users, "map")+" not built: those are counted at each read")
	}
	fact := func(count int, one, many string) {
		pen.Put(canvas.Bold, format.Count(count)).Put(canvas.Muted, " "+english.PluralWord(count, one, many)+"   ")
	}
	fact(o.stats.Users, "user", "users")
	fact(o.stats.Trusts, "trust", "trusts")
	fact(o.stats.Distrusts, "distrust", "distrusts")
	if o.shape == nil {
		return
	}
	pen.Put(canvas.Bold, format.Percent(o.shape.Reciprocity)).Put(canvas.Muted, " mutual")
	pen = facts.Line(1)
	fact(o.shape.Components, "component", "components")
	fact(o.shape.LargestComponent, "user in the largest", "users in the largest")
	pen.Put(canvas.Bold, format.Count(o.shape.LargestStrong)).Put(canvas.Muted, " all reach each other")
}

// drawDistribution scales its columns by logarithm, or the long tail would not show.
func drawDistribution(c canvas.Canvas, title string, d trust.Distribution) {
	inside := c.Sub(2, 1, c.W-4, c.H-2)
	c.Caption(canvas.Muted, fmt.Sprintf("median %s · mean %s · largest %s", format.Count(d.Median), format.Tenths(d.Mean), format.Count(d.Largest)))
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
			column.Centre(column.H-1-int(math.Ceil(share*float64(column.H-1))), canvas.Muted, format.Short(b.Users))
			column = column.Below(1)
		}
		widget.Column(column, canvas.Info, share)
		if pitch > len(d.Histogram[len(d.Histogram)-1].String()) {
			inside.Sub(i*pitch, 0, pitch-1, inside.H).Centre(inside.H-1, canvas.Plain, b.String())
		} else if pitch > 0 && i%((4+pitch)/pitch) == 0 {
			inside.Text(i*pitch, inside.H-1, canvas.Plain, format.Short(b.Least))
		}
	}
	if note, pen := " log scale ", c.Pad(1).Line(0).Skip(len(title)+2); len(note) <= pen.Room() {
		pen.Right(canvas.Muted, note)
	}
}

func (l *leaderList) draw(inside canvas.Canvas, names *naming.Directory, style canvas.Style, focused bool) {
	if len(l.leaders) == 0 {
		inside.Text(2, 0, canvas.Muted, "Nobody.")
		return
	}
	longest, most := 0, l.leaders[0].Count
	for _, leader := range l.leaders {
		longest = max(longest, canvas.Width(names.Show(leader.Name)))
	}
	l.list.Draw(inside, focused, func(row canvas.Canvas, i int) {
		leader := l.leaders[i]
		pen := row.Line(0).Cell(min(longest, row.W/2), canvas.Plain, names.Fit(leader.Name, min(longest, row.W/2)))
		pen.Number(len(format.Count(most))+2, canvas.Plain, format.Count(leader.Count)).Skip(1)
		widget.Rule(pen.Take(pen.Room()), style, format.Share(leader.Count, most))
	})
}
