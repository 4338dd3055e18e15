package network

import (
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// An opinionList shows what the viewer's friends say about one user, in as many columns as fit.
type opinionList struct {
	top int
}

func (l *opinionList) scroll(delta int) { l.top += delta }

func (l *opinionList) draw(c canvas.Canvas, names *naming.Directory, opinions []model.Change) {
	var widths opinionWidths
	for _, opinion := range opinions {
		if widths.name < c.W/3 {
			widths.name = min(max(widths.name, canvas.Width(names.Show(opinion.From))), c.W/3)
		}
		widths.weight = min(max(widths.weight, len(opinion.Weight.String())), longestWeight)
	}
	width := min(widths.name+len("x  vouches weight  2006-01-02  ")+longestWeight, c.W-1)
	columns := max((c.W-1)/max(width, 1), 1)
	rows := max((len(opinions)+columns-1)/columns, min(len(opinions), c.H))
	l.top = max(min(l.top, rows-c.H), 0)
	calendar := model.CalendarOf(opinions...)
	for i, opinion := range opinions {
		if y := i%rows - l.top; 0 <= y && y < c.H {
			drawOpinion(c.Sub(i/rows*width, y, width, 1).Line(0), names, opinion, widths, calendar)
		}
	}
	widget.ScrollBar(c.Sub(c.W-1, 0, 1, c.H), l.top, rows)
	c.OnScroll(l.scroll)
}

const longestWeight = 4

type opinionWidths struct{ name, weight int }

func drawOpinion(pen *canvas.Pen, names *naming.Directory, opinion model.Change, widths opinionWidths, calendar model.Calendar) {
	sign, verb := canvas.Good.Span("✓ "), " vouches "
	if opinion.Weight < 0 {
		sign, verb = canvas.Bad.Span("✗ "), " warns   "
	}
	pen.Spans(sign).Cell(widths.name, canvas.Plain, names.Fit(opinion.From, widths.name)).Put(sign.Style, verb)
	if label := "weight "; !opinion.Time.Known() || pen.Room() > len(label)+widths.weight+len(time.DateOnly) { // the date comes first
		pen.Put(canvas.Muted, label)
	}
	pen.Cell(widths.weight, canvas.Plain, opinion.Weight.String()).Skip(1)
	if opinion.Time.Known() && pen.Room() >= len(time.DateOnly) {
		pen.Put(canvas.Muted, calendar.Day(opinion.Time))
	}
}

// drawOpinions draws the pane of what the viewer's friends say about the selected entry.
func (s *Screen) drawOpinions(c canvas.Canvas, focused bool) {
	user, names := s.selected(), s.state.Names()
	if user == "" {
		c.Pane("What friends say", focused)
		return
	}
	inside := c.Pane(names.FitPair("What %s's friends say about %s", s.state.Focus, user, c.W-4), focused).Pad(1)
	e, known := s.why.about(s.state.Focus, user)
	if !known {
		return
	}
	if len(e.Vouchers)+len(e.Warnings) == 0 {
		inside.Text(0, 0, canvas.Muted, "Nothing.")
		return
	}
	c.Caption(canvas.Muted, format.Counted(len(e.Vouchers), "voucher")+" · "+format.Counted(len(e.Warnings), "warning"))
	s.why.opinions.draw(inside, names, opinionsOf(e))
}

// opinionsOf returns the warnings first, since they are few, and then the strongest trust.
func opinionsOf(e trust.Explanation) (opinions []model.Change) {
	for _, opinion := range slices.Concat(e.Warnings, e.Vouchers) {
		opinions = append(opinions, opinion.Word)
	}
	return opinions
}
