// Package tui is the explorer: it puts the screens in the shell, and runs it on the terminal.
//
// Each screen has a package of its own, and a file here that makes it. They are
// built from [canvas] (drawing and the mouse), [screen] (keys and background
// work) and [github.com/bloomvine/bloomvine/tui/widget].
package tui

import (
	"io"

	"github.com/bloomvine/bloomvine/internal/workspace"
	"github.com/bloomvine/bloomvine/tui/canvas"
	_ "github.com/bloomvine/bloomvine/tui/internal/noquery" // must run before Bubble Tea's init
	"github.com/bloomvine/bloomvine/tui/screen"
	"github.com/bloomvine/bloomvine/tui/shell"
)

// A Start says what the explorer opens on.
type Start struct {
	// Session is shared by the screens.
	Session *workspace.Session
	// Lines, if set, are changes to apply as they arrive.
	Lines io.Reader
	// Greeting is shown in the footer until the first key.
	Greeting string
	// First is set for the first start on a database, which gets a greeting of its own.
	First bool
	// Tab is the first screen to show, if not the Network.
	Tab   screen.Tab
	Bits  BitsStart
	Learn LearnStart
}

const welcome = "Welcome! Press t to trust someone, ? for all keys, or 6 for short lessons."

// New returns the explorer's root model.
func New(env *screen.Env, palette *canvas.Palette, start Start) *shell.Model {
	tab := func(name screen.Tab, build func(*screen.Env, Start) screen.Screen) shell.Tab {
		return shell.Tab{Name: name, New: func() screen.Screen { return build(env, start) }}
	}
	root := shell.New(env, palette, start.Session, []shell.Tab{
		tab(screen.Network, newNetwork),
		tab(screen.Bits, newBits),
		tab(screen.Relations, newRelations),
		tab(screen.Queue, newQueue),
		tab(screen.Rank, newRank),
		tab(screen.Learn, newLearn),
	})
	root.Show(start.Tab)
	if env.Say("%s", start.Greeting); start.First {
		env.Say(welcome)
	}
	return root
}
