// Package shell is the explorer's root model: the tab bar, the footer, the help
// and the keys that work everywhere, around whichever screen is shown.
package shell

import (
	"context"
	"slices"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A Tab is a screen that is made when it is first shown.
type Tab struct {
	Name screen.Tab
	New  func() screen.Screen

	screen screen.Screen
}

// A Model is the whole explorer, as Bubble Tea sees it.
type Model struct {
	env     *screen.Env
	palette *canvas.Palette
	frame   canvas.Frame
	size    canvas.Size

	tabs  []Tab
	shown *Tab

	session *session.Session
	served  map[*session.Database]bool // nil until Serve
	piped   badge
	names   *screen.Query

	// waiting holds the keys that have yet to be handled: see [screen.Task.HoldKeys].
	waiting []tea.KeyMsg
	// typedAhead is how many of those keys were typed before the latest outcome, which they must not dismiss.
	typedAhead int
	help       help
	chooser    paneChooser
	line       line
	leaving    leaving
	// discarded is set once the user has chosen to quit and lose their edits.
	discarded bool
}

// New returns a shell that shows the first of the tabs. The session may be nil in a screen's test.
func New(env *screen.Env, palette *canvas.Palette, sess *session.Session, tabs []Tab) *Model {
	m := &Model{env: env, palette: palette, session: sess, tabs: tabs, names: env.Query()}
	m.line = line{env: env, search: env.Task(), progress: widget.NewProgressDialog(env), quit: m.quit, picture: m.savePicture}
	m.shown = &m.tabs[0]
	env.Tabs = m
	return m
}

// Screen returns the screen that is shown.
func (m *Model) Screen() screen.Screen {
	if m.shown.screen == nil {
		m.shown.screen = m.shown.New()
	}
	return m.shown.screen
}

// A Sessioner is a screen that may work on a session of its own, as a lesson does.
// The tab bar then describes that session, and the : line changes it.
type Sessioner interface {
	// Session returns the session on screen, or nil for the explorer's own.
	Session() *session.Session
}

// Session returns the session on screen.
func (m *Model) Session() *session.Session {
	if s, ok := m.Screen().(Sessioner); ok && s.Session() != nil {
		return s.Session()
	}
	return m.session
}

// Shown returns the tab that is shown.
func (m *Model) Shown() screen.Tab { return m.shown.Name }

// Show switches to a screen, if it exists.
func (m *Model) Show(name screen.Tab) {
	i := slices.IndexFunc(m.tabs, func(t Tab) bool { return t.Name == name })
	if i < 0 || name == m.shown.Name {
		return
	}
	if m.shown.screen != nil {
		m.shown.screen.Hide()
	}
	m.shown, m.help, m.chooser = &m.tabs[i], help{}, paneChooser{}
}

// ShowMap switches to a screen, and has it open the focused user's map.
func (m *Model) ShowMap(name screen.Tab) {
	m.Show(name)
	if opener, ok := m.Screen().(screen.MapOpener); ok && m.shown.Name == name {
		opener.OpenMap()
	}
}

// Init starts to listen for the ends of background work.
func (m *Model) Init() tea.Cmd { return m.listen }

func (m *Model) listen() tea.Msg {
	if event := m.env.Next(); event != nil {
		return event
	}
	return nil
}

// Update handles one event.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.size = canvas.Size{W: msg.Width, H: msg.Height}
	case tea.KeyMsg:
		m.waiting = append(m.waiting, split(msg)...)
	case tea.MouseMsg:
		if msg.Action == tea.MouseActionPress {
			m.env.Dismiss()
			m.env.Animation().Stop()
		}
		m.frame.Mouse(msg)
	case screen.Event:
		before := m.env.Outcome()
		msg()
		if m.env.Outcome() != before {
			m.typedAhead = len(m.waiting)
		}
		next = m.listen
	}
	m.refresh()
	m.handleWaitingKeys()
	if m.Done() {
		return m, tea.Quit
	}
	return m, next
}

func (m *Model) handleWaitingKeys() {
	for len(m.waiting) > 0 && !m.env.Holding() {
		key := m.waiting[0]
		m.waiting = m.waiting[1:]
		if m.typedAhead > 0 {
			m.typedAhead--
		} else if m.leaving != finishing && !m.Done() {
			m.env.Dismiss()
		}
		m.env.Animation().Stop()
		m.key(key)
		m.refresh()
	}
}

func (m *Model) refresh() {
	m.checkLeaving()
	defer m.serveDatabases()
	m.refreshNames()
	if m.fits() {
		m.Screen().Refresh(canvas.Size{W: m.size.W, H: m.size.H - chromeRows})
	}
}

// refreshNames keeps [session.Place.Names] up to date for the context on screen, whichever screen shows it.
func (m *Model) refreshNames() {
	if m.Session() == nil {
		return
	}
	if place := m.Session().State().Place; place.Database != nil {
		screen.Read(m.names, place, place.NamesRevision(), func(ctx context.Context) (struct{}, error) {
			return struct{}{}, place.ReadNames(ctx)
		}, func(struct{}) {})
	}
}
