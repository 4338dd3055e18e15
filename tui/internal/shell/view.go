package shell

import (
	"fmt"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

const (
	chromeRows = 2 // the tab bar and the footer
	minWidth   = 60
	minHeight  = 15 + chromeRows
)

func (m *Model) fits() bool { return m.size.W >= minWidth && m.size.H >= minHeight }

// View draws a frame.
func (m *Model) View() string {
	c := m.frame.Begin(m.size.W, m.size.H)
	if m.fits() {
		m.draw(c)
	} else {
		text := fmt.Sprintf("\nThe window is %d×%d, and bloomvine needs %d×%d.", c.W, c.H, minWidth, minHeight)
		c.Middle(32, 4).Paragraph((canvas.Warn | canvas.Bold).Span("Too small"), canvas.Muted.Span(text))
	}
	return m.frame.Render(m.palette)
}

func (m *Model) draw(c canvas.Canvas) {
	rows := c.Rows(1, canvas.Flex(1), 1)
	m.drawTabBar(rows[0].Pad(1))
	m.Screen().Draw(rows[1])
	m.chooser.draw(rows[1])
	m.line.draw(rows[1])
	m.drawLeaving(rows[1])
	if m.help.open {
		m.help.draw(rows[1], string(m.shown.Name)+" help: this pane, and then all keys", pane.Explained(m.Screen()), append(m.Screen().Keys(), m.PaneKeys(), m.Keys()))
	}
	if m.env.Notice.Text != "" {
		drawNotice(c.Below(c.H/2), m.env.Notice)
	} else {
		m.drawHints(rows[2].Pad(1))
	}
}

// drawHints lists as many hints as fit, and always the way to the rest.
func (m *Model) drawHints(c canvas.Canvas) {
	pen, shown := c.Line(0), map[string]bool{}
	if _, modal := m.modal(); !modal && m.input() == nil {
		m.drawHint(pen.TakeRight(len("? help")), m.helpKey(), "help")
		if b, hint := m.missingPanes(); hint != "" {
			key := b.Labels()[0]
			m.drawHint(pen.TakeRight(len(key)+1+len(hint)+2), b, hint)
			shown[key] = true
		}
	}
	for _, b := range m.bindings() {
		key := b.Labels()[0]
		hidden := shown[key] || b.Hint == "" || b.Blocked()
		shown[key] = true
		if hidden {
			continue
		}
		width := canvas.Width(key) + 1 + canvas.Width(b.Hint)
		if width+2 > pen.Room() {
			break
		}
		m.drawHint(pen.Take(width), b, b.Hint)
		pen.Skip(2)
	}
}

func (m *Model) drawHint(c canvas.Canvas, b screen.Binding, hint string) {
	c.Line(0).Put(canvas.Accent, b.Labels()[0]).Skip(1).Put(canvas.Muted, hint)
	c.OnClick(func(int, int) { b.Do(m.env) })
}

// drawNotice takes the last row of c, and more above it if the notice is long.
func drawNotice(c canvas.Canvas, notice screen.Notice) {
	mark, text := canvas.Accent.Span("› "), canvas.Plain.Span(notice.Text)
	if notice.Failed {
		mark, text.Style = (canvas.Bad | canvas.Bold).Span("✗ "), canvas.Bad
	}
	c = c.Below(c.H - len(canvas.Wrap(c.W-4, text)))
	c.Cover()
	c.Line(0).Skip(1).Spans(mark)
	c.Sub(3, 0, c.W-4, c.H).Paragraph(text)
}
