package relations

import (
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The panes of the matrix page.
const (
	matrixPane     pane.Name = "matrix"
	settingsPane   pane.Name = "settings"
	collisionsPane pane.Name = "collisions"
	formsPane      pane.Name = "forms"
	meaningPane    pane.Name = "meaning"
	bitsPane       pane.Name = "bits"
	fieldPane      pane.Name = "field"
	overlapPane    pane.Name = "overlap"
)

// The heights of panes that do not stretch, borders included.
const (
	formsHeight    = 8
	settingsHeight = 5
	leastMeaning   = 5
)

func (s *Screen) newPanes() *pane.Set {
	return pane.NewSet(s.layout,
		pane.Pane{Name: matrixPane, About: "Who took part in which event", Help: matrixHelp, Draw: s.drawMatrix},
		pane.Pane{Name: settingsPane, About: "How names are hashed to bits", Help: settingsHelp, Draw: func(c canvas.Canvas, focused bool) {
			s.sliders.Draw(c.Pane("Hashing", focused), focused, s.settings())
		}},
		pane.Pane{Name: collisionsPane, About: "The members whom hashing gets wrong", Help: collisionsHelp, Draw: s.drawCollisions},
		pane.Pane{Name: formsPane, About: "Five ways to store the selected event", Help: formsHelp, Parts: formsParts(), Draw: s.drawForms},
		pane.Pane{Name: meaningPane, About: "The selected way, in words", Help: meaningHelp, Draw: s.drawMeaning},
		pane.Pane{Name: bitsPane, About: "The event as bits", Help: bitsHelp, Draw: s.drawBits},
		pane.Pane{Name: fieldPane, About: "The event as text", Help: fieldHelp, Draw: s.drawField},
		pane.Pane{Name: overlapPane, About: "The events that share members with it", Help: overlapHelp, Draw: s.drawOverlap},
	)
}

// layout gives the matrix what the panes below leave, but no more than its events need. The panes
// about hashing are closed for a form that has none.
func (s *Screen) layout(size canvas.Size) pane.Layout {
	rest, hashing, detail := canvas.Flex(1), !s.state.Form.Exact(), s.formDetail()
	roomy, short := size.W >= 130 && size.H >= 32, size.H < 20
	below := formsHeight + settingsHeight
	if roomy {
		below = size.H * 45 / 100
	} else if short {
		below = formsHeight
	}
	height := size.H - below
	if m := s.state.Matrix; m != nil {
		const spare = 4 // the borders, the ruler and the row of a combination
		height = min(height, len(m.Events)+spare)
	}
	at := func(name pane.Name) pane.Layout { return pane.At(name, rest) }
	matrix, wide := pane.At(matrixPane, height), max(48, size.W*9/20)
	forms := func(width int) pane.Layout {
		return pane.Rows(width, pane.At(formsPane, formsHeight), pane.At(settingsPane, settingsHeight).OpenIf(hashing),
			at(meaningPane).OpenIf(!hashing && s.panes.Focused() != settingsPane || size.H-height >= formsHeight+settingsHeight+leastMeaning))
	}
	switch focus := s.panes.Focused(); {
	case s.onOverlap:
		return pane.Rows(0, matrix, at(overlapPane))
	case roomy:
		return pane.Rows(0, matrix, pane.Cols(rest, forms(canvas.Flex(5)),
			pane.Rows(canvas.Flex(4), at(bitsPane), at(fieldPane)),
			pane.Rows(canvas.Flex(5), at(collisionsPane).OpenIf(hashing), at(overlapPane))))
	case short:
		alone := focus == matrixPane || focus == formsPane
		return pane.Rows(0, matrix, pane.Cols(rest, pane.At(formsPane, wide), pane.Rows(rest,
			at(bitsPane).OpenIf(alone && detail == bitsPane), at(fieldPane).OpenIf(alone && detail == fieldPane),
			pane.Rows(rest, at(settingsPane), at(collisionsPane), at(meaningPane), at(overlapPane)).OpenIf(false))))
	default:
		return pane.Rows(0, matrix, pane.Cols(rest, forms(wide), pane.Rows(rest,
			at(bitsPane).OpenIf(detail == bitsPane), at(fieldPane).OpenIf(detail == fieldPane),
			at(collisionsPane).OpenIf(hashing && focus != overlapPane), at(overlapPane).OpenIf(false))))
	}
}

// formDetail returns the bits or the field, for where only one fits.
func (s *Screen) formDetail() pane.Name {
	switch focus := s.panes.Focused(); {
	case focus == bitsPane || focus == fieldPane:
		return focus
	case s.state.Form == relation.List:
		return fieldPane // it has no bits
	}
	return s.detail
}

// onMatrix reports whether the keys move through the matrix, as they do from every pane that has no cursor of its own.
func (s *Screen) onMatrix() bool {
	return s.panes.Focused() != settingsPane && s.panes.Focused() != collisionsPane
}

// Panes implements [pane.Owner].
func (s *Screen) Panes() *pane.Set {
	switch {
	case s.importing.Showing() || s.progress.Running():
		return nil
	case s.state.Page == relationsview.OffersPage:
		return s.offers
	case s.state.Page == relationsview.CachePage:
		return s.cache
	}
	return s.panes
}

// Draw implements [screen.Screen].
func (s *Screen) Draw(c canvas.Canvas) {
	switch {
	case s.state.Page == relationsview.OffersPage:
		s.offers.Draw(c)
	case s.state.Page == relationsview.CachePage:
		s.cache.Draw(c)
	case s.state.HasCells():
		s.panes.Draw(c)
	default:
		s.drawEmpty(c)
	}
	widget.Views(c.Line(0).Skip(c.W-pagesWidth), pageNames, &s.state.Page)
	s.prompt.Draw(c)
	s.importing.Draw(c)
	s.progress.Draw(c)
}

func (s *Screen) drawEmpty(c canvas.Canvas) {
	title, words := "Relations", "Press o to open a relation, a file or a trust context."
	if s.opening.Running() || s.openingMaps.Running() {
		words = "Opening…"
	} else if s.state.Matrix != nil {
		title, words = string(s.state.Matrix.Name), "There is nothing in it. Press o to open something else."
	}
	inside := c.Pane(title, true)
	inside.Centre(inside.H/2, canvas.Muted, words)
}

var pageNames = []string{relationsview.MatrixPage: "Matrix", relationsview.OffersPage: "Offers", relationsview.CachePage: "Cache"}

// pagesWidth is the room that the names of the pages take at the right of the top border.
const pagesWidth = 25
