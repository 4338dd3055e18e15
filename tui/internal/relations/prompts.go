package relations

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/nearest"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/unsaved"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/tui/internal/importer"
	"github.com/bloomvine/bloomvine/tui/internal/opener"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// askForName offers the events and some members, and takes a name as typed or the one suggestion for it.
func (s *Screen) askForName(label, placeholder string, members relation.Roster, accept func(model.Name) bool) {
	m := s.state.Matrix
	suggest := func(text string, done func([]widget.Suggestion)) {
		screen.Run(s.suggesting, func(ctx context.Context) ([]widget.Suggestion, error) {
			if m.Relation == nil {
				return matchingUsers(ctx, m.Place, text)
			}
			return slices.Concat(widget.Matching(ctx, text, "event", m.Events), widget.Matching(ctx, text, "member", members)), nil
		}, done)
	}
	s.prompt.Ask(widget.Question{
		Label: label, Placeholder: placeholder,
		Changed: func(text string) { suggest(text, s.prompt.Suggest) },
		Accept: func(text string) {
			if name, err := model.ParseName(text); err != nil || accept(name) {
				return
			}
			suggest(text, func(found []widget.Suggestion) {
				if len(found) != 1 || !accept(model.Name(found[0].Text)) {
					s.env.Fail(fmt.Errorf("there is no %s %q%s", placeholder, text, suggested(found)))
				}
			})
			s.suggesting.HoldKeys()
		},
	})
}

func matchingUsers(ctx context.Context, place session.Place, text string) (found []widget.Suggestion, err error) {
	matches, err := users.Search(ctx, place, text, widget.SuggestedUsers)
	for _, user := range matches {
		found = append(found, widget.UserSuggestion(place.Names(), user.Name, "viewer"))
	}
	return found, err
}

func suggested(found []widget.Suggestion) string {
	var names []model.Name
	for _, suggestion := range found[:min(len(found), 3)] {
		names = append(names, model.Name(suggestion.Text))
	}
	return nearest.Clause(names)
}

func (s *Screen) askToFind() {
	s.askForName("find", s.rowNoun()+" or member", s.state.Matrix.Roster, func(name model.Name) bool {
		if s.state.SelectEvent(name) {
			return true
		}
		found := s.state.SelectMember(name)
		if found {
			s.setZoom(relationsview.Checkboxes)
		}
		return found
	})
}

func (s *Screen) askToCombine(operator relation.Operator) {
	s.askForName(fmt.Sprintf("%s %s", s.state.AnalysisKey().Title(), operator), s.rowNoun(), nil, func(name model.Name) bool {
		_, found := slices.BinarySearch(s.state.Matrix.Events, name)
		if found {
			s.state.Combine(relation.Term{Operator: operator, Event: name})
		}
		return found
	})
}

func (s *Screen) askToOpen() {
	sess, label := s.state.Session, "open"
	if s.Unsaved() != "" {
		label = fmt.Sprintf("lose %s and open", format.Counted(s.state.Toggles(), "unsaved toggle"))
	}
	s.prompt.Ask(widget.Question{
		Label: label, Placeholder: "a relation, a #context, or a file of event and member", Verb: "open",
		Changed: func(text string) {
			screen.Run(s.suggesting, func(ctx context.Context) (found []widget.Suggestion, err error) {
				sources, err := relationsview.MatrixSources(sess)
				for _, source := range sources {
					found = append(found, widget.Suggestion{Text: source.Label, Note: source.Kind})
				}
				if found = widget.Narrow(found, text); text != "" {
					found = append(found, opener.Paths(ctx, text)...)
				}
				return found, err
			}, s.prompt.Suggest)
		},
		Accept: func(text string) {
			if text = strings.TrimSpace(text); text != "" {
				s.open(text)
			}
		},
	})
}

func (s *Screen) open(label string) {
	sess := s.state.Session
	s.opening.Suspend()
	s.openingMaps.Cancel()
	widget.ReadWithProgress(s.progress, "Opening "+filepath.Base(label), func(context.Context, model.ProgressFunc) (*relationsview.Matrix, error) {
		return relationsview.OpenMatrix(sess, label)
	}, func(matrix *relationsview.Matrix) {
		if matrix != nil {
			s.show(matrix)
		} else {
			s.importFile(opener.Expand(label))
		}
	})
}

func (s *Screen) importFile(path string) {
	s.importing.Open(importer.File[*relationsview.Matrix]{
		Title: filepath.Base(path), Command: []string{"relation", "load", string(relationsview.NameOfFile(path)), opener.ShortPath(path)},
		Read: func(ctx context.Context, options netfile.Options, progress model.ProgressFunc) (r importer.Reading[*relationsview.Matrix], err error) {
			var report model.ReadReport
			if r.Value, report, err = relationsview.ReadMatrix(ctx, source.Pairs{Name: path, Reading: options}, progress); err != nil {
				return r, err
			}
			counts := r.Value.Relation.Summary()
			r.Result = fmt.Sprintf("%s of %s and %s", format.Counted(counts.Pairs, "pair"), format.Counted(counts.Events, "event"), format.Counted(counts.Members, "member"))
			r.Table, r.Facts = report.Table, source.ReportFacts(report)
			return r, nil
		},
	})
}

// Unsaved implements [screen.Keeper]. It returns the name of a relation whose toggles could be saved.
func (s *Screen) Unsaved() string {
	if s.state.Toggles() == 0 || s.state.Matrix.Saved() || !s.state.Session.HasHome() {
		return ""
	}
	return string(s.state.Matrix.Name)
}

// UnsavedWork implements [screen.Keeper].
func (s *Screen) UnsavedWork() []unsaved.Work {
	if s.Unsaved() == "" {
		return nil
	}
	return []unsaved.Work{unsaved.Relation(s.state.Matrix.Name, s.state.Matrix.Relation.Pairs())}
}

// Save asks for a name, stores the relation under it, and then calls then.
func (s *Screen) Save(then func()) {
	sess := s.state.Session
	if !sess.HasHome() {
		s.env.Say("There is no database on disk to save it in.")
		return
	}
	s.prompt.Ask(widget.Question{Label: "save as", Text: string(s.state.Matrix.Name), Verb: "save", Accept: func(text string) {
		m := s.state.Matrix
		screen.Mutate(s.env, func(ctx context.Context) (*relationsview.Matrix, error) {
			return m.Save(ctx, sess, text)
		}, func(saved *relationsview.Matrix) {
			if s.state.Matrix == m {
				s.state.Update(saved)
			}
			s.env.Say("Saved the relation %s.", saved.Name)
			then()
		})
	}})
}
