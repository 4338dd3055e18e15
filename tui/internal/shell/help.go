package shell

import (
	"strings"

	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// helpColumn is the width of one column of the help.
const helpColumn = 76

// help explains the focused pane and lists all keys, in as many columns as it needs and the window allows.
type help struct {
	open      bool
	top, page int
}

// A helpRow is text, or blank. If it is indented, keys, a mark or a term may stand before the text.
type helpRow struct {
	indented bool
	label    canvas.Span
	text     []canvas.Span
}

type helpRows struct {
	rows  []helpRow
	width int
}

func (h *help) bindings(set *pane.Set) []screen.Binding {
	return []screen.Binding{
		screen.Bind("esc ? q enter", "close", "Close the help", func() { h.open = false }),
		screen.BindPair("up k", "down j", "scroll", "Scroll a row", func(delta int) { h.top += delta }),
		screen.BindPair("pgup", "pgdown space", "page", "Scroll a page", func(delta int) { h.top += delta * h.page }),
		screen.BindPair("shift+tab", "tab", "other panes", "Explain the next pane, and move the focus there", func(delta int) {
			set.Next(delta)
			h.top = 0
		}).Unless(set == nil, "There is no other pane here."),
	}
}

const helpKeysWidth = 19

func (r *helpRows) paragraph(text canvas.Span) {
	for _, line := range canvas.Wrap(r.width, text) {
		r.rows = append(r.rows, helpRow{text: line})
	}
}

func (r *helpRows) heading(title string) {
	if len(r.rows) > 0 {
		r.rows = append(r.rows, helpRow{})
	}
	r.paragraph(canvas.Bold.Span(title))
}

func (r *helpRows) entry(label canvas.Span, text string) {
	for _, line := range canvas.Wrap(r.width-helpKeysWidth, canvas.Plain.Span(text)) {
		r.rows, label = append(r.rows, helpRow{true, label, line}), canvas.Span{}
	}
}

func (r *helpRows) explain(p pane.Pane) {
	if p.Help.Text == "" {
		return
	}
	r.heading(p.About)
	r.paragraph(canvas.Plain.Span(p.Help.Text))
	if len(p.Help.Marks) > 0 {
		r.heading("Marks")
	}
	for _, mark := range p.Help.Marks {
		r.entry(mark.Sample, mark.Meaning)
	}
	if len(p.Help.Terms) > 0 {
		r.heading("Words")
	}
	for _, term := range p.Help.Terms {
		r.entry(canvas.Info.Span(term.Word), term.Meaning)
	}
}

func (r *helpRows) listKeys(groups []screen.Group) {
	for _, g := range inForceFirst(groups) {
		r.heading(g.Title)
		for _, b := range g.Bindings {
			r.entry(canvas.Accent.Span(strings.Join(b.Labels(), " ")), b.Help())
		}
	}
	r.heading("Lines to type after :")
	for _, form := range Forms {
		r.entry(canvas.Accent.Span(":"+form.Verb+" "+form.Arguments), form.Help)
	}
}

// inForceFirst returns the groups that have a title: those that apply now, and then the rest.
func inForceFirst(groups []screen.Group) (sorted []screen.Group) {
	for _, off := range [...]bool{false, true} {
		for _, g := range groups {
			if g.Title != "" && g.Off == off {
				sorted = append(sorted, g)
			}
		}
	}
	return sorted
}

func (h *help) draw(c canvas.Canvas, title string, explained pane.Pane, groups []screen.Group) {
	width := min(helpColumn, c.W-4)
	all := helpRows{width: width - 2}
	all.explain(explained)
	all.listKeys(groups)
	rows, room := all.rows, c.H-2
	columns := max(min((len(rows)+room-1)/room, (c.W-4)/width), 1)
	height := (len(rows) + columns - 1) / columns

	inside := c.Dialog(title, columns*width, height)
	h.top, h.page = max(min(h.top, height-inside.H), 0), inside.H-1
	for i, row := range rows {
		pen := inside.Sub(i/height*width, 0, width-2, inside.H).Line(i%height - h.top)
		if row.indented {
			pen.Cell(helpKeysWidth, row.label.Style, row.label.Text)
		}
		pen.Spans(row.text...)
	}
	widget.ScrollBar(inside.Sub(inside.W-1, 0, 1, inside.H), h.top, height)
	c.OnScroll(func(delta int) { h.top += 3 * delta })
	c.OnClick(func(int, int) { h.open = false })
}
