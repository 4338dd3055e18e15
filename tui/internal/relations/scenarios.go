package relations

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/view/relationsview"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

func (s *Screen) simulate() {
	if offers, cache := s.state.Offers, s.state.Cache; s.state.Page == relationsview.OffersPage {
		screen.Read(s.simulating, offers, screen.NoRevision, offers.Run, func(result lab.OffersResult) { s.state.OffersResult = result })
	} else {
		screen.Read(s.simulating, cache, screen.NoRevision, cache.Run, func(results []lab.GuardResult) { s.state.CacheResults = results })
	}
}

func (s *Screen) reseed() {
	s.state.Offers.Seed++
	s.state.Cache.Seed++
}

func (s *Screen) scenarioSliders() []widget.Slider {
	if o := &s.state.Offers; s.state.Page == relationsview.OffersPage {
		return append(filterSliders(&o.Filter.Bits, &o.Filter.Hashes, &o.Filter.Hash),
			countSlider("visits", &o.Visits, 10, 25, 50, 100, 250, 500, 1000),
			countSlider("offers", &o.Catalogue, 100, 500, 1000, 5000, 20_000, 100_000))
	}
	c := &s.state.Cache
	return append(filterSliders(&c.Filter.Bits, &c.Filter.Hashes, &c.Filter.Hash),
		countSlider("reports", &c.Reports, 100, 500, 1000, 2000, 3000, 4391, 6000, 8000, 12_000, 20_000, 50_000),
		widget.NewSlider("stored", []float64{0, 0.1, 0.2, 0.4, 0.6, 0.8}, c.StoredShare, format.Percent, func(x float64) { c.StoredShare = x }))
}

// The panes of a simulation, beside its settings.
const (
	resultsPane pane.Name = "results"
	chartPane   pane.Name = "chart"
	storyPane   pane.Name = "story"
)

func (s *Screen) scenarioPanes(help scenarioHelp, story []canvas.Span, results, chart func(canvas.Canvas, bool)) *pane.Set {
	explained := func(text string) pane.Help { return pane.Help{Text: text, Terms: scenarioTerms} }
	settings := explained(help.story)
	settings.Marks = slices.Concat(filterMarks, help.settings)
	return pane.NewSet(scenarioLayout,
		pane.Pane{Name: settingsPane, About: "The settings of the simulation", Help: settings, Draw: func(c canvas.Canvas, focused bool) {
			s.scenarioCursor.Draw(c.Pane("Settings", focused), true, s.scenarioSliders())
		}},
		pane.Pane{Name: resultsPane, About: "What happened in this run", Help: explained(help.results), Draw: results},
		pane.Pane{Name: chartPane, About: "How the errors grow as the filter fills", Help: explained(help.chart), Draw: chart},
		pane.Pane{Name: storyPane, About: "What is simulated", Help: explained(help.story), Draw: func(c canvas.Canvas, focused bool) {
			c.Pane("What happens", focused).Pad(1).Paragraph(story...)
		}})
}

func scenarioLayout(size canvas.Size) pane.Layout {
	const resultsHeight, slidersHeight, leastStory = 8, 7, 4
	rest := canvas.Flex(1)
	return pane.Rows(0, pane.At(resultsPane, resultsHeight), pane.Cols(rest,
		pane.Rows(max(34, size.W*3/10), pane.At(settingsPane, slidersHeight), pane.At(storyPane, rest).OpenIf(size.H >= resultsHeight+slidersHeight+leastStory)),
		pane.At(chartPane, rest)))
}

var (
	offersStory = []canvas.Span{
		canvas.Muted.Span("A shop skips any offer that is in the customer's filter. "),
		canvas.Plain.Span("No declined offer is repeated, but a false positive is an offer that is never made."),
	}
	cacheStory = []canvas.Span{
		canvas.Muted.Span("One clear bit proves that a report is absent. "),
		canvas.Plain.Span("Waiting for all to be clear is a mistake: one set bit then costs a lookup."),
	}
)

// A resultRow is one line of a scenario's results.
type resultRow struct {
	label string
	count int
	style canvas.Style
	note  string
}

func (t resultRow) draw(pen *canvas.Pen, labelWidth, whole int) {
	const noteWidth = 22
	pen.Cell(labelWidth, canvas.Plain, t.label).Number(10, canvas.Bold, format.Count(t.count)).Skip(2).Cell(noteWidth, t.style, t.note)
	widget.Rule(pen.Take(pen.Room()), t.style, format.Share(t.count, whole))
}

