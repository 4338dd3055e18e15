package shell

import (
	"runtime"
	"slices"
	"strconv"
	"unicode"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// split makes a key of each letter. Bubble Tea joins the letters that arrive in one read.
func split(msg tea.KeyMsg) (keys []tea.KeyMsg) {
	if msg.Type == tea.KeyEsc {
		msg.Alt = false // the keyboard doubles an esc that could be misread
	}
	if msg.Type != tea.KeyRunes || msg.Paste {
		return []tea.KeyMsg{msg}
	}
	for _, r := range msg.Runes {
		// Windows reports AltGr, with which many keyboards type @ or ę, as Alt.
		altGr := runtime.GOOS == "windows" && (r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r))
		keys = append(keys, tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}, Alt: msg.Alt && !altGr})
	}
	return keys
}

func (m *Model) key(key tea.KeyMsg) {
	input := m.input()
	switch {
	case key.Type == tea.KeyCtrlC:
		m.quit()
	case m.leaving == finishing || m.leaving == left: // other keys no longer count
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

// modal returns the keys of what the shell has put over the screen, if anything.
func (m *Model) modal() (bindings []screen.Binding, open bool) {
	switch {
	case m.leaving == asking:
		return m.leavingKeys(), true
	case m.line.progress.Running():
		return m.line.progress.Keys().Bindings, true
	case m.line.prompt.Open():
		return m.line.prompt.Keys().Bindings, true
	case m.help.open:
		return m.help.bindings(m.panes()), true
	case m.chooser.set != nil:
		return m.chooser.bindings(), true
	}
	return nil, false
}

// input returns what is taking text, or nil.
func (m *Model) input() screen.Input {
	if _, open := m.modal(); open {
		return m.line.prompt.Input()
	}
	return m.Screen().Input()
}

// bindings returns the bindings that apply now.
func (m *Model) bindings() []screen.Binding {
	if bindings, open := m.modal(); open {
		return bindings
	}
	own := m.Screen().Keys()
	first := slices.DeleteFunc(slices.Clone(own), func(g screen.Group) bool { return !g.First })
	return screen.Active(slices.Concat(first, []screen.Group{m.Keys(), m.shrinkKeys()}, own, []screen.Group{m.PaneKeys()}), m.input() != nil)
}

// Keys returns the bindings that work on every screen.
func (m *Model) Keys() screen.Group {
	var bindings []screen.Binding
	for i, tab := range m.tabs {
		bindings = append(bindings, screen.Bind(strconv.Itoa(i+1), "", "Show the "+string(tab.Name)+" screen", func() { m.Show(tab.Name) }))
	}
	return screen.Group{Title: "Everywhere", Bindings: append(bindings,
		screen.Bind(":", "", "Type a change, or another of the lines below", func() { m.line.ask(m.Session(), "") }).
			Unless(m.Session() == nil, "There is no network here to change."),
		m.helpKey(),
		screen.Bind("q ctrl+c", "", "Quit", m.quit),
	)}
}

func (m *Model) helpKey() screen.Binding {
	return screen.Bind("?", "", "Explain the focused pane, and list all keys", func() { m.help = help{open: true} })
}
