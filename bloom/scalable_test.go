package bloom

import (
	"errors"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/bitset"
)

func drawScalable(t *rapid.T) Config {
	c := drawConfig(t)
	c.Kind, c.Bits = Scalable, c.Bits/4+1
	return c.Fitted()
}

func TestEveryWayToFillAScalableFilterAgrees(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, keys := drawScalable(t), drawKeys(t)
		keys = append(append(keys, keysOf(Random, 7, rapid.IntRange(0, 3000).Draw(t, "many"))...), keys...)
		single, tallied, present := must(New(c)), must(New(c)), make([]bool, len(keys))
		tallied.TestAndAddBatch(keys, present)
		for n, key := range keys {
			if before := single.Test(key); single.TestAndAdd(key) != before || present[n] != before || !single.Test(key) {
				t.Fatalf("key %d: the answers differ", n)
			}
		}
		if !single.Equal(tallied) || !single.Equal(filled(c, keys)) || single.Stats().Rate > c.RateLimit() {
			t.Fatalf("the filters differ, or %+v is past %v", single.Stats(), c.RateLimit())
		}
		keys = slices.Concat(keys[:len(keys)/2], keysOf(URLs, 0, 300))
		present = make([]bool, len(keys))
		single.TestBatch(keys, present)
		for n, key := range keys {
			if probed := !slices.ContainsFunc(single.Probes(key), func(p Probe) bool { return !p.Set }); present[n] != probed || single.Test(key) != probed {
				t.Fatalf("key %d: batch %v, probes %v", n, present[n], probed)
			}
		}
	})
}

func TestAScalableFilterKeepsItsRateFarPastItsFirstStage(t *testing.T) {
	const keys, tries = 200_000, 200_000
	for _, rate := range []float64{0.0625, 0.01} { // the first is a limit exactly
		c := must(Solve(Plan{Kind: Scalable, Keys: 100, Rate: rate})).Config()
		f, passed := filled(c, keysOf(Sequential, 0, keys)), 0
		for i := range tries {
			if f.Test(Sequential.AppendAbsent(nil, 0, i)) {
				passed++
			}
		}
		s, measured := f.Stats(), float64(passed)/tries
		if measured > rate || !within(measured, s.Rate, 0.1) || !within(c.Rate(keys), s.Rate, 0.1) || !within(float64(s.Keys), keys, rate) {
			t.Errorf("for %v: measured %v, theory %v, %+v", rate, measured, c.Rate(keys), s)
		}
		if len(f.Stages()) != 11 && len(f.Stages()) != 12 || f.Bits().Len() != c.BitsFor(s.Keys) || !within(c.Fill(s.Keys), s.Fill, 0.02) ||
			!within(float64(c.KeysFromSet(s.Set)), float64(s.Keys), 0.02) {
			t.Errorf("%d stages of %d bits; theory has %d, and a fill of %v", len(f.Stages()), f.Bits().Len(), c.BitsFor(s.Keys), c.Fill(s.Keys))
		}
	}
}

func TestAScalableFilterGoesOnAfterAFileAndStartsAgainAfterReset(t *testing.T) {
	c, keys := Config{Kind: Scalable, Bits: 128, Hashes: 8}, keysOf(Random, 0, 500)
	var f Filter
	must(0, f.UnmarshalBinary(must(filled(c, keys[:200]).MarshalBinary())))
	if f.AddBatch(keys); !f.Equal(filled(c, keys)) || !must(FromBits(c, f.Bits().Clone())).Equal(&f) {
		t.Error("the filters differ")
	}
	if _, err := FromBits(c, bitset.New(256)); !errors.Is(err, ErrMismatch) || !errors.Is(f.Union(f.Clone()), ErrScalable) {
		t.Errorf("two stages in 256 bits: %v; or a union was allowed", err)
	}
	if f.Reset(); !f.Equal(must(New(c))) {
		t.Error("Reset left something")
	}
}

func TestATargetIsGuessedFromTheHashes(t *testing.T) {
	for _, format := range []Format{NativeFormat, GuavaFormat, BitsAndBloomsFormat} {
		for _, rate := range []float64{0.1, 0.01, 0.001, 1e-6} {
			c := must(format.Solve(Plan{Keys: 10_000, Rate: rate})).Config()
			guess, recorded := c.TargetRate()
			if recorded || guess < rate || guess > 3*rate || (Stats{Keys: 10_000}).Load(c.Capacity(guess)) == Overfull ||
				(Stats{Keys: 30_000}).Load(c.Capacity(guess)) != Overfull {
				t.Errorf("%s at %v: guessed %v", format, rate, guess)
			}
		}
	}
}
