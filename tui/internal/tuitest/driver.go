// Package tuitest drives a screen, inside the real shell, as a user would:
// keys and clicks go in, and text comes out. Each step waits until all
// background work has ended, and timers fire only when the test says so.
//
//	d := tuitest.New(t, func(env *screen.Env) screen.Screen { return bits.New(env, ...) })
//	d.Press("/").Type("alice").Press("enter")
//	d.Want("surely absent")
//	d.Golden("absent") // testdata/TestName/absent.golden; write it with -update
package tuitest

import (
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/shell"
)

// A Driver plays the terminal and the event loop.
type Driver struct {
	Env   *screen.Env
	Shell *shell.Model
	// NoWait makes each step return without waiting for background work,
	// so that a test can see progress or cancel. [Driver.Settle] still waits.
	NoWait bool

	tb     testing.TB
	size   canvas.Size
	timers []func()
	frame  string
}

// New shows one screen, at 80 by 24. Make what the screen reads, such as a store,
// before calling it: then the test's cleanup stops the work before it closes that.
func New(tb testing.TB, build func(*screen.Env) screen.Screen) *Driver {
	return NewOn(tb, nil, build)
}

// NewOn is [New] with a session for the tab bar, the : line and [Driver.Work].
func NewOn(tb testing.TB, sess *session.Session, build func(*screen.Env) screen.Screen) *Driver {
	return NewShell(tb, func(env *screen.Env, palette *canvas.Palette) *shell.Model {
		return shell.New(env, palette, sess, []shell.Tab{{Name: "Screen", New: func() screen.Screen { return build(env) }}})
	})
}

// NewShell is [New] for a whole explorer.
func NewShell(tb testing.TB, build func(*screen.Env, *canvas.Palette) *shell.Model) *Driver {
	d := &Driver{tb: tb}
	d.Env = screen.NewEnv(func(_ time.Duration, fire func()) { d.timers = append(d.timers, fire) })
	tb.Cleanup(d.Env.Close)
	d.Shell = build(d.Env, canvas.NewPalette(termenv.TrueColor))
	return d.Resize(80, 24)
}

func (d *Driver) update(msg tea.Msg) {
	d.Shell.Update(msg)
	d.frame = d.Shell.View()
}

// Send delivers any message.
func (d *Driver) Send(msg tea.Msg) *Driver {
	d.update(msg)
	if d.NoWait {
		return d
	}
	return d.Settle()
}

// Settle waits until no task or write is under way. Call it after changing
// something behind the screen's back, too.
func (d *Driver) Settle() *Driver {
	if !d.Env.Busy() {
		d.update(nil)
	}
	for d.Env.Busy() {
		d.update(d.Env.Next())
	}
	return d
}

// Tick fires every timer that is waiting, n times over.
func (d *Driver) Tick(n int) *Driver {
	for range n {
		timers := d.timers
		d.timers = nil
		for _, fire := range timers {
			d.await(fire)
		}
		d.Send(nil)
	}
	return d
}

// await handles events until post, which posts one, has returned.
func (d *Driver) await(post func()) {
	posted := false
	go func() {
		post()
		d.Env.Post(func() { posted = true })
	}()
	for !posted {
		d.update(d.Env.Next())
	}
}

// Work delivers the pending jobs of the session on screen. No worker runs by itself in a test.
func (d *Driver) Work() *Driver {
	d.tb.Helper()
	for _, db := range d.Shell.Session().Databases() {
		if err := db.Engine.Drain(d.tb.Context(), nil); err != nil {
			d.tb.Fatal(err)
		}
	}
	return d.Settle()
}

// Idle reports whether nothing more would happen without the user: no work, and no timer that sets another.
func (d *Driver) Idle() bool { return len(d.Settle().Tick(1).timers) == 0 }

// Quit reports whether the explorer has quit.
func (d *Driver) Quit() bool { return d.Shell.Done() }

// Resize changes the size of the terminal. A screen gets two rows less.
func (d *Driver) Resize(width, height int) *Driver {
	d.size = canvas.Size{W: width, H: height}
	return d.Send(tea.WindowSizeMsg{Width: width, Height: height})
}

// Press presses keys, which are named and separated as in [screen.Bind]: "j j enter".
func (d *Driver) Press(keys string) *Driver {
	d.tb.Helper()
	for name := range strings.FieldsSeq(keys) {
		keyType, named := keyTypes[name]
		switch {
		case name == "space":
			d.Type(" ")
		case named:
			d.Send(tea.KeyMsg{Type: keyType})
		case len([]rune(name)) == 1:
			d.Type(name)
		default:
			d.tb.Fatalf("there is no key %q", name)
		}
	}
	return d
}

var keyTypes = func() map[string]tea.KeyType {
	types := map[string]tea.KeyType{}
	for t := tea.KeyF20; t <= tea.KeyBackspace; t++ {
		types[t.String()] = t
	}
	return types
}()

// Type types text, a character at a time.
func (d *Driver) Type(text string) *Driver {
	for _, r := range text {
		key := tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}}
		if r == ' ' {
			key.Type = tea.KeySpace
		}
		d.Send(key)
	}
	return d
}

// Paste pastes text.
func (d *Driver) Paste(text string) *Driver {
	return d.Send(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text), Paste: true})
}

// Click clicks on the first place that shows text.
func (d *Driver) Click(text string) *Driver {
	d.tb.Helper()
	return d.ClickAt(d.Find(text))
}

// ClickAt clicks on a cell of the terminal.
func (d *Driver) ClickAt(x, y int) *Driver {
	d.Send(tea.MouseMsg{X: x, Y: y, Button: tea.MouseButtonLeft})
	return d.Send(tea.MouseMsg{X: x, Y: y, Action: tea.MouseActionRelease})
}

// Scroll turns the wheel over the first place that shows text: down, or up if notches is negative.
func (d *Driver) Scroll(text string, notches int) *Driver {
	d.tb.Helper()
	x, y := d.Find(text)
	button := tea.MouseButtonWheelDown
	if notches < 0 {
		button, notches = tea.MouseButtonWheelUp, -notches
	}
	for range notches {
		d.Send(tea.MouseMsg{X: x, Y: y, Button: button})
	}
	return d
}
