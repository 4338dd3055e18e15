package around

import (
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// Paths are the ways in which a viewer hears of a user, a row for each.
//
//	╭───╮ 1 voucher, 1 warning ╭───╮
//	│ A │───► B ╌╌╌╌╌╌╌╌╌╌╌╌╌╌✗│ F │
//	│   │───► C ──────────────►│   │
//	╰───╯                      ╰───╯
type Paths struct {
	Viewer, User model.Name
	// Own is the weight of the viewer's own statement about the user, or 0.
	Own model.Weight
	// Vouchers and Warners are the first of the friends who trust the user, and who distrust them.
	Vouchers, Warners          []model.Name
	VoucherCount, WarningCount int
	Names                      *naming.Directory
}

func (p Paths) count() int {
	if p.Own != 0 {
		return 1 + p.VoucherCount + p.WarningCount
	}
	return p.VoucherCount + p.WarningCount
}

// choose returns the last statement of each path that gets one of the rows. Where
// not all fit, warnings get up to half, and more if the vouchers leave them.
func (p Paths) choose(rows int) (chosen []Statement) {
	if p.Own != 0 && rows > 0 {
		chosen, rows = append(chosen, Statement{p.Viewer, p.User, p.Own < 0}), rows-1
	}
	warnings := min(len(p.Warners), max(rows/2, rows-len(p.Vouchers)))
	for _, friend := range p.Vouchers[:min(len(p.Vouchers), rows-warnings)] {
		chosen = append(chosen, Statement{friend, p.User, false})
	}
	for _, friend := range p.Warners[:warnings] {
		chosen = append(chosen, Statement{friend, p.User, true})
	}
	return chosen
}

// leastRun is the room for a friend's two lines and the blanks beside the name.
const leastRun = 6

// Draw draws as many paths as fit, from the top of c, and counts the rest.
func (p Paths) Draw(c canvas.Canvas, look Look) {
	chosen, longest := p.choose(max(c.H-2, 0)), 0
	for _, s := range chosen {
		longest = max(longest, canvas.Width(p.Names.Fit(s.From, longestName)))
	}
	viewer, user := p.Names.Fit(p.Viewer, longestName), p.Names.Fit(p.User, longestName)
	totals := Totals(p.VoucherCount, p.WarningCount, true)
	const boxes, longestRun = 8, 40
	c = c.Middle(min(c.W, canvas.Width(viewer+user)+boxes+longest+longestRun), c.H).Sub(0, 0, c.W, max(len(chosen), 1)+2)

	var between, above, below canvas.Canvas
	viewerStyle, userStyle := look.node(p.Viewer, ViewerStyle), look.node(p.User, SelectedStyle)
	if spare := c.W - canvas.Width(viewer+user) - longest - leastRun; spare >= boxes/2 {
		box := min(spare/4, 2) * 2 // its borders, and blanks inside them if there is room
		cols := c.Cols(canvas.Width(viewer)+box, canvas.Flex(1), canvas.Width(user)+box)
		drawBox(cols[0], viewerStyle, viewer)
		drawBox(cols[2], userStyle, user)
		look.listen(cols[2], p.User)
		between, above, below = cols[1], cols[1].Row(0), cols[1].Row(c.H-1)
	} else { // the names get a row each, with a bar that runs past the paths
		first, last := c.Line(0), c.Line(c.H-1)
		c.Sub(0, 0, 1, c.H-1).Fill(viewerStyle|canvas.Reverse, ' ')
		c.Sub(c.W-1, 1, 1, c.H).Fill(userStyle|canvas.Reverse, ' ')
		const spared = 12
		viewer, user = p.Names.Fit(p.Viewer, c.W-spared), p.Names.Fit(p.User, c.W-spared)
		drawBar(first.Take(canvas.Width(viewer)+2), viewerStyle, viewer)
		bar := last.TakeRight(canvas.Width(user) + 2)
		drawBar(bar, userStyle, user)
		look.listen(bar, p.User)
		between, above, below = c.Pad(1), first.Take(c.W), last.Take(c.W)
	}
	if canvas.SpansWidth(totals)+2 > above.W {
		totals = Totals(p.VoucherCount, p.WarningCount, false)
	}
	above.Line(0).Skip(above.W - 1 - canvas.SpansWidth(totals)).Spans(totals...)
	if more := p.count() - len(chosen); more > 0 {
		below.Centre(0, canvas.Muted, "+"+format.Short(more)+" more")
	}
	for i, s := range chosen {
		p.drawPath(between.Row(1+i), s, min(longest, between.W-leastRun), look)
	}
}

func (p Paths) drawPath(c canvas.Canvas, last Statement, width int, look Look) {
	start := 0
	if last.From != p.Viewer {
		x, name := max(c.W-width, 0)/2, p.Names.Fit(last.From, width)
		levelPath(0, max(x-2, 0), 0).draw(c, look.line(Statement{p.Viewer, last.From, false}), false, everywhere)
		start = c.Text(x, 0, look.node(last.From, canvas.Plain), name) + 1
		look.listen(c.Sub(x, 0, start-x, 1), last.From)
	}
	levelPath(start, max(c.W-1, start), 0).draw(c, look.line(last), last.Distrust, everywhere)
}

// Totals returns a user's vouchers and warnings as two plain numbers: in words, or after their marks.
func Totals(vouchers, warnings int, words bool) []canvas.Span {
	spans := []canvas.Span{
		canvas.Good.Span(string(vouchMark) + format.Short(vouchers)), canvas.Muted.Span(" "), canvas.Bad.Span(string(warningMark) + format.Short(warnings)),
	}
	if words {
		spans[0].Text, spans[1].Text, spans[2].Text = format.Counted(vouchers, "voucher"), ", ", format.Counted(warnings, "warning")
	}
	if vouchers == 0 {
		spans[0].Style = canvas.Muted
	}
	if warnings == 0 {
		spans[2].Style = canvas.Muted
	}
	return spans
}
