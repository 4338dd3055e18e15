package session

import (
	"errors"
	"sync"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// ErrNoDatabase says that the user has no database yet.
var ErrNoDatabase = errors.New("there is no database yet")

// Stores says how a [Session] gets its stores. Each is called when it is first needed.
type Stores struct {
	// Home opens the user's database, which its caller closes after the session.
	// If there is none, it creates one or returns [ErrNoDatabase]. If it is nil, everything stays in memory.
	Home func(create bool) (Store, error)
	// HomeOpened, unless it is nil, is told once that is open.
	HomeOpened func(*Database)
	// Scratch makes an empty store in memory.
	Scratch func() (Store, error)
}

// A Session is what the screens of one explorer, or of one lesson, share. It has
// up to two databases: the user's, and one in memory for what is only being explored.
//
// It is safe for concurrent use. Methods that return no error do no I/O and never wait for any.
type Session struct {
	stores Stores
	// writing makes a change and its entry in the journal one step.
	writing sync.Mutex
	// opening is held while a database is opened.
	opening sync.Mutex

	mu            sync.Mutex // guards the fields below, and is never held over I/O
	home, scratch *Database
	place         Place
	// dropped is set once the context on screen has been dropped from outside.
	dropped  bool
	journals map[Place]*journal
	forks    []*Session
}

// NewSession returns a session that shows nothing yet, and must be closed.
func NewSession(stores Stores) *Session {
	return &Session{stores: stores, journals: map[Place]*journal{}}
}

// Fork returns an empty session that lives in memory and cannot reach the user's
// database, for a lesson or a lab. It is closed with s, if not before.
func (s *Session) Fork() *Session {
	fork := NewSession(Stores{Scratch: s.stores.Scratch})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.forks = append(s.forks, fork)
	return fork
}

// Close discards what is in memory. Nothing may still be reading it.
func (s *Session) Close() (err error) {
	s.mu.Lock()
	scratch, forks := s.scratch, s.forks
	s.scratch, s.forks, s.place = nil, nil, Place{}
	clear(s.journals)
	s.mu.Unlock()
	if scratch != nil {
		err = scratch.close()
	}
	for _, fork := range forks {
		err = errors.Join(err, fork.Close())
	}
	return err
}

// HasHome reports whether there is a database on disk to save to.
func (s *Session) HasHome() bool { return s.stores.Home != nil }

// Home returns the user's database, or the one in memory if the session may use no other.
// Only what is about to write asks to create it: looking creates nothing.
func (s *Session) Home(create bool) (*Database, error) {
	if !s.HasHome() {
		return s.Scratch()
	}
	return s.open(&s.home, func() (Store, error) { return s.stores.Home(create) })
}

// Scratch returns the session's database in memory.
func (s *Session) Scratch() (*Database, error) { return s.open(&s.scratch, s.stores.Scratch) }

func (s *Session) open(slot **Database, openStore func() (Store, error)) (*Database, error) {
	s.opening.Lock()
	defer s.opening.Unlock()
	s.mu.Lock()
	db := *slot
	s.mu.Unlock()
	if db != nil {
		return db, nil
	}
	store, err := openStore()
	if err != nil {
		return nil, err
	}
	if db, err = NewDatabase(store, slot == &s.scratch); err != nil {
		return nil, err
	}
	s.mu.Lock()
	db.session, *slot = s, db
	s.mu.Unlock()
	if slot == &s.home && s.stores.HomeOpened != nil {
		s.stores.HomeOpened(db)
	}
	return db, nil
}

// Databases returns the databases that are open, the user's first.
func (s *Session) Databases() (open []*Database) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, db := range []*Database{s.home, s.scratch} {
		if db != nil {
			open = append(open, db)
		}
	}
	return open
}

// Places returns every context of the databases that are open.
func (s *Session) Places() (places []Place) {
	for _, db := range s.Databases() {
		for _, stats := range db.Engine.Contexts() {
			places = append(places, Place{db, stats.Context})
		}
	}
	return places
}

// State returns what the session is looking at now.
func (s *Session) State() State {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.place.Database == nil {
		return State{}
	}
	j := s.journal(s.place)
	return State{Place: s.place, Focus: j.focus, Revision: s.place.Database.Engine.Revision(s.place.Context), Limits: j.limits}
}

// SetFocus shows the map of another user of the context on screen.
func (s *Session) SetFocus(user model.Name) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.journal(s.place).focus = user
}

// SetLimits hides users from the maps and rankings of the context on screen.
func (s *Session) SetLimits(limits trust.Limits) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.journal(s.place).limits = limits
}

// Enter shows a context, and creates it if need be. The focus goes to whoever
// had it there last, or else stays with the same name if it can.
func (s *Session) Enter(place Place) error {
	if err := place.Database.Engine.Create(place.Context); err != nil {
		return err
	}
	s.mu.Lock()
	focus := s.journal(place).focus
	if focus == "" && place.Database == s.place.Database {
		focus = s.journal(s.place).focus
	}
	s.mu.Unlock()
	return s.show(place, focus)
}

func (s *Session) show(place Place, focus model.Name) error {
	focus, err := Read(place, func(v *trust.View) (model.Name, error) { return firstFocus(v, focus) })
	if err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.place, s.journal(place).focus = place, focus
	return nil
}
