package lesson

import (
	"context"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

type bitsState struct {
	bench *workbench.Workbench // only its Observe may be called
	workbench.Request
	theory workbench.TheoryParams
	view   workbench.View
	step   int
}

func (s *Sandbox) bitsState() bitsState {
	return bitsState{s.Bench, s.Bench.Request(workbench.Window{}), s.Bench.TheoryParams(), s.Bench.View, s.Bench.Step(utf8.RuneCountInString(s.Bench.Key))}
}

func bitsWords() vocabulary {
	return vocabulary{settings: bitsSettings(), figures: bitsFigures(), commands: []command{
		{"add KEY", func(_ context.Context, s *Sandbox, args []string) error { return s.Bench.Add(args[0]) }},
		{"next", func(_ context.Context, s *Sandbox, _ []string) error { return s.Bench.AddNext() }},
		{"empty", func(_ context.Context, s *Sandbox, _ []string) error { return s.Bench.Empty() }},
		{"remove KEY", removeKey},
		{"trial", func(_ context.Context, s *Sandbox, _ []string) error {
			next, err := s.Bench.Setup().NextTrial()
			if err != nil {
				return err
			}
			return s.Bench.ShowTrial(next)
		}},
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
		counter("bits", func(snap Snapshot) int { return snap.bits.Config.Bits },
			func(s *Sandbox, n int) error { return s.Bench.Configure(func(c *bloom.Config) { c.Bits = n }) }),
		counter("hashes", func(snap Snapshot) int { return snap.bits.Config.Hashes },
			func(s *Sandbox, n int) error { return s.Bench.Configure(func(c *bloom.Config) { c.Hashes = n }) }),
		counter("keys", func(snap Snapshot) int { return snap.bits.theory.Keys }, func(s *Sandbox, n int) error { return s.Bench.SetKeys(n) }),
		choice("hash", bloom.Hashes(), func(snap Snapshot) bloom.Hash { return snap.bits.Config.Hash },
			func(s *Sandbox, hash bloom.Hash) error {
				return s.Bench.Configure(func(c *bloom.Config) { c.Hash = hash })
			}),
		choice("shape", bloom.Shapes(), func(snap Snapshot) bloom.Shape { return snap.bits.Shape },
			func(s *Sandbox, shape bloom.Shape) error { return s.Bench.SetShape(shape) }),
		choice("kind", bloom.Kinds(), func(snap Snapshot) bloom.Kind { return snap.bits.Config.Kind },
			func(s *Sandbox, kind bloom.Kind) error {
				return s.Bench.Configure(func(c *bloom.Config) { c.Kind = kind })
			}),
		forDisplay(choice("view", views, func(snap Snapshot) workbench.View { return snap.bits.view },
			func(s *Sandbox, view workbench.View) error { s.Bench.View = view; return nil })),
		forDisplay(choice("measure", measures, func(snap Snapshot) workbench.Measure { return snap.bits.theory.Measure },
			func(s *Sandbox, measure workbench.Measure) error { s.Bench.Measure = measure; return nil })),
		onOff("stream", func(snap Snapshot) bool { return snap.bits.SmallSample }, func(s *Sandbox, on bool) error { s.Bench.Streaming = on; return nil }),
		loosely(counter("seed", func(snap Snapshot) int { return int(snap.bits.Seed) }, func(s *Sandbox, n int) error { return s.Bench.SetSeed(uint64(n)) })),
		loosely(counter("characters", func(snap Snapshot) int { return snap.bits.step }, func(s *Sandbox, n int) error { s.Bench.SetStep(n); return nil })),
		{
			name: "key", loose: true,
			get: func(snap Snapshot) Value { return word(snap.bits.Key) },
			set: func(s *Sandbox, key string) error { s.Bench.Key = key; return nil },
		},
	}
}

func bitsFigures() []figure {
	type reading = *workbench.Reading
	read := func(name string, pick func(reading) Value) figure { return computed(name, (*evaluator).observe, pick) }
	prediction := func(e *evaluator, _ []string) (*workbench.Prediction, error) { return e.bits.theory.Predict(e.ctx) }
	return []figure{
		read("bytes", func(r reading) Value { return size(r.Request.Config.Bytes()) }),
		read("set", func(r reading) Value { return count(r.Stats.Set) }),
		read("fill", func(r reading) Value { return share(r.Stats.Fill) }),
		read("rate", func(r reading) Value { return share(r.Measured.Rate()) }),
		read("from-fill", func(r reading) Value { return share(r.Stats.Rate) }),
		read("theory", func(r reading) Value { return share(r.Theory()) }),
		read("lost", func(r reading) Value { return count(r.Collisions) }),
		read("undercount", func(r reading) Value { return share(r.Undercount()) }),
		read("undercount-theory", func(r reading) Value { return share(r.ExpectedUndercount) }),
		read("false-negatives", func(r reading) Value { return count(r.FalseNegatives.Count) }),
		read("any-set", func(r reading) Value { return share(r.AnySet()) }),
		read("outsiders", func(r reading) Value { return count(r.Outsiders.Tried) }),
		read("outsiders-passed", func(r reading) Value { return count(r.Outsiders.Passed) }),
		read("verdict", func(r reading) Value { return word(r.Verdict.String()) }),
		read("clear", func(r reading) Value {
			return count(len(slices.DeleteFunc(slices.Clone(r.Probes), func(p workbench.Probe) bool { return p.Set })))
		}),
		computed("bit N", (*evaluator).keyBit, func(p workbench.Probe) Value { return count(p.Index) }),
		computed("setter N", (*evaluator).keyBit, func(p workbench.Probe) Value { return word(p.SetBy) }),
		computed("counter N", (*evaluator).keyBit, func(p workbench.Probe) Value { return count(p.Counter) }),
		computed("hash-value", (*evaluator).hashedKey, func(k workbench.HashedKey) Value { return Value{Number: float64(k.Working().Hash)} }),
		computed("flips", (*evaluator).hashedKey, func(k workbench.HashedKey) Value { return Value{Number: k.Avalanche().Mean} }),
		computed("half-collide", (*evaluator).trials, func(t *workbench.Trials) Value { return count(t.TheoryMedian) }),
		{"collision-chance", func(e *evaluator, _ []string) (Value, error) {
			t, err := e.trials(nil)
			if err != nil {
				return Value{}, err
			}
			return share(t.Chance(e.bits.Keys())), nil
		}},
		computed("best-hashes", prediction, func(f *workbench.Prediction) Value { return count(f.Best.Hashes) }),
		computed("capacity", prediction, func(f *workbench.Prediction) Value { return count(f.Capacity) }),
		computed("needs", prediction, func(f *workbench.Prediction) Value { return count(f.Smallest.Bits) }),
	}
}

// findKey examines the first key that is a false positive or a false negative, or that collided.
func findKey(ctx context.Context, s *Sandbox, args []string) error {
	what, err := choose(args[0], []string{"false-positive", "false-negative", "collision"})
	if err != nil {
		return err
	}
	r, err := s.Bench.Read(ctx)
	if err != nil {
		return err
	}
	keys := map[string][]string{"false-positive": r.Passed(), "false-negative": r.FalseNegatives.Examples, "collision": r.Collided}[what]
	if len(keys) == 0 {
		return errors.New("this filter has none")
	}
	s.Bench.Key = keys[0]
	return nil
}

// removeKey does not ask first, as the screen would.
func removeKey(ctx context.Context, s *Sandbox, args []string) (err error) {
	s.Bench.Key = args[0]
	if s.Bench.Reading, err = s.Bench.Read(ctx); err != nil {
		return err
	}
	return s.Bench.ForceRemove()
}

func (e *evaluator) hashedKey([]string) (workbench.HashedKey, error) {
	return e.bits.Hashed(e.bits.Key)
}

func (e *evaluator) trials([]string) (*workbench.Trials, error) {
	return e.bits.TrialsParams().Plan()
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

func (e *evaluator) observe([]string) (*workbench.Reading, error) {
	return e.reading.get(func() (*workbench.Reading, error) {
		return e.bits.bench.Observe(e.ctx, e.bits.Request, func(*workbench.Reading) {})
	})
}

func (e *evaluator) keyBit(args []string) (workbench.Probe, error) {
	r, err := e.observe(nil)
	if err != nil {
		return workbench.Probe{}, err
	}
	return nth(r.Probes, args[0], "bits of a key on screen")
}
