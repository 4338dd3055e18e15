package bits

import (
	"fmt"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
	"github.com/bloomvine/bloomvine/tui/internal/screen"
	"github.com/bloomvine/bloomvine/tui/internal/widget"
)

func (s *Screen) askPlan() {
	q := widget.Question{Label: "plan for", Placeholder: "keys and a rate, such as 50M 1%", Verb: "build", Changed: func(text string) {
		s.plans = nil
		need, err := s.bench.ParseNeed(text)
		if err != nil {
			return
		}
		kinds := bloom.Kinds()
		if !s.panes.Shows(filterPane, kindSlider) {
			kinds = []bloom.Kind{s.bench.Setup().Config.Kind}
		}
		for _, kind := range kinds {
			if plan, err := need.Plan(kind); err == nil {
				s.plans = append(s.plans, plan)
			}
		}
	}}
	s.ask(q, func(text string) error {
		need, err := s.bench.ParseNeed(text)
		if err == nil {
			err = s.bench.SizeFor(need)
		}
		if err == nil {
			s.env.Say("For your keys: %s", buildCommand(need, s.bench.Setup().Config))
		}
		return err
	})
}

func buildCommand(need workbench.Need, c bloom.Config) string {
	command := fmt.Sprintf("bloomvine bloom build --items %d --rate %s", need.Keys, format.ExactPercent(need.Rate))
	if c.Kind != bloom.Classic {
		command += " --kind " + c.Kind.String()
	}
	if c.Hash != bloom.XXH3 {
		command += " --hash " + c.Hash.String()
	}
	return command + " -o FILE"
}

func (s *Screen) takeBestHashes() {
	if s.bench.Setup().Config.Kind == bloom.Scalable {
		s.try(s.setHashes(bloom.ScalableHashes(s.bench.Target)))
		return
	}
	screen.Run(s.lookup, s.bench.TheoryParams().Predict, func(f *workbench.Prediction) {
		if f.Best.Hashes == f.Config.Hashes {
			s.env.Say("For these keys and bits, the best is what you have: %s.", format.Counted(f.Best.Hashes, "hash"))
			return
		}
		s.try(s.setHashes(f.Best.Hashes))
	})
	s.lookup.HoldKeys()
}

// drawPlans shows, above the prompt, the size of each kind of filter for what has been typed so far.
func (s *Screen) drawPlans(c canvas.Canvas) {
	if len(s.plans) == 0 {
		return
	}
	const promptRows = 3
	box := c.Sub(0, c.H-promptRows-borders-len(s.plans), c.W, len(s.plans)+borders)
	box.Cover()
	inside := box.Pane("The smallest filters for "+format.Counted(s.plans[0].Keys, "key"), false).Pad(1)
	for y, plan := range s.plans {
		style, cursor := canvas.Muted, ""
		if plan.Kind == s.bench.Setup().Config.Kind {
			style, cursor = canvas.Bold, "▸"
		}
		inside.Line(y).Cell(2, canvas.Accent, cursor).Cell(12, style, plan.Kind.String()).
			Number(9, style, format.Bytes(plan.Config().Bytes())).Number(23, style, format.Counted(plan.Bits, "bit")).
			Number(12, style, format.Counted(plan.Hashes, "hash")).Number(10, style, format.PrecisePercent(plan.Rate))
	}
}
