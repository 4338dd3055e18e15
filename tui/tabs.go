// Package tui is the explorer: it puts the screens in the shell, and runs it on the terminal.
//
// Each screen has a package of its own, and a file here that makes it. They are
// built from [canvas] (drawing and the mouse), [screen] (keys and background
// work) and [github.com/bloomvine/bloomvine/tui/widget].
package tui

import (
	"fmt"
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

// A builder makes a screen, when its tab is first shown.
type builder func(env *screen.Env, start Start) screen.Screen

// New returns the explorer's root model.
func New(env *screen.Env, palette *canvas.Palette, start Start) *shell.Model {
	var tabs []shell.Tab
	for _, tab := range []struct {
		name  screen.Tab
		build builder
	}{
		{screen.Network, newNetwork},
		{screen.Bits, newBits},
		{screen.Relations, newRelations},
		{screen.Queue, newQueue},
		{screen.Rank, newRank},
		{screen.Learn, newLearn},
	} {
		if tab.build != nil {
			tabs = append(tabs, shell.Tab{Name: tab.name, New: func() screen.Screen { return tab.build(env, start) }})
		}
	}
	root := shell.New(env, palette, start.Session, tabs)
	root.Show(start.Tab)
	if start.First {
		start.Greeting = "Welcome! Press t to trust someone, or ? for all keys."
		if root.Has(screen.Learn) {
			start.Greeting = fmt.Sprintf("Welcome! Press t to trust someone, ? for all keys, or %d for ten short lessons.", len(tabs))
		}
	}
	env.Say("%s", start.Greeting)
	return root
}
