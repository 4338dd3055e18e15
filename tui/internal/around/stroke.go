package around

import "github.com/bloomvine/bloomvine/tui/internal/canvas"

// A Stroke is how a statement is drawn. The zero Stroke is a plain line.
type Stroke struct {
	// Style is the colour, or that of the heavy part. Distrust is always red.
	Style canvas.Style
	// Heavy is the share of the line, from its start, that stands out without colour.
	Heavy float64
	// Missing is the share, from its end, that is not drawn: for a line that grows or shrinks.
	Missing float64
}

// Lit is the stroke of the paths to the selected user.
var Lit = Stroke{Style: canvas.Accent, Heavy: 1}

type direction int

const (
	up direction = iota
	right
	down
	left
)

// A step is one cell of a line, with the directions in which the line enters and leaves it.
type step struct {
	x, y    int
	in, out direction
}

// A path is the cells of a line, from its author to its head.
type path []step

// to extends the path in a straight line, as far as a cell.
func (p path) to(x, y int) path {
	for last := p[len(p)-1]; last.x != x || last.y != y; last = p[len(p)-1] {
		next := last
		switch {
		case y < last.y:
			next.in, next.y = up, last.y-1
		case y > last.y:
			next.in, next.y = down, last.y+1
		case x < last.x:
			next.in, next.x = left, last.x-1
		default:
			next.in, next.x = right, last.x+1
		}
		p[len(p)-1].out, next.out = next.in, next.in
		p = append(p, next)
	}
	return p
}

// levelPath returns the path from one column of a row to another.
func levelPath(from, to, y int) path {
	towards := right
	if to < from {
		towards = left
	}
	return path{{from, y, towards, towards}}.to(to, y)
}

func (s step) level() bool { return s.in == s.out && (s.in == left || s.in == right) }

// glyphs is indexed by the directions in and out. Its rows are light, heavy, dashed, and heavy and dashed.
var glyphs = [4][]rune{
	[]rune("│╭ ╮╯─╮  ╰│╯╰ ╭─"),
	[]rune("┃┏ ┓┛━┓  ┗┃┛┗ ┏━"),
	[]rune("╎╭ ╮╯╌╮  ╰╎╯╰ ╭╌"),
	[]rune("╏┏ ┓┛╍┓  ┗╏┛┗ ┏╍"),
}

var arrowheads = [...]rune{up: '▲', right: '►', down: '▼', left: '◄'}

// The marks of a vouch and of a warning. A line of distrust ends in the second.
const (
	vouchMark   = '✓'
	warningMark = '✗'
)

// draw draws the cells of the path that pass a test.
func (p path) draw(c canvas.Canvas, stroke Stroke, distrust bool, drawn func(step) bool) {
	for i, s := range p {
		share := (float64(i) + 0.5) / float64(len(p))
		if !drawn(s) || share > 1-stroke.Missing {
			continue
		}
		style, kind := stroke.Style, 0
		if share < stroke.Heavy {
			kind = 1
		} else if stroke.Heavy > 0 || style == canvas.Plain {
			style = canvas.Muted
		}
		head := arrowheads[s.out]
		if distrust {
			style, kind, head = canvas.Bad, kind+2, warningMark
		}
		if i == len(p)-1 {
			c.Set(s.x, s.y, style|canvas.Bold, head)
		} else {
			c.Set(s.x, s.y, style, glyphs[kind][4*s.in+s.out])
		}
	}
}

func everywhere(step) bool { return true }

// LineLegend says what the lines mean. The first two spans are about trust.
var LineLegend = []canvas.Span{
	canvas.Muted.Span("─► "), canvas.Muted.Span("trusts"), canvas.Bad.Span("  ╌✗ "), canvas.Muted.Span("distrusts"),
}
