package bits

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/pane"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

// The parts of the filter's pane are its sliders, by their labels, and the caption that gives its memory.
const (
	bitsSlider             = "bits"
	hashesSlider           = "hashes"
	keysSlider             = "keys"
	hashSlider             = "hash"
	shapeSlider            = "shape"
	kindSlider             = "kind"
	targetSlider           = "target"
	speedSlider            = "speed"
	memoryPart   pane.Name = "memory"
)

var sliderParts = []pane.Name{bitsSlider, hashesSlider, keysSlider, hashSlider, shapeSlider, kindSlider, targetSlider, speedSlider}

var (
	bitSteps  = series(2, 1<<30, 64)
	hashSteps = []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 20, 24, 32}
	// Keys go in one at a time for as long as their bits can be counted by eye.
	keySteps    = slices.Concat(upTo(30), []int{40, 50, 70}, series(10, 200_000_000, 100, 150, 200, 300, 500, 700))
	speedSteps  = append([]int{1, 2, 5, 10, 20}, series(10, 10_000_000, 100, 300)...)
	targetSteps = []float64{1e-6, 1e-5, 1e-4, 1e-3, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2}
)

func upTo(last int) []int {
	steps := make([]int, last+1)
	for i := range steps {
		steps[i] = i
	}
	return steps
}

// hashChoices puts the toy hash beside Java's, which is the next step up from it.
func hashChoices() []bloom.Hash {
	hashes := slices.DeleteFunc(bloom.Hashes(), func(h bloom.Hash) bool { return h == bloom.Toy })
	return slices.Insert(hashes, slices.Index(hashes, bloom.Java)+1, bloom.Toy)
}

// series returns the first steps, then those times a factor, and so on up to a limit.
func series(factor, limit int, first ...int) []int {
	steps := slices.Clone(first)
	for i := 0; steps[i]*factor <= limit; i++ {
		steps = append(steps, steps[i]*factor)
	}
	return steps
}

func (s *Screen) sliderList() []widget.Slider {
	return pane.Keep(s.panes, filterPane, s.allSliders(), func(slider widget.Slider) pane.Name { return pane.Name(slider.Label()) })
}

func (s *Screen) allSliders() []widget.Slider {
	b, setup := s.bench, s.bench.Setup()
	target := widget.NewSlider(targetSlider, targetSteps, b.Target, s.targetText, func(rate float64) { b.Target = rate })
	if setup.Feed() != nil {
		return []widget.Slider{target}
	}
	config := setup.Config
	keys := format.Count[int]
	if setup.HasUnknownKeys() {
		keys = func(n int) string { return "≈" + format.Count(n) }
	}
	return []widget.Slider{
		widget.NewSlider(bitsSlider, bitSteps, config.Bits, format.Count, func(n int) { s.try(s.setBits(n)) }),
		widget.NewSlider(hashesSlider, hashSteps, config.Hashes, strconv.Itoa, func(n int) { s.try(s.setHashes(n)) }),
		widget.NewSlider(keysSlider, keySteps, setup.Keys(), keys, func(n int) { s.try(s.setKeys(n)) }),
		widget.NewChoice(hashSlider, hashChoices(), config.Hash, bloom.Hash.String, func(hash bloom.Hash) {
			s.try(s.reconfigure(func(c *bloom.Config) { c.Hash = hash }))
		}),
		widget.NewChoice(shapeSlider, bloom.Shapes(), setup.Shape, bloom.Shape.String, func(shape bloom.Shape) { s.try(b.SetShape(shape)) }),
		widget.NewChoice(kindSlider, bloom.Kinds(), config.Kind, bloom.Kind.String, func(kind bloom.Kind) {
			s.try(s.reconfigure(func(c *bloom.Config) { c.Kind = kind }))
		}),
		target,
		widget.NewSlider(speedSlider, speedSteps, b.Speed, func(n int) string { return format.Short(n) + " keys/s" }, func(n int) {
			b.Speed = n
			s.stream.Stop()
		}),
	}
}

