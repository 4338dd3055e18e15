package shell

import (
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/widget"
)

const brand = "bloomvine"

// A badge is one fact at the right of the tab bar. In a narrow window those of a higher rank go first.
type badge struct {
	canvas.Span
	rank int
}

const (
	vital = iota
	ofBrand
	live
	useful
	extra
)

func (m *Model) badges() (badges []badge) {
	if m.piped.Text != "" {
		badges = append(badges, m.piped)
	}
	if m.Session() == nil || m.Session().Scene().Database == nil {
		return badges
	}
	scene := m.Session().Scene()
	stats := scene.Stats()
	if stats.Pending > 0 {
		badges = append(badges, badge{canvas.Warn.Span(widget.Counted(stats.Pending, "job") + " pending"), extra})
	}
	badges = append(badges,
		badge{canvas.Bold.Span("#" + string(scene.Context)), vital},
		badge{canvas.Muted.Span(widget.Counted(stats.Users, "user") + "  " + widget.Counted(stats.Trusts+stats.Distrusts, "edge")), useful},
	)
	if scene.Database.InMemory {
		badges = append(badges, badge{canvas.Warn.Span("not saved"), vital})
	}
	return badges
}

func (m *Model) drawTabBar(c canvas.Canvas) {
	labels, room := make([]string, len(m.tabs)), c.W
	for i, tab := range m.tabs {
		labels[i] = fmt.Sprintf(" %d %s ", i+1, tab.Name)
		room -= len(labels[i])
	}
	badges, rank := m.badges(), extra
	for ; rank > vital && width(badges)+len(brand)+1 > room; rank-- {
		badges = slices.DeleteFunc(badges, func(b badge) bool { return b.rank >= rank })
	}

	pen := c.Line(0)
	if rank >= ofBrand {
		pen.Put(canvas.Accent|canvas.Bold, brand).Skip(1)
	}
	for i, tab := range m.tabs {
		if width(badges) > room && tab.Name != m.shown.Name { // the context's name needs the room more
			labels[i] = strings.TrimRight(labels[i], " ")
		}
		cell := pen.Take(len(labels[i]))
		if tab.Name == m.shown.Name {
			cell.Text(0, 0, canvas.Accent|canvas.Bold|canvas.Reverse, labels[i])
		} else {
			cell.Line(0).Put(canvas.Muted, labels[i][:3]).Put(canvas.Plain, labels[i][3:])
		}
		cell.OnClick(func(int, int) { m.Show(tab.Name) })
	}
	pen.Skip(1)
	for _, b := range slices.Backward(badges) {
		pen.Right(b.Style, b.Text).TakeRight(2)
	}
}

func width(badges []badge) (cells int) {
	for _, b := range badges {
		cells += 2 + canvas.Width(b.Text)
	}
	return cells
}
