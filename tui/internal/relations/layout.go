package relations

import (
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The heights of panes that do not stretch, borders included.
const (
	formsHeight    = 8
	settingsHeight = 5
)

// A layout is how much of the matrix page fits.
type layout int

const (
	// short has the forms and one more pane under the matrix.
	short layout = iota
	// medium has all but one of the bits and the field.
	medium
	roomy
)

func layoutFor(size canvas.Size) layout {
	switch {
	case size.W >= 130 && size.H >= 32:
		return roomy
	case size.H >= 20:
		return medium
	}
	return short
}

// matrixHeight gives the matrix what the panes below leave, but no more than its events need.
func (s *Screen) matrixHeight() int {
	below := [...]int{short: formsHeight, medium: formsHeight + settingsHeight, roomy: s.size.H * 45 / 100}[layoutFor(s.size)]
	const spare = 4 // the borders, the ruler and the row of a combination
	return min(s.size.H-below, len(s.state.Matrix.Events)+spare)
}

// Draw implements [screen.Screen].
func (s *Screen) Draw(c canvas.Canvas) {
	switch {
	case s.state.Page == relationsview.OffersPage:
		s.drawOffers(c)
	case s.state.Page == relationsview.CachePage:
		s.drawCache(c)
	case s.state.HasCells():
		rows := c.Rows(s.matrixHeight(), canvas.Flex(1))
		s.drawMatrix(rows[0])
		s.drawBelow(rows[1])
	default:
		s.drawEmpty(c)
	}
	widget.Views(c.Line(0).Skip(c.W-pagesWidth), pageNames, &s.state.Page)
	s.prompt.Draw(c)
	s.importing.Draw(c)
	s.progress.Draw(c)
}

func (s *Screen) drawBelow(c canvas.Canvas) {
	if s.onOverlap {
		s.drawOverlap(c)
		return
	}
	if layoutFor(s.size) == roomy {
		cols := c.Cols(canvas.Flex(5), canvas.Flex(4), canvas.Flex(5))
		s.drawFormsColumn(cols[0])
		middle := cols[1].Rows(canvas.Flex(1), canvas.Flex(1))
		s.drawPane(middle[0], bitsPane)
		s.drawPane(middle[1], fieldPane)
		right := cols[2].Rows(canvas.Flex(1), canvas.Flex(1))
		s.drawPane(right[0], collisionsPane)
		s.drawOverlap(right[1])
		return
	}
	cols := c.Cols(max(48, c.W*9/20), canvas.Flex(1))
	if layoutFor(s.size) == short {
		s.drawForms(cols[0])
		s.drawPane(cols[1], s.shownDetail())
		return
	}
	s.drawFormsColumn(cols[0])
	right := cols[1].Rows(canvas.Flex(1), canvas.Flex(1))
	s.drawPane(right[0], s.formDetail())
	s.drawPane(right[1], collisionsPane)
}

func (s *Screen) shownDetail() pane {
	if s.focus != matrixPane {
		return s.focus
	}
	return s.formDetail()
}

func (s *Screen) formDetail() pane {
	if s.state.Form == relation.List {
		return fieldPane // it has no bits
	}
	return s.detail
}

func (s *Screen) drawFormsColumn(c canvas.Canvas) {
	const leastMeaning = 5
	if c.H < formsHeight+settingsHeight+leastMeaning {
		rows := c.Rows(canvas.Flex(1), settingsHeight)
		s.drawForms(rows[0])
		s.drawPane(rows[1], settingsPane)
		return
	}
	rows := c.Rows(formsHeight, settingsHeight, canvas.Flex(1))
	s.drawForms(rows[0])
	s.drawPane(rows[1], settingsPane)
	s.drawMeaning(rows[2])
}

func (s *Screen) drawPane(c canvas.Canvas, p pane) {
	if p < bitsPane {
		c.OnClick(func(int, int) { s.focus = p })
	}
	switch p {
	case settingsPane:
		s.sliders.Draw(c.Pane("Lossy forms", s.focus == p), s.focus == p, s.settings())
	case collisionsPane:
		s.drawCollisions(c)
	case bitsPane:
		s.drawBits(c)
	default:
		s.drawField(c)
	}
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
