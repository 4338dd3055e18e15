package around

import (
	"cmp"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A Matrix shows what each friend, in a column, says about each candidate, in a row.
type Matrix struct {
	Friends, Candidates int
	Friend              func(column int) model.Name
	Candidate           func(row int) Candidate
	// Kind says what the candidates are, in a word.
	Kind  string
	Names *naming.Directory
	// Row and Column are the selected ones, or negative.
	Row, Column int
}

// A Candidate is a row of a [Matrix].
type Candidate struct {
	Name               model.Name
	Vouchers, Warnings int
	// Says returns 1 for a friend who vouches, -1 for one who warns, and otherwise 0. It is nil until that is known.
	Says func(column int) int
}

// A Viewport is the part of a [Matrix] that is in view.
type Viewport struct {
	Top, Left int
	// column is the selection that Left last followed, plus one, so that it can be scrolled out of view.
	column int
	// Columns is how many were last drawn.
	Columns int
}

// A grid is a matrix fitted to a size.
type grid struct {
	Matrix
	name, pitch, columns int
	// headingRows is 1 if each friend's name fits above their column. Otherwise
	// the names are stacked, on each side of a point, with a line to their columns.
	headingRows int
	totals      [2]int
	headings    [2]string
}

// matrixMargins are the rows that count the friends and the candidates.
const matrixMargins = 2

func (m Matrix) fit(size canvas.Size, v Viewport) grid {
	g := grid{Matrix: m, name: len(m.Kind), headings: [...]string{string(vouchMark), string(warningMark)}}
	if size.W >= 64 {
		g.headings = [...]string{"vouchers", "warnings"}
	}
	g.totals = [...]int{canvas.Width(g.headings[0]), canvas.Width(g.headings[1])}
	for row := v.Top; row < min(v.Top+size.H, m.Candidates); row++ {
		c := m.Candidate(row)
		g.name = max(g.name, canvas.Width(m.Names.Show(c.Name)))
		g.totals = [...]int{max(g.totals[0], len(format.Count(c.Vouchers))), max(g.totals[1], len(format.Count(c.Warnings)))}
	}
	g.name = min(g.name, max(size.W*2/5, len(m.Kind)), longestName)
	room := size.W - g.width()

	// Names that fit above their columns read best, unless stacking them shows far more.
	stacked := max(min(room/2, 2*max(size.H/4, 2), m.Friends), 1)
	for g.columns < m.Friends {
		name := canvas.Width(m.Names.Show(m.Friend((v.Left + g.columns) % m.Friends)))
		if (g.columns+1)*max(g.pitch, name+1, 2) > room {
			break
		}
		g.columns, g.pitch = g.columns+1, max(g.pitch, name+1, 2)
	}
	g.headingRows = 1
	if g.columns < m.Friends && 3*g.columns < 2*stacked {
		g.columns, g.pitch, g.headingRows = stacked, min(max(room/stacked, 2), 3), (stacked+1)/2+1
	} else if g.columns*(g.pitch+1) <= room {
		g.pitch++
	}
	return g
}

// width is that of the cursor, the names, the columns, the totals and the scroll bar.
func (g grid) width() int { return g.x(g.columns) + 1 + g.totals[0] + 1 + g.totals[1] + 1 }

// x returns where a column in view begins.
func (g grid) x(column int) int { return 1 + g.name + column*g.pitch }

func (g grid) middle(column int) int { return g.x(column) + (g.pitch+1)/2 }

// show moves a first position as little as it takes to have a selected one among so many, and keeps it within a total.
func show(first, selected, shown, total int) int {
	if selected >= 0 {
		first = min(max(first, selected-shown+1), selected)
	}
	return max(min(first, total-shown), 0)
}

// scroll fits the matrix to a size, with the selection in view. A column that stays selected can be scrolled away.
func (m Matrix) scroll(size canvas.Size, v *Viewport) (g grid) {
	column := m.Column
	if column+1 == v.column {
		column = -1
	}
	v.Top, v.Left = show(v.Top, m.Row, size.H, m.Candidates+size.H-1), show(v.Left, -1, 1, m.Friends)
	for range 2 { // the names in view decide the widths, and those what is in view
		g = m.fit(size, *v)
		v.Top = show(v.Top, m.Row, max(size.H-matrixMargins-g.headingRows, 1), m.Candidates)
		v.Left = show(v.Left, column, g.columns, m.Friends)
	}
	v.column, v.Columns = m.Column+1, g.columns
	return g
}

// Draw draws the part of the matrix that the viewport shows, counts the rest, and returns the rows that it took.
func (m Matrix) Draw(c canvas.Canvas, v *Viewport, look Look) int {
	if m.Friends == 0 || m.Candidates == 0 || c.H == 0 {
		return 0
	}
	g := m.scroll(c.Size, v)
	rows := min(max(c.H-matrixMargins-g.headingRows, 0), m.Candidates-v.Top)
	whole := c
	c = c.Below(1).Sub(max(c.W-g.width(), 0)/2, 0, c.W, c.H)

	whole.Centre(0, canvas.Muted, extent("friends", v.Left, g.columns, m.Friends, whole.W))
	g.drawFriends(whole.Sub(0, 1, whole.W, g.headingRows), whole.W-c.W, v.Left, look)
	pen := c.Line(g.headingRows-1).Skip(1).Cell(g.name, canvas.Muted, m.Kind).Skip(g.columns * g.pitch)
	pen.Number(1+g.totals[0], canvas.Muted, g.headings[0]).Number(1+g.totals[1], canvas.Muted, g.headings[1])
	for y := range rows {
		g.drawRow(c.Row(g.headingRows+y), v.Top+y, v.Left, look)
	}
	widget.ScrollBar(c.Sub(g.width()-1, g.headingRows, 1, rows), v.Top, m.Candidates)
	whole.Sub(0, 0, whole.W, 1+g.headingRows).OnScroll(func(delta int) { v.Left += delta })
	if rows == m.Candidates {
		return 1 + g.headingRows + rows
	}
	whole.Centre(1+g.headingRows+rows, canvas.Muted, extent(m.Kind, v.Top, rows, m.Candidates, whole.W))
	return matrixMargins + g.headingRows + rows
}

// extent says which of some things are in view.
func extent(things string, first, shown, total, width int) string {
	if shown >= total {
		return things
	}
	text := things + " " + format.Count(first+1) + "–" + format.Count(first+shown) + " of " + format.Count(total)
	if canvas.Width(text) > width {
		return format.Count(shown) + " of " + format.Count(total) + " " + things
	}
	return text
}

// drawFriends writes the names of the columns in view, whose grid begins at x.
func (g grid) drawFriends(c canvas.Canvas, x, left int, look Look) {
	for i := range g.columns {
		name, middle := g.Friend(left+i), x+g.middle(i)
		style := look.node(name, canvas.Plain)
		if left+i == g.Column {
			style |= canvas.Reverse
		}
		write := func(x, y int, text string) {
			look.listen(c.Sub(x, y, c.Text(x, y, style, text)-x, 1), name)
		}
		if g.headingRows == 1 {
			text := g.Names.Fit(name, g.pitch-1)
			write(middle-canvas.Width(text)/2, 0, text)
			continue
		}
		guide, half := cmp.Or(style&^(canvas.Reverse|canvas.Bold), canvas.Faint), (g.columns+1)/2
		y := i - half
		if y < 0 {
			y = -1 - y
			text := g.Names.Fit(name, middle-1)
			write(middle-1-canvas.Width(text), y, text)
			c.Set(middle, y, guide, '┐')
		} else {
			write(middle+2, y, g.Names.Fit(name, c.W-middle-2))
			c.Set(middle, y, guide, '┌')
		}
		c.Sub(middle, y+1, 1, c.H).Fill(guide, '┊')
	}
}

func (g grid) drawRow(c canvas.Canvas, row, left int, look Look) {
	candidate := g.Candidate(row)
	style := look.node(candidate.Name, canvas.Plain)
	if row == g.Row {
		c.Set(0, 0, canvas.Accent, '▸')
		style |= canvas.Reverse
	}
	pen := c.Line(0).Skip(1).Cell(g.name, style, g.Names.Fit(candidate.Name, g.name)).Skip(g.columns * g.pitch)
	look.listen(c, candidate.Name)
	pen.Number(1+g.totals[0], canvas.Plain, format.Count(candidate.Vouchers))
	if candidate.Says == nil {
		return
	}
	if candidate.Warnings > 0 {
		pen.Number(1+g.totals[1], canvas.Bad|canvas.Bold, format.Count(candidate.Warnings))
	} else {
		pen.Number(1+g.totals[1], canvas.Muted, "0")
	}
	for i := range g.columns {
		style, mark := canvas.Faint, '·'
		if says := candidate.Says(left + i); says != 0 {
			stroke := look.line(Statement{g.Friend(left + i), candidate.Name, says < 0})
			style, mark = canvas.Good|canvas.Bold, vouchMark
			if says < 0 {
				style, mark = canvas.Bad|canvas.Bold, warningMark
			}
			if stroke.Heavy > 0 {
				style |= canvas.Reverse
			}
		}
		c.Set(g.middle(i), 0, style, mark)
	}
}

// MarkLegend says what the marks of a matrix, and of [Totals], mean.
var MarkLegend = []canvas.Span{
	canvas.Good.Span(string(vouchMark)), canvas.Muted.Span(" vouches"), canvas.Bad.Span("  " + string(warningMark)), canvas.Muted.Span(" warns"),
}
