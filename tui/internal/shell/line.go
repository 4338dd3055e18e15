package shell

import (
	"errors"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/changeline"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/shellwords"
	"github.com/bloomvine/bloomvine/internal/view/users"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// Forms are the lines that : takes.
var Forms = slices.Concat(widget.ChangeForms, []widget.Form{
	{Verb: "load", Arguments: "FILE", Help: "Add a file or a built-in network (--merge, --replace)"},
	{Verb: "save", Arguments: "[NAME]", Help: "Save this context in the database (--merge, --replace)"},
	{Verb: "picture", Arguments: "FILE.svg", Help: "Save a picture of the screen (--pane, --dark, --replace)"},
	{Verb: "quit", Help: "Quit"},
})

// A line is the prompt that the key : opens, and the work that it starts.
type line struct {
	env      *screen.Env
	prompt   widget.Prompt
	search   *screen.Task
	progress *widget.ProgressDialog
	quit     func()
	picture  func(words []string) error
}

func (l *line) draw(c canvas.Canvas) {
	l.prompt.Draw(c)
	l.progress.Draw(c)
}

func (l *line) ask(sess *session.Session, text string) {
	l.prompt.Ask(widget.Question{
		Label: ":", Text: text, Verb: "run",
		Changed: func(string) { l.prompt.SuggestLine(l.search, sess.State().Place, Forms) },
		Accept: func(text string) {
			if err := l.run(sess, text); err != nil {
				l.ask(sess, text)
				l.env.Fail(err)
			}
		},
	})
}

// run carries out a line, or says what is wrong with how it is written.
func (l *line) run(sess *session.Session, text string) error {
	words, err := shellwords.Split(text)
	if err != nil || len(words) == 0 {
		return err
	}
	place := sess.State().Place
	switch verb := words[0]; {
	case verb == "q" || verb == "quit":
		l.quit()
	case verb == "picture":
		return l.picture(words[1:])
	case place.Database == nil:
		return errors.New("there is no network here; o on the Network screen opens one")
	case widget.SpellsChange(verb):
		change, err := changeline.Parse(text)
		if err != nil {
			return err
		}
		l.prompt.Apply(l.env, sess, users.TypedChange{Place: place, Change: change}, func(edit session.Edit) {
			l.env.Say("%s", session.DescribeReceipt(place.Context, edit.Receipt, place.Names(), " "))
		})
	case verb == "save" || verb == "load":
		file, err := parseFileArgs(words[1:])
		switch {
		case err != nil:
			return err
		case verb == "save":
			l.save(sess, place, file, func() {})
		case file.name == "":
			return errors.New("load needs a file, or the name of a built-in network")
		default:
			l.load(sess, place.Database, file)
		}
	default:
		return fmt.Errorf("%.40q is not trust, distrust, untrust, load, save, picture or quit", verb)
	}
	return nil
}
