package canvas

import (
	"slices"

	tea "github.com/charmbracelet/bubbletea"
)

type zone struct {
	area   Canvas
	covers bool
	click  func(x, y int)
	drags  bool
	scroll func(x, y, delta int)
}

func (c Canvas) listen(z zone) {
	z.area = c
	c.frame.zones = append(c.frame.zones, z)
}

// OnClick calls f for a click within c, with the position in c, until the next frame.
// Every zone under the pointer hears a click, in the order of drawing: a pane
// can take the focus, and then the list inside it select a row.
func (c Canvas) OnClick(f func(x, y int)) { c.listen(zone{click: f}) }

// OnDrag is [Canvas.OnClick], and then follows the pointer, kept within c, while the button is down.
func (c Canvas) OnDrag(f func(x, y int)) { c.listen(zone{click: f, drags: true}) }

// OnScroll calls f when the wheel turns over c: with -1 for up, and 1 for down.
// Only the zone that was drawn last hears it.
func (c Canvas) OnScroll(f func(delta int)) { c.OnWheel(func(_, _, delta int) { f(delta) }) }

// OnWheel is [Canvas.OnScroll] with the position in c.
func (c Canvas) OnWheel(f func(x, y, delta int)) { c.listen(zone{scroll: f}) }

// Mouse hands an event to the zones of the frame that was drawn last.
func (f *Frame) Mouse(event tea.MouseMsg) {
	switch {
	case event.Button == tea.MouseButtonWheelUp:
		f.scroll(event.X, event.Y, -1)
	case event.Button == tea.MouseButtonWheelDown:
		f.scroll(event.X, event.Y, 1)
	case event.Action == tea.MouseActionRelease:
		f.pressed = nil
	case event.Action == tea.MouseActionMotion:
		f.drag(event.X, event.Y)
	case event.Button == tea.MouseButtonLeft:
		f.pressed = &event
		for _, z := range f.zonesAt(event.X, event.Y) {
			z.clickAt(event.X, event.Y)
		}
	}
}

func (f *Frame) drag(x, y int) {
	if f.pressed == nil {
		return
	}
	for _, z := range f.zonesAt(f.pressed.X, f.pressed.Y) {
		if z.drags {
			z.clickAt(x, y)
		}
	}
}

func (z zone) clickAt(x, y int) {
	if z.click != nil {
		z.click(min(max(x-z.area.x, 0), z.area.W-1), min(max(y-z.area.y, 0), z.area.H-1))
	}
}

func (f *Frame) scroll(x, y, delta int) {
	for _, z := range slices.Backward(f.zonesAt(x, y)) {
		if z.scroll != nil {
			z.scroll(x-z.area.x, y-z.area.y, delta)
			return
		}
	}
}

func (f *Frame) zonesAt(x, y int) (under []zone) {
	for _, z := range f.zones {
		if !z.area.holds(x-z.area.x, y-z.area.y) {
			continue
		}
		if z.covers {
			under = under[:0]
		}
		under = append(under, z)
	}
	return under
}
