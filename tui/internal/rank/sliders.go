package rank

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/lab"
	"github.com/bloomvine/bloomvine/internal/view/rankview"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/trust/metrics"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// A control is a slider, with its name in a lesson and the sentence that explains it.
type control struct {
	widget.Slider
	part    pane.Name
	meaning string
}

// controls returns those that are shown. The attack's come first, and the limits last.
func (s *Screen) controls() []control {
	return pane.Keep(s.panes, slidersPane, s.allControls(), func(c control) pane.Name { return c.part })
}

func slidersOf(controls []control) (sliders []widget.Slider) {
	for _, c := range controls {
		sliders = append(sliders, c.Slider)
	}
	return sliders
}

const limitsPart pane.Name = "limits"

func sliderParts() []pane.Name {
	parts := []pane.Name{"fakes", "fooled", "distance", "pretrusted", limitsPart}
	for _, m := range metrics.All() {
		for _, parameter := range m.Parameters {
			parts = append(parts, pane.Name(parameter.Name))
		}
	}
	return parts
}

func (s *Screen) parameterControls(of ...*metrics.Metric) (controls []control) {
	for _, m := range of {
		for _, parameter := range m.Parameters {
			value := parameter.In(&s.ranks.Params)
			slider := widget.NewSlider(parameter.Name, parameter.Stops, *value, plainNumber, func(x float64) { *value = x })
			controls = append(controls, control{slider, pane.Name(parameter.Name), fmt.Sprintf("For %s: %s.", m.Name, parameter.Meaning)})
		}
	}
	return controls
}

func countSlider(label string, value *int, stops ...int) widget.Slider {
	return widget.NewSlider(label, stops, *value, format.Count, func(n int) { *value = n })
}

func attackControls(attack *lab.Attack) []control {
	depth := func(distance int) string { return format.Depth(distance - 1) }
	return []control{
		{countSlider("add fakes", &attack.Fakes, 0, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000), "fakes",
			"How many fake users to add. They trust each other, and cost the attacker nothing."},
		{countSlider("fooled", &attack.Fooled, 0, 1, 2, 3, 5, 10, 15, 20, 50, 100), "fooled",
			"How many honest users each trust one fake."},
		{widget.NewSlider("fooled at", []int{1, 2, 3, 4, 5}, attack.Distance, depth, func(n int) { attack.Distance = n }), "distance",
			"How far out in the viewer's map the fooled are. The viewer trusts those who are direct."},
	}
}

func (s *Screen) allControls() (controls []control) {
	if s.ranks.ShowWorking {
		return s.parameterControls(s.ranks.TracedMetric())
	}
	all := metrics.All()
	if s.ranks.Lab {
		controls = attackControls(&s.ranks.Attack)
		slices.Reverse(all) // Advogato's capacity matters most here
	}
	for i := range s.ranks.Pretrusted {
		p := &s.ranks.Pretrusted[i]
		slider := countSlider("★ "+s.place.Names().Fit(p.Name, 10), &p.Weight, 1, 2, 3, 5, 10, 20, 50, 100)
		controls = append(controls, control{slider, "pretrusted", "For eigentrust: this pretrusted user's weight, compared with the others'."})
	}
	limits := widget.LimitSliders(s.session.State().Limits, s.session.SetLimits)
	return slices.Concat(controls, s.parameterControls(all...), []control{
		{limits[0], limitsPart, "Hides those whom fewer of the viewer's friends trust. Friends stay."},
		{limits[1], limitsPart, "Hides those whom more of the viewer's friends distrust. Friends stay."},
	})
}

// focusLimits selects the first slider of the limits.
func (s *Screen) focusLimits() {
	controls := s.controls()
	s.focusSliders(true)
	s.sliders.Select(slidersOf(controls), slices.IndexFunc(controls, func(c control) bool { return c.part == limitsPart }))
}

func plainNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

// slidersFocused reports whether the arrow keys move the sliders. They also do in a lab that has no room for the table.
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
	controls := s.controls()
	height := c.H
	if c.H >= 2*meaningRows {
		height = min(c.H-meaningRows, len(controls)+1)
	}
	s.sliders.Draw(c.Sub(0, 0, c.W, height), s.slidersFocused(), slidersOf(controls))
	if len(controls) > 0 {
		c.Below(height).Pad(1).Paragraph(canvas.Muted.Span(controls[s.sliders.Cursor()].meaning))
	}
}

func (s *Screen) resetSliders() {
	fresh := rankview.New()
	s.ranks.Params, s.ranks.Attack, s.ranks.Pretrusted = fresh.Params, fresh.Attack, nil
	s.session.SetLimits(trust.Limits{})
}
