package bits

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/unsaved"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/opener"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

func (s *Screen) savedKeys() []screen.Binding {
	write := ""
	if s.bench.Setup().Feed() != nil {
		write = "write"
	}
	return []screen.Binding{
		screen.Bind("s", "save", "Save the work under a name", func() { s.askSave(func() {}) }),
		screen.Bind("w", write, "Write the filter to a file", s.askWrite),
		screen.Bind("o", "open", "Open saved work", func() { s.askSaved("open", s.openSaved) }),
		screen.Bind("D", "", "Delete saved work", func() { s.askSaved("delete", s.deleteSaved) }),
		screen.Bind("O", "", "Open a filter file", s.askFile),
		screen.Bind("M", "", "Open the viewer's map", s.OpenMap),
	}
}

// OpenMap opens the computed map of the session's focused user.
func (s *Screen) OpenMap() {
	state := s.saved.Session.State()
	s.open(func(context.Context) (workbench.Work, error) {
		setup, err := workbench.FromMap(state)
		return workbench.Work{Setup: setup}, err
	})
}

func (s *Screen) open(read func(context.Context) (workbench.Work, error)) {
	screen.Run(s.lookup, read, func(work workbench.Work) {
		if s.try(s.bench.Open(work)) {
			s.bench.View = workbench.GridView
			s.env.Say("Opened %s. u goes back to the filter before.", work.Setup.Name)
		}
	})
	s.lookup.HoldKeys()
}

func (s *Screen) askFile() {
	q := widget.Question{Label: "filter file", Placeholder: "from bloomvine, Parquet, Guava, Spark or bits-and-blooms", Verb: "open"}
	s.askPath(q, func(path string) error {
		s.open(func(context.Context) (workbench.Work, error) {
			setup, err := workbench.FromFile(opener.Expand(path))
			return workbench.Work{Setup: setup}, err
		})
		return nil
	})
}

// askPath is [Screen.ask] for a file, and suggests those that there are.
func (s *Screen) askPath(q widget.Question, use func(path string) error) {
	q.Cancel = s.lookup.Cancel
	q.Changed = func(text string) {
		screen.Run(s.lookup, func(ctx context.Context) ([]widget.Suggestion, error) { return opener.Paths(ctx, text), nil }, s.prompt.Suggest)
	}
	s.ask(q, use)
}

func (s *Screen) askWrite() {
	s.askPath(widget.Question{Label: "write to", Placeholder: "a file, such as keys.bloom", Verb: "write"}, func(path string) error {
		s.lookup.Cancel()
		s.write(path, false)
		return nil
	})
}

func (s *Screen) write(path string, replace bool) {
	work := s.bench.Work()
	s.store("the filter in "+path, func(ctx context.Context) error { return work.WriteFile(ctx, opener.Expand(path), replace) },
		func() { s.write(path, true) }, func() {
			s.bench.Saved(work, work.Setup.Name)
			s.env.Say("Wrote %s, for O and the bloom commands.", path)
		})
}

// store runs a save in the background. If that finds its place taken, it asks before it calls replace.
func (s *Screen) store(what string, save func(context.Context) error, replace, done func()) {
	s.env.Say("Saving…")
	screen.Mutate(s.env, func(ctx context.Context) (taken bool, err error) {
		if err = save(ctx); errors.Is(err, workbench.ErrFilterExists) {
			return true, nil
		}
		return false, err
	}, func(taken bool) {
		if !taken {
			done()
			return
		}
		s.env.Notice = screen.Notice{}
		s.confirm("replace "+what, replace)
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

// Unsaved names the work if it holds typed or piped keys that are not saved. Moved sliders do not count, since they are quick to set again.
func (s *Screen) Unsaved() string {
	if s.saved.Session == nil || !s.bench.Unsaved() {
		return ""
	}
	return cmp.Or(s.bench.Setup().Name, "the filter")
}

// UnsavedWork implements [screen.Keeper].
func (s *Screen) UnsavedWork() []unsaved.Work {
	work := s.bench.Work()
	keys := work.Setup.NamedKeys()
	switch {
	case s.Unsaved() == "" || !s.saved.Session.HasHome():
		return nil
	case work.Setup.Feed() != nil:
		return []unsaved.Work{unsaved.Filter(func(w io.Writer) error { return work.WriteFilter(context.Background(), w) })}
	case len(keys) == 0:
		return nil
	}
	return []unsaved.Work{unsaved.Keys(keys)}
}

// Save asks for a name, and calls then once the work is stored under it.
func (s *Screen) Save(then func()) {
	if feed := s.bench.Setup().Feed(); feed != nil {
		feed.Pause(true) // or there would always be more to save
	}
	s.askSave(then)
}

func (s *Screen) askSave(then func()) {
	q := widget.Question{Label: "save as", Placeholder: "a name", Verb: "save", Text: s.bench.Setup().Name}
	s.askName(q, func(name model.Name) { s.save(name, false, then) })
}

func (s *Screen) save(name model.Name, replace bool, then func()) {
	work := s.bench.Work()
	save := func(ctx context.Context) error { return s.saved.Save(ctx, name, work, replace) }
	s.store(fmt.Sprintf("the saved %q", name), save, func() { s.save(name, true, then) }, func() {
		s.bench.Saved(work, string(name))
		if s.saved.Session.HasHome() {
			s.env.Say("Saved as %q. o opens it again.", name)
		} else {
			s.env.Say("Kept as %q until you quit: this database is in memory.", name)
		}
		then()
	})
}

// confirm asks before an action that does harm.
func (s *Screen) confirm(action string, do func()) {
	s.ask(widget.Question{Label: action + "?", Placeholder: "y or n"}, func(answer string) error {
		if strings.HasPrefix(strings.ToLower(answer), "y") {
			do()
		}
		return nil
	})
}

// askSaved asks for one of the saved filters, and suggests those whose names hold what is typed.
func (s *Screen) askSaved(verb string, use func(model.Name)) {
	screen.Run(s.lookup, s.saved.List, func(saved []workbench.SavedFilter) {
		if len(saved) == 0 {
			s.env.Say("Nothing is saved yet: s saves this work, and O opens a filter file.")
			return
		}
		var all []widget.Suggestion
		for _, f := range saved {
			note := fmt.Sprintf("%s, %s, %s", format.Counted(f.Config.Bits, "bit"), format.Counted(f.Config.Hashes, "hash"), format.Counted(f.Keys, "key"))
			all = append(all, widget.Suggestion{Text: f.Name, Note: note})
		}
		s.askName(widget.Question{Label: verb, Verb: verb, Placeholder: "tab chooses", Changed: func(text string) {
			s.prompt.Suggest(widget.Narrow(all, text))
		}}, use)
	})
	s.lookup.HoldKeys()
}

func (s *Screen) openSaved(name model.Name) {
	s.open(func(context.Context) (workbench.Work, error) { return s.saved.Open(name) })
}

func (s *Screen) deleteSaved(name model.Name) {
	s.confirm(fmt.Sprintf("delete the saved %q", name), func() {
		s.env.Mutate(func(context.Context) error { return s.saved.Delete(name) }, func() { s.env.Say("Deleted %q.", name) })
	})
}
