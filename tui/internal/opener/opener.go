// Package opener is the dialog that opens a network in memory: it offers the
// fixtures and the files, shows how the chosen one was read, and then loads or replays it.
package opener

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/tui/internal/importer"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// An Opener is the dialog, closed at first.
type Opener struct {
	session  *session.Session
	progress *widget.ProgressDialog

	path    widget.Prompt
	listing *screen.Task
	choices []choice
	list    widget.List

	importing *importer.Dialog[*source.Loading]
	// name is that of the file being imported. Replays says that opening it starts a replay.
	name    string
	replays bool
}

// New returns a closed dialog.
func New(env *screen.Env, sess *session.Session) *Opener {
	o := &Opener{session: sess, progress: widget.NewProgressDialog(env), listing: env.Task()}
	o.list.OnOpen = o.choose
	o.importing = importer.New(env,
		importer.Action[*source.Loading]{Keys: "enter", Hint: "open", Help: "Open it in memory", Do: func(l *source.Loading) { o.finish(l, o.replays) }},
		importer.Action[*source.Loading]{Keys: "r", Hint: "replay", Help: "Replay it, change by change", Do: func(l *source.Loading) { o.finish(l, true) }})
	return o
}

// Open opens the dialog, in the folder where it last was.
func (o *Opener) Open() {
	dir, _ := filepath.Split(o.path.Text())
	o.browse(dir)
}

// Showing reports whether the dialog is open.
func (o *Opener) Showing() bool { return o.path.Open() || o.importing.Showing() }

func (o *Opener) picking() bool { return o.path.Open() && !o.importing.Showing() }

// Input returns the line that takes text, if there is one.
func (o *Opener) Input() screen.Input {
	if !o.picking() {
		return o.importing.Input()
	}
	return o.path.Input()
}

// Keys returns the bindings.
func (o *Opener) Keys() []screen.Group {
	return append([]screen.Group{
		o.progress.Keys(),
		{Title: "Open", Off: !o.picking(), Typing: true, Bindings: []screen.Binding{
			screen.Bind("enter", "open", "Go into the folder, or see how the file is read", o.choose),
			screen.BindPair("up", "down", "choose", "Choose a built-in network, a folder or a file; typing narrows them", o.list.Move),
			screen.Bind("tab", "complete", "Put the chosen name on the line", o.complete),
			screen.Bind("esc", "cancel", "Close the dialog", o.path.Close),
		}},
	}, o.importing.Keys(o.progress.Running())...)
}

func (o *Opener) browse(path string) {
	o.path.Ask(widget.Question{Label: "open", Placeholder: "a name, or a path", Text: path, Changed: func(typed string) {
		screen.Run(o.listing, func(ctx context.Context) ([]choice, error) { return choices(ctx, typed), nil }, func(found []choice) {
			o.choices = found
			o.list.SetLen(len(found))
			o.list.Select(0)
		})
		o.listing.HoldKeys()
	}})
}

func (o *Opener) complete() {
	if len(o.choices) > 0 {
		o.browse(o.choices[o.list.Cursor()].path)
	}
}

func (o *Opener) choose() {
	chosen := choice{path: o.path.Text(), name: o.path.Text(), kind: file}
	if len(o.choices) > 0 && !o.listing.Running() {
		chosen = o.choices[o.list.Cursor()]
	}
	if chosen.kind == folder {
		o.browse(chosen.path)
		return
	}
	o.Import(source.Network{Name: Expand(chosen.path)}, false)
}

// Import shows how a network is read, and then opens or replays it.
func (o *Opener) Import(from source.Network, replay bool) {
	sess := o.session
	o.name, o.replays = filepath.Base(from.Name), replay
	o.importing.Open(importer.File[*source.Loading]{
		Title: o.name, Command: loadCommand(from), Options: from.Reading,
		Read: func(ctx context.Context, options netfile.Options, report model.ProgressFunc) (importer.Reading[*source.Loading], error) {
			from := from
			from.Reading = options
			loading, err := source.Read(ctx, from, report)
			if err != nil {
				return importer.Reading[*source.Loading]{}, err
			}
			return describe(sess, loading), nil
		},
	})
}

// loadCommand returns the words that name a network, and the options for it that are not about reading its file.
func loadCommand(from source.Network) []string {
	words := []string{"load", ShortPath(from.Name)}
	for _, flag := range [][2]string{
		{"-c", string(from.Context)}, {"--names", from.NamesFile}, {"--names-columns", strings.Join(from.NamesColumns, ",")},
		{"--labels", from.LabelsFile}, {"--labels-columns", strings.Join(from.LabelsColumns, ",")},
	} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	return words
}

// ShortPath returns a path for a command, from the working folder if the file is within that.
func ShortPath(path string) string {
	if dir, err := os.Getwd(); err == nil {
		path = strings.TrimPrefix(path, dir+separator)
	}
	if strings.HasPrefix(path, "-") {
		return "." + separator + path
	}
	return path
}

func describe(sess *session.Session, loading *source.Loading) importer.Reading[*source.Loading] {
	reading := importer.Reading[*source.Loading]{Value: loading, Table: loading.Report.Table}
	for _, lost := range sess.Overwrites(loading) {
		reading.Warnings = append(reading.Warnings, fmt.Sprintf("This replaces %q in memory, and loses your edits to it.", lost))
	}
	var contexts []string
	for _, fact := range loading.Summary() {
		if fact.Label == "context" {
			contexts = append(contexts, fact.Text)
		} else {
			reading.Facts = append(reading.Facts, fact)
		}
	}
	reading.Result = strings.Join(contexts, "\n")
	for _, network := range loading.Networks[:min(len(loading.Networks), 1)] {
		for change := range network.Changes() {
			text := session.DescribeChange(change)
			if change.Time.Known() {
				text += ", dated " + model.CalendarOf(change).Day(change.Time)
			}
			reading.Facts = slices.Insert(reading.Facts, 0, source.Fact{Label: "begins", Text: text})
			break
		}
	}
	return reading
}

// Read reads a file or a fixture that was named on the command line of the explorer, where no options can be given.
func Read(ctx context.Context, path string, report model.ProgressFunc) (*source.Loading, error) {
	loading, err := source.Read(ctx, source.Network{Name: Expand(path), DropRows: true}, report)
	return loading, importer.Explain(err)
}

func (o *Opener) finish(loading *source.Loading, replay bool) {
	sess, doing := o.session, "Opening "
	if replay {
		doing = "Preparing "
	}
	widget.WriteWithProgress(o.progress, doing+o.name, func(ctx context.Context, report model.ProgressFunc) (struct{}, error) {
		if replay {
			return struct{}{}, sess.StartReplay(ctx, loading)
		}
		return struct{}{}, sess.Open(ctx, loading, report)
	}, func(struct{}) {
		o.importing.Close()
		o.path.Close()
	})
}
