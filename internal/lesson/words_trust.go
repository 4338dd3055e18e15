package lesson

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/internal/changeline"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

var errNoNetwork = errors.New(`there is no network yet; set one first, as in "set: network example"`)

func trustWords() vocabulary {
	totals := func(name string, pick func(trust.Stats) int) figure {
		return figure{name, func(e *evaluator, _ []string) (Value, error) { return count(pick(e.state.Stats())), nil }}
	}
	return vocabulary{
		settings: []setting{
			choice("screen", screens, func(snap Snapshot) Screen { return snap.screen }, func(s *Sandbox, to Screen) error { s.Screen = to; return nil }),
			{name: "context", display: true, get: func(snap Snapshot) Value { return word(snap.state.Context) }, set: (*Sandbox).enter},
			{name: "viewer", display: true, get: func(snap Snapshot) Value { return word(snap.state.Focus) }, set: (*Sandbox).view},
			minVouchers(), maxWarnings(),
		},
		edits: []func(start, now Snapshot) int{func(start, now Snapshot) int {
			if now.state.Place != start.state.Place {
				return now.undoable
			}
			return max(now.undoable-start.undoable, start.undoable-now.undoable)
		}},
		commands: []command{
			{"network NAME [USERS]", loadNetwork},
			statement(model.Trust, "A B [WEIGHT]"), statement(model.Distrust, "A B [WEIGHT]"), statement(model.Untrust, "A B"),
		},
		figures: []figure{
			totals("users", func(s trust.Stats) int { return s.Users }),
			totals("statements", func(s trust.Stats) int { return s.Trusts + s.Distrusts }),
			totals("cap", func(s trust.Stats) int { return s.Cap }),
			totals("jobs", func(s trust.Stats) int { return s.Pending }),
			computed("direct", (*evaluator).computedMap, func(m trust.Map) Value { return count(m.Direct) }),
			computed("indirect", (*evaluator).computedMap, func(m trust.Map) Value { return count(m.Indirect) }),
			{"row N", mapRow},
			{"ring USER", ringOf},
			{"lead USER", leadOf},
			{"vouchers USER", aboutUsers(func(v *trust.View, viewer model.StoredID, users []model.StoredID) (Value, error) {
				vouchers, err := v.Vouchers(viewer, users[0])
				return count(len(vouchers)), err
			})},
			{"vouchers-for VIEWER USER", aboutUsers(func(v *trust.View, _ model.StoredID, users []model.StoredID) (Value, error) {
				counts, err := v.Counts(users[0], trust.Stored)
				return count(counts.Of(users[1])), err
			})},
			{"warnings USER", aboutUsers(func(v *trust.View, viewer model.StoredID, users []model.StoredID) (Value, error) {
				warnings, err := v.Warnings(viewer)
				return count(warnings.Of(users[0])), err
			})},
			{"followers USER", aboutUsers(func(v *trust.View, _ model.StoredID, users []model.StoredID) (Value, error) {
				followers, err := v.FollowerCount(users[0])
				return count(followers), err
			})},
			{"weight A B", aboutUsers(func(v *trust.View, _ model.StoredID, users []model.StoredID) (Value, error) {
				said, err := v.Statements(users[0])
				return Value{Number: float64(said.About(users[1]).Weight)}, err
			})},
		},
	}
}

func loadNetwork(ctx context.Context, s *Sandbox, args []string) error {
	var options fixtures.Options
	if len(args) > 1 {
		users, err := format.ParseCount(args[1])
		if options.Users = users; err != nil {
			return err
		}
	}
	loading, err := s.readNetwork(ctx, args[0], options)
	if err != nil {
		return err
	}
	s.Session, s.Lab, s.Selected, s.Profile = s.fork, nil, "", ""
	return s.Session.Open(ctx, loading, nil)
}

// readNetwork puts a fixture before a file, so that a lesson is the same in any
// folder. Since lessons are passed around, one names no file outside its own.
func (s *Sandbox) readNetwork(ctx context.Context, name string, options fixtures.Options) (*source.Loading, error) {
	if fixture, ok := fixtures.Find(name); ok {
		networks, err := fixture.Build(options)
		loading := &source.Loading{Start: fixture.Start}
		for _, network := range networks {
			loading.Graphs = append(loading.Graphs, network.Settle())
		}
		return loading, err
	}
	path, err := filepath.Abs(filepath.Join(s.folder, name))
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || !filepath.IsLocal(name) {
		return nil, fmt.Errorf("%.80q is neither a built-in network nor a file in the lesson's folder", name)
	}
	return source.Read(ctx, source.Network{Name: path, Fixture: options}, nil)
}

