package session

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

const (
	undoDepth = 10_000
	feedDepth = 32
)

// The errors of [Session.Undo] and [Session.Redo] at the ends of the journal.
var (
	ErrNothingToUndo = errors.New("there is nothing to undo in this context")
	ErrNothingToRedo = errors.New("there is nothing to redo in this context")
)

// A Cause is why a change was made.
type Cause int

// The causes.
const (
	Asked Cause = iota
	Undone
	Redone
	// FromOutside is a change by another process. It cannot be undone here.
	FromOutside
)

// An Edit is a change that was made in a session, and what came of it.
// The preview's Reached and Moves are for the author's map, and are set only for a change that was applied alone.
type Edit struct {
	trust.Preview
	Cause Cause
}

// A journal is what a session remembers of one context.
type journal struct {
	focus      model.Name
	limits     trust.Limits
	undo, redo []step
	// overwritten has a flag for each pair, which its steps share. A change from outside sets
	// the flag and removes it from here, so that later steps of that pair get a new one.
	overwritten map[pair]*bool
	truncated   bool // some edits can no longer be undone
	diff        diff // is kept only in memory, where edits can be lost
	feed        []Edit
	replay      *Replay
}

// A step is a change that can be undone or redone, unless another process has since changed the same pair.
type step struct {
	trust.Receipt
	overwritten *bool
}

func (j *journal) stepOf(r trust.Receipt) step {
	if len(j.overwritten) > 2*undoDepth || j.overwritten == nil {
		j.overwritten = map[pair]*bool{}
		for _, s := range slices.Concat(j.undo, j.redo) {
			if !*s.overwritten {
				j.overwritten[pair{s.Change.From, s.Change.To}] = s.overwritten
			}
		}
	}
	about := pair{r.Change.From, r.Change.To}
	if j.overwritten[about] == nil {
		j.overwritten[about] = new(bool)
	}
	return step{r, j.overwritten[about]}
}

func (j *journal) noteOverwrite(c model.Change) {
	if overwritten := j.overwritten[pair{c.From, c.To}]; overwritten != nil {
		*overwritten = true
		delete(j.overwritten, pair{c.From, c.To})
	}
}

// journal needs s.mu.
func (s *Session) journal(place Place) *journal {
	if s.journals[place] == nil {
		s.journals[place] = &journal{}
	}
	return s.journals[place]
}

// Feed returns the latest edits of a context, oldest first. The caller must not change it.
func (s *Session) Feed(place Place) []Edit {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.journal(place).feed
}

// Undoable returns how many changes to a context can be undone.
func (s *Session) Undoable(place Place) int {
	s.mu.Lock()
	defer s.mu.Unlock()
	if j := s.journals[place]; j != nil {
		return len(j.undo)
	}
	return 0
}

// Edited reports whether a context has changes since it was loaded that have not been undone.
func (s *Session) Edited(place Place) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	j := s.journal(place)
	return len(j.undo) > 0 || j.truncated
}

// Apply is [trust.Engine.Apply], with each change entered in the feed and for [Session.Undo].
func (s *Session) Apply(place Place, changes ...model.Change) ([]Edit, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	updates := make([]model.Update, len(changes))
	for i, change := range changes {
		updates[i] = change
	}
	edits, _, err := s.apply(place, Asked, updates)
	return edits, err
}

// Undo takes back the last change to a context. The users whom it created stay.
func (s *Session) Undo(place Place) (Edit, error) {
	return s.reverse(place, Undone, ErrNothingToUndo, func(j *journal) *[]step { return &j.undo })
}

// Redo makes again the change that was last undone.
func (s *Session) Redo(place Place) (Edit, error) {
	return s.reverse(place, Redone, ErrNothingToRedo, func(j *journal) *[]step { return &j.redo })
}

func (s *Session) reverse(place Place, cause Cause, empty error, stack func(*journal) *[]step) (Edit, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	s.mu.Lock()
	steps := stack(s.journal(place))
	if len(*steps) == 0 {
		s.mu.Unlock()
		return Edit{}, empty
	}
	last := (*steps)[len(*steps)-1]
	if *last.overwritten {
		*steps = slices.DeleteFunc(*steps, func(other step) bool { return other.overwritten == last.overwritten })
		s.mu.Unlock()
		about := place.Names().InChange(last.Change)
		return Edit{}, fmt.Errorf("another command has since changed what %s says about %s, so that stays as it is", about.From, about.To)
	}
	s.mu.Unlock()
	edits, _, err := s.apply(place, cause, []model.Update{last.Undo})
	if err != nil {
		return Edit{}, err
	}
	return edits[0], nil
}

func (s *Session) apply(place Place, cause Cause, updates []model.Update) (edits []Edit, outcomes []trust.Outcome, err error) {
	if s.Replay(place) != nil {
		return nil, nil, errReplaying
	}
	var preview trust.Preview
	if len(updates) == 1 {
		if change, isChange := updates[0].(model.Change); isChange {
			// Whatever makes this fail will make the change itself fail, with a better message.
			preview, _ = place.WhatIf(change.From, change)
		}
	}
	outcomes, err = place.Database.Engine.Update(place.Context, updates...)
	for _, outcome := range outcomes {
		for _, preview.Receipt = range outcome.Receipts {
			edits = append(edits, Edit{Preview: preview, Cause: cause})
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	j := s.journal(place)
	if j.enter(edits); place.Database.InMemory {
		for _, e := range edits {
			j.diff.enter(e.Receipt)
		}
	}
	return edits, outcomes, err
}

func (j *journal) enter(edits []Edit) {
	for _, e := range edits {
		switch {
		case e.Cause == FromOutside:
		case e.Cause == Undone:
			j.undo, j.redo = j.undo[:max(len(j.undo)-1, 0)], append(j.redo, j.stepOf(e.Receipt))
		case e.Cause == Redone:
			j.undo, j.redo = append(j.undo, j.stepOf(e.Receipt)), j.redo[:max(len(j.redo)-1, 0)]
		case e.Receipt.Changed():
			j.undo, j.redo = append(j.undo, j.stepOf(e.Receipt)), nil
		}
		if j.focus == "" && e.Receipt.Changed() {
			j.focus = e.Receipt.Change.From
		}
	}
	if extra := len(j.undo) - undoDepth; extra > 0 {
		j.undo, j.truncated = j.undo[extra:], true
	}
	j.addToFeed(edits)
}

// addToFeed puts edits in a new feed, since readers keep the old one.
func (j *journal) addToFeed(edits []Edit) {
	feed := slices.DeleteFunc(slices.Concat(j.feed, edits), func(e Edit) bool { return !e.Receipt.Changed() })
	j.feed = slices.Clone(feed[max(len(feed)-feedDepth, 0):])
}
