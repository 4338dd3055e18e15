package widget

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// wheelRows is how far one notch of the wheel scrolls.
const wheelRows = 3

// A List is a cursor among any number of rows, of which it draws only those in view.
// It holds no data. The zero List is empty.
type List struct {
	// OnMove, if set, is called after the user has selected a row.
	OnMove func()
	// OnOpen, if set, is called for a click on the row that is already selected.
	OnOpen func()
	// Lines is the height of a row, if that is more than one.
	Lines int

	length, cursor int
	top, height    int
}

// Len returns the number of rows.
func (l *List) Len() int { return l.length }

// SetLen sets the number of rows, and keeps the cursor among them.
func (l *List) SetLen(n int) {
	l.length = n
	l.Select(l.cursor)
}

// Cursor returns the selected row, which is 0 in an empty list.
func (l *List) Cursor() int { return l.cursor }

// Select puts the cursor on a row, or on the nearest that exists.
func (l *List) Select(row int) { l.cursor = max(min(row, l.length-1), 0) }

// Jump is [List.Select] that puts a row which is far out of view in the middle.
func (l *List) Jump(row int) {
	l.Select(row)
	if row < l.top-1 || row > l.top+l.height {
		l.top = row - l.height/2
	}
}

// Move moves the cursor as the user's keys do.
func (l *List) Move(rows int) {
	l.Select(l.cursor + rows)
	if l.OnMove != nil && l.length > 0 {
		l.OnMove()
	}
}

// Window returns the rows, from first up to end, that are in view at a height.
func (l *List) Window(height int) (first, end int) {
	first = min(max(l.top, l.cursor-height+1), l.cursor)
	first = max(min(first, l.length-height), 0)
	return first, min(first+height, l.length)
}

// Bindings returns the keys that move the cursor.
func (l *List) Bindings() []screen.Binding {
	return []screen.Binding{
		screen.BindPair("up k", "down j", "", "Move a row", l.Move),
		screen.BindPair("pgup", "pgdown", "", "Move a page", func(delta int) { l.scroll(delta * max(l.height-1, 1)) }),
		screen.BindPair("home g", "end G", "", "Go to the first or last row", func(delta int) { l.Move(delta * l.length) }),
	}
}

func (l *List) scroll(rows int) {
	l.top += rows
	l.Move(rows)
}

// ListMargins is the width that a list keeps for its cursor and its scroll bar.
const ListMargins = 3

// Heading returns the part of a row that lines up with the rows of a list.
func Heading(c canvas.Canvas, y int) canvas.Canvas { return c.Sub(2, y, c.W-ListMargins, 1) }

// Draw calls row for each row in view, with the cells to draw it on.
func (l *List) Draw(c canvas.Canvas, focused bool, row func(c canvas.Canvas, i int)) {
	lines := max(l.Lines, 1)
	first, end := l.Window(c.H / lines)
	l.top, l.height = first, c.H/lines
	for i := first; i < end; i++ {
		row(c.Sub(2, (i-first)*lines, c.W-ListMargins, lines), i)
	}
	if y := (l.cursor - first) * lines; l.length > 0 && focused {
		c.Set(0, y, canvas.Accent, '▸')
		c.Row(y).Restyle(canvas.Accent | canvas.Bold)
	} else if l.length > 0 {
		c.Set(0, y, canvas.Muted, '▹')
	}
	ScrollBar(c.Sub(c.W-1, 0, 1, l.height*lines), first*lines, l.length*lines)
	c.OnScroll(func(delta int) { l.scroll(delta * wheelRows) })
	c.Sub(0, 0, c.W, (end-first)*lines).OnClick(func(_, y int) {
		if y /= lines; first+y == l.cursor && focused && l.OnOpen != nil {
			l.OnOpen()
			return
		}
		l.Move(first + y - l.cursor)
	})
}

// ScrollBar shows, in one column, which part of total rows is in view, unless all are.
func ScrollBar(c canvas.Canvas, first, total int) {
	if total > c.H {
		thumb := max(c.H*c.H/total, 1)
		c.Sub(0, (c.H-thumb)*first/(total-c.H), 1, thumb).Fill(canvas.Faint, '▐')
	}
}
