package network

import (
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// matrix returns the friends against the candidates, with the selected entry's row or column marked.
func (p *mapPane) matrix() around.Matrix {
	shown, rows, cursor := p.computed, p.computed.Candidates(), p.list.Cursor()
	m := around.Matrix{
		Names: shown.State.Names(), Friends: shown.Sizes[trust.Direct], Candidates: rows.End - rows.First, Row: -1, Column: -1,
		Friend: func(column int) model.Name { return shown.Entries[column].Name },
		Candidate: func(row int) around.Candidate {
			e := shown.Entries[rows.First+row]
			c := around.Candidate{Name: e.Name, Vouchers: e.Vouchers}
			if opinions, known := p.opinionsAt(rows.First + row); known {
				c.Warnings, c.Says = opinions.Warners.Count(), opinions.Says
			}
			return c
		},
	}
	if m.Candidates > 0 {
		m.Kind = format.Depth(shown.Entries[rows.First].Ring)
	}
	if rows.First <= cursor && cursor < rows.End {
		m.Row = cursor - rows.First
	} else if cursor < m.Friends {
		m.Column = cursor
	}
	return m
}

// candidatesInView returns the rows that a matrix of at most this height shows.
func (s *Screen) candidatesInView(height int) networkview.Span {
	top := s.around.viewport.Top
	if s.entries.computed != nil {
		if row := s.entries.matrix().Row; row >= 0 {
			return networkview.Span{First: min(max(top, row-height), row), End: max(min(top, row)+height, row+1)}
		}
	}
	return networkview.Span{First: top, End: top + height}
}

// paths returns those to the selected entry, with at most so many friends of each kind.
func (p *mapPane) paths(limit int) (around.Paths, bool) {
	shown := p.computed
	e, _ := p.selected()
	opinions, known := p.opinionsAt(p.list.Cursor())
	if !known || e.Ring > trust.Indirect {
		return around.Paths{}, false
	}
	paths := around.Paths{
		Names: shown.State.Names(), Viewer: shown.State.Focus, User: e.Name, VoucherCount: e.Vouchers, WarningCount: opinions.Warners.Count(),
		Vouchers: shown.Friends(opinions.Vouchers, limit), Warners: shown.Friends(opinions.Warners, limit),
	}
	if e.Ring == trust.Direct {
		paths.Own = model.DefaultWeight
	}
	return paths, true
}

// matrixCaptionRows is the least that a matrix takes besides its candidates: two rows of headings, and the count of followers.
const matrixCaptionRows = 3

// pathRows returns the height of the paths below a matrix that shares a height with them.
func pathRows(height int) int {
	const least = 13
	if height < least {
		return 0
	}
	return min(max(height/4, 4), 12)
}

// drawMatrix draws the matrix, the paths to the selected entry, and a count of those who are in neither.
func (s *Screen) drawMatrix(c canvas.Canvas) {
	shown, m, look := s.entries.computed, s.entries.matrix(), s.look()
	drawOthers(c.Pad(1).Line(c.H-1), shown)
	c = c.Sub(0, 0, c.W, c.H-1)
	paths, gap := pathRows(c.H), min(c.H/20, 1)
	upper := c.Sub(0, 0, c.W, c.H-paths-gap)
	c.OnScroll(s.moveAmongCandidates)
	used := m.Draw(upper.Pad(min(c.W/40, 1)), &s.around.viewport, look)
	if p, known := s.entries.paths(c.H); known && paths > 0 {
		p.Draw(c.Below(min(used+1, upper.H+gap)).Pad(1), look)
	}
}

// drawOthers counts the viewer's followers, and names those whom they distrust.
func drawOthers(pen *canvas.Pen, shown *networkview.Map) {
	const roomForNames = 24
	followers, distrusted := format.Counted(shown.FollowerCount, "follower"), format.Count(len(shown.Distrusted))+" distrusted"
	switch room := pen.Room() - len(followers+", "); {
	case len(shown.Distrusted) == 0:
		pen.Put(canvas.Muted, followers)
	case room >= roomForNames:
		putNames(pen.Put(canvas.Muted, followers+", distrusts "), canvas.Bad, shown.State.Names(), shown.Distrusted, len(shown.Distrusted))
	case room >= len(distrusted):
		pen.Put(canvas.Muted, followers+", ").Put(canvas.Bad, distrusted)
	default:
		pen.Put(canvas.Bad, distrusted)
	}
}

// moveAmongCandidates moves the selection by rows of the matrix, or onto its first row in view.
func (s *Screen) moveAmongCandidates(rows int) {
	if s.entries.computed == nil {
		return
	}
	m, row := s.entries.matrix(), s.around.viewport.Top
	if m.Row >= 0 {
		row = max(min(m.Row+rows, m.Candidates-1), 0)
	}
	s.entries.list.Jump(s.entries.computed.Candidates().First + row)
}

func (s *Screen) matrixKeys() []screen.Binding {
	v := &s.around.viewport
	return []screen.Binding{
		screen.BindPair("left h", "right l", "friends", "Scroll through the friends", func(delta int) { v.Left += delta }),
		screen.BindPair("H", "L", "", "Scroll through them by a screen", func(delta int) { v.Left += delta * v.Columns }),
		screen.BindPair("up k", "down j", "", "Select the user in the row above or below", s.moveAmongCandidates),
	}
}
