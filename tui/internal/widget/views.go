package widget

import (
	"strings"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// Views writes the names of a screen's views, in their order, and marks the one that is shown. Each name takes two cells more
// than its length. If they do not all fit, it writes those around the one that is shown, with arrows that lead to the rest.
func Views[V ~int](pen *canvas.Pen, names []string, shown *V) {
	put := func(style canvas.Style, label string, view int) {
		cell := pen.Take(canvas.Width(label))
		cell.Text(0, 0, style, label)
		cell.OnClick(func(int, int) { *shown = V(view) })
	}
	first, end := runWith(names, int(*shown), pen.Room())
	if first > 0 {
		put(canvas.Muted, "‹", first-1)
	}
	for view := first; view < end; view++ {
		if V(view) == *shown {
			put(canvas.Accent|canvas.Bold, "["+names[view]+"]", view)
		} else {
			put(canvas.Muted, " "+names[view]+" ", view)
		}
	}
	if end < len(names) {
		put(canvas.Muted, "› ", end)
	}
}

// runWith cuts the names into runs that fit a width, and returns the run that has one of them.
func runWith(names []string, place, width int) (first, end int) {
	const arrows = 3
	if len(strings.Join(names, ""))+2*len(names) <= width {
		return 0, len(names)
	}
	used := arrows
	for i, name := range names {
		if used += len(name) + 2; used > width && i > first {
			if i > place {
				return first, i
			}
			first, used = i, arrows+len(name)+2
		}
	}
	return first, len(names)
}
