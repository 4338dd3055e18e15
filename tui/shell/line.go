package shell

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/netfile"
	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/screen"
	"github.com/bloomvine/bloomvine/tui/widget"
)

// A Form is one kind of line that : takes.
type Form struct{ Usage, Help string }

// Forms lists them all.
var Forms = []Form{
	{"trust A B [W]", "A trusts B, with a weight of 1 or W"},
	{"distrust A B [W]", "A distrusts B"},
	{"untrust A B", "A withdraws either"},
	{"load FILE", "Add a file or a fixture; --merge or --replace if its context has statements"},
	{"save [NAME]", "Keep a context that is not saved; --merge or --replace if the name is taken"},
	{"quit", "Quit"},
}

// line is the : line.
type line struct {
	env    *screen.Env
	prompt widget.Prompt
	search *screen.Task
	job    *widget.Job
	quit   func()
}

func (l *line) draw(c canvas.Canvas) {
	l.prompt.Draw(c)
	l.job.Draw(c)
}

func (l *line) ask(session *workspace.Session, text string) {
	l.prompt.Ask(widget.Question{
		Label: ":", Text: text, Verb: "run",
		Changed: func(text string) { l.suggest(session.Scene().Place, text) },
		Accept: func(text string) {
			if err := l.run(session, text); err != nil {
				l.ask(session, text)
				l.env.Fail(err)
			}
		},
	})
}

// suggest offers ways to finish the last word of the line.
func (l *line) suggest(place workspace.Place, text string) {
	l.search.Cancel()
	words, err := netfile.SplitWords(text)
	if len(words) == 0 || err == nil && strings.HasSuffix(text, " ") {
		words = append(words, "")
	}
	last := len(words) - 1
	finish := func(word string) (line string) {
		for _, earlier := range words[:last] {
			line += netfile.QuoteWord(earlier) + " "
		}
		return line + netfile.QuoteWord(word) + " "
	}
	var suggestions []widget.Suggestion
	for _, form := range Forms {
		verb, arguments, _ := strings.Cut(form.Usage, " ")
		if last == 0 && strings.HasPrefix(verb, words[0]) {
			suggestions = append(suggestions, widget.Suggestion{Text: finish(verb), Note: fmt.Sprintf("%-8s %s", arguments, form.Help)})
		}
	}
	l.prompt.Suggest(suggestions)
	if isVerb(words[0]) && (last == 1 || last == 2) && place.Database != nil {
		l.prompt.SuggestUsers(l.search, place, words[last], func(name model.Name) string { return finish(string(name)) })
	}
}

func isVerb(word string) bool {
	return slices.Contains([]model.Verb{model.Trust, model.Distrust, model.Untrust}, model.Verb(word))
}

// run carries out a line, or says what is wrong with how it is written.
func (l *line) run(session *workspace.Session, text string) error {
	words, err := netfile.SplitWords(text)
	if err != nil || len(words) == 0 {
		return err
	}
	place := session.Scene().Place
	switch verb := words[0]; {
	case verb == "q" || verb == "quit":
		l.quit()
	case place.Database == nil:
		return errors.New("there is no network here")
	case isVerb(verb):
		change, err := netfile.ParseChange(text)
		if err != nil {
			return err
		}
		screen.Write(l.env, func(context.Context) ([]workspace.Edit, error) {
			return session.Apply(place, change)
		}, func(edits []workspace.Edit) { l.env.Say("%s", widget.Outcome(edits[0])) })
	case verb == "save":
		o, err := parseOrder(words[1:])
		if err != nil {
			return err
		}
		l.save(session, place, o, func() {})
	default:
		return fmt.Errorf("%.40q is not trust, distrust, untrust, load, save or quit", verb)
	}
	return nil
}
