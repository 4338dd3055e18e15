package bits

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/internal/workspace/workbench"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/screen"
	"github.com/bloomvine/bloomvine/tui/widget"
)

func (s *Screen) shelfKeys() []screen.Binding {
	return []screen.Binding{
		screen.Bind("s", "save", "Save the work under a name", s.askSave),
		screen.Bind("o", "open", "Open saved work", func() { s.askSaved("open", s.openSaved) }),
		screen.Bind("D", "", "Delete saved work", func() { s.askSaved("delete", s.deleteSaved) }),
		screen.Bind("O", "", "Open a filter file", s.askFile),
		screen.Bind("M", "", "Open the focused user's map", s.OpenMap),
	}
}

// OpenMap takes up the computed map of the session's focused user.
func (s *Screen) OpenMap() {
	scene := s.saved.Session.Scene()
	s.open(func(context.Context) (workbench.Work, error) {
		setup, err := scene.MapSetup()
		return workbench.Work{Setup: setup}, err
	})
}

func (s *Screen) open(read func(context.Context) (workbench.Work, error)) {
	screen.Run(s.errand, read, func(work workbench.Work) {
		if s.try(s.bench.Open(work)) {
			s.bench.View = workbench.GridView
			s.env.Say("Opened %s. u goes back to the filter before.", work.Setup.Name)
		}
	})
	s.errand.HoldKeys()
}

func (s *Screen) askFile() {
	s.ask(widget.Question{Label: "filter file", Placeholder: "from bloomvine, Guava or bits-and-blooms", Verb: "open"}, func(path string) error {
		s.open(func(context.Context) (workbench.Work, error) {
			file, err := os.Open(path)
			if err != nil {
				return workbench.Work{}, err
			}
			defer file.Close()
			filter, _, err := bloom.Read(file)
			if err != nil {
				return workbench.Work{}, fmt.Errorf("%s: %w", path, err)
			}
			return workbench.Work{Setup: workbench.FromFilter(filepath.Base(path), filter)}, nil
		})
		return nil
	})
}

// askName is [Screen.ask] for the name of saved work.
func (s *Screen) askName(q widget.Question, use func(model.Name)) {
	s.ask(q, func(text string) error {
		name, err := model.ParseName(text)
		if err == nil {
			use(name)
		}
		return err
	})
}

func (s *Screen) askSave() {
	q := widget.Question{Label: "save as", Placeholder: "a name", Verb: "save", Text: s.bench.Setup().Name}
	s.askName(q, func(name model.Name) { s.save(name, false) })
}

func (s *Screen) save(name model.Name, replace bool) {
	work := s.bench.Work()
	screen.Write(s.env, func(ctx context.Context) (taken bool, err error) {
		if err = s.saved.Save(ctx, name, work, replace); errors.Is(err, workspace.ErrFilterExists) {
			return true, nil
		}
		return false, err
	}, func(taken bool) {
		if taken {
			s.confirm("replace", name, func() { s.save(name, true) })
			return
		}
		if s.bench.Setup().Origin == work.Setup.Origin {
			s.bench.Rename(string(name))
		}
		if s.saved.Session.HasHome() {
			s.env.Say("Saved as %q. o opens it again.", name)
		} else {
			s.env.Say("Kept as %q until you quit: this database is in memory.", name)
		}
	})
}

// confirm asks before saved work is lost, which no undo brings back.
func (s *Screen) confirm(verb string, name model.Name, do func()) {
	s.ask(widget.Question{Label: fmt.Sprintf("%s the saved %q?", verb, name), Placeholder: "y or n"}, func(answer string) error {
		if strings.HasPrefix(strings.ToLower(answer), "y") {
			do()
		}
		return nil
	})
}

// askSaved asks for one of the saved filters, and suggests those whose names hold what is typed.
func (s *Screen) askSaved(verb string, use func(model.Name)) {
	screen.Run(s.errand, s.saved.List, func(saved []workspace.SavedFilter) {
		if len(saved) == 0 {
			s.env.Say("Nothing is saved yet: s saves this work, and O opens a filter file.")
			return
		}
		s.askName(widget.Question{Label: verb, Verb: verb, Placeholder: "tab chooses", Changed: func(text string) {
			var suggestions []widget.Suggestion
			for _, f := range saved {
				if strings.Contains(strings.ToLower(f.Name), strings.ToLower(text)) {
					note := fmt.Sprintf("%s, %s, %s", widget.Counted(f.Config.Bits, "bit"), hashCount(f.Config.Hashes), widget.Counted(f.Keys, "key"))
					suggestions = append(suggestions, widget.Suggestion{Text: f.Name, Note: note})
				}
			}
			s.prompt.Suggest(suggestions)
		}}, use)
	})
	s.errand.HoldKeys()
}

func (s *Screen) openSaved(name model.Name) {
	s.open(func(ctx context.Context) (workbench.Work, error) { return s.saved.Open(ctx, name) })
}

func (s *Screen) deleteSaved(name model.Name) {
	s.confirm("delete", name, func() {
		screen.Write(s.env, func(ctx context.Context) (struct{}, error) {
			return struct{}{}, s.saved.Delete(ctx, name)
		}, func(struct{}) { s.env.Say("Deleted %q.", name) })
	})
}
