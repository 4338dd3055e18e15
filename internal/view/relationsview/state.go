// Package relationsview is the state of the Relations screen, and what it reads: a [Matrix], and the [Analysis] of one event.
package relationsview

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
)

// A Page is one of the three things that the Relations screen shows.
type Page int

// The pages.
const (
	MatrixPage Page = iota
	OffersPage
	CachePage
)

// Checkboxes is the closest zoom of a matrix: a cell for each member, under their name.
const Checkboxes = 0

// State is the state of the Relations screen. A lesson sets its fields
// and checks them. It is for one goroutine; none of its methods does I/O.
type State struct {
	Session *session.Session
	Page    Page

	// Matrix is nil until one is shown. The screen then opens the first stored relation, or a fixture.
	Matrix *Matrix
	// Event and Member are the cursor.
	Event  int
	Member model.MemberIndex
	// Zoom is the number of members in a cell, or [Checkboxes]. The screen
	// goes no further out than it must to show them all.
	Zoom     int
	Form     relation.Form
	Settings relation.Settings
	// Analysis is the latest that the screen has finished, or nil.
	Analysis *Analysis

	Offers lab.Offers
	Cache  lab.Cache
	// OffersResult and CacheResults are from the latest runs.
	OffersResult lab.OffersResult
	CacheResults []lab.GuardResult

	terms   terms
	toggled []Cell
}

// New returns the state with the default settings, and no matrix yet.
func New(sess *session.Session) *State {
	return &State{
		Session: sess, Form: relation.Hashed, Settings: relation.DefaultSettings(),
		Offers: lab.DefaultOffers(), Cache: lab.DefaultCache(),
	}
}

// Show puts another matrix on screen, zoomed out.
func (s *State) Show(m *Matrix) {
	s.Page, s.Matrix, s.Analysis, s.terms, s.toggled = MatrixPage, m, nil, terms{}, nil
	s.Event, s.Member, s.Zoom = 0, 0, len(m.Roster)
}

// Update replaces the matrix with a later state of itself, and keeps the cursor on the same names.
func (s *State) Update(m *Matrix) {
	var at model.Pair
	if s.HasCells() {
		at = s.Pair(s.Cursor())
	}
	s.Matrix, s.Event, s.Member, s.toggled = m, 0, 0, nil
	s.SelectEvent(at.Event)
	s.SelectMember(at.Member)
}

// HasCells reports whether there is a matrix with an event and a member in it.
func (s *State) HasCells() bool {
	return s.Matrix != nil && len(s.Matrix.Events) > 0 && len(s.Matrix.Roster) > 0
}

// SelectEvent moves the cursor to an event, if it exists.
func (s *State) SelectEvent(name model.Name) bool {
	i, found := slices.BinarySearch(s.Matrix.Events, name)
	if found {
		s.Event = i
	}
	return found
}

// SelectMember moves the cursor to a member, if they exist.
func (s *State) SelectMember(name model.Name) bool {
	i, found := s.Matrix.Roster.Find(name)
	if found {
		s.Member = i
	}
	return found
}

// terms are never changed in place, so that they can be compared, and kept by another goroutine.
type terms struct{ all *[]relation.Term }

func (t terms) list() []relation.Term {
	if t.all == nil {
		return nil
	}
	return *t.all
}

// Terms returns what combines the event under the cursor with others. The caller must not change it.
func (s *State) Terms() []relation.Term { return s.terms.list() }

// SetTerms replaces the terms.
func (s *State) SetTerms(all []relation.Term) { s.terms = terms{&all} }

// Combine adds a term, in place of any with the same event.
func (s *State) Combine(term relation.Term) {
	s.SetTerms(append(slices.DeleteFunc(slices.Clone(s.Terms()), func(t relation.Term) bool { return t.Event == term.Event }), term))
}

// A Cell is a position in a [Matrix].
type Cell struct {
	Event  int
	Member model.MemberIndex
}

// Cursor returns the cell under the cursor.
func (s *State) Cursor() Cell { return Cell{s.Event, s.Member} }

// Pair names a cell. Its Member is empty in the column of one who was removed.
func (s *State) Pair(c Cell) model.Pair {
	return model.Pair{Event: s.Matrix.Events[c.Event], Member: s.Matrix.Roster[c.Member]}
}
