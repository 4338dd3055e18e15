package bloom

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// skipUnlessThorough keeps the tests that hash tens of millions of keys out of short runs.
func skipUnlessThorough(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
}

func TestSimulationMatchesAllExpectedCapacities(t *testing.T) {
	skipUnlessThorough(t)
	cells := must(Simulation{}.Run(t.Context(), nil))
	if len(cells) != 16 {
		t.Fatalf("%d cells", len(cells))
	}
	for _, cell := range cells {
		for i, got := range []Capacity{cell.Undercount, cell.FalsePositive} {
			want := expectedCapacities[cell.Error][cell.Hashes-1][i]
			if !within(float64(got.Keys), float64(want), 0.05) || got.Low >= got.High || !got.Done || got.AtLeast || cell.Essay == 0 {
				t.Errorf("%d hashes at %v: %+v, want %d", cell.Hashes, cell.Error, got, want)
			}
		}
	}
}

// The full range, to ten million keys, takes a minute and runs with BLOOMVINE_LONG=1.
func TestMeasuredRateMeetsTheRequest(t *testing.T) {
	skipUnlessThorough(t)
	sizes, rates := []int{100, 10_000}, []float64{0.1, 0.01, 0.001, 0.0001}
	if os.Getenv("BLOOMVINE_LONG") != "" {
		sizes = []int{100, 1000, 10_000, 100_000, 1e6, 1e7}
	}
	for _, kind := range fixedKinds {
		for _, keys := range sizes {
			for _, rate := range rates {
				f, sets, sum := must(New(must(Solve(Plan{Kind: kind, Keys: keys, Rate: rate})).Config())), max(3, 20_000/keys), 0.0
				for seed := range uint64(sets) {
					source := Shapes()[seed%3]
					f.Reset()
					(&trial{filter: f, seed: seed}).add(t.Context(), source, 0, keys)
					sum += f.MeasureRate(source, seed, int(600/rate)/sets)
				}
				ratio := sum / float64(sets) / rate
				if t.Logf("%s, %d keys at %v: %.3f", kind, keys, rate, ratio); ratio > 1.15 || ratio < 0.25 {
					t.Errorf("%s, %d keys at %v: %.3f times the rate", kind, keys, rate, ratio)
				}
			}
		}
	}
}

func TestATinyFilterWithManyHashesKeepsItsRate(t *testing.T) {
	skipUnlessThorough(t)
	const sets = 100
	sum := 0.0
	for seed := range uint64(sets) {
		sum += filled(Config{Bits: 288, Hashes: 20}, keysOf(Sequential, seed, 10)).MeasureRate(Sequential, seed, 50_000)
	}
	if rate := sum / sets; rate > 4e-6 {
		t.Errorf("rate %v, want about 1e-6", rate)
	}
}

func small(source Source) Simulation {
	return Simulation{Bits: 2048, Hashes: []int{2, 1}, Errors: []float64{0.3, 0.2}, Source: source, Trials: 12}
}

func TestSimulationDependsOnItsSeedAlone(t *testing.T) {
	s := small(URLs)
	first := must(s.Run(t.Context(), nil))
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(5))
	var reports [][]Cell
	again := must(s.Run(t.Context(), func(cells []Cell) { reports = append(reports, cells) }))
	if s.Seed++; !slices.Equal(first, again) || slices.Equal(first, must(s.Run(t.Context(), nil))) {
		t.Errorf("%+v\n%+v", first, again)
	}
	if len(reports) < 3 || reports[0][0].Undercount.Done || !slices.Equal(reports[len(reports)-1], again) {
		t.Errorf("progress: %+v", reports)
	}
}

func TestSimulationShowsJavaFailingOnSequentialIDs(t *testing.T) {
	s := Simulation{Hash: Java, Hashes: []int{1}, Errors: []float64{0.1}, Source: Sequential, Trials: 12}
	if got := must(s.Run(t.Context(), nil))[0].Undercount; got.Keys > got.Theory/20 {
		t.Errorf("%+v", got)
	}
}

func TestSimulationSaysWhenTheKeysRunOut(t *testing.T) {
	var list List
	for i := range 30 {
		list = append(list, fmt.Sprint("key", i))
	}
	if got := must(small(list).Run(t.Context(), nil))[0].FalsePositive; !got.AtLeast || got.Keys != len(list) {
		t.Errorf("%+v", got)
	}
}

func TestSimulationStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := (Simulation{}).Run(ctx, func([]Cell) { cancel() }); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	cancel()
}

func TestSimulationRefuses(t *testing.T) {
	for want, s := range map[string]Simulation{
		"at least 1 bit": {Bits: -1},
		"hashes, not 0":  {Hashes: []int{0}},
		"has 8 hashes":   {Kind: SplitBlock, Hashes: []int{3}},
		"not 5":          {Errors: []float64{5}},
		"no keys":        {Source: List{}},
		"-1 trials":      {Trials: -1},
	} {
		if _, err := s.Run(t.Context(), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", s, err, want)
		}
	}
}

func TestSourcesMakeDistinctKeys(t *testing.T) {
	for _, source := range []Source{Random, Sequential, URLs, List{"a", "b", "c"}} {
		seen, n := map[string]bool{}, min(source.Len(), 5000)
		for i := range n {
			seen[string(source.AppendKey(nil, 7, i))] = true
			seen[string(source.AppendAbsent(nil, 7, i))] = true
		}
		if len(seen) != 2*n {
			t.Errorf("%v: %d distinct keys of %d", source, len(seen), 2*n)
		}
	}
}
