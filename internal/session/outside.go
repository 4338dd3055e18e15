package session

import (
	"context"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Commands change a database through these methods, so that an explorer which has it open follows them.

// Update is [trust.Engine.UpdateInBulk], or [trust.Engine.Update] if the jobs are to be kept.
func (d *Database) Update(ctx context.Context, c model.Context, keepJobs bool, updates ...model.Update) (outcomes []trust.Outcome, err error) {
	d.fromOutside(func() {
		if keepJobs || d.Slowed() {
			outcomes, err = d.Engine.Update(c, updates...)
		} else {
			outcomes, err = d.Engine.UpdateInBulk(ctx, c, updates...)
		}
	}, func(s *Session) News { return s.enterOutside(Place{d, c}, outcomes) })
	return outcomes, err
}

// Load is [source.Loading.Into].
func (d *Database) Load(ctx context.Context, loading *source.Loading, mode trust.LoadMode, progress model.ProgressFunc) (loaded []trust.Loaded, err error) {
	d.fromOutside(func() { loaded, err = loading.Into(ctx, d.Engine, mode, progress) }, func(s *Session) (news News) {
		for _, l := range loaded {
			s.restart(Place{d, l.Context}, &journal{})
			news = News{fmt.Sprintf("Another command has loaded #%s.", l.Context), l.Context}
			if state := s.State(); state.Place == (Place{d, l.Context}) || s.lostItsContext() {
				_ = s.show(Place{d, l.Context}, state.Focus) // the screens tell of a read that fails
			}
		}
		return news
	})
	return loaded, err
}

// Drop is [trust.Engine.Drop].
func (d *Database) Drop(c model.Context) (err error) {
	d.fromOutside(func() { err = d.Engine.Drop(c) }, func(s *Session) News {
		if err != nil {
			return News{}
		}
		s.leave(Place{d, c})
		return News{Text: fmt.Sprintf("Another command has dropped #%s.", c)}
	})
	return err
}

// RelationChanged follows a command that may have changed a relation.
func (d *Database) RelationChanged(name model.Name) {
	d.fromOutside(func() {}, func(*Session) News {
		d.relations.Store(name, d.RelationRevision(name)+1)
		return News{Text: fmt.Sprintf("Another command has changed the relation %s.", name)}
	})
}

// RelationRevision differs after each [Database.RelationChanged] for a name. It does no I/O.
func (d *Database) RelationRevision(name model.Name) trust.Revision {
	stored, _ := d.relations.Load(name)
	revision, _ := stored.(trust.Revision)
	return revision
}

// Slowed reports whether the explorer's user has paused or slowed the worker, and so wants to see jobs wait.
func (d *Database) Slowed() bool { return d.Worker.Pace() != trust.FullSpeed }

// fromOutside makes a change and, if a session has the database, brings that up to date in the same step.
func (d *Database) fromOutside(change func(), follow func(*Session) News) {
	s := d.session
	if s == nil {
		change()
		return
	}
	s.writing.Lock()
	defer s.writing.Unlock()
	change()
	d.tell(follow(s))
}

// tell offers news in place of any that nobody has taken yet. Empty news leaves the older text. It needs Session.writing.
func (d *Database) tell(news News) {
	select {
	case old := <-d.news:
		if news.Text == "" {
			news = old
		}
	default:
	}
	d.news <- news
}

// News tells of changes from outside. Its Text is empty if the feed of edits shows all that happened.
type News struct {
	Text string
	// Context is where there is something new to see, if anywhere.
	Context model.Context
}

// News gives a value after changes from outside.
func (d *Database) News() <-chan News { return d.news }

// lostItsContext reports whether the screen is empty because its context was dropped.
func (s *Session) lostItsContext() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.dropped && s.place.Database == nil
}

func (s *Session) enterOutside(place Place, outcomes []trust.Outcome) (news News) {
	s.mu.Lock()
	j := s.journal(place)
	var edits []Edit
	for _, outcome := range outcomes {
		for _, r := range outcome.Receipts {
			if !r.Outdated {
				j.noteOverwrite(r.Change)
			}
			if r.Changed() {
				if len(edits) == 2*feedDepth {
					edits = append(edits[:0], edits[feedDepth:]...)
				}
				edits = append(edits, Edit{Preview: trust.Preview{Receipt: r}, Cause: FromOutside})
			}
		}
	}
	if len(edits) > 0 && place != s.place && (len(j.feed) == 0 || j.feed[len(j.feed)-1].Cause != FromOutside) {
		news = News{fmt.Sprintf("Another command is changing #%s.", place.Context), place.Context}
	}
	j.enter(edits)
	s.mu.Unlock()
	if len(edits) > 0 && s.lostItsContext() {
		_ = s.show(place, "")
	}
	return news
}

// leave forgets a context that has been dropped. If it is on screen, another takes its place.
func (s *Session) leave(place Place) {
	s.mu.Lock()
	shown := s.place == place
	if delete(s.journals, place); shown {
		s.place, s.dropped = Place{}, true
	}
	s.mu.Unlock()
	if others := s.Places(); shown && len(others) > 0 {
		_ = s.show(others[0], "")
	}
}
