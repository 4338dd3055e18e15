package pane

import (
	"slices"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A Part is a whole pane or, if it has a Name, one of that pane's Parts.
type Part struct{ Pane, Name Name }

// A Selection is how much of a screen there is, for a lesson that shows one idea at a time.
// What it leaves out is not merely hidden: no key brings it back. The zero Selection is everything.
type Selection struct {
	// Only, unless it is empty, is all that there is. Without is left out of that.
	Only, Without []Part
}

func (s Selection) names(pane Name) bool {
	return slices.ContainsFunc(s.Only, func(p Part) bool { return p.Pane == pane })
}

func (s Selection) has(pane Name) bool {
	return (len(s.Only) == 0 || s.names(pane)) && !slices.Contains(s.Without, Part{Pane: pane})
}

// Select cuts the screen down, and gives the focus to the first pane that the selection names.
func (s *Set) Select(selection Selection) {
	s.selection = selection
	s.Reset()
	if len(selection.Only) > 0 && s.index(selection.Only[0].Pane) >= 0 {
		s.focus = selection.Only[0].Pane
	}
}

// Declared returns every pane, whatever the layout and the selection.
func (s *Set) Declared() []Pane { return s.panes }

// Has reports whether the selection leaves a pane in.
func (s *Set) Has(name Name) bool { return s.selection.has(name) }

// Shows reports whether a part of a pane is to be drawn.
func (s *Set) Shows(pane, part Name) bool {
	only := s.selection.Only
	whole := !s.selection.names(pane) || slices.Contains(only, Part{Pane: pane})
	return (whole || slices.Contains(only, Part{pane, part})) && !slices.Contains(s.selection.Without, Part{pane, part})
}

// Keep returns the items, such as sliders or rows, that are parts of a pane which are to be drawn.
func Keep[T any](s *Set, pane Name, items []T, name func(T) Name) []T {
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !s.Shows(pane, name(item)) })
}

// layout is the screen's own, with the panes that are selected, and those that are named open.
// If the screen now has none of them, it is left whole.
func (s *Set) layout(size canvas.Size) Layout {
	whole := s.whole(size)
	if len(s.selection.Only)+len(s.selection.Without) == 0 {
		return whole
	}
	selected, left := whole.keep(func(name Name, _ bool) bool { return s.selection.has(name) })
	switch {
	case !left:
		return whole
	case len(s.selection.Only) > 0:
		return selected.opened()
	}
	return selected
}
