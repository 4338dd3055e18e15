// Package shell is the explorer's root model: the tab bar, the footer, the help
// and the keys that work everywhere, around whichever screen is shown.
package shell

import (
	"slices"
	"strconv"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/bloomvine/bloomvine/tui/canvas"
	"github.com/bloomvine/bloomvine/tui/screen"
	"github.com/bloomvine/bloomvine/tui/widget"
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

	help     help
	prompt   widget.Prompt
	quitting bool
}

// New returns a shell that shows the first of the tabs.
func New(env *screen.Env, palette *canvas.Palette, tabs []Tab) *Model {
	m := &Model{env: env, palette: palette, tabs: tabs}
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

func (m *Model) find(name screen.Tab) int {
	return slices.IndexFunc(m.tabs, func(t Tab) bool { return t.Name == name })
}

// Has reports whether a screen exists.
func (m *Model) Has(name screen.Tab) bool { return m.find(name) >= 0 }

// Show switches to a screen, if it exists.
func (m *Model) Show(name screen.Tab) {
	if !m.Has(name) || name == m.shown.Name {
		return
	}
	if m.shown.screen != nil {
		m.shown.screen.Hide()
	}
	m.shown, m.help = &m.tabs[m.find(name)], help{}
}

// ShowMap switches to a screen, and has it open the focused user's map.
func (m *Model) ShowMap(name screen.Tab) {
	m.Show(name)
	if opener, ok := m.Screen().(screen.MapOpener); ok && m.Has(name) {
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
		m.keys(msg)
	case tea.MouseMsg:
		if msg.Action == tea.MouseActionPress {
			m.env.Notice = screen.Notice{}
		}
		m.frame.Mouse(msg)
	case screen.Event:
		msg()
		next = m.listen
	}
	if m.Done() {
		return m, tea.Quit
	}
	m.refresh()
	return m, next
}

// Done reports whether the user has quit, and their last change is written.
func (m *Model) Done() bool { return m.quitting && !m.env.Writing() }

func (m *Model) refresh() {
	if m.fits() {
		m.Screen().Refresh(canvas.Size{W: m.size.W, H: m.size.H - chromeRows})
	}
}

// keys undoes what Bubble Tea does to keys that arrive in one read: it joins
// letters into one message, and takes esc before a letter for alt.
func (m *Model) keys(msg tea.KeyMsg) {
	if msg.Type != tea.KeyRunes || msg.Paste {
		m.key(msg)
		return
	}
	if msg.Alt {
		m.key(tea.KeyMsg{Type: tea.KeyEsc})
	}
	for _, r := range msg.Runes {
		m.refresh()
		m.key(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
	}
}

func (m *Model) key(key tea.KeyMsg) {
	m.env.Notice = screen.Notice{}
	input := m.input()
	switch {
	case key.Type == tea.KeyCtrlC:
		m.quit()
	case m.quitting:
	case !m.fits(): // nobody should edit what they cannot see
		if key.String() == "q" && input == nil {
			m.quit()
		}
	case !key.Paste && screen.Press(m.env, m.bindings(), key):
	case input != nil:
		input.Type(key)
	case key.Paste:
		m.env.Say("Nothing here takes pasted text.")
	}
}

func (m *Model) quit() { m.quitting = true }

// input returns what is taking text, or nil.
func (m *Model) input() screen.Input {
	if m.prompt.Open() || m.help.open {
		return m.prompt.Input()
	}
	return m.Screen().Input()
}

// bindings returns the bindings that apply now.
func (m *Model) bindings() []screen.Binding {
	switch {
	case m.prompt.Open():
		return m.prompt.Keys().Bindings
	case m.help.open:
		return m.help.bindings()
	}
	return screen.Active(append([]screen.Group{m.Keys()}, m.Screen().Keys()...), m.input() != nil)
}

// Keys returns the bindings that work on every screen.
func (m *Model) Keys() screen.Group {
	var bindings []screen.Binding
	for i, tab := range m.tabs {
		bindings = append(bindings, screen.Bind(strconv.Itoa(i+1), "", "Show the "+string(tab.Name)+" screen", func() { m.Show(tab.Name) }))
	}
	return screen.Group{Title: "Everywhere", Bindings: append(bindings, m.helpKey(), screen.Bind("q ctrl+c", "", "Quit", m.quit))}
}

func (m *Model) helpKey() screen.Binding {
	return screen.Bind("?", "", "List all keys", func() { m.help = help{open: true} })
}
