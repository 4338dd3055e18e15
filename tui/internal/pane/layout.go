package pane

import (
	"slices"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A Layout is one pane, or rows or columns of layouts. Its length, along the
// direction of the layout that holds it, is a number of cells or a [canvas.Flex].
// The zero Layout is nothing.
type Layout struct {
	length int
	name   Name
	closed bool

	parts  []Layout
	across bool
}

// At is the layout of one pane.
func At(name Name, length int) Layout { return Layout{length: length, name: name} }

// Rows puts layouts one below another.
func Rows(length int, parts ...Layout) Layout { return Layout{length: length, parts: parts} }

// Cols puts layouts side by side.
func Cols(length int, parts ...Layout) Layout {
	return Layout{length: length, parts: parts, across: true}
}

// OpenIf closes the layout's panes unless the condition holds, as where there is little
// room. A closed pane is drawn only while it has the focus, or after [Set.Show].
func (l Layout) OpenIf(condition bool) Layout {
	l.closed = l.closed || !condition
	return l
}

// When is nothing unless the condition holds: for a pane that exists only at times.
func (l Layout) When(condition bool) Layout {
	if !condition {
		return Layout{}
	}
	return l
}

func (l Layout) has(name Name) bool {
	return l.name == name || slices.ContainsFunc(l.parts, func(part Layout) bool { return part.has(name) })
}

// keep returns the layout with only the panes that are to be drawn, and whether there are any.
func (l Layout) keep(drawn func(name Name, open bool) bool) (Layout, bool) {
	if l.name != "" {
		return l, drawn(l.name, !l.closed)
	}
	parts := make([]Layout, 0, len(l.parts))
	for _, part := range l.parts {
		if part, kept := part.OpenIf(!l.closed).keep(drawn); kept {
			parts = append(parts, part)
		}
	}
	l.parts = parts
	return l, len(parts) > 0
}

// opened returns the layout with no pane closed.
func (l Layout) opened() Layout {
	l.closed, l.parts = false, slices.Clone(l.parts)
	for i, part := range l.parts {
		l.parts[i] = part.opened()
	}
	return l
}

// A place is where a pane is drawn.
type place struct {
	name Name
	x, y int
	canvas.Size
}

// cut appends the place of each pane within a whole.
func (l Layout) cut(places []place, whole place) []place {
	if l.name != "" {
		whole.name = l.name
		return append(places, whole)
	}
	start, length := &whole.y, &whole.H
	if l.across {
		start, length = &whole.x, &whole.W
	}
	for i, n := range canvas.Split(*length, l.lengths(*length)...) {
		*length = n
		places = l.parts[i].cut(places, whole)
		*start += n
	}
	return places
}

// least is the length that shows a pane's borders and one row between them.
const least = 3

// lengths makes the fixed parts flexible if nothing else would fill the total, or if they leave too little for the others.
func (l Layout) lengths(total int) []int {
	lengths, fixed, flexible := make([]int, len(l.parts)), 0, 0
	for i, part := range l.parts {
		lengths[i] = part.length
		if part.length < 0 {
			flexible++
		} else {
			fixed += part.length
		}
	}
	if flexible > 0 && fixed+least*flexible <= total {
		return lengths
	}
	for i, n := range lengths {
		lengths[i] = canvas.Flex(max(n, least))
	}
	return lengths
}
