package tui

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"
	"github.com/sourcegraph/conc/panics"
	"golang.org/x/term"

	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/screen"
)

var errNoTerminal = errors.New("the explorer needs a terminal; in a script use the commands that 'bloomvine --help' lists, such as 'bloomvine map USER'")

// CheckTerminal says whether [Run] has a terminal to draw on.
func CheckTerminal() error {
	if !term.IsTerminal(int(os.Stdout.Fd())) {
		return errNoTerminal
	}
	return nil
}

// Run shows the explorer until the user quits or ctx ends. By the time that it
// returns, the terminal is as it was, and nothing uses the session's databases.
func Run(ctx context.Context, start Start) error {
	env := screen.NewEnv(func(d time.Duration, f func()) { time.AfterFunc(d, f) })
	defer env.Close()
	profile := termenv.NewOutput(os.Stdout, termenv.WithTTY(true)).EnvColorProfile()
	root := New(env, canvas.NewPalette(profile), start)
	root.Serve()
	if start.Lines != nil {
		root.Follow(start.Lines)
	}
	// A signal and a panic both end in an ordinary quit. When it is killed instead,
	// Bubble Tea closes the keyboard while it is still reading it.
	guard := &guarded{Model: root}
	program := tea.NewProgram(guard, tea.WithoutSignalHandler(), tea.WithAltScreen(), tea.WithMouseCellMotion())
	defer context.AfterFunc(ctx, program.Quit)()
	_, err := program.Run()
	if stopped := cmp.Or(guard.crash, ctx.Err()); stopped != nil {
		return stopped
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Op == "open" { // there is no keyboard beside the pipe
		return errNoTerminal
	}
	return err
}

// guarded is a model that quits at a panic, and keeps it to be reported.
type guarded struct {
	tea.Model
	crash error
}

func (g *guarded) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmd := tea.Cmd(tea.Quit)
	if g.crash == nil {
		g.crash = panics.Try(func() { g.Model, cmd = g.Model.Update(msg) }).AsError()
	}
	return g, cmd
}
