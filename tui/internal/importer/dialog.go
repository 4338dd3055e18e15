// Package importer is the import dialog. It shows how a file is split and what that makes of
// it, lets the user change the separator, the header and the columns' roles, and asks what the file leaves open.
package importer

import (
	"context"
	"errors"
	"fmt"

	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/view/importview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A File is what is being imported. Reading it gives a T.
type File[T any] struct {
	Title string
	// Command holds the words after "bloomvine" of the command that loads it, without the options for reading.
	Command []string
	Options netfile.Options
	Read    func(context.Context, netfile.Options, model.ProgressFunc) (Reading[T], error)
}

// A Reading is the result of reading a file with some options.
type Reading[T any] struct {
	Value T
	// Table is nil unless the file is one.
	Table *model.Table
	// Result gives the counts in a line, Facts say more, and Warnings are about what opening it would lose.
	Result   string
	Facts    []source.Fact
	Warnings []string
}

// An Action is something to do with the file once it is read.
type Action[T any] struct {
	Keys, Hint, Help string
	Do               func(T)
}

// A Dialog is closed at first.
type Dialog[T any] struct {
	env     *screen.Env
	actions []Action[T]

	open  bool
	file  File[T]
	state importview.State
	// reading is nil while the file is being read, and if it cannot be.
	reading  *Reading[T]
	task     *screen.Task
	progress model.Progress
	// awaited is an action that was asked for before the reading was done.
	awaited func(T)

	answer      int
	prompt      widget.Prompt
	firstColumn int
}

// New returns a closed dialog. The first action is on the key that also takes an answer.
func New[T any](env *screen.Env, actions ...Action[T]) *Dialog[T] {
	return &Dialog[T]{env: env, actions: actions, task: env.Task()}
}

// Open starts reading a file. The dialog shows once its start has been read, unless that fails in a way that nothing here could mend.
func (d *Dialog[T]) Open(file File[T]) {
	d.file, d.state, d.firstColumn = file, importview.State{Options: file.Options}, 0
	d.read()
}

// Close drops the reading.
func (d *Dialog[T]) Close() {
	d.task.Cancel()
	d.open, d.reading = false, nil
}

// Showing reports whether the dialog is open, or about to be.
func (d *Dialog[T]) Showing() bool { return d.open || d.task.Running() }

// Visible reports whether the dialog is open.
func (d *Dialog[T]) Visible() bool { return d.open }

// Input returns the line for an answer's value, while it takes text.
func (d *Dialog[T]) Input() screen.Input { return d.prompt.Input() }

// An outcome carries a reading's error as a value, so that the dialog shows it and the footer does not.
type outcome[T any] struct {
	Reading[T]
	err error
}

// read reads the start of the file, so that the table changes at once, and then all of it.
func (d *Dialog[T]) read() {
	read, options := d.file.Read, d.state.Options
	d.reading, d.awaited, d.progress, d.answer, d.state.Problem = nil, nil, model.Progress{}, 0, nil
	screen.Run(d.task, func(ctx context.Context) (o outcome[T], _ error) {
		start := options
		start.LayoutOnly = true
		o.Reading, o.err = read(ctx, start, nil)
		return o, nil
	}, func(o outcome[T]) {
		if _, inTable := errors.AsType[*model.TableError](o.err); o.err != nil && !d.open && !inTable && !importview.CanSettle(o.err) {
			d.env.Fail(Explain(o.err))
			return
		}
		d.open = true
		d.state.Show(o.Table, o.err)
		screen.Stream(d.task, func(ctx context.Context, report func(model.Progress)) (o outcome[T], _ error) {
			o.Reading, o.err = read(ctx, options, report)
			return o, nil
		}, func(p model.Progress) { d.progress = p }, d.finish)
		d.task.HoldKeys()
	})
	d.task.HoldKeys()
}

func (d *Dialog[T]) finish(o outcome[T]) {
	if d.state.Show(o.Table, o.err); o.err != nil {
		return
	}
	if d.reading = &o.Reading; d.awaited != nil && len(o.Warnings) == 0 {
		d.awaited(o.Value)
	}
	d.awaited = nil
}

// Keys returns the bindings. Covered switches them off, while something is drawn over the dialog.
func (d *Dialog[T]) Keys(covered bool) []screen.Group {
	s := &d.state
	then := func(change func()) func() { return func() { change(); d.read() } }
	notTable, answers := "This file is not a table.", d.answers()
	bindings := []screen.Binding{}
	for i, action := range d.actions {
		if i == 0 && len(answers) > 0 {
			bindings = append(bindings, screen.Bind(action.Keys, "answer", "Take the chosen answer", func() { d.take(answers[d.answer]) }))
			continue
		}
		bindings = append(bindings, screen.Bind(action.Keys, action.Hint, action.Help, func() { d.act(action.Do) }).Unless(s.Problem != nil, "The file cannot be read this way."))
	}
	bindings = append(bindings,
		screen.BindPair("up k", "down j", "choose", "Choose an answer, where the file leaves a question", func(delta int) { d.answer = screen.Cycle(d.answer, delta, len(answers)) }).
			Unless(len(answers) == 0, "There is no answer to choose."),
		screen.BindPair("left h", "right l", "column", "Choose a column", func(delta int) { s.Select(s.Column + delta) }).Unless(!s.HasRoles(), "There are no columns to choose."),
		screen.Bind("space", "role", "Give the column the next role", then(func() { s.NextRole(1) })).Unless(!s.HasRoles(), "There are no columns to give a role."),
		screen.Bind("backspace", "", "Give the column the role before", then(func() { s.NextRole(-1) })).Unless(!s.HasRoles(), "There are no columns to give a role."),
		screen.Bind("esc", "back", "Close the dialog", d.Close),
		screen.Bind("s", "", "Split the rows at the next separator", then(s.NextSeparator)).Unless(s.Table == nil || s.Table.Separator == "", "This file has no separator."),
		screen.Bind("f", "", "Read the first row as a header, or as data", then(s.ToggleHeader)).Unless(s.Table == nil, notTable),
		screen.Bind("m", "", "Read the table as a matrix, or as a list", then(s.ToggleMatrix)).Unless(s.Table == nil, notTable),
		screen.Bind("u", "undo", "Undo the last choice", then(s.Undo)).Unless(!s.CanUndo(), "Nothing has been chosen yet."),
		screen.Bind("c", "copy", "Copy the command that loads the file this way", d.copyCommand),
	)
	return []screen.Group{d.prompt.Keys(), {Title: "Import", Off: !d.Showing() || covered, Bindings: bindings}}
}

func (d *Dialog[T]) answers() []importview.Answer {
	answers, _ := d.state.Answers()
	return answers
}

func (d *Dialog[T]) act(do func(T)) {
	if d.reading == nil {
		d.awaited = do
	} else {
		do(d.reading.Value)
	}
}

func (d *Dialog[T]) take(answer importview.Answer) {
	accept := func(typed string) {
		if err := d.state.Take(answer, typed); err != nil {
			d.env.Fail(err)
		} else {
			d.read()
		}
	}
	if answer.Asks == nil {
		accept("")
	} else {
		d.prompt.Ask(widget.Question{Label: string(answer.Asks.Option), Text: model.Printable(answer.Asks.Value), Verb: "read", Accept: accept})
	}
}

func (d *Dialog[T]) command() string { return d.state.Command(d.file.Command...) }

func (d *Dialog[T]) copyCommand() {
	d.env.Copy(d.command())
	d.env.Say("Asked the terminal to copy: %s", d.command())
}

// elsewhere says where to carry out the options that are not for reading a file.
var elsewhere = map[model.Option]string{
	model.OptionApplyChanges: "with 'bloomvine apply'", model.OptionListFixtures: "with 'bloomvine fixtures'",
	model.OptionLoadRelation: "on the Relations screen", model.OptionNames: "to 'bloomvine explore' with --names",
}

// describeOther words a choice that cannot be taken as an answer.
func describeOther(choice model.Choice) string {
	switch {
	case importview.IsByRoles(choice):
		return choice.Effect + ": choose a column with ← →, and its role with space"
	case len(choice.Settings) > 0 && elsewhere[choice.Settings[0].Option] != "":
		return choice.Effect + " " + elsewhere[choice.Settings[0].Option]
	}
	return choice.Effect
}

// Explain says where the choices that would settle err can be made, for a place that takes no options.
func Explain(err error) error {
	problem, ok := errors.AsType[*model.ChoiceError](err)
	if !ok || len(problem.Choices) == 0 {
		return err
	} else if !importview.CanSettle(err) {
		return fmt.Errorf("%w; %s", err, describeOther(problem.Choices[0]))
	}
	return fmt.Errorf("%w. To choose how it is read, open it with o on the Network screen", err)
}
