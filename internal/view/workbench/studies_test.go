package workbench_test

import (
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

func TestJavaFailsOnSequentialIDsAndOnlyThere(t *testing.T) {
	t.Parallel()
	for shape, fails := range map[bloom.Shape]bool{bloom.Sequential: true, bloom.Random: false} {
		setup := workbench.Setup{Config: bloom.Config{Hash: bloom.Java, Bits: bloom.EssayBits, Hashes: 1}, Generated: 660, Shape: shape}
		spreads, r := must(setup.Spreads(t.Context(), 40)), examine(workbench.New(setup), "")
		java, xxh3 := spreads[0], spreads[1]
		if java.Colliding() != fails || java.Lumpy() != fails || r.Exceeds(workbench.Undercount) != fails || java.Reached != r.Stats.Set {
			t.Errorf("%s: %+v, losing %v", shape, java, r.Undercount())
		}
		if xxh3.Hash != bloom.XXH3 || xxh3.Colliding() || xxh3.Lumpy() {
			t.Errorf("%s: %+v", shape, xxh3)
		}
	}
}

func TestAGoodHashIsNeverBlamed(t *testing.T) {
	t.Parallel()
	for _, kind := range []bloom.Kind{bloom.Classic, bloom.SplitBlock} {
		for _, bits := range []int{64, 1000, 1 << 15, 1 << 22} {
			for i, keys := range []int{1, 3, 30, 2000} {
				for hashes := 1; hashes < 12; hashes += 7 {
					setup := workbench.Setup{Config: bloom.Config{Kind: kind, Bits: bits, Hashes: hashes}.Fitted(), Generated: keys, Shape: bloom.Shape(i % 3)}
					spread, r := must(setup.Spreads(t.Context(), 37))[0], examine(workbench.New(setup), "")
					if spread.Lumpy() || spread.Colliding() || r.Exceeds(workbench.Undercount) || r.Exceeds(workbench.FalsePositives) {
						t.Errorf("%+v: %+v, lost %d, measured %v", setup, spread, r.Collisions, r.Measured.Rate())
					}
				}
			}
		}
	}
}

func TestAPredictionFindsTheBestHashesForEachMeasure(t *testing.T) {
	t.Parallel()
	for _, keys := range []int{300, 4391, 11_000, 100_000} {
		for measure := range workbench.Measures {
			q := workbench.TheoryParams{Config: bloom.Config{Bits: bloom.EssayBits, Hashes: 4}, Keys: keys, Target: 0.01, Measure: measure}
			f := must(q.Predict(t.Context()))
			for hashes := 1; hashes < 120; hashes++ {
				if rival := measure.Of(bloom.Config{Bits: bloom.EssayBits, Hashes: hashes}, keys); rival < f.Best.Error {
					t.Errorf("%d keys, %s: %d hashes beat %+v", keys, measure, hashes, f.Best)
				}
			}
			charted := slices.ContainsFunc(f.Curves, func(c workbench.Curve) bool { return c.Hashes == f.Best.Hashes })
			if f.Capacity != 3113 || f.LastKeys < keys || !charted || !slices.Contains(f.Nearest(2), f.Best) {
				t.Errorf("%d keys, %s: %+v", keys, measure, f)
			}
		}
	}
}

func TestNeedsAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	w := workbench.New(workbench.Starter())
	for text, want := range map[string]workbench.Need{
		"50M 1%": {50e6, 0.01}, " 50m keys at 0.1 % ": {50e6, 0.001}, "1.5 million, 0.02": {1.5e6, 0.02},
		"50,000,000": {50e6, 0.01}, "5e3 1e-4": {5000, 1e-4}, "4.1k .5%": {4100, 0.005},
	} {
		if got, err := w.ParseNeed(text); err != nil || got != want {
			t.Errorf("%q: %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "many", "1,5M", "2.5", "-3", "5 0", "50 000", "5M 1", "5M 100%", "1e99", "5 MiB"} {
		if got, err := w.ParseNeed(text); err == nil {
			t.Errorf("%q was read as %+v", text, got)
		}
	}
	if bits, err := format.ParseBits("64 MiB"); bits != 1<<29 {
		t.Errorf("64 MiB is %d bits, %v", bits, err)
	}
}

func FuzzParseNeed(f *testing.F) {
	f.Add("50M keys at 1%")
	f.Add("32,768 1e-3")
	f.Fuzz(func(t *testing.T, text string) {
		if need, err := workbench.New(workbench.Starter()).ParseNeed(text); err == nil && (need.Keys < 0 || need.Rate <= 0 || need.Rate >= 1) {
			t.Errorf("%q was read as %+v", text, need)
		}
	})
}
