package lesson

import (
	"context"
	"errors"
	"slices"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

type bitsState struct {
	bench *workbench.Workbench // only its Observe may be called
	workbench.Request
	inputs workbench.TheoryParams
	view   workbench.View
}

func (s *Sandbox) bitsState() bitsState {
	return bitsState{s.Bench, s.Bench.Request(workbench.Window{}), s.Bench.TheoryParams(), s.Bench.View}
}

func bitsWords() vocabulary {
	return vocabulary{settings: bitsSettings(), figures: bitsFigures(), commands: []command{
		{"add KEY", func(_ context.Context, s *Sandbox, args []string) error { return s.Bench.Add(args[0]) }},
		{"next", func(_ context.Context, s *Sandbox, _ []string) error { return s.Bench.AddNext() }},
		{"empty", func(_ context.Context, s *Sandbox, _ []string) error { return s.Bench.Empty() }},
		{"find WHAT", findKey},
		{"map", openMap},
		{"plan KEYS RATE", func(_ context.Context, s *Sandbox, args []string) error {
			need, err := s.Bench.ParseNeed(args[0] + " " + args[1])
			if err != nil {
				return err
			}
			return s.Bench.SizeFor(need)
		}},
	}}
}

func bitsSettings() []setting {
	views := []workbench.View{
		workbench.GridView, workbench.ChartView, workbench.SpreadView, workbench.CapacityView,
		workbench.HashesView, workbench.StepsView, workbench.AvalancheView, workbench.TrialsView,
	}
	measures := []workbench.Measure{workbench.FalsePositives, workbench.Undercount}
	return []setting{
		counter("bits", func(m Snapshot) int { return m.bits.Config.Bits },
			func(s *Sandbox, n int) error { return s.Bench.Configure(func(c *bloom.Config) { c.Bits = n }) }),
		counter("hashes", func(m Snapshot) int { return m.bits.Config.Hashes },
			func(s *Sandbox, n int) error { return s.Bench.Configure(func(c *bloom.Config) { c.Hashes = n }) }),
		counter("keys", func(m Snapshot) int { return m.bits.inputs.Keys }, func(s *Sandbox, n int) error { return s.Bench.SetKeys(n) }),
		choice("hash", bloom.Hashes(), func(m Snapshot) bloom.Hash { return m.bits.Config.Hash },
			func(s *Sandbox, hash bloom.Hash) error {
				return s.Bench.Configure(func(c *bloom.Config) { c.Hash = hash })
			}),
		choice("shape", bloom.Shapes(), func(m Snapshot) bloom.Shape { return m.bits.Shape },
			func(s *Sandbox, shape bloom.Shape) error { return s.Bench.SetShape(shape) }),
		choice("kind", bloom.Kinds(), func(m Snapshot) bloom.Kind { return m.bits.Config.Kind },
			func(s *Sandbox, kind bloom.Kind) error {
				return s.Bench.Configure(func(c *bloom.Config) { c.Kind = kind })
			}),
		forDisplay(choice("view", views, func(m Snapshot) workbench.View { return m.bits.view },
			func(s *Sandbox, view workbench.View) error { s.Bench.View = view; return nil })),
		forDisplay(choice("measure", measures, func(m Snapshot) workbench.Measure { return m.bits.inputs.Measure },
			func(s *Sandbox, measure workbench.Measure) error { s.Bench.Measure = measure; return nil })),
		onOff("stream", func(m Snapshot) bool { return m.bits.SmallSample }, func(s *Sandbox, on bool) error { s.Bench.Streaming = on; return nil }),
		{
			name: "key", loose: true,
			get: func(m Snapshot) Value { return word(m.bits.Key) },
			set: func(s *Sandbox, key string) error { s.Bench.Key = key; return nil },
		},
	}
}

func bitsFigures() []figure {
	type reading = *workbench.Reading
	read := func(name string, pick func(reading) Value) figure { return from(name, (*evaluator).observe, pick) }
	prediction := func(p *evaluator, _ []string) (*workbench.Prediction, error) { return p.bits.inputs.Predict(p.ctx) }
	return []figure{
		read("bytes", func(r reading) Value { return size(r.Request.Config.Bytes()) }),
		read("set", func(r reading) Value { return count(r.Stats.Set) }),
		read("fill", func(r reading) Value { return share(r.Stats.Fill) }),
		read("rate", func(r reading) Value { return share(r.Measured.Rate()) }),
		read("theory", func(r reading) Value { return share(r.Theory()) }),
		read("lost", func(r reading) Value { return count(r.Collisions) }),
		read("undercount", func(r reading) Value { return share(r.Undercount()) }),
		read("undercount-theory", func(r reading) Value { return share(r.ExpectedUndercount) }),
		read("outsiders", func(r reading) Value { return count(r.Outsiders.Tried) }),
		read("outsiders-passed", func(r reading) Value { return count(r.Outsiders.Passed) }),
		read("verdict", func(r reading) Value { return word(r.Verdict.String()) }),
		read("clear", func(r reading) Value {
			return count(len(slices.DeleteFunc(slices.Clone(r.Probes), func(p workbench.Probe) bool { return p.Set })))
		}),
		from("bit N", (*evaluator).keyBit, func(p workbench.Probe) Value { return count(p.Index) }),
		from("setter N", (*evaluator).keyBit, func(p workbench.Probe) Value { return word(p.SetBy) }),
		from("best-hashes", prediction, func(f *workbench.Prediction) Value { return count(f.Best.Hashes) }),
		from("capacity", prediction, func(f *workbench.Prediction) Value { return count(f.Capacity) }),
		from("needs", prediction, func(f *workbench.Prediction) Value { return count(f.Smallest.Bits) }),
	}
}

// findKey examines the first key that is a false positive, or that collided.
func findKey(ctx context.Context, s *Sandbox, args []string) error {
	what, err := choose(args[0], []string{"false-positive", "collision"})
	if err != nil {
		return err
	}
	r, err := s.Bench.Read(ctx)
	if err != nil {
		return err
	}
	keys := r.Collided
	if what == "false-positive" {
		keys = r.Passed()
	}
	if len(keys) == 0 {
		return errors.New("this filter has none")
	}
	s.Bench.Key = keys[0]
	return nil
}

func openMap(_ context.Context, s *Sandbox, _ []string) error {
	if _, err := s.place(); err != nil {
		return err
	}
	setup, err := workbench.FromMap(s.Session.State())
	if err != nil {
		return err
	}
	return s.Bench.Set(setup)
}

func (p *evaluator) observe([]string) (*workbench.Reading, error) {
	return p.reading.get(func() (*workbench.Reading, error) {
		return p.bits.bench.Observe(p.ctx, p.bits.Request, func(*workbench.Reading) {})
	})
}

func (p *evaluator) keyBit(args []string) (workbench.Probe, error) {
	r, err := p.observe(nil)
	if err != nil {
		return workbench.Probe{}, err
	}
	return nth(r.Probes, args[0], "bits of a key on screen")
}
