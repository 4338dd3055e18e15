package network

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
)

// The panes.
const (
	UsersPane    pane.Name = "users"
	MapPane      pane.Name = "map"
	AroundPane   pane.Name = "around"
	OpinionsPane pane.Name = "opinions"
	FilterPane   pane.Name = "filter"
	ReplayPane   pane.Name = "replay"
	ChangesPane  pane.Name = "changes"
)

func (s *Screen) newPanes() *pane.Set {
	return pane.NewSet(s.layout,
		pane.Pane{Name: UsersPane, About: "Everyone in the context", Help: usersHelp, Draw: s.users.draw},
		pane.Pane{Name: MapPane, About: "Whom the viewer can trust, best first", Help: mapHelp, Draw: s.drawMap},
		pane.Pane{Name: AroundPane, About: "A drawing of who trusts whom around the viewer", Help: aroundHelp, Draw: s.drawAround},
		pane.Pane{Name: OpinionsPane, About: "What friends say about the selected user, and when", Help: opinionsHelp, Draw: s.drawOpinions},
		pane.Pane{Name: FilterPane, About: "The map as a Bloom filter", Help: filterHelp, Draw: s.entries.drawFilter},
		pane.Pane{Name: ReplayPane, About: "How far the replay has got", Help: replayHelp, Draw: s.player.draw},
		pane.Pane{Name: ChangesPane, About: "The latest changes, and whom they have reached", Help: changesHelp, Draw: func(c canvas.Canvas, focused bool) {
			s.feed.draw(c, focused, s.state.Names())
		}},
	)
}

func (s *Screen) layout(size canvas.Size) pane.Layout {
	users := min(max(size.W/5-2, 18), 36)
	if s.state.Names().HasLabels() {
		users = min(max(size.W/5, 18), 40)
	}
	filter := min(max(size.H*3/10, 5), 15)
	if size.H >= 20 {
		filter = max(filter, 7)
	}
	rest := canvas.Flex(1)
	return pane.Rows(rest,
		pane.Cols(rest,
			pane.At(UsersPane, users),
			pane.Rows(rest, pane.At(AroundPane, rest), pane.At(OpinionsPane, filter).OpenIf(false)),
			pane.Rows(max((size.W-users)*43/100, min(31, size.W/2)), pane.At(MapPane, rest), pane.At(FilterPane, filter)),
		),
		pane.At(ReplayPane, 3).When(s.player.replay != nil),
		pane.At(ChangesPane, min(max(size.H/8, 3), 8)),
	)
}

// Panes implements [pane.Owner].
func (s *Screen) Panes() *pane.Set {
	switch {
	case s.opener.Showing():
	case s.mode == inOverview:
		return s.overview.panes
	case s.mode == inProfile:
		return s.profile.panes
	case s.mode == browsing:
		return s.shownPanes()
	}
	return nil
}

// onMap reports whether the keys move through the map, as they do in every pane but the list of users.
func (s *Screen) onMap() bool { return s.panes.Focused() != UsersPane }

// toMap gives the map the keys, unless it has them.
func (s *Screen) toMap() {
	if !s.onMap() {
		s.panes.Next(1)
	}
}

// toUsers gives the list of users the keys, unless it is hidden.
func (s *Screen) toUsers() {
	if !s.panes.Hidden(UsersPane) {
		s.panes.Focus(UsersPane)
	}
}

func (s *Screen) drawMap(c canvas.Canvas, focused bool) {
	s.entries.draw(s.drawLimits(c), mapState{
		focused: focused && s.mode == browsing, hasKeys: s.onMap() && s.mode == browsing,
		deepening: s.reading.Running() && s.depth != s.entries.depth(), changing: s.animation.lights(s.state.Focus),
	})
}

// Draw draws the panes, and whatever is open over them.
func (s *Screen) Draw(c canvas.Canvas) {
	if s.mode == inOverview {
		s.overview.panes.Draw(c)
		return
	}
	if s.mode == inProfile {
		s.drawProfile(c)
		s.prompt.Draw(c)
		return
	}
	s.shownPanes().Draw(c)
	if changes, drawn := s.panes.Drawn(ChangesPane); drawn {
		s.animation.drawCaption(changes.Row(0))
	} else {
		s.animation.drawCaption(c.Row(c.H - 1))
	}
	switch s.mode {
	case explaining:
		s.why.drawDialog(c, s.predictor, s.walkTo)
	case previewing:
		s.whatIf.draw(c, s.state.Names())
	default:
	}
	s.prompt.Draw(c)
	s.opener.Draw(c)
}