func (s *Sandbox) place() (session.Place, error) {
	if place := s.Session.State().Place; place.Database != nil {
		return place, nil
	}
	return session.Place{}, errNoNetwork
}

// enter shows a context, which is created if it is new.
func (s *Sandbox) enter(text string) error {
	name, err := model.ParseContext(text)
	if err != nil {
		return err
	}
	db, err := s.Session.Scratch()
	if err != nil {
		return err
	}
	return s.Session.Enter(session.Place{Database: db, Context: name})
}

func (s *Sandbox) view(text string) error {
	name, err := s.user(text)
	if err == nil {
		s.Session.SetFocus(name)
	}
	return err
}

// user returns the name of a user who exists.
func (s *Sandbox) user(text string) (model.Name, error) {
	place, err := s.place()
	if err != nil {
		return "", err
	}
	return session.Read(place, func(v *trust.View) (model.Name, error) {
		user, err := findUser(v, text)
		if err != nil {
			return "", err
		}
		return v.Name(user)
	})
}

func findUser(v *trust.View, text string) (model.StoredID, error) {
	name, err := model.ParseName(text)
	if err != nil {
		return 0, err
	}
	return v.Lookup(name)
}

// statement makes the command for a verb. Its job is delivered at once, unless the worker is paused.
func statement(verb model.Verb, arguments string) command {
	return command{string(verb) + " " + arguments, func(ctx context.Context, s *Sandbox, args []string) error {
		words := []string{string(verb)}
		for _, arg := range args {
			words = append(words, shellwords.Quote(arg))
		}
		change, err := changeline.Parse(strings.Join(words, " "))
		if err != nil {
			return err
		}
		place, err := s.place()
		if err != nil {
			return err
		}
		if _, err := s.Session.Apply(place, change); err != nil || place.Database.Worker.Pace().Paused {
			return err
		}
		return place.Database.Engine.Drain(ctx, nil)
	}}
}

func (e *evaluator) viewFocus(read func(v *trust.View, viewer model.StoredID) error) error {
	if e.state.Database == nil {
		return errNoNetwork
	}
	return e.state.ViewFocus(read)
}

func aboutUsers(read func(v *trust.View, viewer model.StoredID, users []model.StoredID) (Value, error)) func(*evaluator, []string) (Value, error) {
	return func(e *evaluator, args []string) (value Value, err error) {
		err = e.viewFocus(func(v *trust.View, viewer model.StoredID) (err error) {
			users := make([]model.StoredID, len(args))
			for i, arg := range args {
				if users[i], err = findUser(v, arg); err != nil {
					return err
				}
			}
			value, err = read(v, viewer, users)
			return err
		})
		return value, err
	}
}

func (e *evaluator) computedMap([]string) (m trust.Map, err error) {
	err = e.viewFocus(func(v *trust.View, viewer model.StoredID) (err error) {
		m, err = v.Map(viewer, trust.Query{Limits: e.state.Limits})
		return err
	})
	return m, err
}

func mapRow(e *evaluator, args []string) (Value, error) {
	m, err := e.computedMap(nil)
	if err != nil {
		return Value{}, err
	}
	entry, err := nth(m.Entries, args[0], "rows")
	return word(entry.Name), err
}

// nth returns an item by its number, which counts from 1.
func nth[T any](items []T, number, what string) (item T, err error) {
	n, err := format.ParseCount(number)
	if err != nil || n < 1 || n > len(items) {
		return item, fmt.Errorf("there are %d %s, and no number %.20s", len(items), what, number)
	}
	return items[n-1], nil
}

func ringOf(e *evaluator, args []string) (Value, error) {
	m, err := e.computedMap(nil)
	if err != nil {
		return Value{}, err
	}
	return aboutUsers(func(_ *trust.View, _ model.StoredID, users []model.StoredID) (Value, error) {
		if i := slices.IndexFunc(m.Entries, func(entry trust.Entry) bool { return entry.User == users[0] }); i >= 0 {
			return word(m.Entries[i].Ring.String()), nil
		}
		return word("absent"), nil
	})(e, args)
}

// leadOf returns how many more vouchers a user has than any other who is indirect. One who is not indirect has none.
func leadOf(e *evaluator, args []string) (Value, error) {
	m, err := e.computedMap(nil)
	if err != nil {
		return Value{}, err
	}
	return aboutUsers(func(_ *trust.View, _ model.StoredID, users []model.StoredID) (Value, error) {
		own, rival := 0, 0
		for _, entry := range m.Entries[m.Direct:] {
			if entry.User == users[0] {
				own = entry.Vouchers
			} else {
				rival = max(rival, entry.Vouchers)
			}
		}
		return count(own - rival), nil
	})(e, args)
}
