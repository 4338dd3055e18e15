package relations

import (
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// drawRuler heads the columns: with names over checkboxes, and otherwise with round indexes.
func (s *Screen) drawRuler(c canvas.Canvas) {
	g, roster := s.grid, s.state.Matrix.Roster
	first, _ := g.members(0)
	end := min(first+g.columns()*g.perCell, len(roster))
	if s.grid.zoom == relationsview.Checkboxes {
		for i := first; i < end; i++ {
			style := canvas.Muted
			if i == int(s.state.Member) {
				style = canvas.Accent | canvas.Bold
			}
			c.Text((i-first)*g.cellWidth, 0, style, heading(s.state.Matrix, i))
		}
		return
	}
	step := format.RoundUp((g.countWidth + 2) * g.perCell / g.cellWidth)
	for i := (first + step - 1) / step * step; i < end; i += step {
		if x, label := g.columnOf(model.MemberIndex(i))*g.cellWidth, format.Count(i); x+1+len(label) <= c.W {
			c.Set(x, 0, canvas.Faint, '╷')
			c.Text(x+1, 0, canvas.Muted, label)
		}
	}
}

// heading fits a member's name over their column. Serial ids differ only at the
// end, so a name that begins as its neighbour does is cut at the front.
func heading(m *relationsview.Matrix, i int) string {
	const width = checkboxWidth - 1
	roster, names := m.Roster, m.Names()
	if names.Label(roster[i]) != "" {
		return names.Fit(roster[i], width)
	}
	name, neighbour := roster[i], roster[min(i^1, len(roster)-1)]
	if neighbour == name && i > 0 {
		neighbour = roster[i-1]
	}
	fit := func(name model.Name) string { return canvas.Fit(string(name), width) }
	if runes := []rune(name); len(runes) > width && fit(name) == fit(neighbour) {
		return fit("…" + model.Name(runes[len(runes)-width+1:]))
	}
	return fit(name)
}
