package tui

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"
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
	_, err := tea.NewProgram(root,
		tea.WithContext(ctx), tea.WithoutSignalHandler(), tea.WithAltScreen(), tea.WithMouseCellMotion(),
	).Run()
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if failed, ok := errors.AsType[*fs.PathError](err); ok && failed.Op == "open" { // there is no keyboard beside the pipe
		return errNoTerminal
	}
	return err
}
