package rank

import (
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The widths of the parts of a metric's cell. Where the score does not fit, the
// metric that orders the table shows it in place of the difference, which is 0.
const (
	placeWidth  = 5
	shiftWidth  = 6
	scoreWidth  = 8
	ringWidth   = len(" indirect")
	vouchWidth  = 6
	warnWidth   = 5
	acceptWidth = 9
	nameWidth   = 16
	// In a window that is too narrow for everything, the names keep this much, and the differences go.
	leastNameWidth = 10
)

func (s *Screen) rows() []model.UserID {
	if s.ranks.Rankings == nil {
		return nil
	}
	return s.ranks.Rankings.Column(s.ranks.Metric).Rows
}

func (s *Screen) selected() (user model.UserID, ok bool) {
	if rows := s.rows(); s.table.Cursor() < len(rows) {
		return rows[s.table.Cursor()], true
	}
	return 0, false
}

// placeCursor keeps the cursor on the chosen user while they are listed.
func (s *Screen) placeCursor() {
	s.table.SetLen(len(s.rows()))
	if user, ok := s.selected(); ok && s.chosen != "" && s.ranks.Rankings.Name(user) != s.chosen {
		if row := s.rowOf(s.chosen); row >= 0 {
			s.table.Select(row)
		}
	}
}

func (s *Screen) rowOf(name model.Name) int {
	if user, found := s.ranks.Rankings.Web.Graph.Find(name); found {
		return slices.Index(s.rows(), user)
	}
	return -1
}

func (s *Screen) turnMetric(delta int) {
	all := metrics.All()
	s.ranks.Metric = all[screen.Cycle(slices.Index(all, s.ranks.Metric), delta, len(all))]
}

func (s *Screen) drawTable(area canvas.Canvas, focused bool) {
	rankings, viewer := s.ranks.Rankings, s.session.State().Focus
	if rankings != nil {
		viewer = rankings.Name(rankings.Viewer)
	}
	title := fmt.Sprintf("Whom should %s trust? Places by each metric", s.place.Names().Fit(viewer, max(area.W-60, 8)))
	if s.ranks.Lab {
		title += ", under attack"
	}
	c := area.Pane(title, focused)
	idea := s.ranks.Metric.Name + " " + s.ranks.Metric.Idea
	if s.ranks.Metric == metrics.EigenTrust && (rankings == nil || len(rankings.Pretrusted) == 0) {
		idea = "eigentrust restarts at the viewer, like pagerank, until p pretrusts someone"
	} else if s.ranks.Metric == metrics.EigenTrust {
		idea += " ★"
	}
	if rankings != nil && rankings.Hidden > 0 {
		idea = format.Counted(rankings.Hidden, "user") + " hidden by the limits on vouchers and warnings"
	}
	caption(area, s.rankings, idea)

	heading := s.tableColumns(widget.Heading(c, 0))
	heading[1].Line(0).Right(canvas.Muted, "depth")
	heading[2].Line(0).Right(canvas.Muted, "vouch")
	heading[3].Line(0).Right(canvas.Muted, "warn")
	for i, m := range metrics.All() {
		style := canvas.Series(i)
		if m == s.ranks.Metric {
			style |= canvas.Bold | canvas.Underline
		}
		heading[firstMetric+i].Text(1, 0, style, m.Name)
		heading[firstMetric+i].OnClick(func(_, _ int) { s.ranks.Metric = m })
	}
	if rankings == nil {
		s.drawWaiting(c.Below(1))
		return
	}
	users := format.Counted(s.table.Len(), "user")
	if len(users) > heading[0].W {
		users = format.Short(s.table.Len()) + " users"
	}
	heading[0].Text(0, 0, canvas.Muted, users)
	if s.table.Len() == 0 {
		c.Centre(c.H/2, canvas.Muted, "No metric reaches anyone from here.")
	}
	rows := s.rows()
	s.table.Draw(c.Below(1), !s.slidersFocused(), func(c canvas.Canvas, i int) { s.drawRow(s.tableColumns(c), rows[i]) })
}

// firstMetric is the position of the first metric among a row's columns.
const firstMetric = 4

// rankingsParts names the columns after the user's.
func rankingsParts() []pane.Name {
	return append([]pane.Name{"depth", "vouch", "warn"}, lossParts()[:metrics.Count]...)
}

// selectColumns takes the widths of the columns that are left out, and gives them to the metrics that stay.
func (s *Screen) selectColumns(widths []int, room int) []int {
	const widest = 36
	var scoring []int
	for i, part := range rankingsParts() {
		widths[i] = s.widthOf(rankingsPane, part, widths[i])
		if i >= firstMetric-1 && widths[i] > 0 {
			scoring = append(scoring, i)
		} else {
			room -= widths[i]
		}
	}
	if len(scoring) < metrics.Count {
		for _, i := range scoring {
			widths[i] = min(max(room-nameWidth, 0)/len(scoring), widest)
		}
	}
	return widths
}

// tableColumns cuts a row into the name, the ring, the vouchers, the warnings and a cell for each metric.
func (s *Screen) tableColumns(row canvas.Canvas) []canvas.Canvas {
	// The last metric only accepts or not, so it has no use for more room.
	const scoring = metrics.Count - 1
	room, ring := row.W-vouchWidth-warnWidth, ringWidth
	if row.W < 96 {
		ring = 0
	}
	accept := min(acceptWidth, max(room-leastNameWidth, 0)/metrics.Count)
	cell := min(placeWidth+shiftWidth+1, max(room-leastNameWidth-accept, 0)/scoring)
	if spare := (room - ringWidth - nameWidth - accept) / scoring; spare >= cell+scoreWidth {
		cell = min(spare, 36)
	}
	widths := append(slices.Repeat([]int{cell}, scoring), accept)
	if cell == placeWidth+shiftWidth { // a score takes one cell more than a difference
		widths[slices.Index(metrics.All(), s.ranks.Metric)]++
	}
	cells := row.Cols(append([]int{canvas.Flex(1)}, s.selectColumns(append([]int{ring, vouchWidth, warnWidth}, widths...), row.W)...)...)
	cells[firstMetric].Set(0, 0, canvas.Faint, '│')
	return cells
}

func (s *Screen) drawRow(cells []canvas.Canvas, user model.UserID) {
	rankings := s.ranks.Rankings
	style := canvas.Plain
	if s.isFake(user) {
		style = canvas.Bad
	}
	cells[0].Text(0, 0, style, s.place.Names().Fit(rankings.Name(user), cells[0].W))
	if ring, reached := rankings.Distance(user); reached && ring > 0 {
		cells[1].Line(0).Right(canvas.Muted, format.Depth(ring-1))
	}
	if vouchers := rankings.Tally.Vouchers[user]; vouchers > 0 {
		cells[2].Line(0).Right(canvas.Plain, format.Short(vouchers))
	}
	if warnings := rankings.Tally.Warnings[user]; warnings > 0 {
		cells[3].Line(0).Right(canvas.Bad, "✗"+format.Short(warnings))
	}
	for i, column := range rankings.Columns {
		s.drawCell(cells[firstMetric+i], column, user, canvas.Series(i))
	}
}

func (s *Screen) isFake(user model.UserID) bool { return lab.IsFake(s.ranks.Rankings.Name(user)) }

func (s *Screen) drawCell(c canvas.Canvas, column rankview.Column, user model.UserID, colour canvas.Style) {
	pen, place := c.Line(0), column.Places[user]
	switch {
	case place == 0:
		pen.Number(placeWidth, canvas.Faint, "·")
		return
	case column.Metric == metrics.Advogato:
		pen.Number(placeWidth, canvas.Good, "✓")
		return
	}
	number := pen.Take(placeWidth).Line(0).Right(canvas.Plain, format.Short(place))
	if column.Metric == metrics.EigenTrust && slices.Contains(s.ranks.Rankings.Pretrusted, user) {
		number.Right(colour, "★")
	}
	if c.W < placeWidth+shiftWidth {
		return
	}
	wide := c.W >= placeWidth+shiftWidth+scoreWidth
	if wide || column.Metric != s.ranks.Metric {
		s.drawShift(pen.Take(shiftWidth), user, place)
	}
	if score := column.Scores[user]; wide {
		pen.Number(scoreWidth-2, canvas.Muted, format.Score(score)).Skip(1)
		widget.Rule(pen.Take(pen.Room()-1), colour, score/column.Ranking[0].Score)
	} else {
		pen.Skip(1).Put(canvas.Muted, format.Score(score))
	}
}

// drawShift marks how far a place is from the user's place under the metric that orders the table.
func (s *Screen) drawShift(c canvas.Canvas, user model.UserID, place int32) {
	base := s.ranks.Rankings.Column(s.ranks.Metric).Places[user]
	switch {
	case base == 0 || s.ranks.Metric == metrics.Advogato:
	case place < base:
		c.Text(1, 0, canvas.Good, "▲"+format.Short(base-place))
	case place > base:
		c.Text(1, 0, canvas.Bad, "▼"+format.Short(place-base))
	}
}

// find also looks among the fakes, whom the context does not know.
func (s *Screen) find() {
	s.prompt.AskUser(s.search, s.place, "find", "select", func(user model.Name) {
		if s.ranks.Rankings == nil || s.rowOf(user) < 0 {
			s.env.Say("No metric ranks %s here.", s.place.Names().Show(user))
			return
		}
		s.chosen = user
	}, lab.Fakes(s.ranks.Rankings.Web)...)
}