func (s *Screen) targetText(rate float64) string {
	if s.bench.Work().TargetAssumed() {
		return format.ExactPercent(rate) + " assumed"
	}
	return format.ExactPercent(rate)
}

// selectedSlider returns the label of the slider under the cursor, or "" if there are none.
func (s *Screen) selectedSlider() string {
	sliders := s.sliderList()
	if len(sliders) == 0 {
		return ""
	}
	return sliders[min(s.sliders.Cursor(), len(sliders)-1)].Label()
}

func (s *Screen) reconfigure(change func(*bloom.Config)) error {
	before := s.bench.Setup()
	err := s.bench.Configure(change)
	if before.HasUnknownKeys() && !s.bench.Setup().HasUnknownKeys() {
		s.env.Say("A file holds no keys to hash again, so generated ones stand in. u goes back.")
	}
	return err
}

func (s *Screen) setBits(n int) error { return s.reconfigure(func(c *bloom.Config) { c.Bits = n }) }

func (s *Screen) setHashes(n int) error {
	if s.bench.Setup().Config.Kind == bloom.SplitBlock {
		return fmt.Errorf("a split-block filter always has %d hashes", bloom.BlockHashes)
	}
	return s.reconfigure(func(c *bloom.Config) { c.Hashes = n })
}

func (s *Screen) setKeys(n int) error {
	err := s.bench.SetKeys(n)
	if err == nil && s.bench.Setup().Keys() > n {
		s.env.Say("Only generated keys can be taken back. X empties the filter.")
	}
	return err
}

func (s *Screen) sliderKeys() []screen.Binding {
	typed := slices.Contains([]string{bitsSlider, hashesSlider, keysSlider, targetSlider}, s.selectedSlider())
	bindings := s.sliders.Bindings(s.sliderList())
	if s.bench.Setup().Feed() != nil {
		bindings[0].Hint = "target"
	}
	if !s.cutDown() || len(s.sliderList()) == 1 {
		bindings[1].Hint = "" // the footer is full, or there is nothing to choose
	}
	return append(bindings,
		screen.Bind("enter", "", "Type an exact value", s.askValue).Unless(!typed, "← and → choose."))
}

func (s *Screen) askValue() {
	switch s.selectedSlider() {
	case bitsSlider:
		s.askNumber("bits", format.ParseBits, s.setBits)
	case hashesSlider:
		s.askNumber("hashes", format.ParseCount, s.setHashes)
	case keysSlider:
		s.askNumber("keys", format.ParseCount, s.setKeys)
	default:
		s.ask(widget.Question{Label: "target", Placeholder: "a rate, such as 0.5%"}, func(text string) error {
			rate, err := format.ParseRate(text)
			if err == nil {
				s.bench.Target = rate
			}
			return err
		})
	}
}

func (s *Screen) askNumber(label string, parse func(string) (int, error), use func(int) error) {
	s.ask(widget.Question{Label: label, Placeholder: "a number, such as 12 or 50M"}, func(text string) error {
		n, err := parse(text)
		if err != nil {
			return err
		}
		return use(n)
	})
}

// ask opens the prompt, and keeps it open on an answer that is refused.
func (s *Screen) ask(q widget.Question, use func(text string) error) {
	s.plans = nil
	q.Accept = func(text string) {
		if text != "" && !s.try(use(text)) {
			q.Text = text
			s.prompt.Ask(q)
		}
	}
	s.prompt.Ask(q)
}

func (s *Screen) drawSliders(c canvas.Canvas, focused bool) {
	if focused = focused && s.Input() == nil; s.bench.Setup().Feed() != nil {
		s.drawFeed(c, focused)
		return
	}
	title := cmp.Or(s.bench.Setup().Name, "Filter")
	s.sliders.Draw(c.Pane(title, focused), focused, s.sliderList())
	if s.panes.Shows(filterPane, memoryPart) {
		c.Caption(canvas.Muted, s.memory())
	}
}
