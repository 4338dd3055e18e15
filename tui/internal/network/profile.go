package network

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/internal/view/profile"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A profileSide is which of a user's statements are shown.
type profileSide int

const (
	saidAbout profileSide = iota
	saidBy
	profileSides
)

// A profileView shows all that is said about one user and by them, in place of the panes.
type profileView struct {
	reading *screen.Query
	user    model.Name
	order   profile.Order
	side    profileSide
	// read is nil until this user's profile has been read.
	read     *profile.Profile
	list     widget.List
	timeline timelineChart
	panes    *pane.Set
}

// openProfile opens on the map's selected entry while the map has the keys, and else on the focused user.
func (s *Screen) openProfile() {
	if s.onMap() && s.selected() != "" {
		s.ShowProfile(s.selected())
	} else {
		s.ShowProfile(s.state.Focus)
	}
}

// ShowProfile opens a user's profile in place of the panes.
func (s *Screen) ShowProfile(user model.Name) {
	p := s.profile
	p.reading.Reset()
	s.mode, p.user, p.side, p.read = inProfile, user, saidAbout, nil
	p.list.SetLen(0)
}

func (p *profileView) refresh(state session.State) {
	type profileKey struct {
		session.Place
		user  model.Name
		order profile.Order
	}
	key := profileKey{state.Place, p.user, p.order}
	screen.Read(p.reading, key, state.Revision, func(ctx context.Context) (*profile.Profile, error) {
		return networkview.ReadProfile(ctx, key.Place, key.user, key.order)
	}, func(read *profile.Profile) { p.read = read })
	p.list.SetLen(len(p.shown().Rows))
}

func (p *profileView) shown() *profile.Side {
	switch {
	case p.read == nil:
		return &profile.Side{}
	case p.side == saidBy:
		return &p.read.By
	}
	return &p.read.About
}

func (s *Screen) profileKeys() []screen.Binding {
	p := s.profile
	withRow := func(key, hint, help string, do func(model.Name)) screen.Binding {
		rows := p.shown().Rows
		return screen.Bind(key, hint, help, func() { do(rows[p.list.Cursor()].User) }).Unless(p.list.Cursor() >= len(rows), "Nobody is selected.")
	}
	return slices.Concat([]screen.Binding{
		s.closeKey("esc"),
		screen.Bind("v", [...]string{saidAbout: "by them", saidBy: "about them"}[p.side], "Show what is said about the user, or by them", func() {
			p.side = screen.Cycle(p.side, 1, profileSides)
			p.list.Select(0)
		}),
		screen.BindPair("left h", "right l", "sort", "Order by time, weight or name", func(delta int) {
			p.order = screen.Cycle(p.order, delta, profile.Orders)
			p.list.Select(0)
		}),
		withRow("i", "profile", "Show the selected user's profile", s.ShowProfile),
		withRow("enter", "walk", "Walk to the selected user", s.walkTo),
		screen.Bind("/", "find", "Show any other user's profile", func() {
			s.prompt.AskUser(s.searching, s.state.Place, "profile of", "show", s.ShowProfile)
		}),
	}, p.list.Bindings())
}

const (
	statementsPane pane.Name = "statements"
	timelinePane   pane.Name = "timeline"
	predictionPane pane.Name = "prediction"
)

func (s *Screen) newProfilePanes() *pane.Set {
	p := s.profile
	return pane.NewSet(s.profileLayout,
		pane.Pane{Name: statementsPane, About: "All that is said about one user, or by them", Help: statementsHelp, Draw: func(c canvas.Canvas, focused bool) {
			p.drawStatements(c, focused, s.state.Names())
		}},
		pane.Pane{Name: timelinePane, About: "Trust and distrust over time", Help: timelineHelp, Draw: func(c canvas.Canvas, focused bool) {
			p.timeline.draw(c, focused, p.shown())
		}},
		pane.Pane{Name: predictionPane, About: "Whether the viewer would trust them", Help: predictionHelp, Draw: func(c canvas.Canvas, focused bool) {
			s.predictor.about(p.user).draw(c.Pane(s.state.Names().FitPair("Would %s trust %s?", s.state.Focus, p.user, c.W-4), focused).Pad(1))
		}})
}

func (s *Screen) profileLayout(size canvas.Size) pane.Layout {
	p, side, rest := s.profile, s.profile.shown(), canvas.Flex(1)
	var prediction pane.Layout
	if p.user != s.state.Focus {
		prediction = pane.At(predictionPane, min(s.predictor.about(p.user).height(size.W-4)+2, max((size.H+1)*2/5, 5)))
	}
	timeline := pane.At(timelinePane, rest).When(side.Undated() < len(side.Rows))
	return pane.Rows(0, pane.Cols(rest, timeline, pane.At(statementsPane, min(max(size.W*2/5, 32), 52))), prediction)
}

func (s *Screen) drawProfile(c canvas.Canvas) {
	p, names, pen := s.profile, s.state.Names(), c.Pad(1).Line(0)
	if p.read == nil {
		pen.Put(canvas.Warn, "reading…")
		return
	}
	summary, user := " "+p.read.Summary()+".", names.WithName(p.user)
	if room := max(pen.Room()-len(summary), 10); canvas.Width(user) > room {
		user = names.Fit(p.user, room)
	}
	pen.Put(canvas.Accent|canvas.Bold, user).Put(canvas.Plain, summary)
	p.panes.Draw(c.Below(1))
}

func dayHeading(calendar model.Calendar) string {
	if calendar == model.Numbers {
		return "time"
	}
	return "day"
}

func (p *profileView) drawStatements(area canvas.Canvas, focused bool, names *naming.Directory) {
	title, who, rows := "Said about ", "from", p.shown().Rows
	if p.side == saidBy {
		title, who = "Said by ", "to"
	}
	c := area.Pane(title+names.Fit(p.user, area.W-4-len(title)), focused)
	if len(rows) == 0 {
		c.Text(2, 0, canvas.Muted, "Nothing.")
		return
	}
	order := [...]string{profile.Newest: "newest first", profile.Oldest: "oldest first", profile.Lowest: "lowest first", profile.Highest: "highest first", profile.ByName: "by name"}
	caption, dated := order[p.order], p.shown().Undated() < len(rows)
	if !dated && (p.order == profile.Newest || p.order == profile.Oldest) {
		caption = "undated"
	}
	area.Caption(canvas.Muted, format.Count(len(rows))+" · "+caption)
	columns := func(row canvas.Canvas) []canvas.Canvas {
		const weight, day, mostName = 7, len(" 2006-01-02"), 29
		return row.Cols(min(row.W-weight-day, mostName), weight, day)
	}
	heading := columns(widget.Heading(c, 0))
	heading[0].Text(0, 0, canvas.Muted, who)
	heading[1].Line(0).Right(canvas.Muted, "weight")
	if dated {
		heading[2].Text(1, 0, canvas.Muted, dayHeading(p.shown().Calendar))
	}
	p.list.Draw(c.Below(1), true, func(line canvas.Canvas, i int) {
		row, cells, style := rows[i], columns(line), canvas.Good
		if row.Weight < 0 {
			style = canvas.Bad
		}
		cells[0].Text(0, 0, canvas.Plain, names.Fit(row.User, cells[0].W))
		cells[1].Line(0).Right(style, profile.Signed(row.Weight))
		cells[2].Text(1, 0, canvas.Muted, p.shown().Calendar.Day(row.Time))
	})
}
