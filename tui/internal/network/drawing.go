package network

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// An aroundPane is the state of the drawing: lines where they fit without a tangle, and otherwise a matrix.
type aroundPane struct {
	// matrixWanted is set once the user has asked for the matrix at any size.
	matrixWanted bool
	// onMatrix is set if the matrix was drawn last.
	onMatrix bool
	lines    lineDrawing
	viewport around.Viewport
}

func (s *Screen) drawAround(c canvas.Canvas, focused bool) {
	shown := s.entries.computed
	s.around.onMatrix = false
	if shown == nil {
		s.drawEmpty(c.Pane("Around", focused).Pad(1).Middle(26, 4))
		return
	}
	names, focus := shown.State.Names(), shown.State.Focus
	title := "Around " + names.Fit(focus, c.W-4-len("Around "))
	inside := c.Pane(title, focused)
	if pen := c.Pad(1).Line(0).Skip(canvas.Width(title) + 3); names.Show(focus) != string(focus) && pen.Room() > 12 {
		pen.Right(canvas.Muted, " "+names.FitName(focus, pen.Room()-2)+" ")
	}
	if len(s.trail) > 0 {
		s.drawTrail(inside.Pad(1).Line(inside.H - 1))
		inside = inside.Sub(0, 0, inside.W, inside.H-1)
	}
	selected, _ := s.entries.selected()
	if e, ok := s.why.about(focus, selected.Name); ok && selected.Ring > trust.Indirect {
		drawChains(inside.Pad(1), e, names, s.clickUser)
		drawLegend(c, around.LineLegend)
		return
	}
	if !s.around.matrixWanted || len(shown.Entries) == 0 {
		if s.around.lines.fit(s.animation.mapToDraw(shown), inside.Size) {
			s.around.lines.draw(inside, s.look())
			drawLegend(c, around.LineLegend, around.MarkLegend)
			return
		}
	}
	s.around.onMatrix = true
	s.drawMatrix(inside)
	drawLegend(c, around.MarkLegend, around.LineLegend)
}

// drawLegend writes as many legends as fit into the bottom border of a pane.
func drawLegend(pane canvas.Canvas, legends ...[]canvas.Span) {
	pen := pane.Pad(1).Line(pane.H - 1)
	for _, legend := range legends {
		if canvas.SpansWidth(legend)+2 <= pen.Room() {
			pen.Put(canvas.Plain, " ").Spans(legend...).Put(canvas.Plain, " ").Skip(2)
		}
	}
}

// look lights the change that is being animated, or else the paths to the selected entry.
func (s *Screen) look() around.Look {
	if s.animation.running() {
		return s.animation.look(s.entries.computed, s.clickUser)
	}
	shown, selected := s.entries.computed, s.selected()
	opinions, known := s.entries.opinionsAt(s.entries.list.Cursor())
	// speakers are the friends who say anything about the selected entry. Only a small map needs them all.
	var speakers []model.Name
	if known && shown.Around != nil {
		speakers = slices.Concat(shown.Friends(opinions.Vouchers, len(shown.Entries)), shown.Friends(opinions.Warners, len(shown.Entries)))
	}
	return around.Look{
		Node: func(name model.Name, style canvas.Style) canvas.Style {
			if name == selected {
				return around.SelectedStyle
			}
			return style
		},
		Line: func(line around.Statement) around.Stroke {
			viewer, speaks := line.From == shown.State.Focus, func(name model.Name) bool { return slices.Contains(speakers, name) }
			if !s.around.onMatrix && (line.To == selected && (viewer || speaks(line.From)) || viewer && speaks(line.To)) {
				return around.Lit
			}
			return around.Stroke{}
		},
		OnClick: s.clickUser,
	}
}

// drawEmpty says how to start, unless a map is on its way.
func (s *Screen) drawEmpty(c canvas.Canvas) {
	if s.state.Focus != "" {
		return
	}
	c.Text(0, 0, canvas.Plain, "Nobody is here yet.")
	c.Line(2).Put(canvas.Accent, "o").Put(canvas.Muted, " opens a network")
	if s.state.Database != nil {
		c.Line(3).Put(canvas.Accent, "t").Put(canvas.Muted, " trusts someone")
	}
}

// clickUser selects a user of the map, and walks to one who is selected already or not in it.
func (s *Screen) clickUser(name model.Name) {
	if name == s.selected() || !s.entries.selectUser(name) {
		s.walkTo(name)
	}
}

// drawTrail writes as much of the end of the trail as fits.
func (s *Screen) drawTrail(pen *canvas.Pen) {
	pen.Put(canvas.Muted, "walked  ")
	names := s.state.Names()
	text := names.Fit(s.state.Focus, max(pen.Room()-4, 1))
	for i, step := range slices.Backward(s.trail) {
		longer := names.Show(step.from) + " › " + text
		if canvas.Width(longer) > pen.Room()-min(i, 1)*canvas.Width("… › ") {
			text = "… › " + text
			break
		}
		text = longer
	}
	pen.Put(canvas.Plain, text)
}

// putNames writes as many whole users as fit, and counts the rest of the total.
func putNames(pen *canvas.Pen, style canvas.Style, names *naming.Directory, users []model.Name, total int) {
	for i, user := range users {
		separator, rest := "", 0 // rest is the room for the count of the others
		if i > 0 {
			separator = ", "
		}
		if i < total-1 {
			rest = len(" +") + len(format.Short(total-i-1))
		}
		if i > 0 && len(separator)+canvas.Width(names.Show(user))+rest > pen.Room() {
			users = users[:i]
			break
		}
		pen.Put(canvas.Muted, separator).Put(style, names.Fit(user, pen.Room()-rest))
	}
	if total > len(users) {
		pen.Put(canvas.Muted, " +"+format.Short(total-len(users)))
	}
}
