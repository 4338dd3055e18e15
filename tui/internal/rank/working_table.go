package rank

import (
	"fmt"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A workingColumn is a column of the table.
type workingColumn struct {
	heading string
	// width is the least for a column that stretches.
	width, stretch int
	draw           func(c canvas.Canvas, row rankview.WorkingRow)
}

var (
	workingParts = []pane.Name{"trusts", "had", "received", "keeps", "now", "bar", "end"}
	// workingPriority has the column that matters most first.
	workingPriority = []pane.Name{"now", "received", "keeps", "had", "trusts", "end", "bar"}
)

func (s *Screen) workingColumns(w *rankview.Working) map[pane.Name]workingColumn {
	number := func(heading string, style canvas.Style, of func(rankview.WorkingRow) float64) workingColumn {
		return workingColumn{heading: heading, width: max(len(heading), len(amount(w.Total))) + 2, draw: func(c canvas.Canvas, row rankview.WorkingRow) {
			if x := of(row); x > 0 {
				c.Line(0).Right(style, amount(x))
			} else {
				c.Line(0).Right(canvas.Muted, "0")
			}
		}}
	}
	most := 0.0
	for _, row := range w.Rows {
		most = max(most, row.Now, row.Final)
	}
	columns := map[pane.Name]workingColumn{
		"trusts": {heading: "trusts", width: 7, stretch: 1, draw: func(c canvas.Canvas, row rankview.WorkingRow) {
			c.Text(0, 0, canvas.Muted, s.trustmapText(w, row.User, c.W))
		}},
		"had": number("had", canvas.Plain, func(r rankview.WorkingRow) float64 { return r.Before }),
		"received": {heading: "receives", width: 27, stretch: 3, draw: func(c canvas.Canvas, row rankview.WorkingRow) {
			c.Text(0, 0, canvas.Good, s.receivedText(w, row, c.W))
		}},
		"now": number("has now", canvas.Bold, func(r rankview.WorkingRow) float64 { return r.Now }),
		"bar": {width: 8, stretch: 2, draw: func(c canvas.Canvas, row rankview.WorkingRow) { widget.Bar(c, canvas.Info, row.Now/most) }},
		"end": number("at the end", canvas.Muted, func(r rankview.WorkingRow) float64 { return r.Final }),
	}
	if w.Metric == metrics.Appleseed {
		columns["keeps"] = number("keeps", canvas.Good, func(r rankview.WorkingRow) float64 { return r.Now - r.Before })
	}
	return columns
}

// fitColumns returns the columns that are selected and have room, from left to right.
func (s *Screen) fitColumns(w *rankview.Working, room int) (fitted []workingColumn) {
	columns, taken := s.workingColumns(w), map[pane.Name]bool{}
	for _, part := range workingPriority {
		if column, exists := columns[part]; exists && s.panes.Shows(workingPane, part) && column.room() <= room {
			taken[part], room = true, room-column.room()
		}
	}
	for _, part := range workingParts {
		if taken[part] {
			fitted = append(fitted, columns[part])
		}
	}
	const mostSpare = 36 // more would put a row's numbers too far apart
	shares, room := 0, min(room, mostSpare)
	for _, column := range fitted {
		shares += column.stretch
	}
	for i, column := range fitted {
		fitted[i].width = column.room() + room*column.stretch/max(shares, 1)
	}
	return fitted
}

// textGap stands before a column of text.
const textGap = 2

func (c workingColumn) room() int { return c.width + textGap*min(c.stretch, 1) }

func (s *Screen) drawWorking(c canvas.Canvas, focused bool) {
	w := s.working.shown
	if w == nil {
		c.Pane("Step by step", focused)
		caption(c, s.working.query, "")
		return
	}
	inside := c.Pane(workingTitle(w), focused)
	note := fmt.Sprintf("the numbers add up to %d", rankview.Walkers)
	if w.Metric == metrics.Appleseed {
		note = fmt.Sprintf("%s of %s kept so far", amount(w.Total), plainNumber(w.Params.Energy))
	}
	if len(w.Rows) < w.Web.Len() {
		note = fmt.Sprintf("the first %d of %s", len(w.Rows), format.Counted(w.Web.Len(), "user"))
	}
	caption(c, s.working.query, note)
	names := len("user")
	for _, row := range w.Rows {
		names = max(names, min(canvas.Width(s.userText(w, row.User)), nameWidth, inside.W/5))
	}
	columns := s.fitColumns(w, inside.W-widget.ListMargins-names)
	cells := func(row canvas.Canvas, name string, style canvas.Style, draw func(canvas.Canvas, workingColumn)) {
		pen := row.Line(0).Cell(names, style, name)
		for _, column := range columns {
			gap := column.room() - column.width
			draw(pen.Skip(gap).Take(column.width-gap), column)
		}
	}
	cells(widget.Heading(inside, 0), "user", canvas.Muted, func(c canvas.Canvas, column workingColumn) {
		if column.stretch > 0 {
			c.Text(0, 0, canvas.Muted, column.heading)
		} else {
			c.Line(0).Right(canvas.Muted, column.heading)
		}
	})
	// The cursor only scrolls, so it is not highlighted.
	s.working.rows.Draw(inside.Below(1), false, func(c canvas.Canvas, i int) {
		row := w.Rows[i]
		cells(c, s.place.Names().Fit(w.Web.Graph.Users[row.User], names), canvas.Plain, func(c canvas.Canvas, column workingColumn) { column.draw(c, row) })
	})
}

func workingTitle(w *rankview.Working) string {
	switch {
	case w.Step == 0:
		return w.Metric.Name + ", at the start"
	case w.Last:
		return fmt.Sprintf("%s, step %d: the end", w.Metric.Name, w.Step)
	}
	return fmt.Sprintf("%s, step %d", w.Metric.Name, w.Step)
}

func (s *Screen) userText(w *rankview.Working, user model.UserID) string {
	return s.place.Names().Fit(w.Web.Graph.Users[user], nameWidth)
}

func (s *Screen) trustmapText(w *rankview.Working, user model.UserID, width int) string {
	trusted := w.Web.Trustmap(user)
	if len(trusted) == 0 {
		return "nobody"
	}
	var names []string
	for _, to := range trusted[:min(len(trusted), width)] {
		names = append(names, s.userText(w, to))
	}
	if list := strings.Join(names, ", "); canvas.Width(list) <= width {
		return list
	}
	if count := format.Counted(len(trusted), "user"); len(count) <= width {
		return count
	}
	return format.Short(len(trusted))
}

// receivedText gives each transfer if they all fit, and else their sum.
func (s *Screen) receivedText(w *rankview.Working, row rankview.WorkingRow, width int) string {
	if row.Received == 0 {
		return ""
	} else if w.Step == 0 {
		return amount(row.Received) + " to start with"
	}
	var terms []string
	for _, t := range row.Transfers[:min(len(row.Transfers), width)] {
		terms = append(terms, amount(t.Amount)+" from "+s.userText(w, t.From))
	}
	others := "from " + format.Counted(len(row.Transfers), "user")
	if row.User == w.Rows[0].User && w.Returned > 0 {
		terms, others = append(terms, amount(w.Returned)+" coming back"), "in all"
	}
	if sum := strings.Join(terms, " + "); canvas.Width(sum) <= width {
		return sum
	}
	return amount(row.Received) + " " + others
}
