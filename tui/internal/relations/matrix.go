package relations

import (
	"fmt"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

func (s *Screen) drawMatrix(c canvas.Canvas, focused bool) {
	inside := c.Pane(canvas.Fit(s.title(), c.W-pagesWidth-4), focused)
	c.Caption(canvas.Muted, s.caption())

	s.drawRuler(s.cellsOf(widget.Heading(inside, 0).Line(0), canvas.Muted, s.rowNoun(), ""))
	s.events.Draw(inside.Sub(0, 1, inside.W, s.eventRows()), s.onMatrix(), s.drawEvent)
	if analysis := s.state.Analysis; analysis != nil && len(s.state.Terms()) > 0 {
		line := widget.Heading(inside, inside.H-1).Line(0)
		s.drawCells(s.cellsOf(line, canvas.Accent|canvas.Bold, "= combined", format.Count(analysis.Row.Count())), analysis.Row, false)
	}
}

func (s *Screen) rowNoun() string {
	if s.state.Matrix.Relation == nil {
		return "viewer"
	}
	return "event"
}

func (s *Screen) title() string {
	m := s.state.Matrix
	if m.Relation == nil {
		return fmt.Sprintf("#%s: the computed maps of %s", m.Name, format.Counted(len(m.Events), "user"))
	}
	name := string(m.Name)
	if !m.Saved() {
		name += " (not saved)"
	}
	return fmt.Sprintf("%s: %s, %s", name, format.Counted(len(m.Events), "event"), format.Counted(m.Members, "member"))
}

// caption says who is under the cursor, and what the zoom is.
func (s *Screen) caption() string {
	row, _ := s.row(s.state.Event)
	pair, verb := s.state.Pair(s.state.Cursor()), "is not in"
	if row.Has(s.state.Member) {
		verb = "is in"
	}
	names := s.state.Matrix.Names()
	event := names.Fit(pair.Event, s.size.W/4)
	if s.state.Matrix.Relation == nil {
		event += "'s map"
	}
	words := fmt.Sprintf("%s %s %s", names.Fit(pair.Member, s.size.W/4), verb, event)
	if pair.Member == "" {
		words = "a removed member"
	}
	if s.grid.perCell > 1 {
		return words + " · " + format.Count(s.grid.perCell) + " to a cell"
	}
	return words + " · index " + format.Count(s.state.Member)
}

// cellsOf writes the name and the count that begin a row, and returns the rest of it.
func (s *Screen) cellsOf(pen *canvas.Pen, style canvas.Style, name, count string) canvas.Canvas {
	return pen.Cell(s.grid.nameWidth, style, name).Number(s.grid.countWidth, canvas.Muted, count).Skip(1).Take(s.grid.width)
}

func (s *Screen) drawEvent(c canvas.Canvas, event int) {
	name, style, count := s.state.Matrix.Events[event], canvas.Plain, "…"
	operator := ""
	if i := slices.IndexFunc(s.state.Terms(), func(t relation.Term) bool { return t.Event == name }); i >= 0 {
		operator, style = s.state.Terms()[i].Operator.String()+" ", canvas.Warn
	}
	label := operator + s.state.Matrix.Names().Fit(name, s.grid.nameWidth-len(operator))
	row, read := s.row(event)
	if read {
		count = format.Count(row.Count())
	}
	cells := s.cellsOf(c.Line(0), style, label, count)
	if read {
		s.drawCells(cells, row, event == s.state.Event)
	}
	wasSelected := event == s.state.Event
	cells.OnClick(func(x, _ int) { s.clickCell(x/s.grid.cellWidth, wasSelected) })
}

// clickCell moves the cursor, and a click on the cursor itself zooms in or toggles.
func (s *Screen) clickCell(column int, inSelectedRow bool) {
	switch from, _ := s.grid.members(column); {
	case !inSelectedRow || column != s.grid.columnOf(s.state.Member):
		s.moveMember(from - int(s.state.Member))
	case s.grid.perCell > 1:
		s.setZoom(relationsview.Checkboxes)
	default:
		s.toggleBinding().Do(s.env)
	}
}

func (s *Screen) drawCells(c canvas.Canvas, row relation.Row, selected bool) {
	g, roster := s.grid, s.state.Matrix.Roster
	for column := range g.columns() {
		from, to := g.members(column)
		if to = min(to, len(roster)); from >= to {
			return
		}
		var cursor canvas.Style
		if selected && column == g.columnOf(s.state.Member) {
			cursor = canvas.Reverse
		}
		x, count := column*g.cellWidth, row.CountRange(from, to)
		switch {
		case g.perCell > 1:
			style, glyph := level(format.Share(count, to-from))
			if cursor != 0 {
				style, glyph = canvas.Accent|canvas.Bold, '◆'
			}
			c.Set(x, 0, style, glyph)
		case roster[from] == "":
			c.Set(x, 0, canvas.Faint|cursor, ' ')
		default:
			look := cellLooks[g.zoom][count]
			c.Text(x, 0, look.Style|cursor, look.Text)
		}
	}
}

// level draws a share of members as a height, so that rows stay apart. The
// square root keeps small shares distinct, and they are the usual ones.
func level(share float64) (canvas.Style, rune) {
	if share == 0 {
		return canvas.Faint, '·'
	}
	heights, height := []rune("▁▂▃▄▅▆▇"), math.Sqrt(share)
	return canvas.Heat(height), heights[int(height*float64(len(heights)-1))]
}

// cellLooks has, for each zoom that shows single members, a clear bit and a set one.
var cellLooks = [...][2]canvas.Span{
	relationsview.Checkboxes: {canvas.Muted.Span("[ ]"), (canvas.Info | canvas.Bold).Span("[x]")},
	1:                        {canvas.Faint.Span("·"), canvas.Info.Span("■")},
}
