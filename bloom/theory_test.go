package bloom

import (
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// expectedCapacities holds, for 32,768 bits and 1 to 4 hashes, the keys that
// fit by undercount and by false-positive rate, worked out term by term.
var expectedCapacities = map[float64][4][2]int{
	0.01: {{660, 329}, {3039, 1726}, {4356, 2650}, {4902, 3113}},
	0.02: {{1329, 661}, {4431, 2498}, {5751, 3459}, {6168, 3864}},
	0.05: {{3391, 1680}, {7478, 4146}, {8541, 5018}, {8606, 5245}},
	0.10: {{7031, 3452}, {11483, 6227}, {11938, 6814}, {11480, 6769}},
}

func within(got, want, tolerance float64) bool { return math.Abs(got-want) <= tolerance*want }

func TestCapacitiesByFormula(t *testing.T) {
	for rate, row := range expectedCapacities {
		for i, want := range row {
			c := Config{Bits: 32768, Hashes: i + 1}
			if got := [2]int{c.UndercountCapacity(rate), c.Capacity(rate)}; got != want {
				t.Errorf("%d hashes at %v: %v, want %v", c.Hashes, rate, got, want)
			}
		}
	}
}

func TestUndercountIsTheMeanRate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c, keys := drawConfig(t), rapid.IntRange(1, 3000).Draw(t, "keys")
		sum := 0.0
		for n := range keys {
			sum += c.Rate(n)
		}
		if got, want := c.Undercount(keys), sum/float64(keys); !within(got, want, 1e-3) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSolve(t *testing.T) {
	for _, c := range []struct{ given, want Plan }{
		{Plan{Keys: 1e6, Rate: 0.01}, Plan{Keys: 1e6, Bits: 9592956, Hashes: 7}},
		{Plan{Keys: 3, Rate: 0.99}, Plan{Keys: 3, Bits: 2, Hashes: 1}},
		{Plan{Keys: 1000, Bits: 10000}, Plan{Keys: 1000, Bits: 10000, Hashes: 7}},
		{Plan{Bits: 32768, Hashes: 4, Rate: 0.01}, Plan{Keys: 3113, Bits: 32768, Hashes: 4}},
		{Plan{Bits: 32768, Rate: 0.1}, Plan{Keys: 6814, Bits: 32768, Hashes: 3}},
		{Plan{Bits: 10000, Hashes: 7}, Plan{Keys: 990, Bits: 10000, Hashes: 7}},
		{Plan{Keys: 1000, Hashes: 7}, Plan{Keys: 1000, Bits: 10099, Hashes: 7}},
		{Plan{Kind: SplitBlock, Keys: 10, Bits: 300}, Plan{Kind: SplitBlock, Keys: 10, Bits: 512, Hashes: 8}},
	} {
		c.want.Rate = c.want.Config().Rate(c.want.Keys)
		if got, err := Solve(c.given); got != c.want || err != nil {
			t.Errorf("Solve(%+v) = %+v, %v; want %+v", c.given, got, err, c.want)
		}
	}
}

func TestSolveFindsTheFewestBits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kind, keys := rapid.SampledFrom(fixedKinds).Draw(t, "kind"), rapid.IntRange(1, 1e9).Draw(t, "keys")
		rate := math.Pow(10, -rapid.Float64Range(0.01, 9).Draw(t, "digits"))
		p := must(Solve(Plan{Kind: kind, Keys: keys, Rate: rate}))
		smaller := Config{Kind: kind, Bits: p.Bits - 1, Hashes: BestHashes(p.Bits, keys)}
		if kind == SplitBlock {
			smaller.Bits = p.Bits - BlockBits
		}
		if p.Rate > rate || smaller.Bits > 0 && keys > 10 && smaller.Rate(keys) <= rate {
			t.Fatalf("%+v for a rate of %v", p, rate)
		}
	})
}

func TestSolveRefuses(t *testing.T) {
	for want, p := range map[string]Plan{
		"at least 1 key":  {Keys: 0, Rate: 0.01},
		"one more of":     {Keys: 100, Rate: 0},
		"not 1":           {Keys: 100, Rate: 1},
		"not 2":           {Keys: 100, Rate: 2},
		"not NaN":         {Keys: 100, Rate: math.NaN()},
		"-5 keys":         {Keys: -5, Rate: 0.01},
		"even one key":    {Bits: 4, Rate: 0.001},
		"above 0.001":     {Keys: 100, Bits: 200, Rate: 0.001},
		"8 hashes, not 3": {Kind: SplitBlock, Keys: 100, Hashes: 3},
		"would take more": {Keys: 1e9, Hashes: 1, Rate: 1e-300},
	} {
		if _, err := Solve(p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want %q", p, err, want)
		}
	}
}

func TestSplitBlockNeedsMoreBitsThanTheClassicFormula(t *testing.T) {
	p := must(Solve(Plan{Kind: SplitBlock, Keys: 1e6, Rate: 0.01}))
	if perKey := float64(p.Bits) / 1e6; !within(perKey, 10.55, 0.005) {
		t.Errorf("%v bits a key", perKey)
	}
}

func TestStatsAgreeWithTheory(t *testing.T) {
	const keys = 20000
	for _, kind := range fixedKinds {
		c := must(Solve(Plan{Kind: kind, Keys: keys, Rate: 0.01})).Config()
		s := filled(c, keysOf(URLs, 1, keys)).Stats()
		if !within(s.Fill, c.Fill(keys), 0.01) || !within(s.Rate, 0.01, 0.1) || !within(float64(s.Keys), keys, 0.01) || s.Saturated {
			t.Errorf("%s: %+v", kind, s)
		}
	}
}
