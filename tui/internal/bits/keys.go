package bits

import (
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// Keys returns the screen's bindings.
func (s *Screen) Keys() []screen.Group {
	return []screen.Group{
		s.prompt.Keys(),
		s.keyLine.Keys(),
		{Title: "Sliders", Off: s.onGrid() || s.panes.Hidden(filterPane) || !s.panes.Has(filterPane), Bindings: s.sliderKeys()},
		{Title: "Grid", Off: !s.onGrid(), Bindings: s.gridKeys()},
		{Title: "Steps and avalanche", Off: s.bench.View != workbench.StepsView && s.bench.View != workbench.AvalancheView, Bindings: []screen.Binding{
			screen.BindPair(",", ".", "character", "Go back or on by one character of the key", s.stepCharacter),
		}},
		{Title: "Row groups", Off: s.bench.Setup().Column() == nil, Bindings: []screen.Binding{
			screen.BindPair(",", ".", "row group", "Show the bits of the row group before or after, in a Parquet file", func(step int) { s.try(s.bench.StepRowGroup(step)) }),
		}},
		{Title: "Keys", Bindings: s.keyKeys()},
		{Title: "Sizing", Bindings: s.sizingKeys()},
		{Title: "Views", Bindings: s.viewKeys()},
		{Title: "Changes", Bindings: s.filterKeys()},
		{Title: "Saved work", Off: s.saved.Session == nil, Bindings: s.savedKeys()},
	}
}

const onlyPiped = "Only the piped keys can change this filter. w writes it to a file, which O opens."

const leftOut = "This page of the lesson does without that."

func (s *Screen) keyKeys() []screen.Binding {
	b := s.bench
	var passed, collided, failed []string
	if r := b.Reading; r != nil {
		passed, collided, failed = r.Passed(), r.Collided, r.FalseNegatives.Examples
	}
	stream, feed := "stream", b.Setup().Feed()
	if b.Streaming || b.Live() {
		stream = "pause"
	} else if feed != nil {
		stream = "go on"
	}
	test, add := "test", "add"
	if !s.panes.Has(keyPane) {
		test, add = s.hint(test), s.hint(add)
	}
	return []screen.Binding{
		screen.Bind("/", test, "Test a key as you type it", s.askTest),
		screen.Bind("a", add, "Add a key of your own", s.askAdd).Unless(feed != nil, onlyPiped),
		screen.Bind("space", s.hint(stream), "Stream generated keys in, or pause them or piped ones", b.ToggleStream).
			Unless(feed != nil && feed.Ended(), "The piped keys have ended."),
		screen.Bind("n", "", "Add the next generated key, and show it", func() {
			s.revealKey()
			s.try(b.AddNext())
		}).Unless(feed != nil, onlyPiped),
		screen.Bind("f", "", "Show the next false positive", func() { s.showNext(passed) }).
			Unless(len(passed) == 0, "No absent key has passed. Add keys, or take bits away."),
		screen.Bind("c", "", "Show the next key that collided: it looked present before it was added", func() { s.showNext(collided) }).
			Unless(len(collided) == 0, "Every added key has set a new bit."),
		screen.Bind("x", "", "Remove the key; where that can cause false negatives, it asks first", s.remove),
		screen.Bind("N", "", "Show the next false negative", func() { s.showNext(failed) }).
			Unless(len(failed) == 0, "There are no false negatives. Only removing a key can cause one."),
		screen.Bind("t", "", "Run one trial: empty the filter, and add other keys until one collides", s.runOneTrial).Unless(feed != nil, onlyPiped),
		screen.Bind("e", "", "Change how typed keys become bytes", s.nextEncoding),
	}
}

func (s *Screen) sizingKeys() []screen.Binding {
	return []screen.Binding{
		screen.Bind("p", s.hint("plan"), "Size the filter for a number of keys and a rate", s.askPlan).
			Unless(s.bench.Setup().Feed() != nil, onlyPiped).Unless(!s.panes.Has(filterPane) || !s.panes.Shows(filterPane, targetSlider), leftOut),
		screen.Bind("b", "", "Take the best number of hashes", s.takeBestHashes).
			Unless(s.bench.Setup().Keys() == 0, "Without keys, any number of hashes will do.").
			Unless(!s.panes.Has(viewPanes[workbench.HashesView]) && (!s.panes.Has(ratesPane) || !s.panes.Shows(ratesPane, bestPart)), leftOut),
	}
}

func (s *Screen) viewKeys() []screen.Binding {
	b := s.bench
	return []screen.Binding{
		screen.Bind("v", s.hint("view"), "Show the next view", func() { s.turnView(1) }),
		screen.Bind("V", "", "Show the view before", func() { s.turnView(-1) }),
		screen.BindPair("-", "+ =", s.hint("zoom"), "Zoom the grid out or in", func(step int) { s.showGrid(func() { s.grid.magnify(step) }) }),
		screen.Bind("z", "", "Zoom to single bits, or to the whole filter", func() { s.showGrid(s.grid.toggle) }),
		screen.BindPair("[", "]", "", "Go to each of the key's bits", s.visitProbe).
			Unless(b.Reading == nil || len(b.Reading.Probes) == 0, "Test a key first, with /."),
		screen.Bind("#", "", "Go to a bit by its number", s.askBit),
		screen.Bind("m", "", "Chart false positives or the undercount", func() {
			if b.Measure = screen.Cycle(b.Measure, 1, workbench.Measures); !s.shows(workbench.ChartView) && !s.shows(workbench.HashesView) {
				s.showView(workbench.ChartView)
			}
		}),
		screen.Bind("esc", "", "Go back: out of the zoom, the grid, the key or the view", s.goBack),
	}
}

func (s *Screen) filterKeys() []screen.Binding {
	b, undo := s.bench, "undo"
	if b.Setup().Feed() != nil {
		undo = "" // the footer is needed for saving
	}
	return []screen.Binding{
		screen.Bind("X", "", "Empty the filter", func() { s.try(b.Empty()) }),
		screen.Bind("u", undo, "Undo the last change", func() {
			if !b.Undo() {
				s.env.Say("Nothing to undo.")
			}
		}),
	}
}

func (s *Screen) goBack() {
	switch {
	case s.onGrid() && s.grid.zoom != 0:
		s.grid.zoom = 0
	case s.panes.Focused() != filterPane && !s.panes.Hidden(filterPane) && s.panes.Has(filterPane):
		s.panes.Focus(filterPane)
	case s.bench.Key != "" && s.keyLinePane() != "":
		s.bench.Key = ""
	default:
		s.showView(workbench.GridView)
	}
}

func (s *Screen) nextEncoding() {
	next := screen.Cycle(int(s.bench.Setup().Config.Encoding), 1, len(bloom.Encodings()))
	if r := s.bench.Current(); r != nil && len(r.PassesAs) > 0 {
		next = int(r.PassesAs[0])
	}
	if s.try(s.reconfigure(func(c *bloom.Config) { c.Encoding = bloom.Encoding(next) })) {
		s.env.Say("Typed keys are read as %s.", s.bench.Setup().Encoder())
	}
}
