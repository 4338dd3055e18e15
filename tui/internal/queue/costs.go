package queue

import (
	"context"
	"fmt"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/internal/view/queueview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// costs is the pane that runs the three strategies on one change and one read.
type costs struct {
	query *screen.Query
	shown lab.Comparison
	note  string
}

func (p *costs) refresh(state session.State, change model.Change) {
	type revision struct {
		trust.Revision
		subject model.Name
	}
	key := session.State{Place: state.Place, Focus: change.From}
	screen.Read(p.query, key, revision{state.Revision, change.To}, func(ctx context.Context) (lab.Comparison, error) {
		return queueview.MeasureCosts(ctx, state.Place, change)
	}, func(c lab.Comparison) {
		p.shown, p.note = c, ""
		if state.Stats().Unbuilt > 0 {
			p.note = " The figures are as if every map were stored."
		}
	})
}

// costsParts are the pane's sections, and then the columns beside the entries.
var costsParts = []pane.Name{"change", "read", "verdict", "maps", "written", "time"}

func (p *costs) draw(c canvas.Canvas, names *naming.Directory, focused bool, shows func(pane.Name) bool) {
	inside := c.Pane("What each strategy costs", focused).Pad(1)
	shown := p.shown
	if p.query.Running() {
		c.Caption(canvas.Warn, "measuring…")
	} else if shown.Measured < shown.Affected {
		c.Caption(canvas.Muted, fmt.Sprintf("the change is estimated from a sample: %s of %s", format.Count(shown.Measured), format.Counted(shown.Affected, "map")))
	}
	if shown.Reads == nil {
		return
	}
	from, to, title := shown.Change.From, shown.Change.To, "If %s trusts %s"
	if shown.Change.Verb() == model.Untrust {
		title = "If %s untrusts %s"
	}
	gap, columns := min(max(inside.H-9, 0), 1), fitCostColumns(inside.W, shows)
	if shows("change") {
		columns.draw(inside, names.FitPair(title, from, to, columns.title), shown.Write, changeBars)
		inside = inside.Below(1 + len(changeBars) + gap)
	}
	if shows("read") {
		columns.draw(inside, "To read "+names.Fit(from, columns.title-len("To read 's map"))+"'s map", shown.Reads[0], readBars)
		inside = inside.Below(1 + len(readBars) + 1)
	}
	if shows("verdict") {
		inside.Paragraph(verdict(shown), canvas.Muted.Span(p.note))
	}
}

func verdict(c lab.Comparison) canvas.Span {
	reads, pays := c.BreakEven()
	switch {
	case !c.Agree:
		return canvas.Bad.Span("✗ The strategies disagree: stored maps have drifted.")
	case !pays:
		return canvas.Plain.Span("Storing is never cheaper here: the stored map takes as long to read.")
	}
	return canvas.Plain.Span(fmt.Sprintf("Storing is cheaper if the map is read %s or more times for each change.", format.Count(reads)))
}

// A bar is one strategy's cost, under a name.
type bar struct {
	strategy lab.Strategy
	name     string
}

func barOf(s lab.Strategy) bar { return bar{s, s.String()} }

func (b bar) style() canvas.Style { return canvas.Series(int(b.strategy)) }

var (
	changeBars = []bar{barOf(lab.ComputeOnRead), barOf(lab.RecalculateAffected), barOf(lab.SpecificChange)}
	// Both strategies that store a map read it alike.
	readBars = []bar{barOf(lab.ComputeOnRead), {lab.SpecificChange, "stored map"}}
)

// timedFrom is the width from which the costs have a column of times.
const timedFrom = 84

// costColumns holds widths, with 0 for a column that is left out. The title has what the figures leave.
type costColumns struct{ title, read, written, took, entries int }

func fitCostColumns(width int, shows func(pane.Name) bool) costColumns {
	w := costColumns{entries: 12}
	if shows("maps") {
		w.read = 10
	}
	if shows("written") {
		w.written = 9
	}
	if shows("time") && width >= timedFrom {
		w.took = 9
	}
	w.title = width - w.read - w.written - w.took - w.entries
	return w
}

// draw draws a heading and the bars, scaled to the highest cost.
func (w costColumns) draw(c canvas.Canvas, title string, costs lab.Costs, bars []bar) {
	const label = 18
	highest := 0
	for _, cost := range costs {
		highest = max(highest, cost.Entries)
	}
	numbers := func(pen *canvas.Pen, style canvas.Style, read, written, took, entries string) {
		pen.Number(w.read, style, read).Number(w.written, style, written).Number(w.took, style, took).Number(w.entries, style, entries)
	}
	length := max(w.title-label, 0)
	numbers(c.Line(0).Cell(label+length, canvas.Bold, title), canvas.Muted, "maps read", "written", "time", "entries")
	for i, b := range bars {
		cost, pen := costs[b.strategy], c.Line(i+1).Cell(label, canvas.Plain, " "+b.name)
		widget.Bar(pen.Take(length), b.style(), format.Share(cost.Entries, highest))
		numbers(pen, canvas.Plain, format.CountWithin(w.read-1, cost.MapsRead), format.CountWithin(w.written-1, cost.MapsWritten),
			took(cost.Took), format.CountWithin(w.entries-1, cost.Entries))
	}
}

// took writes times far below the second at which [format.Duration] starts.
func took(d time.Duration) string {
	switch {
	case d < time.Millisecond:
		return fmt.Sprintf("%d µs", d.Microseconds())
	case d < 10*time.Second:
		return fmt.Sprintf("%d ms", d.Milliseconds())
	}
	return fmt.Sprintf("%.0f s", d.Seconds())
}
