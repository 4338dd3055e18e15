package widget

import (
	"math"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A Point is a position in a chart's own units.
type Point struct{ X, Y float64 }

// An Axis is the range of a [Chart] in one direction.
type Axis struct {
	Min, Max float64
	// Log spaces the values by their logarithms. Min must then be above 0.
	Log bool
	// Format, if set, writes the labels.
	Format func(float64) string
}

// share returns where v lies, from 0 at Min to 1 at Max.
func (a Axis) share(v float64) float64 {
	if a.Log {
		return math.Log(v/a.Min) / math.Log(a.Max/a.Min)
	}
	return (v - a.Min) / (a.Max - a.Min)
}

// At returns the value that lies a share of the way from Min to Max.
func (a Axis) At(share float64) float64 {
	if a.Log {
		return a.Min * math.Pow(a.Max/a.Min, share)
	}
	return a.Min + share*(a.Max-a.Min)
}

func (a Axis) label(share float64) string {
	if a.Format == nil {
		return strconv.FormatFloat(a.At(share), 'g', 3, 64)
	}
	return a.Format(a.At(share))
}

// A Curve is one line of a [Chart]: through Points, or else of the function F.
type Curve struct {
	// Name is written at the curve's end, so that colour is not all that tells it apart.
	Name   string
	Style  canvas.Style
	Points []Point
	F      func(x float64) float64
}

// A Pin marks one point of a [Chart].
type Pin struct {
	Point
	Style canvas.Style
	// Text starts at the point, so it begins with a glyph such as "●".
	Text string
}

// A Chart draws curves in braille dots, the last on top. What lies outside the axes is left out.
type Chart struct {
	X, Y   Axis
	Curves []Curve
	Pins   []Pin
}

// Draw draws the chart with its axes and labels.
func (ch Chart) Draw(c canvas.Canvas) {
	area := ch.drawAxes(c)
	if area.W < 2 || area.H < 1 {
		return
	}
	p := plot{area: area, dots: make([]uint8, area.W*area.H)}
	ends := make([]Point, len(ch.Curves))
	for i, curve := range ch.Curves {
		ends[i] = p.curve(ch.shares(curve, 2*area.W), curve.Style)
	}
	named := map[int]bool{} // rows with a name at the right edge
	for i, curve := range ch.Curves {
		if x, y, ok := p.cell(ends[i]); ok && curve.Name != "" {
			width := canvas.Width(curve.Name)
			if x+width >= area.W {
				y = freeRow(named, y, area.H)
			}
			area.Text(ch.clearOfPins(p, min(x+1, area.W-width), y, width), y, curve.Style|canvas.Bold, curve.Name)
		}
	}
	for _, pin := range ch.Pins {
		if x, y, ok := p.cell(Point{ch.X.share(pin.X), ch.Y.share(pin.Y)}); ok {
			area.Text(x, y, pin.Style, pin.Text)
		}
	}
}

// clearOfPins moves a name that would start at x to the left of any pin that would be drawn over it.
func (ch Chart) clearOfPins(p plot, x, y, width int) int {
	for _, pin := range ch.Pins {
		if pinX, pinY, ok := p.cell(Point{ch.X.share(pin.X), ch.Y.share(pin.Y)}); ok && pinY == y && x <= pinX && pinX < x+width && pinX > width {
			x = pinX - width - 1
		}
	}
	return x
}

// freeRow takes the row nearest to y that is not taken.
func freeRow(taken map[int]bool, y, rows int) int {
	for distance := range rows {
		for _, row := range [...]int{y + distance, y - distance} {
			if 0 <= row && row < rows && !taken[row] {
				taken[row] = true
				return row
			}
		}
	}
	return y
}

// shares returns the curve's points as shares of the axes.
func (ch Chart) shares(curve Curve, samples int) (points []Point) {
	for _, p := range curve.Points {
		points = append(points, Point{ch.X.share(p.X), ch.Y.share(p.Y)})
	}
	if curve.F != nil {
		for i := range samples {
			x := format.Share(i, samples-1)
			points = append(points, Point{x, ch.Y.share(curve.F(ch.X.At(x)))})
		}
	}
	return points
}

// drawAxes returns the area that is left for the curves.
func (ch Chart) drawAxes(c canvas.Canvas) canvas.Canvas {
	rows := c.H - 2
	ticks := []int{0, rows - 1}
	if rows >= 5 {
		ticks = append(ticks, rows/2)
	}
	label := func(y int) string { return ch.Y.label(1 - format.Share(y, rows-1)) }
	margin := 0
	for _, y := range ticks {
		margin = max(margin, canvas.Width(label(y)))
	}
	c.Sub(margin, 0, 1, rows).Fill(canvas.Faint, '│')
	for _, y := range ticks {
		c.Line(y).Number(margin, canvas.Muted, label(y)).Put(canvas.Faint, "┤")
	}
	below := c.Sub(margin, rows, c.W, 2)
	below.Row(0).Fill(canvas.Faint, '─')
	below.Set(0, 0, canvas.Faint, '╰')
	if below.W >= 30 {
		below.Centre(1, canvas.Muted, ch.X.label(0.5))
	}
	below.Line(1).Right(canvas.Muted, ch.X.label(1)).Put(canvas.Muted, ch.X.label(0))
	return c.Sub(margin+1, 0, c.W, rows)
}

// A plot is a canvas of braille dots, two across and four down in each cell.
type plot struct {
	area canvas.Canvas
	dots []uint8
}

var brailleDots = [4][2]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}

// dot returns the dot at shares of the axes, and whether it lies within them.
func (p plot) dot(at Point) (x, y int, ok bool) {
	const slack = 1e-9
	ok = -slack <= at.X && at.X <= 1+slack && -slack <= at.Y && at.Y <= 1+slack
	return int(math.Round(at.X * float64(2*p.area.W-1))), int(math.Round((1 - at.Y) * float64(4*p.area.H-1))), ok
}

func (p plot) cell(at Point) (x, y int, ok bool) {
	x, y, ok = p.dot(at)
	return x / 2, y / 4, ok
}

// curve joins the points, and returns the last place that it drew.
func (p plot) curve(points []Point, style canvas.Style) (end Point) {
	end = Point{-1, -1}
	for i, to := range points {
		from := points[max(i-1, 0)]
		length := max(math.Abs(to.X-from.X)*float64(2*p.area.W), math.Abs(to.Y-from.Y)*float64(4*p.area.H))
		if math.IsNaN(length) || math.IsInf(length, 0) {
			from, length = to, 0
		}
		steps := int(min(length, float64(8*(p.area.W+p.area.H)))) + 1
		for step := 1; step <= steps; step++ {
			part := format.Share(step, steps)
			at := Point{from.X + part*(to.X-from.X), from.Y + part*(to.Y-from.Y)}
			if x, y, ok := p.dot(at); ok {
				cell := &p.dots[y/4*p.area.W+x/2]
				*cell |= brailleDots[y%4][x%2]
				p.area.Set(x/2, y/4, style, 0x2800+rune(*cell))
				end = at
			}
		}
	}
	return end
}
