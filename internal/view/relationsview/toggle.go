package relationsview

import (
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// A Toggle is a change to one cell of a relation, which is on screen and still to be stored.
type Toggle struct {
	matrix   *Matrix
	cell     Cell
	tookPart bool
}

// Toggle flips the cell under the cursor. The matrix must be a relation.
func (s *State) Toggle() Toggle {
	s.toggled = append(s.toggled, s.Cursor())
	return s.flip()
}

// Toggles returns how many toggles can be undone.
func (s *State) Toggles() int { return len(s.toggled) }

// Undo moves the cursor to the cell toggled last, and flips it back.
func (s *State) Undo() Toggle {
	last := s.toggled[len(s.toggled)-1]
	s.Event, s.Member, s.toggled = last.Event, last.Member, s.toggled[:len(s.toggled)-1]
	return s.flip()
}

func (s *State) flip() Toggle {
	tookPart := !s.Matrix.Relation.Events[s.Event].Row.Has(s.Member)
	s.set(s.Cursor(), tookPart)
	return Toggle{s.Matrix, s.Cursor(), tookPart}
}

func (s *State) set(c Cell, tookPart bool) {
	next := *s.Matrix
	next.Relation = next.Relation.WithRow(c.Event, next.Relation.Events[c.Event].Row.With(c.Member, tookPart))
	s.Matrix = &next
}

// Store writes the toggle to wherever the relation is kept. Any goroutine may call it.
func (t Toggle) Store() (relation.Outcome, error) {
	m := t.matrix
	pair := model.Pair{Event: m.Events[t.cell.Event], Member: m.Roster[t.cell.Member]}
	if m.Place.Database == nil {
		return relation.Outcome{Pair: pair, TookPart: t.tookPart, Changed: true}, nil
	}
	return m.Place.Database.Relations.Set(m.Name, pair, t.tookPart)
}

// TakeBack reverses a toggle that could not be stored, if its relation is still on screen.
func (s *State) TakeBack(t Toggle) {
	if s.HasCells() && s.Matrix.sharesRoster(t.matrix) {
		s.set(t.cell, !t.tookPart)
		s.toggled = nil
	}
}
