// Package pane arranges the panes of a screen. Each has a name, and any of them
// can take the focus, be hidden, or be given the whole screen.
//
// A screen declares its panes once, with a function that lays them out for a size:
//
//	s.panes = pane.NewSet(func(size canvas.Size) pane.Layout {
//		return pane.Cols(0, pane.At("users", 20), pane.At("map", canvas.Flex(1)))
//	},
//		pane.Pane{Name: "users", About: "Everyone in the context", Help: usersHelp, Draw: s.users.draw},
//		pane.Pane{Name: "map", About: "Whom the viewer can trust", Help: mapHelp, Draw: s.entries.draw})
//
// It draws them with [Set.Draw], and is an [Owner], so that the shell gives them their keys.
package pane

import (
	"slices"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A Name is a lower-case word for a pane, which users see.
type Name string

// A Pane is one bordered part of a screen.
type Pane struct {
	Name Name
	// About says what the pane shows, as a short phrase with a capital and no full stop.
	About string
	Help  Help
	// Parts are the rows, columns or controls that a [Selection] can leave out. Draw asks [Set.Shows] about each.
	Parts []Name
	// Draw draws the pane with its border.
	Draw func(c canvas.Canvas, focused bool)
}

// An Owner is a [screen.Screen] that is made of panes.
type Owner interface {
	// Panes returns those of the view that is shown, or nil while something else has the keys.
	Panes() *Set
}

// A Set is the panes of one view, and what has been chosen about them.
type Set struct {
	panes []Pane
	whole func(canvas.Size) Layout
	size  canvas.Size // as last given

	selection Selection
	focus     Name
	enlarged  bool
	// chosen overrides the layout: it is true for a pane that has been shown, and false for one that has been hidden.
	chosen map[Name]bool
	drawn  map[Name]canvas.Canvas
}

// NewSet takes the panes in the order in which the focus goes through them. The first has it.
func NewSet(layout func(canvas.Size) Layout, panes ...Pane) *Set {
	return &Set{panes: panes, whole: layout, focus: panes[0].Name, chosen: map[Name]bool{}, drawn: map[Name]canvas.Canvas{}}
}

// All returns the panes that the layout now has, whether or not they are drawn.
func (s *Set) All() []Pane {
	layout := s.layout(s.size)
	return slices.DeleteFunc(slices.Clone(s.panes), func(p Pane) bool { return !layout.has(p.Name) })
}

// Pane returns the pane with a name, which another set may then share.
func (s *Set) Pane(name Name) Pane { return s.panes[s.index(name)] }

// Focused returns the pane that has the focus.
func (s *Set) Focused() Name { return s.focus }

// Focus moves the focus to a pane, which is then no longer hidden.
func (s *Set) Focus(name Name) {
	s.focus = name
	if s.Hidden(name) {
		delete(s.chosen, name)
	}
}

// Next moves the focus on by one pane, or back for -1. It passes over hidden panes, but not closed ones.
func (s *Set) Next(delta int) { s.nextIn(s.layout(s.size), delta) }

// nextIn is [Set.Next] among the panes of a layout, and reports whether it found one.
func (s *Set) nextIn(layout Layout, delta int) bool {
	at := s.index(s.focus)
	for range s.panes {
		at = screen.Cycle(at, delta, len(s.panes))
		if name := s.panes[at].Name; layout.has(name) && !s.Hidden(name) {
			s.focus = name
			return true
		}
	}
	return false
}

func (s *Set) index(name Name) int {
	return slices.IndexFunc(s.panes, func(p Pane) bool { return p.Name == name })
}

// Show has a pane drawn, even where the layout closes it.
func (s *Set) Show(name Name) { s.chosen[name] = true }

// Hide gives a pane's room to the others, and reports whether there are any. The last pane stays.
func (s *Set) Hide(name Name) bool {
	if !slices.ContainsFunc(s.All(), func(p Pane) bool { return p.Name != name && !s.Hidden(p.Name) }) {
		return false
	}
	s.chosen[name] = false
	if s.focus == name && !s.nextIn(s.open(), 1) {
		s.Next(1)
	}
	return true
}

// Hidden reports whether [Set.Hide] has hidden a pane.
func (s *Set) Hidden(name Name) bool {
	shown, chosen := s.chosen[name]
	return chosen && !shown
}

// Enlarge gives the whole screen to whichever pane has the focus, or takes it back.
func (s *Set) Enlarge(on bool) { s.enlarged = on }

// Enlarged reports whether the focused pane has the whole screen.
func (s *Set) Enlarged() bool { return s.enlarged }

// Reset leaves it to the layout again which panes are drawn.
func (s *Set) Reset() {
	s.enlarged = false
	clear(s.chosen)
}

// Open reports whether a pane is drawn while none has the whole screen.
func (s *Set) Open(name Name) bool { return s.open().has(name) }

func (s *Set) open() Layout {
	layout, _ := s.layout(s.size).keep(func(name Name, open bool) bool {
		if shown, chosen := s.chosen[name]; chosen {
			return shown
		}
		return open || name == s.focus
	})
	return layout
}

func (s *Set) places(size canvas.Size) []place {
	s.size = size
	if layout := s.layout(size); !layout.has(s.focus) && !s.nextIn(layout, 1) {
		s.Reset() // all that are left had been hidden
		s.Next(1)
	}
	if s.enlarged {
		return []place{{name: s.focus, Size: size}}
	}
	return s.open().cut(make([]place, 0, len(s.panes)), place{Size: size})
}

// Sizes returns the size, with its border, of each pane that [Set.Draw] would draw on a canvas of this size.
// It is for a screen whose work depends on that.
func (s *Set) Sizes(size canvas.Size) map[Name]canvas.Size {
	sizes := map[Name]canvas.Size{}
	for _, p := range s.places(size) {
		sizes[p.name] = p.Size
	}
	return sizes
}

// Draw draws the panes. A click on one gives it the focus.
func (s *Set) Draw(c canvas.Canvas) {
	clear(s.drawn)
	for _, p := range s.places(c.Size) {
		area := c.Sub(p.x, p.y, p.W, p.H)
		area.OnClick(func(int, int) { s.focus = p.name })
		s.drawn[p.name] = area
		s.panes[s.index(p.name)].Draw(area, p.name == s.focus)
	}
}

// Drawn returns the cells of a pane, with its border, if the last [Set.Draw] drew it.
func (s *Set) Drawn(name Name) (canvas.Canvas, bool) {
	area, drawn := s.drawn[name]
	return area, drawn
}
