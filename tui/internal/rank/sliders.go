package rank

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// controls returns the sliders, and what each means. The attack's come first.
func (s *Screen) controls() (sliders []widget.Slider, meanings []string) {
	all, allMeanings := s.allControls()
	for i, slider := range all {
		if s.panes.Shows(slidersPane, sliderPart(slider.Label())) {
			sliders, meanings = append(sliders, slider), append(meanings, allMeanings[i])
		}
	}
	return sliders, meanings
}

// sliderPart returns a slider's name in a lesson, which is that of its setting there.
func sliderPart(label string) pane.Name {
	switch {
	case label == "add fakes":
		return "fakes"
	case label == "fooled at":
		return "distance"
	case strings.HasPrefix(label, "★"):
		return "pretrusted"
	case strings.Contains(label, "vouch") || strings.Contains(label, "warn"):
		return "limits"
	}
	return pane.Name(label)
}

func sliderParts() []pane.Name {
	parts := []pane.Name{"fakes", "fooled", "distance", "pretrusted", "limits"}
	for _, m := range metrics.All() {
		for _, parameter := range m.Parameters {
			parts = append(parts, pane.Name(parameter.Name))
		}
	}
	return parts
}

func (s *Screen) parameterSliders(of ...*metrics.Metric) (sliders []widget.Slider, meanings []string) {
	for _, m := range of {
		for _, parameter := range m.Parameters {
			value := parameter.In(&s.ranks.Params)
			sliders = append(sliders, widget.NewSlider(parameter.Name, parameter.Stops, *value, plainNumber, func(x float64) { *value = x }))
			meanings = append(meanings, fmt.Sprintf("For %s: %s.", m.Name, parameter.Meaning))
		}
	}
	return sliders, meanings
}

func (s *Screen) allControls() (sliders []widget.Slider, meanings []string) {
	if s.ranks.ShowWorking {
		return s.parameterSliders(s.ranks.TracedMetric())
	}
	count := func(label, meaning string, value *int, stops ...int) {
		sliders = append(sliders, widget.NewSlider(label, stops, *value, format.Count, func(n int) { *value = n }))
		meanings = append(meanings, meaning)
	}
	if attack := &s.ranks.Attack; s.ranks.Lab {
		count("add fakes", "How many fake users to add. They trust each other, and cost the attacker nothing.",
			&attack.Fakes, 0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)
		count("fooled", "How many honest users each trust one fake.", &attack.Fooled, 0, 1, 2, 3, 5, 10, 15, 20, 50, 100)
		depth := func(distance int) string { return format.Depth(distance - 1) }
		sliders = append(sliders, widget.NewSlider("fooled at", []int{1, 2, 3, 4, 5}, attack.Distance, depth, func(n int) { attack.Distance = n }))
		meanings = append(meanings, "How far out in the viewer's map the fooled are. The viewer trusts those who are direct.")
	}
	for i := range s.ranks.Pretrusted {
		p := &s.ranks.Pretrusted[i]
		count("★ "+s.place.Names().Fit(p.Name, 10), "For eigentrust: this pretrusted user's weight, beside the others'.", &p.Weight, 1, 2, 3, 5, 10, 20, 50, 100)
	}
	all := metrics.All()
	if s.ranks.Lab {
		slices.Reverse(all) // Advogato's capacity matters most here
	}
	parameters, theirMeanings := s.parameterSliders(all...)
	return slices.Concat(sliders, parameters, widget.LimitSliders(s.session.State().Limits, s.session.SetLimits)), slices.Concat(meanings, theirMeanings, limitMeanings)
}

var limitMeanings = []string{
	"Hides those whom fewer of the viewer's friends trust. Friends stay.",
	"Hides those whom more of the viewer's friends distrust. Friends stay.",
}

// focusLimits selects the first of the limits, which are the last sliders.
func (s *Screen) focusLimits() {
	sliders, _ := s.controls()
	s.focusSliders(true)
	s.sliders.Select(sliders, len(sliders)-len(limitMeanings))
}

func plainNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// slidersFocused holds too wherever the sliders are all that the arrows could move.
func (s *Screen) slidersFocused() bool {
	return s.panes.Focused() == slidersPane || s.inLab() && s.tableHidden()
}

// meaningRows is the room below the sliders for the meaning of the selected one.
const meaningRows = 3

func (s *Screen) drawSliders(area canvas.Canvas, focused bool) {
	title := "Settings"
	if s.inLab() {
		title = "Attack lab, in memory"
	}
	c := area.Pane(title, focused)
	sliders, meanings := s.controls()
	height := c.H
	if c.H >= 2*meaningRows {
		height = min(c.H-meaningRows, len(sliders)+1)
	}
	s.sliders.Draw(c.Sub(0, 0, c.W, height), s.slidersFocused(), sliders)
	if len(sliders) > 0 {
		c.Below(height).Pad(1).Paragraph(canvas.Muted.Span(meanings[s.sliders.Cursor()]))
	}
}

func (s *Screen) resetSliders() {
	fresh := rankview.New()
	s.ranks.Params, s.ranks.Attack, s.ranks.Pretrusted = fresh.Params, fresh.Attack, nil
	s.session.SetLimits(trust.Limits{})
}
