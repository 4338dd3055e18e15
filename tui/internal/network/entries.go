package network

import (
	"fmt"
	"maps"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// keptRates is more than any sparkline has room for.
const keptRates = 100

// A mapPane lists the focused user's computed map.
type mapPane struct {
	computed *networkview.Map // nil if there is none
	list     widget.List
	// stored is set if the map was stored when it was read, or has been built since.
	stored bool
	// wanted is whom to select in the next map.
	wanted model.Name

	// before is the map that this one took the place of.
	before *networkview.Map
	// opinions are those about the entries that have been in view, by position.
	opinions map[int]networkview.Opinions
	// moves follows from the map, and is kept so that a frame need not go through all of it.
	moves moveCounts
	// rates is the filter's false-positive rate after each change to this map.
	rates []float64
}

func (p *mapPane) selected() (trust.Entry, bool) {
	if p.computed == nil || len(p.computed.Entries) == 0 {
		return trust.Entry{}, false
	}
	return p.computed.Entries[p.list.Cursor()], true
}

func (p *mapPane) opinionsAt(position int) (networkview.Opinions, bool) {
	opinions, known := p.opinions[position]
	return opinions, known
}

func (p *mapPane) depth() trust.Ring {
	if p.computed == nil {
		return trust.Indirect
	}
	return p.computed.Depth
}

// clear shows nothing until the next map comes.
func (p *mapPane) clear() {
	p.computed, p.before, p.opinions = nil, nil, nil
	p.list.SetLen(0)
}

// show takes a new map. The selection stays with its user while the viewer is the same.
func (p *mapPane) show(shown *networkview.Map) {
	before, _ := p.selected()
	old, wanted := p.computed, p.wanted
	*p = mapPane{computed: shown, list: p.list, rates: p.rates, before: old}
	if shown == nil {
		p.list.SetLen(0)
		return
	}
	p.stored, p.opinions = shown.Stored, maps.Clone(shown.Opinions)
	p.list.SetLen(len(shown.Entries))
	if old == nil || !old.Shows(shown.State, old.Depth) {
		p.list.Select(0)
		before.Name = ""
	}
	if !p.selectUser(wanted) {
		p.selectUser(before.Name)
	}
	for _, move := range shown.Moves {
		p.moves.add(move)
	}
	slices.Sort(p.moves.left)
	if shown.Moves == nil {
		p.rates = nil
	}
	if shown.Moves == nil || len(shown.Moves) > 0 {
		p.rates = append(p.rates[max(len(p.rates)-keptRates, 0):], shown.Filter.Stats.Rate)
	}
}

func (p *mapPane) selectUser(name model.Name) bool {
	if name == "" {
		return false
	}
	i := slices.IndexFunc(p.computed.Entries, func(e trust.Entry) bool { return e.Name == name })
	if i >= 0 {
		p.list.Jump(i)
	}
	return i >= 0
}

func (p *mapPane) selectNextMoved() bool {
	for step := range p.list.Len() {
		i := screen.Cycle(p.list.Cursor(), step+1, p.list.Len())
		if _, moved := p.computed.Moves[p.computed.Entries[i].Name]; moved {
			p.list.Jump(i)
			return true
		}
	}
	return false
}

// drawFrame returns the inside of the pane.
func (p *mapPane) drawFrame(c canvas.Canvas, focused bool) canvas.Canvas {
	shown, state := p.computed, canvas.Muted.Span(" stored ")
	if !p.stored {
		state = canvas.Warn.Span(" not built ")
	}
	names, title, room := shown.State.Names(), "'s computed map", c.W-4-len(state.Text)
	if shown.Depth > trust.Indirect {
		title, state, room = fmt.Sprintf("'s map to depth %d", shown.Depth), canvas.Span{}, c.W-4
	} else if canvas.Width(names.Show(shown.State.Focus))+len(title) > room {
		title = "'s map"
	}
	inside := c.Pane(names.Fit(shown.State.Focus, room-len(title))+title, focused)
	c.Pad(1).Line(0).Right(state.Style, state.Text)
	return inside
}

// A mapState is what the screen around it means for the map's pane.
type mapState struct {
	// hasKeys is set if the keys move its cursor, as they do from some other panes too.
	focused, hasKeys bool
	// deepening is set while a deeper map is read, and changing while a change is shown to reach this one.
	deepening, changing bool
}

func (p *mapPane) draw(c canvas.Canvas, state mapState) {
	shown := p.computed
	if shown == nil {
		c.Pane("Computed map", state.focused)
		return
	}
	inside := p.drawFrame(c, state.focused)
	if !p.stored && !state.hasKeys {
		inside.Pad(1).Line(inside.H-1).Put(canvas.Accent, "enter").Put(canvas.Muted, " builds and stores it")
		inside = inside.Sub(0, 0, inside.W, inside.H-1)
	}
	if state.deepening {
		c.Caption(canvas.Warn, "walking…")
	} else {
		c.Caption(canvas.Muted, sizes(shown.Sizes, c.W-4))
	}
	if len(shown.Moves) > 0 {
		p.moves.draw(inside.Pad(1).Line(inside.H-1), shown.State.Names())
		inside = inside.Sub(0, 0, inside.W, inside.H-1)
	}
	if shown.State.Limits != (trust.Limits{}) {
		drawHidden(inside.Pad(1).Line(inside.H-1), shown.State.Limits, shown.Hidden)
		inside = inside.Sub(0, 0, inside.W, inside.H-1)
	}
	if len(shown.Entries) == 0 {
		inside.Pad(1).Paragraph(canvas.Muted.Span(shown.State.Names().Show(shown.State.Focus)+" trusts nobody. Press "), canvas.Accent.Span("t"), canvas.Muted.Span(" to start."))
		return
	}
	table := p.newTable(inside.Size, state.changing)
	table.drawHeadings(widget.Heading(inside, 0))
	p.list.Draw(inside.Below(1), state.hasKeys, table.drawRow)
}

// sizes counts the rings, in as many words as fit.
func sizes(rings []int, width int) string {
	further := 0
	for _, size := range rings[trust.Indirect+1:] {
		further += size
	}
	text := fmt.Sprintf("%s direct · %s indirect", format.Count(rings[trust.Direct]), format.Count(rings[trust.Indirect]))
	if further > 0 {
		text += fmt.Sprintf(" · %s beyond", format.Count(further))
	}
	if canvas.Width(text) > width {
		return format.Counted(rings[trust.Direct]+rings[trust.Indirect]+further, "user")
	}
	return text
}
