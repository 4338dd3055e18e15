package network

import (
	"context"
	"maps"
	"slices"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// inView returns the rows that the map and the matrix show: their first, if another user's map is on its way.
func (s *Screen) inView(sizes map[pane.Name]canvas.Size) (in networkview.InView) {
	const borders = 2
	entries, drawing := max(sizes[MapPane].H-borders, 1), max(sizes[AroundPane].H-borders, 0)
	candidates := max(drawing-pathRows(drawing)-matrixCaptionRows, 0)
	if shown := s.entries.computed; shown == nil || !shown.Shows(s.state, shown.Depth) {
		in.Entries.End, in.Candidates.End = entries, candidates
		return in
	}
	in.Entries.First, in.Entries.End = s.entries.list.Window(entries)
	in.Candidates = s.candidatesInView(candidates)
	return in
}

func (s *Screen) readMap(in networkview.InView) {
	type mapKey struct {
		session.Place
		user   model.Name
		depth  trust.Ring
		limits trust.Limits
	}
	state, depth, previous := s.state, s.depth, s.entries.computed
	screen.Read(s.reading, mapKey{state.Place, state.Focus, depth, state.Limits}, state.Revision, func(ctx context.Context) (*networkview.Map, error) {
		return networkview.ReadMap(ctx, state, depth, in, previous)
	}, func(shown *networkview.Map) {
		if shown == nil || previous == nil || !previous.Shows(state, shown.Depth) {
			s.around.viewport = around.Viewport{}
		}
		s.entries.show(shown)
		if s.recommending && shown != nil {
			s.recommend()
		}
	})
}

// readOpinions reads those that the rows in view lack, and those of the rows around them.
func (s *Screen) readOpinions(in networkview.InView) {
	shown, known := s.entries.computed, s.entries.opinions
	if shown == nil || !shown.Shows(s.state, shown.Depth) {
		return
	}
	lacking := func(in networkview.InView) []int {
		return slices.DeleteFunc(shown.Positions(in), func(i int) bool { return known[i].Vouchers != nil })
	}
	if len(lacking(in)) == 0 {
		return
	}
	positions := lacking(in.Widened())
	screen.Read(s.scrolling, shown, in, func(context.Context) (map[int]networkview.Opinions, error) {
		return shown.ReadOpinions(positions)
	}, func(read map[int]networkview.Opinions) { maps.Copy(known, read) })
}
