package shell

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

const (
	brand    = "bloomvine"
	badgeGap = 2
)

// A badge is one fact at the right of the tab bar.
type badge struct {
	canvas.Span
	priority priority
}

// A priority decides which badges a narrow window keeps. The last of these is dropped first.
type priority int

const (
	vital priority = iota
	live
	useful
	extra
)

func (m *Model) badges() (badges []badge) {
	if m.piped.Text != "" {
		badges = append(badges, m.piped)
	}
	if m.Session() == nil || m.Session().State().Database == nil {
		return badges
	}
	shown := m.Session().State()
	stats := shown.Stats()
	if stats.Pending > 0 {
		badges = append(badges, badge{canvas.Warn.Span(format.Counted(stats.Pending, "job") + " pending"), extra})
	}
	badges = append(badges,
		badge{canvas.Bold.Span("#" + string(shown.Context)), vital},
		badge{canvas.Muted.Span(format.Counted(stats.Users, "user") + "  " + format.Counted(stats.Trusts+stats.Distrusts, "statement")), useful},
	)
	if shown.Database.InMemory {
		badges = append(badges, badge{canvas.Warn.Span("not saved"), vital})
	}
	return badges
}

// A barLayout is a way to lay out the tab bar.
type barLayout struct {
	brand bool
	// gap is the number of blanks between two tabs.
	gap int
	// brief leaves only the numbers of the tabs that are not shown.
	brief bool
	// keeps is the last priority whose badges stay.
	keeps priority
}

// barLayouts are tried in order. From 80 columns every tab keeps its name, and a long context is cut short instead.
var barLayouts = []barLayout{
	{brand: true, gap: 2, keeps: extra},
	{brand: true, gap: 2, keeps: useful},
	{brand: true, gap: 2, keeps: live},
	{gap: 2, keeps: live},
	{gap: 1, keeps: live},
	{gap: 1, keeps: vital},
}

// namedTabsWidth is the room that the bar has in a window of 80 columns.
const namedTabsWidth = 78

func (m *Model) drawTabBar(c canvas.Canvas) {
	badges := m.badges()
	var layout barLayout
	for _, layout = range barLayouts {
		layout.brief = c.W < namedTabsWidth
		badges = slices.DeleteFunc(badges, func(b badge) bool { return b.priority > layout.keeps })
		if m.barWidth(layout, badges) <= c.W {
			break
		}
	}
	x := 0
	if layout.brand {
		x = c.Text(0, 0, canvas.Accent|canvas.Bold, brand) + 1
	}
	for i, tab := range m.tabs {
		number, name := m.label(i, layout)
		cell := c.Sub(x, 0, len(number)+len(name)+2, 1)
		if tab.Name == m.shown.Name {
			margin := strings.Repeat(" ", layout.gap-1) // a lone blank must keep the tabs apart
			cell.Text(1-len(margin), 0, canvas.Accent|canvas.Bold|canvas.Reverse, margin+number+name+margin)
		} else {
			cell.Line(0).Skip(1).Put(canvas.Muted, number).Put(canvas.Plain, name)
		}
		cell.OnClick(func(int, int) { m.Show(tab.Name) })
		x += len(number) + len(name) + layout.gap
	}
	pen := c.Line(0).Skip(x - layout.gap + 1 + badgeGap)
	for _, b := range slices.Backward(badges) {
		pen.Right(b.Style, b.Text).TakeRight(badgeGap)
	}
}

func (m *Model) label(tab int, layout barLayout) (number, name string) {
	if !layout.brief || m.tabs[tab].Name == m.shown.Name {
		name = " " + string(m.tabs[tab].Name)
	}
	return strconv.Itoa(tab + 1), name
}

func (m *Model) barWidth(layout barLayout, badges []badge) int {
	cells := 1 - layout.gap
	if layout.brand {
		cells += len(brand) + 1
	}
	for i := range m.tabs {
		number, name := m.label(i, layout)
		cells += len(number) + len(name) + layout.gap
	}
	for _, b := range badges {
		cells += badgeGap + canvas.Width(b.Text)
	}
	return cells
}
