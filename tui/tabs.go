// Package tui is the explorer: it puts the screens in the shell, and runs it on the terminal.
//
// Each screen has a package of its own, and [New] makes them all. They are
// built from [canvas] (drawing and the mouse), [screen] (keys and background
// work) and [github.com/bloomvine/bloomvine/tui/internal/widget].
package tui

import (
	"cmp"
	"io"

	"github.com/bloomvine/bloomvine/internal/lesson"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/unsaved"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/bits"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/learn"
	"github.com/bloomvine/bloomvine/tui/internal/network"
	_ "github.com/bloomvine/bloomvine/tui/internal/noquery" // must run before Bubble Tea's init
	"github.com/bloomvine/bloomvine/tui/internal/queue"
	"github.com/bloomvine/bloomvine/tui/internal/rank"
	"github.com/bloomvine/bloomvine/tui/internal/relations"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/shell"
)

// The tabs that the explorer can be opened on, beside the first.
const (
	BitsTab  = screen.Bits
	LearnTab = screen.Learn
)

// CheckPicture is a [lesson.Reviewer] that finds the panes and parts which a page names, and its screen lacks.
func CheckPicture(sandbox *lesson.Sandbox, page lesson.RenderedPage) error {
	return learn.CheckPicture(sandbox, page)
}

// CheckFit says why a page of a lesson is too long for the Learn screen, or returns nil.
func CheckFit(page lesson.RenderedPage) error { return learn.CheckFit(page) }

// A Start says what the explorer opens on.
type Start struct {
	// Session is shared by the screens.
	Session *session.Session
	// Lines, if set, are changes to apply as they arrive.
	Lines io.Reader
	// Greeting is shown in the footer until the first key.
	Greeting string
	// First is set for the first start on a database, which gets a greeting of its own.
	First bool
	// Unsaved is where work is kept if the explorer ends without asking about it.
	Unsaved unsaved.Folder
	// Notef writes a message on the plain terminal, before the explorer has it or after.
	Notef func(format string, args ...any)
	// Tab is the first screen to show, if not the Network.
	Tab screen.Tab
	// Import, if set, is a file that could be read in several ways. The explorer opens on the question.
	Import *ImportStart
	Bits   BitsStart
	Learn  LearnStart
}

// An ImportStart says what the import dialog opens on, and whether that is to be replayed.
type ImportStart struct {
	Network source.Network
	Replay  bool
}

// A BitsStart says what the Bits screen opens on.
type BitsStart struct {
	// Setup is the first filter, if not a small example.
	Setup workbench.Setup
}

// A LearnStart says what the Learn screen opens on.
type LearnStart struct {
	// Progress is where progress is kept. Without it, none is.
	Progress lesson.ProgressFile
	// Seed varies the lessons' numbers.
	Seed string
	// Report, if set, records what the learner does. It must have been begun.
	Report lesson.ReportFile
	// Lesson, if set, is opened in place of the list.
	Lesson *lesson.Lesson
}

const welcome = "Welcome! Press t to trust someone, ? for help, or 6 for short lessons."

// New returns the explorer's root model.
func New(env *screen.Env, palette *canvas.Palette, start Start) *shell.Model {
	sess := start.Session
	root := shell.New(env, palette, sess, []shell.Tab{
		{Name: screen.Network, New: func() screen.Screen {
			s := network.New(env, sess)
			if start.Import != nil {
				s.Import(start.Import.Network, start.Import.Replay)
			}
			return s
		}},
		{Name: screen.Bits, New: func() screen.Screen {
			return bits.New(env, workbench.New(cmp.Or(start.Bits.Setup, workbench.Starter())), sess)
		}},
		{Name: screen.Relations, New: func() screen.Screen { return relations.New(env, relationsview.New(sess)) }},
		{Name: screen.Queue, New: func() screen.Screen { return queue.New(env, sess) }},
		{Name: screen.Rank, New: func() screen.Screen { return rank.New(env, sess, rankview.New()) }},
		{Name: screen.Learn, New: func() screen.Screen {
			s := learn.New(env, sess, learn.Options{Progress: start.Learn.Progress, Seed: start.Learn.Seed, Report: start.Learn.Report})
			if start.Learn.Lesson != nil {
				s.Open(start.Learn.Lesson)
			}
			return s
		}},
	})
	root.Show(start.Tab)
	env.Notice.Text = start.Greeting
	if start.First {
		env.Notice.Text = welcome
	}
	return root
}
