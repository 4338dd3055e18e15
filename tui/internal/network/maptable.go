package network

import (
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A mapTable is the columns of the map, fitted to the rows in view. One of width 0 is left out.
type mapTable struct {
	*mapPane
	place, user, vouchers, bar, warnings, gap int
	headings                                  [2]string
	// most is the vouchers that fill the bar.
	most     int
	changing bool
}

// countHeadings head the vouchers and the warnings. The first that leaves room for the rest is taken.
var countHeadings = [...][2]string{{"vouchers", "warnings"}, {"vouch", "warn"}, {"✓", "✗"}}

func (p *mapPane) newTable(size canvas.Size, changing bool) mapTable {
	const leastTrusted, leastUser, longestUser, longestBar = len("direct new"), 12, 28, 12
	shown, room := p.computed, size.W-widget.ListMargins
	first, end := p.list.Window(max(size.H-1, 1))
	t := mapTable{mapPane: p, changing: changing, place: len(strconv.Itoa(end)) + 1}
	longest, mostWarnings := len("user"), 0
	for i := first; i < end; i++ {
		longest = max(longest, canvas.Width(shown.State.Names().Show(shown.Entries[i].Name)))
		if opinions, known := p.opinionsAt(i); known {
			mostWarnings = max(mostWarnings, opinions.Warners.Count())
		}
	}
	for ring := range trust.Ring(len(shown.Sizes)) {
		if entries := shown.Ring(ring); len(entries) > 0 {
			t.most = max(t.most, entries[0].Vouchers)
		}
	}
	longest = min(longest, longestUser, max(room*2/5, leastUser))
	var spare int
	for _, t.headings = range countHeadings {
		t.vouchers = max(canvas.Width(t.headings[0]), len(strconv.Itoa(t.most))) + 1
		if shown.State.Stats().Distrusts > 0 {
			t.warnings = max(canvas.Width(t.headings[1]), len(strconv.Itoa(mostWarnings))) + 1
		}
		if spare = room - t.place - longest - t.vouchers - t.warnings - 1 - leastTrusted; spare >= 0 {
			break
		}
	}
	// In a narrow pane a name takes the room of the marks, and then of the place.
	if spare += len(" new"); spare < 0 {
		spare, t.place = spare+t.place, 0
	}
	t.user, t.bar = max(longest+min(spare, 0), 1), min((spare-len(" new"))/3, 2*t.most, longestBar)
	if t.bar < 3 {
		t.bar = 0
	}
	t.gap = 1 + min(t.bar, 1)
	return t
}

func (t mapTable) drawHeadings(row canvas.Canvas) {
	pen := row.Line(0).Number(t.place, canvas.Muted, "# ").Cell(t.user, canvas.Muted, "user")
	pen.Number(t.vouchers, canvas.Muted, t.headings[0]).Skip(t.bar).Number(t.warnings, canvas.Muted, t.headings[1])
	if pen.Skip(t.gap).Room() >= len("how trusted") {
		pen.Put(canvas.Muted, "how trusted")
	} else {
		pen.Put(canvas.Muted, "how")
	}
}

func (t mapTable) drawRow(row canvas.Canvas, i int) {
	shown, pen := t.computed, row.Line(0)
	e := shown.Entries[i]
	opinions, known := t.opinionsAt(i)
	pen.Number(t.place, canvas.Muted, strconv.Itoa(i+1)+" ").Cell(t.user, canvas.Plain, shown.State.Names().Fit(e.Name, t.user))
	count := func(width, n int, style canvas.Style) {
		if n == 0 {
			style = canvas.Muted
		}
		pen.Number(width, style, strconv.Itoa(n))
	}
	count(t.vouchers, e.Vouchers, canvas.Plain)
	bar := pen.Take(t.bar)
	widget.Rule(bar.Sub(1, 0, bar.W, 1), canvas.Info, format.Share(e.Vouchers, t.most))
	if known {
		count(t.warnings, opinions.Warners.Count(), canvas.Bad|canvas.Bold)
	} else {
		pen.Skip(t.warnings)
	}
	pen.Skip(t.gap)
	if move, moved := shown.Moves[e.Name]; moved {
		mark := markOf(move)
		if t.changing {
			mark.Style |= canvas.Reverse
		}
		pen.Right(mark.Style|canvas.Bold, mark.Text).TakeRight(1)
	}
	t.drawHow(pen, e, opinions)
}

// drawHow says how the viewer comes to trust an entry, and names as many of its vouchers as fit.
func (t mapTable) drawHow(pen *canvas.Pen, e trust.Entry, opinions networkview.Opinions) {
	const shortestWord, roomForBoth = 4, 24
	if pen.Room() < shortestWord {
		return
	}
	via := "via "
	switch {
	case e.Ring > trust.Indirect:
		pen.Put(canvas.Muted, format.Depth(e.Ring))
		return
	case e.Ring == trust.Direct:
		room := pen.Room()
		pen.Put(canvas.Good, format.Depth(e.Ring))
		if room < roomForBoth {
			return
		}
		via = ", also via "
	}
	if room := pen.Room() - len(via); opinions.Vouchers != nil && e.Vouchers > 0 && room > 0 {
		const narrowestName = len("A, ")
		vouchers := t.computed.Friends(opinions.Vouchers, room/narrowestName+2)
		if names := t.computed.State.Names().FitList(vouchers, room); names != "…" {
			pen.Put(canvas.Muted, via).Put(canvas.Muted, names)
		}
	}
}
