package web

import (
	"image"
	"slices"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/view/webview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// panSteps is how many presses pan by a whole view.
const panSteps = 8

// Keys returns the bindings, all switched off unless the view has the keys.
func (v *View) Keys(shown bool) []screen.Group {
	list, inList := &v.communities, v.panes.Focused() == communitiesPane
	if v.panes.Focused() == closedPane {
		list, inList = &v.closedList, true
	}
	enter := "walk"
	if v.selected == v.state.Focus {
		enter = "their map"
	}
	return []screen.Group{
		{Title: "Lists beside the whole web", Off: !shown || !inList, Bindings: append(v.whenDrawn(
			screen.Bind("enter", "zoom to it", "Zoom in on the community or the closed group", v.zoomToGroup),
			screen.Bind("esc", "picture", "Go back to the picture", func() { v.panes.Focus(picturePane) }),
		), list.Bindings()...)},
		{Title: "Whole web", Off: !shown, Bindings: slices.Concat(v.whenDrawn(
			screen.BindPair("-", "+ =", "zoom", "Zoom out or in, on the selected user if they are in view", func(delta int) { v.zoom(delta, v.anchor()) }),
			screen.BindPair("left h", "right l", "pan", "Pan to the left or right", func(delta int) { v.pan(image.Pt(delta, 0)) }),
			screen.BindPair("up k", "down j", "", "Pan up or down", func(delta int) { v.pan(image.Pt(0, delta)) }),
			screen.Bind("C", "colour", "Colour by community, by the viewer's reach, by distrust received, or by a metric", v.nextColouring),
			screen.Bind("/", "find", "Find a user by any part of their name or label", v.askUser),
			screen.Bind("enter", enter, "Walk to the selected user, and light up their reach; from the viewer, go to their map", v.walk),
		), []screen.Binding{
			screen.Bind("esc backspace", "back", "Walk back, or leave the whole web", v.host.Back),
			screen.Bind("W v", "", "Leave the whole web", v.host.Leave),
		}, v.whenDrawn(
			screen.BindPair("N", "n", "select", "Select the previous or next user who is named", v.selectNext),
			screen.Bind("y", "why", "Show why the selected user is in the viewer's map, or is not", func() { v.host.Why(v.selected) }),
			screen.Bind("i", "profile", "Show the selected user's profile", func() { v.host.Profile(v.selected) }),
			screen.Bind("z", "names", "Zoom in to names and statements, or out to the whole web", v.toggleZoom),
			screen.Bind("r", "", "Find the communities and lay out the users again; if nothing has changed, with other random choices", v.placeAgain),
		))},
	}
}

// whenDrawn blocks bindings until the viewport has something in it.
func (v *View) whenDrawn(bindings ...screen.Binding) []screen.Binding {
	for i, b := range bindings {
		bindings[i] = b.Unless(v.scene == nil, "The picture is on its way.").Also(v.fitViewport)
	}
	return bindings
}

// fitViewport is for a key that comes before the new scene has been drawn.
func (v *View) fitViewport() { v.viewport.Show(v.scene, v.board.size.X, v.board.size.Y) }

// anchor is the point that stays put in a zoom.
func (v *View) anchor() forcelayout.Point {
	if user, shown := v.scene.Shown(v.selected); shown {
		if _, inView := v.viewport.Cell(v.scene.Point(user)); inView {
			return v.scene.Point(user)
		}
	}
	return v.viewport.PointAt(v.viewport.Middle())
}

func (v *View) zoom(steps int, at forcelayout.Point) {
	if !v.viewport.ZoomAt(steps, at) && steps > 0 {
		v.env.Say("This is as close as it goes.")
	}
}

func (v *View) toggleZoom() {
	if v.viewport.Zoom() > 0 {
		v.zoom(-v.viewport.Zoom(), v.anchor())
	} else {
		v.viewport.ZoomToNames(v.anchor())
	}
}

func (v *View) pan(direction image.Point) {
	v.viewport.Pan(direction.X*max(v.board.size.X/panSteps, 1), direction.Y*max(v.board.size.Y/panSteps, 1))
}

func (v *View) nextColouring() {
	v.colouring = screen.Cycle(v.colouring, 1, webview.Colourings)
	v.panes.Focus(picturePane)
}

func (v *View) askUser() {
	v.host.Prompt.AskUser(v.searching, v.state.Place, "find", "show", func(name model.Name) {
		if v.scene == nil {
			return
		}
		user, shown := v.scene.Shown(name)
		v.selected = name
		if !shown {
			v.env.Say("%s is not in the picture yet.", v.state.Names().Show(name))
		} else if v.fitViewport(); v.viewport.Zoom() > 0 {
			v.viewport.Put(v.scene.Point(user), v.viewport.Middle())
		} else if _, inView := v.viewport.Cell(v.scene.Point(user)); !inView {
			v.zoom(0, v.scene.Point(user))
		}
		v.panes.Focus(picturePane)
	})
}

// selectNext goes through the marked users in the order of their names, which selecting one does not change.
func (v *View) selectNext(delta int) {
	var names []model.Name
	for _, m := range v.board.marks {
		names = append(names, m.name)
	}
	names = append(names, v.board.leaders...)
	slices.Sort(names)
	if names = slices.Compact(names); len(names) == 0 {
		v.env.Say("Nobody is in view.")
		return
	}
	at, found := slices.BinarySearch(names, v.selected)
	if !found && delta > 0 {
		at--
	}
	v.selected = names[screen.Cycle(at, delta, len(names))]
}

func (v *View) walk() {
	if v.selected == v.state.Focus {
		v.host.Leave()
		return
	}
	v.host.Walk(v.selected)
	if v.colouring == webview.ByCommunity || v.colouring == webview.ByDistrust {
		v.colouring = webview.ByReach
	}
}

func (v *View) zoomToGroup() {
	spotlight := v.spotlight()
	users := v.scene.Members(spotlight)
	if len(users) == 0 {
		return
	}
	if spotlight.Closed != nil {
		v.selected = spotlight.Closed.Leaders[0]
	} else {
		v.selected = v.scene.Users[v.scene.Communities[spotlight.Community-1].Leaders[0]]
	}
	v.fitViewport()
	v.viewport.ZoomToUsers(users)
}
