package around

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A Look is all about a drawing that can change while its layout stays. Any of it may be nil.
type Look struct {
	// Node returns the style of a user, given that of their node.
	Node func(model.Name, canvas.Style) canvas.Style
	// Line returns the stroke of a statement.
	Line func(Statement) Stroke
	// OnClick is called for a click on a user.
	OnClick func(model.Name)
}

func (look Look) node(name model.Name, style canvas.Style) canvas.Style {
	if look.Node == nil {
		return style
	}
	return look.Node(name, style)
}

func (look Look) line(s Statement) Stroke {
	if look.Line == nil {
		return Stroke{}
	}
	return look.Line(s)
}

func (look Look) listen(c canvas.Canvas, name model.Name) {
	if look.OnClick != nil {
		c.OnClick(func(int, int) { look.OnClick(name) })
	}
}

// Draw draws the diagram halfway down c.
func (l *Layout) Draw(c canvas.Canvas, look Look) {
	c = c.Below((c.H - l.H) / 2)
	for _, r := range l.layers {
		for _, it := range r.items {
			if !it.passage() {
				l.drawNode(c, it, r.y, look)
			}
		}
	}
	paths := make([]path, len(l.lines))
	for i, one := range l.lines {
		paths[i] = l.pathOf(one)
	}
	for _, level := range [...]bool{true, false} {
		for i, one := range l.lines {
			paths[i].draw(c, look.line(one.Statement), one.Distrust, func(s step) bool { return s.level() == level })
		}
	}
	l.drawLabels(c, paths)
}

func (l *Layout) drawNode(c canvas.Canvas, it *item, y int, look Look) {
	style, border := look.node(it.Name, it.Style), l.form.border()
	area := c.Sub(it.x-border, y-border, it.width+2*border, 1+2*border)
	if l.form.boxed {
		drawBox(area, style, it.text)
	} else {
		drawBar(area, style, it.text)
		c.Text(it.x+it.width, y, canvas.Plain, it.Note) // in the bar's colour a level would look like part of it
	}
	look.listen(area, it.Name)
	c.Line(y + 1 + border).Skip(it.x + (it.width-canvas.SpansWidth(it.Below))/2).Spans(it.Below...)
}

// drawBar draws a name in reverse.
func drawBar(c canvas.Canvas, style canvas.Style, text string) {
	if style == canvas.Plain {
		style = canvas.Info
	}
	c.Fill(style|canvas.Reverse, ' ')
	c.Centre(0, style|canvas.Reverse|canvas.Bold, text)
}

// drawBox draws a name in a border, which is heavy for a bold style.
func drawBox(c canvas.Canvas, style canvas.Style, text string) {
	border, frame := style&^(canvas.Reverse|canvas.Underline|canvas.Bold), []rune("─│╭╮╰╯")
	if style == canvas.Plain {
		border = canvas.Info
	} else if style&canvas.Bold != 0 {
		frame = []rune("━┃┏┓┗┛")
	}
	c.Fill(border, frame[0])
	c.Sub(0, 1, c.W, c.H-2).Fill(border, frame[1])
	for i, corner := range frame[2:] {
		c.Set(i%2*(c.W-1), i/2*(c.H-1), border, corner)
	}
	inside := c.Sub(1, 1, c.W-2, c.H-2)
	inside.Fill(canvas.Plain, ' ')
	inside.Row((inside.H-1)/2).Fill(style&^canvas.Underline, ' ')
	inside.Centre((inside.H-1)/2, style, text)
}

func (l *Layout) pathOf(one line) (p path) {
	border := l.form.border()
	if s := one.segments[0]; s.direct {
		from, to := s.from.x+s.from.width+border, s.to.x-border-1
		if s.to.x < s.from.x {
			from, to = s.from.x-border-1, s.to.x+s.to.width+border
		}
		return levelPath(from, to, l.layers[s.from.layer].y)
	}
	for _, s := range one.segments {
		r := &l.layers[s.channel]
		first := r.y + 1 + border
		// beside returns the row of the channel that touches an end, and the direction away from it.
		beside := func(e *end) (int, direction) {
			if s.upper(e) {
				return first, down
			}
			return first + r.below.height() - 1, up
		}
		start, away := beside(&s.from)
		if p == nil {
			p = path{{s.from.column, start, away, away}}
		}
		p = p.to(s.from.column, start)
		if track := first + r.below.above + s.track; s.from.column != s.to.column {
			p = p.to(s.from.column, track).to(s.to.column, track)
		}
		last, _ := beside(&s.to)
		p = p.to(s.to.column, last)
	}
	return p
}

// drawLabels names each layer, and counts its users who are left out, where no line or node is in the way.
func (l *Layout) drawLabels(c canvas.Canvas, paths []path) {
	free := l.freeCells(paths)
	margin := max(slices.Min(free[0])-labelWidth-widestGap, 0)
	put := func(text string, rows ...int) {
		width := canvas.Width(text) + 1
		for side, x := range [...]int{margin, l.W - width + 1} {
			if i := slices.IndexFunc(rows, func(y int) bool { return 0 <= y && y < len(free[side]) && free[side][y] >= width }); i >= 0 && text != "" {
				c.Text(x, rows[i], canvas.Muted, text)
				free[side][rows[i]] = 0
				return
			}
		}
	}
	for _, r := range l.layers {
		put(r.Label, r.y, r.y-1)
		if hidden := r.Total - len(r.Nodes); hidden > 0 {
			put("+"+format.Short(hidden)+" more", r.y+1, r.y, r.y-1)
		}
	}
}

// freeCells returns the blank cells at the left of each row, and at the right.
func (l *Layout) freeCells(paths []path) (free [2][]int) {
	free = [...][]int{slices.Repeat([]int{l.W}, l.H), slices.Repeat([]int{l.W}, l.H)}
	take := func(first, end, y int) {
		free[0][y], free[1][y] = min(free[0][y], first), min(free[1][y], l.W-end)
	}
	for _, s := range slices.Concat(paths...) {
		take(s.x, s.x+1, s.y)
	}
	for _, r := range l.layers {
		for _, it := range r.items {
			border := l.form.border()
			for y := r.y - border; y <= r.y+border; y++ {
				take(it.x-border, it.x+it.width+it.right, y)
			}
			if len(it.Below) > 0 {
				take(it.x-it.left, it.x+it.width+it.right, r.y+border+1)
			}
		}
	}
	return free
}
