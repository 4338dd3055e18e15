package web

import (
	"image"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

func (v *View) listen(c canvas.Canvas) {
	c.OnClick(func(x, y int) { v.click(image.Pt(x, y)) })
	c.OnDrag(func(x, y int) {
		v.viewport.Pan(v.drag.X-x, v.drag.Y-y)
		v.drag = image.Pt(x, y)
	})
	c.OnWheel(func(x, y, delta int) { v.viewport.ZoomAt(-delta, v.viewport.PointAt(image.Pt(x, y))) })
}

// click selects the user whose mark or name is there, or walks to one who is selected already.
// Elsewhere it selects the nearest.
func (v *View) click(at image.Point) {
	v.drag = at
	if name, found := v.board.userAt(at); found {
		if name == v.selected && name != v.state.Focus {
			v.walk()
		}
		v.selected = name
	} else if user, found := v.viewport.UserNear(at); found {
		v.selected = v.viewport.Scene().Users[user]
	}
}
