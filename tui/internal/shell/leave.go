package shell

import (
	"fmt"

	"github.com/bloomvine/bloomvine/internal/unsaved"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// leaving is how far the user has got with quitting.
type leaving int

const (
	staying   leaving = iota
	finishing         // the last changes are still being written
	asking            // edits in memory would be lost
	left
)

// Done reports whether the user has quit.
func (m *Model) Done() bool { return m.leaving == left }

// quit begins to leave. If that has begun already, it leaves at once, which at the question about unsaved edits means yes.
func (m *Model) quit() {
	if m.leaving == staying {
		m.leaving = finishing
		m.line.progress.Stop()
		m.env.StopMutations()
	} else {
		m.leaving, m.discarded = left, m.leaving == asking
	}
}

// UnsavedWork yields all that is not saved, unless the user has chosen to lose it.
// The edits to contexts come before any screen is asked, since one may have panicked.
func (m *Model) UnsavedWork(yield func(unsaved.Work) bool) {
	if m.discarded {
		return
	}
	holders := []func() []unsaved.Work{m.session.UnsavedWork}
	for _, tab := range m.tabs {
		if saver, ok := tab.screen.(screen.Saver); ok {
			holders = append(holders, saver.UnsavedWork)
		}
	}
	for _, held := range holders {
		for _, work := range held() {
			if !yield(work) {
				return
			}
		}
	}
}

func (m *Model) checkLeaving() {
	if m.leaving != finishing || m.env.Mutating() {
		return
	}
	m.leaving = left
	if len(m.losses()) > 0 {
		m.line.prompt.Close()
		m.leaving, m.help = asking, help{}
	}
}

func (m *Model) leavingKeys() []screen.Binding {
	return []screen.Binding{
		screen.Bind("s", "save", "Save the edits", m.saveFirst),
		screen.Bind("y q", "quit and lose them", "Quit without saving", m.quit),
		screen.Bind("esc n", "stay", "Go back", func() { m.leaving = staying }),
	}
}

// A loss is work that quitting would lose, and the way to save it.
type loss struct {
	name string
	save func(then func())
}

func (m *Model) losses() (losses []loss) {
	if m.session != nil {
		for _, place := range m.session.Unsaved() {
			losses = append(losses, loss{string(place.Context), func(then func()) { m.line.save(m.session, place, fileArgs{}, then) }})
		}
	}
	for _, tab := range m.tabs {
		if saver, ok := tab.screen.(screen.Saver); ok && saver.Unsaved() != "" {
			losses = append(losses, loss{saver.Unsaved(), func(then func()) {
				m.Show(tab.Name)
				saver.Save(then)
			}})
		}
	}
	return losses
}

// saveFirst saves one thing, and then tries to quit again.
func (m *Model) saveFirst() {
	m.leaving = staying
	if losses := m.losses(); len(losses) > 0 {
		losses[0].save(m.quit)
	}
}

func (m *Model) drawLeaving(c canvas.Canvas) {
	if m.leaving != asking {
		return
	}
	var spans []canvas.Span
	for _, l := range m.losses() {
		spans = append(spans, canvas.Plain.Span(fmt.Sprintf("Your edits to %q are not saved.\n", l.name)))
	}
	spans = append(spans, canvas.Plain.Span("\nQuit and lose them? "), canvas.Accent.Span("y"), canvas.Muted.Span("/"), canvas.Accent.Span("n"),
		canvas.Muted.Span(", or "), canvas.Accent.Span("s"), canvas.Muted.Span(" to save and quit"))
	const width = 50
	c.Dialog("Quit?", width, len(canvas.Wrap(width, spans...))).Paragraph(spans...)
}
