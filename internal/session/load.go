package session

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// errReplaying is returned for a change to a context that a replay is playing in,
// where the next seek could lose it.
var errReplaying = errors.New("a replay is playing in this context; end it to make changes of your own")

// Load stores a network in one of the session's databases, and shows its first context.
func (s *Session) Load(ctx context.Context, db *Database, loading *source.Loading, mode trust.LoadMode, progress model.ProgressFunc) ([]trust.Loaded, error) {
	s.writing.Lock()
	defer s.writing.Unlock()
	loaded, err := loading.Into(ctx, db.Engine, mode, progress)
	if len(loaded) == 0 { // otherwise it is stored, and an error is about what came after
		return nil, err
	}
	for _, g := range loading.Graphs {
		s.noteLoad(Place{db, g.Context}, loading.Source, g, mode)
	}
	if unshown := s.show(Place{db, loaded[0].Context}, loading.Start); unshown != nil && err == nil {
		err = fmt.Errorf("the load is stored, but cannot be shown: %w", unshown)
	}
	return loaded, err
}

// noteLoad restarts a context's journal. Edits that a merge has left in place are still unsaved.
func (s *Session) noteLoad(place Place, source string, g *model.Graph, mode trust.LoadMode) {
	fresh := &journal{}
	if mode == trust.LoadMerge {
		fresh.truncated = s.Edited(place)
		s.mu.Lock()
		fresh.diff = s.journal(place).diff
		s.mu.Unlock()
		fresh.diff.merge(g)
	}
	if source != "" {
		fresh.diff.sources = append(fresh.diff.sources, source)
	}
	s.restart(place, fresh)
}

// Open loads a network into memory, in place of any contexts of the same names there, and shows the first.
func (s *Session) Open(ctx context.Context, loading *source.Loading, progress model.ProgressFunc) error {
	db, err := s.Scratch()
	if err == nil {
		_, err = s.Load(ctx, db, loading, trust.LoadReplace, progress)
	}
	return err
}

// Explore is [Session.Open] for graphs that are at hand.
func (s *Session) Explore(ctx context.Context, graphs ...*model.Graph) error {
	return s.Open(ctx, &source.Loading{Graphs: graphs}, nil)
}

// Overwrites returns the contexts whose edits [Session.Open] would lose.
func (s *Session) Overwrites(loading *source.Loading) (lost []model.Context) {
	for _, place := range s.Places() {
		if place.Database.InMemory && slices.Contains(loading.Contexts(), place.Context) && s.Edited(place) {
			lost = append(lost, place.Context)
		}
	}
	return lost
}

// restart gives a context that has been loaded a new journal, since nothing before that can be undone.
func (s *Session) restart(place Place, fresh *journal) {
	s.mu.Lock()
	defer s.mu.Unlock()
	fresh.focus, fresh.limits = s.journal(place).focus, s.journal(place).limits
	s.journals[place] = fresh
}

// StartReplay is [Session.Open] for a [Replay], which stands before its first change.
func (s *Session) StartReplay(ctx context.Context, loading *source.Loading) error {
	db, err := s.Scratch()
	if err != nil {
		return err
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	replay, err := newReplay(ctx, db.Engine, loading)
	if err != nil {
		return err
	}
	place := Place{db, replay.Context}
	s.restart(place, &journal{replay: replay, diff: diff{sources: []string{loading.Source}}})
	return s.show(place, replay.Focus)
}

// Replay returns the replay that plays in a context, or nil.
func (s *Session) Replay(place Place) *Replay {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.journal(place).replay
}

// EndReplay leaves a context as its replay has made it so far, open to changes.
func (s *Session) EndReplay(place Place) {
	s.mu.Lock()
	defer s.mu.Unlock()
	j := s.journal(place)
	if r := j.replay; r != nil && r.Position() < r.Len() {
		j.diff.sources[0] = fmt.Sprintf("the first %s of %s", format.Counted(r.Position(), "change"), j.diff.sources[0])
	}
	j.replay = nil
}

// Seek is [Replay.Seek] for a context's replay, if it has one, with the changes entered in the feed.
func (s *Session) Seek(ctx context.Context, place Place, position int) error {
	s.writing.Lock()
	defer s.writing.Unlock()
	replay := s.Replay(place)
	if replay == nil {
		return nil
	}
	cause, back := Asked, position < replay.Position()
	receipts, jumped, err := replay.Seek(ctx, position)
	if back && !jumped {
		cause = Undone
	}
	edits := make([]Edit, 0, feedDepth)
	for _, r := range receipts[max(len(receipts)-feedDepth, 0):] {
		edits = append(edits, Edit{Preview: trust.Preview{Receipt: r}, Cause: cause})
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	j := s.journal(place)
	if jumped { // the changes have other numbers now
		j.feed = nil
	}
	j.addToFeed(edits)
	return err
}
