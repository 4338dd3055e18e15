package widget

import (
	"math"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
)

// A Slider is a choice among ordered steps. It holds no state: a screen makes
// its sliders afresh from its parameters, with [NewSlider] or [NewChoice].
type Slider struct {
	label, value string
	at, steps    int
	move         func(delta int)
	set          func(step int)
}

// NewSlider makes a slider over ascending steps. The value may lie between two of them.
func NewSlider[N format.Integer | ~float64](label string, steps []N, value N, format func(N) string, set func(N)) Slider {
	below, through := 0, 0 // how many steps are below the value, and how many not above
	for _, step := range steps {
		if step < value {
			below++
		}
		if step <= value {
			through++
		}
	}
	s := Slider{label: label, value: format(value), at: min(below, len(steps)-1), steps: len(steps)}
	s.set = func(step int) {
		if 0 <= step && step < len(steps) && steps[step] != value {
			set(steps[step])
		}
	}
	s.move = func(delta int) {
		if delta < 0 {
			s.set(below - 1)
		} else {
			s.set(through)
		}
	}
	return s
}

// Label returns the slider's name.
func (s Slider) Label() string { return s.label }

// NewChoice makes a slider over things that have no order, such as hash functions.
func NewChoice[T comparable](label string, choices []T, value T, format func(T) string, set func(T)) Slider {
	steps, at := make([]int, len(choices)), 0
	for i, choice := range choices {
		steps[i] = i
		if choice == value {
			at = i
		}
	}
	return NewSlider(label, steps, at, func(int) string { return format(value) }, func(i int) { set(choices[i]) })
}

// Sliders is a cursor among sliders that stand one below another.
// The zero Sliders selects the first.
type Sliders struct {
	list List
}

// Cursor returns the position of the selected slider.
func (ss *Sliders) Cursor() int { return ss.list.Cursor() }

// Select puts the cursor on one of the sliders.
func (ss *Sliders) Select(sliders []Slider, i int) {
	ss.list.SetLen(len(sliders))
	ss.list.Select(i)
}

// Bindings returns the keys that choose a slider and move it.
func (ss *Sliders) Bindings(sliders []Slider) []screen.Binding {
	ss.list.SetLen(len(sliders))
	return []screen.Binding{
		screen.BindPair("left h", "right l", "adjust", "Move the slider", func(delta int) {
			if len(sliders) > 0 {
				sliders[ss.Cursor()].move(delta)
			}
		}),
		screen.BindPair("up k", "down j", "choose", "Choose a slider", ss.list.Move),
	}
}

// Draw draws the sliders, a row each: label, track and value.
func (ss *Sliders) Draw(c canvas.Canvas, focused bool, sliders []Slider) {
	labels, values := 0, 10 // room to spare keeps the track still while a value grows
	for _, s := range sliders {
		labels, values = max(labels, canvas.Width(s.label)), max(values, canvas.Width(s.value))
	}
	ss.list.SetLen(len(sliders))
	ss.list.Draw(c, focused, func(row canvas.Canvas, i int) {
		s := sliders[i]
		cols := row.Cols(labels+1, canvas.Flex(1), values+1)
		cols[0].Text(0, 0, canvas.Plain, s.label)
		Track(cols[1], s.at, s.steps-1, s.set)
		cols[2].Text(1, 0, canvas.Plain, s.value)
	})
}

// Track draws a knob at a position from 0 to last, and calls set when it is clicked or dragged to another.
func Track(c canvas.Canvas, at, last int, set func(int)) {
	knob := int(math.Round(format.Share(at, last) * float64(c.W-1)))
	c.Fill(canvas.Faint, '─')
	c.Sub(0, 0, knob, 1).Fill(canvas.Info, '━')
	c.Set(knob, 0, canvas.Plain, '●')
	c.OnDrag(func(x, _ int) { set(int(math.Round(format.Share(x, c.W-1) * float64(last)))) })
}