func (s *Screen) drawOffers(c canvas.Canvas, focused bool) {
	o, r := s.state.Offers, s.state.OffersResult
	results := c.Pane("Declined offers: a filter for each customer", focused).Pad(1)
	results.Line(0).Putf(canvas.Muted, "%s make %s each, and decline nine offers in ten.",
		format.Counted(o.Customers, "customer"), format.Counted(o.Visits, "visit"))
	repeated := resultRow{"declined, yet repeated", r.Repeated, canvas.Good, "none, as it must be"}
	if r.Repeated > 0 {
		repeated.style, repeated.note = canvas.Bad, "a false negative"
	}
	for i, t := range []resultRow{
		{"offers shown", r.Shown, canvas.Info, ""},
		repeated,
		{"rightly withheld", r.RightlyWithheld, canvas.Good, "declined before"},
		{"wrongly withheld", r.WronglyWithheld, canvas.Bad, format.Percent(r.WronglyWithheldRate()) + " of new offers"},
		{"visits with no offer", r.EmptyVisits, canvas.Warn, ""},
	} {
		t.draw(results.Line(i+1), 22, max(r.Shown, r.RightlyWithheld, r.WronglyWithheld))
	}
}

func (s *Screen) drawOffersChart(c canvas.Canvas, focused bool) {
	o, r := s.state.Offers, s.state.OffersResult
	theory := func(visits float64) float64 { return o.ExpectedRate(int(visits)) }
	widget.Chart{
		X:      widget.Axis{Max: 2 * float64(o.Visits), Format: wholeNumber},
		Y:      widget.Axis{Max: max(theory(2*float64(o.Visits)), r.WronglyWithheldRate(), 0.001), Format: format.Percent},
		Curves: []widget.Curve{{Name: "theory", Style: canvas.Info, F: theory}},
		Pins:   []widget.Pin{measured(o.Visits, r.WronglyWithheldRate(), canvas.Bad)},
	}.Draw(c.Pane("Wrongly withheld, by visits", focused).Pad(1))
}

func wholeNumber(x float64) string { return format.Count(int(x)) }

func measured(x int, rate float64, style canvas.Style) widget.Pin {
	return widget.Pin{Point: widget.Point{X: float64(x), Y: rate}, Style: style | canvas.Bold, Text: "● " + format.Percent(rate)}
}

// guards returns the results of the two rules for skipping a lookup.
func (s *Screen) guards() []lab.GuardResult {
	return slices.DeleteFunc(slices.Clone(s.state.CacheResults), func(r lab.GuardResult) bool { return r.Guard == lab.NoGuard })
}

func guardName(guard lab.Guard) canvas.Span {
	if guard == lab.AllClear {
		return canvas.Bad.Span("all clear")
	}
	return canvas.Good.Span("any clear")
}

func (s *Screen) drawCache(c canvas.Canvas, focused bool) {
	results := c.Pane("A guard in front of a slow report store", focused).Pad(1)
	for i, r := range s.guards() {
		results.Line(3*i).Put(guardName(r.Guard).Style|canvas.Bold, r.Guard.Title())
		missed := format.Counted(r.Missed, "report") + " missed"
		resultRow{"  lookups saved", r.Saved, canvas.Good, missed}.draw(results.Line(3*i+1), 16, r.Saved+r.Wasted)
		resultRow{"  lookups wasted", r.Wasted, canvas.Bad, format.Percent(r.WastedRate()) + " of the absent"}.draw(results.Line(3*i+2), 16, r.Saved+r.Wasted)
	}
}

func (s *Screen) drawCacheChart(c canvas.Canvas, focused bool) {
	cache := s.state.Cache
	chart := widget.Chart{X: widget.Axis{Max: 2 * float64(cache.Reports), Format: wholeNumber}, Y: widget.Axis{Max: 1, Format: format.Percent}}
	for _, r := range s.guards() {
		name := guardName(r.Guard)
		chart.Curves = append(chart.Curves, widget.Curve{Name: name.Text, Style: name.Style, F: func(reports float64) float64 {
			return r.Guard.ExpectedWaste(cache.Filter, int(reports))
		}})
		chart.Pins = append(chart.Pins, measured(cache.Reports, r.WastedRate(), name.Style))
	}
	chart.Draw(c.Pane("Wasted lookups, by reports stored", focused).Pad(1))
}
