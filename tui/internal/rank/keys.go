package rank

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// Keys returns the screen's bindings.
func (s *Screen) Keys() []screen.Group {
	waiting := s.ranks.Rankings == nil
	running := slices.ContainsFunc(s.queries(), (*screen.Query).Running)
	nobody := s.session.State().Focus == ""
	stopped := slices.ContainsFunc(s.queries(), (*screen.Query).Stopped) || waiting && !running && !nobody
	covered := nobody || s.evaluation.open || s.ranks.ShowWorking
	cancel := screen.Bind("esc", "", "Cancel the work", s.cancel)
	return []screen.Group{
		s.prompt.Keys(),
		{Title: "While metrics run", Off: !running, Bindings: []screen.Binding{cancel}},
		{Title: "After cancelling", Off: !stopped, Bindings: []screen.Binding{screen.Bind("r", "run", "Run the metrics again", func() { s.eachQuery((*screen.Query).Reset) })}},
		{Title: "Which metric is right", Off: !s.evaluation.open, Bindings: []screen.Binding{screen.Bind("esc E", "close", "Go back to the rankings", s.evaluation.close)}},
		{Title: "Sliders", Off: nobody || s.evaluation.open || !s.slidersFocused(), Bindings: s.sliders.Bindings(slidersOf(s.controls()))},
		{Title: "Step by step", Off: nobody || !s.ranks.ShowWorking, Bindings: s.workingKeys()},
		{Title: "Attack lab", Off: covered || !s.ranks.Lab, Bindings: s.labKeys()},
		{Title: "Spreading", Off: covered || waiting || s.inLab() && s.tableHidden(), Bindings: s.stepKeys()},
		{Title: "Rankings", Off: covered || s.slidersFocused(), Bindings: s.tableKeys()},
		{Title: "Rank", Off: covered, Bindings: []screen.Binding{
			screen.Bind("S", "step by step", "Work out pagerank or appleseed a step at a time, with every number", s.toggleWorking),
			screen.Bind("A", s.labHint(), "Open or close the attack lab", s.toggleLab),
			screen.Bind("E", "evaluate", "Measure which metric is right for this network", s.openEvaluation),
			screen.Bind("F", "", "Hide indirect users with too few vouchers or too many warnings", s.focusLimits),
			screen.Bind("0", "reset", "Reset the sliders and the pretrusted users", s.resetSliders),
			screen.Bind("esc", "", "Go to the last step, or close the lab, or walk back", s.back),
		}},
	}
}

func (s *Screen) labHint() string {
	if s.ranks.Lab {
		return "end attack"
	}
	return "attack"
}

func (s *Screen) labKeys() []screen.Binding {
	other := "rankings"
	if s.lab.hidden {
		other = "lab"
	}
	return []screen.Binding{
		screen.Bind("v", other, "Switch between the lab and the rankings under attack", func() {
			s.lab.hidden = !s.lab.hidden
			s.focusSliders(!s.lab.hidden)
		}),
		screen.Bind("m", "axis", "Chart against the fakes, or against the users fooled", func() {
			s.ranks.Axis = screen.Cycle(s.ranks.Axis, 1, rankview.MoreFooled+1)
		}).Unless(s.lab.hidden, "The chart is in the lab: press v."),
		screen.BindPair("[", "]", "metric", "Chart another metric, where there is no room for all", s.turnMetric),
	}
}

func (s *Screen) playHint() string {
	if s.playing {
		return "pause"
	}
	return "play"
}

func (s *Screen) stepKeys() []screen.Binding {
	return []screen.Binding{
		screen.Bind("space", s.playHint(), "Play the spreading, or pause it", s.togglePlay),
		screen.BindPair(",", ".", "step", "Step back or forth", func(delta int) {
			s.pause()
			s.ranks.Advance(delta)
		}),
	}
}

func (s *Screen) tableKeys() []screen.Binding {
	user, ok := s.selected()
	const nobody = "Nobody is selected."
	moves := s.table.Bindings()
	for i, move := range moves {
		moves[i] = move.Unless(s.ranks.Rankings == nil, "The rankings are not ready yet.")
	}
	return append(moves,
		screen.BindPair("left h", "right l", "metric", "Order by another metric, and draw it", s.turnMetric),
		screen.Bind("enter", "", "Rank for the selected user", s.walk).Unless(!ok, nobody),
		screen.Bind("p", "", "Pretrust the selected user (★) for eigentrust, or stop; a slider sets their weight", func() { s.ranks.TogglePretrusted(user) }).
			Unless(!ok, nobody).Unless(ok && s.ranks.Lab && s.isFake(user), "A fake cannot be pretrusted."),
		screen.Bind("/", "find", "Find a user by any part of their name or label", s.find).Unless(!ok, "Nobody is ranked."),
	)
}

func (s *Screen) togglePlay() {
	if s.playing {
		s.pause()
		return
	}
	if s.ranks.Step == 0 {
		s.ranks.Advance(1)
	}
	s.playing = s.ranks.Step > 0
}

func (s *Screen) cancel() {
	s.pause()
	s.eachQuery((*screen.Query).Stop)
}

func (s *Screen) back() {
	switch {
	case s.ranks.Step > 0:
		s.pause()
		s.ranks.Step = 0
	case s.ranks.Lab:
		s.toggleLab()
	case len(s.trail) > 0:
		s.session.SetFocus(s.trail[len(s.trail)-1])
		s.trail = s.trail[:len(s.trail)-1]
	}
}

func (s *Screen) walk() {
	user, _ := s.selected()
	if s.ranks.Lab && s.isFake(user) {
		s.env.Say("The lab ranks for honest users only.")
		return
	}
	s.trail = append(s.trail, s.session.State().Focus)
	s.session.SetFocus(s.ranks.Rankings.Name(user))
	if state := s.session.State(); state.Stats().Unbuilt > 0 {
		screen.Mutate(s.env, func(context.Context) (bool, error) { return state.BuildMap(), nil }, func(bool) {})
	}
}
