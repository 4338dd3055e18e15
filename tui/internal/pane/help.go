package pane

import (
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/glossary"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A Help is what ? says about a pane, to somebody who has read nothing else.
type Help struct {
	// Text says in a few sentences how to read the pane.
	Text  string
	Marks []Mark
	Terms []glossary.Term
}

// A Mark is a sign or a heading that a pane draws, and its meaning: a phrase with a capital and no full stop.
type Mark struct {
	Sample  canvas.Span
	Meaning string
}

// Marked returns a [Mark].
func Marked(style canvas.Style, sample, meaning string) Mark {
	return Mark{style.Span(sample), meaning}
}

// A DialogOwner is a screen that at times shows something else than its panes, such as a dialog.
type DialogOwner interface {
	// Dialog returns that, while [Owner.Panes] is nil. It needs no Draw.
	Dialog() Pane
}

// Explained returns what the help is about: the focused pane of a screen, or else its dialog.
func Explained(s screen.Screen) Pane {
	if owner, ok := s.(Owner); ok && owner.Panes() != nil {
		return owner.Panes().Pane(owner.Panes().Focused())
	}
	if owner, ok := s.(DialogOwner); ok {
		return owner.Dialog()
	}
	return Pane{}
}
