package relations

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// Keys implements [screen.Screen].
func (s *Screen) Keys() []screen.Group {
	onMatrixPage := s.state.Page == relationsview.MatrixPage
	hasCells := onMatrixPage && s.state.HasCells()
	if s.progress.Running() {
		return []screen.Group{s.progress.Keys()}
	} else if s.importing.Showing() {
		return s.importing.Keys(false)
	}
	return []screen.Group{
		s.prompt.Keys(),
		{Title: "Matrix", Off: !hasCells || !s.onMatrix(), Bindings: s.matrixKeys()},
		{Title: "Hashing", Off: !hasCells || s.panes.Focused() != settingsPane, Bindings: s.sliders.Bindings(s.settings())},
		{Title: "Who collides", Off: !hasCells || s.panes.Focused() != collisionsPane, Bindings: append(s.collisions.Bindings(),
			screen.Bind("enter", "show", "Show this member in the matrix", s.showCollision))},
		{Title: "Simulations", Off: onMatrixPage, Bindings: append(s.scenarioCursor.Bindings(s.scenarioSliders()),
			screen.Bind("r", "run again", "Run again with other random choices", s.reseed),
			screen.Bind("esc", "", "Go back to the matrix", func() { s.state.Page = relationsview.MatrixPage }))},
		{Title: "Ways to store it", Off: !hasCells || s.onOverlap, Bindings: []screen.Binding{
			screen.Bind("f", "next way", "Show the next way to store it: indexed, hashed, Bloom filter or list", s.nextForm),
			screen.Bind("b", "", "Show the bits or the text field, where only one fits", s.nextDetail),
			screen.Bind("e", "", "Use the next encoding: binary, base64 or wide", s.nextEncoding),
			screen.Bind("esc", "", "Go back to the matrix", func() { s.panes.Focus(matrixPane) }),
		}},
		{Title: "Relations", Bindings: []screen.Binding{
			screen.Bind("o", "open", "Open a relation, a file of pairs or a trust context", s.askToOpen),
			screen.Bind("M", "", "Open the computed maps, at the viewer's", s.openMaps),
			screen.Bind("v", "view", "Show the matrix, the declined offers or the cache guard", func() {
				s.state.Page = screen.Cycle(s.state.Page, 1, relationsview.Page(len(pageNames)))
			}),
		}},
	}
}

func (s *Screen) matrixKeys() []screen.Binding {
	m := s.state.Matrix
	keys := []screen.Binding{
		s.toggleBinding(),
		screen.Bind("enter", "zoom in", "Zoom in to single members", func() { s.setZoom(relationsview.Checkboxes) }).
			Unless(s.grid.zoom == relationsview.Checkboxes, "This is the closest zoom. Space toggles the cell."),
		screen.BindPair("-", "+ =", "", "Zoom out or in by one step", s.zoom),
		screen.Bind("&", "and", "Keep only those who are also in another event", func() { s.askToCombine(relation.And) }),
		screen.Bind("| r", "", "Add those in another event", func() { s.askToCombine(relation.Or) }),
		screen.Bind("! n", "not", "Leave out those in another event", func() { s.askToCombine(relation.Not) }),
		screen.Bind("esc", "", "Leave the overlap, drop the last event combined, or zoom out", s.back),
		screen.Bind("/", "find", "Find an event or a member", s.askToFind),
		screen.Bind("c", s.overlapHint(), "Show the events that share members with this one, or the ways to store it again", func() { s.onOverlap = !s.onOverlap }),
		screen.Bind("u", "", "Undo the last toggle", func() { s.store(s.state.Undo()) }).
			Unless(s.state.Toggles() == 0, "There is no toggle to undo."),
		screen.Bind("s", "", "Save the relation in the database", func() { s.Save(func() {}) }).
			Unless(m == nil || m.Relation == nil || m.Saved(), "Only a relation that is marked \"not saved\" needs saving."),
		screen.BindPair("left h", "right l", "", "Move by a cell", func(delta int) { s.moveMember(delta * s.grid.perCell) }),
		screen.BindPair("H", "L", "", "Move by a screen", func(delta int) { s.moveMember(delta * s.grid.perCell * s.grid.columns()) }),
		screen.BindPair("[", "]", "", "Go to the previous or next member who took part", s.seekMember),
	}
	return append(keys, s.events.Bindings()...)
}

func (s *Screen) toggleBinding() screen.Binding {
	toggle := screen.Bind("space", "toggle", "Put the member in the event, or take them out", func() { s.store(s.state.Toggle()) })
	switch {
	case !s.state.HasCells():
		return toggle
	case s.state.Matrix.Relation == nil:
		return toggle.Unless(true, "A computed map follows from trust. Change that on the Network screen.")
	case s.grid.perCell > 1:
		return toggle.Unless(true, "This cell holds many members. Press enter to zoom in.")
	}
	return toggle.Unless(s.state.Pair(s.state.Cursor()).Member == "", "This index was a removed member's, and is never used again.")
}

// store writes a toggle that is on screen already, and takes it back if that fails.
func (s *Screen) store(t relationsview.Toggle) {
	screen.Mutate(s.env, func(context.Context) (relation.Outcome, error) { return t.Store() }, func(outcome relation.Outcome) {
		s.env.Say("%s", outcome)
	}).Else(func() { s.state.TakeBack(t) })
}

func (s *Screen) back() {
	if s.onOverlap {
		s.onOverlap = false
	} else if s.panes.Focused() != matrixPane && !s.panes.Hidden(matrixPane) {
		s.panes.Focus(matrixPane)
	} else if n := len(s.state.Terms()); n > 0 {
		s.state.SetTerms(s.state.Terms()[:n-1])
	} else {
		s.state.Zoom = len(s.state.Matrix.Roster)
	}
}

func (s *Screen) seekMember(delta int) {
	if s.state.Analysis == nil {
		return
	}
	if member, found := s.state.Analysis.Row.Beyond(s.state.Member, delta > 0); found {
		s.moveMember(int(member) - int(s.state.Member))
	}
}

func (s *Screen) showCollision() {
	s.followCollision()
	s.setZoom(relationsview.Checkboxes)
	s.panes.Focus(matrixPane)
}

func (s *Screen) nextForm() {
	forms := relation.FieldForms() // junction records have no bits to show
	s.state.Form = forms[screen.Cycle(slices.Index(forms, s.state.Form), 1, len(forms))]
}

func (s *Screen) nextDetail() {
	shown := s.formDetail()
	if s.detail = bitsPane; shown == bitsPane {
		s.detail = fieldPane
	}
	if s.panes.Focused() == shown {
		s.panes.Focus(s.detail)
	}
}

func (s *Screen) nextEncoding() {
	settings := &s.state.Settings
	if s.state.Form == relation.List {
		s.env.Say("A list is plain text. f shows the ways that have an encoding.")
		return
	}
	if analysis := s.state.Analysis; analysis != nil && settings.Denser {
		settings.Encoding = analysis.Fit().Encoding
	}
	settings.Encoding, settings.Denser = screen.Cycle(settings.Encoding, 1, bitset.Encoding(len(bitset.Encodings()))), false
	s.detail = fieldPane
}
