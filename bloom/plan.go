package bloom

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// Plan is the size of a filter. Given to [Solve], a zero stands for an unknown.
type Plan struct {
	Kind   Kind
	Keys   int
	Rate   float64 // of false positives, as a fraction
	Bits   int
	Hashes int
}

// Config returns the configuration of the planned filter, with the default hash.
func (p Plan) Config() Config { return Config{Kind: p.Kind, Bits: p.Bits, Hashes: p.Hashes} }

// Solve completes a plan from any two or more of keys, rate, bits and hashes.
// It finds the fewest bits, the most keys or the lowest rate, and the number of
// hashes that is best for that. Where only the hashes and one of keys and bits
// are known, it plans a filter that ends half full.
//
// The result's Rate is what theory expects, and is never above the one asked
// for: a plan that cannot meet its rate is an error.
//
// A [Scalable] plan needs only a rate or hashes. Its keys and bits are those of
// the first stage, and its Rate is the limit for any number of keys.
func Solve(p Plan) (Plan, error) {
	if err := p.check(); err != nil {
		return Plan{}, err
	}
	asked := p
	if p.Kind == Scalable {
		return p.solveScalable()
	}
	if p.Kind == SplitBlock {
		p.Bits, p.Hashes = roundUp(p.Bits, BlockBits), BlockHashes
	}
	switch {
	case p.Keys > 0 && p.Bits > 0:
		if p.Hashes == 0 {
			p.Hashes = BestHashes(p.Bits, p.Keys)
		}
	case p.Keys > 0 && p.Rate > 0:
		p = p.withBestHashes(Plan.withFewestBits)
	case p.Bits > 0 && p.Rate > 0:
		p = p.withBestHashes(Plan.withMostKeys)
	case p.Bits > 0 && asked.Hashes > 0:
		p.Keys = max(1, p.Config().KeysFromSet(p.Bits/2))
	case p.Keys > 0 && asked.Hashes > 0:
		p.Bits = int(min(math.Ceil(float64(p.Keys)*float64(p.Hashes)/math.Ln2), maxSolved))
		p.Bits = p.Config().Fitted().Bits
	default:
		return Plan{}, errors.New("a plan needs at least 1 key or 1 bit, and one more of keys, rate, bits and hashes")
	}
	p.Rate = p.Config().Rate(p.Keys)
	return p, p.meets(asked.Rate)
}

func (p Plan) solveScalable() (Plan, error) {
	asked := p.Rate
	switch {
	case p.Hashes > 0:
	case asked > 0:
		p.Hashes = ScalableHashes(asked)
	default:
		return Plan{}, errors.New("a scalable filter needs a rate")
	}
	if p.Bits == 0 {
		p.Bits = int(min(math.Ceil(float64(cmp.Or(p.Keys, firstStageKeys))*float64(p.Hashes)/math.Ln2), maxSolved))
	}
	c := p.Config().Fitted()
	p.Bits, p.Keys, p.Rate = c.Bits, cmp.Or(p.Keys, c.Stage(0).KeysFromSet(c.Bits/2)), c.RateLimit()
	if asked > 0 && p.Rate > asked || p.Rate == 1 {
		return Plan{}, fmt.Errorf("a scalable filter that starts with %d hashes can reach a rate of %.3g", p.Hashes, p.Rate)
	}
	return p, p.meets(0)
}

func (p Plan) check() error {
	switch {
	case p.Keys < 0 || p.Keys > maxSolved:
		return fmt.Errorf("cannot plan for %d keys", p.Keys)
	case p.Bits < 0 || p.Bits >= maxSolved:
		return fmt.Errorf("cannot plan for %d bits", p.Bits)
	case p.Hashes < 0 || p.Hashes > MaxHashes:
		return fmt.Errorf("a filter has 1 to %d hashes, not %d", MaxHashes, p.Hashes)
	case p.Kind == SplitBlock && p.Hashes != 0 && p.Hashes != BlockHashes:
		return fmt.Errorf("a split-block filter has %d hashes, not %d", BlockHashes, p.Hashes)
	case !(p.Rate >= 0 && p.Rate < 1):
		return fmt.Errorf("a rate is a fraction between 0 and 1, such as 0.01, not %v", p.Rate)
	}
	return nil
}

func (p Plan) meets(rate float64) error {
	switch {
	case p.Bits >= maxSolved:
		return fmt.Errorf("%d keys would take more than %d bits", p.Keys, maxSolved)
	case p.Keys == 0:
		return fmt.Errorf("%d bits cannot hold even one key at a rate of %v", p.Bits, rate)
	case rate > 0 && p.Rate > rate:
		return fmt.Errorf("%d keys in %d bits, at %d a key, have a rate of %.3g, above %v", p.Keys, p.Bits, p.Hashes, p.Rate, rate)
	}
	return nil
}

// withBestHashes solves with the plan's hashes, or else with the better whole number either side of the ideal.
func (p Plan) withBestHashes(solve func(Plan) Plan) Plan {
	if p.Hashes > 0 {
		return solve(p)
	}
	p.Hashes = int(max(1, min(-math.Log2(p.Rate), MaxHashes-1)))
	fewer := solve(p)
	p.Hashes++
	if more := solve(p); more.Bits < fewer.Bits || more.Keys > fewer.Keys {
		return more
	}
	return fewer
}

func (p Plan) withFewestBits() Plan {
	sized := func(bits int) Config { return Config{Kind: p.Kind, Bits: bits, Hashes: p.Hashes}.Fitted() }
	meets := func(bits int) bool { return sized(bits).Rate(p.Keys) <= p.Rate }
	if p.Kind != SplitBlock {
		// The rate's formula, solved for the bits. Only rounding can put it out, and then only if it falls near a whole number.
		hashes := float64(p.Hashes)
		exact := -1 / math.Expm1(math.Log1p(-math.Exp(math.Log(p.Rate)/hashes))/hashes/float64(p.Keys))
		if whole := math.Ceil(exact); exact > 2 && exact < maxSolved && p.Rate < 0.9 && min(whole-exact, exact+1-whole) > exact*1e-12 {
			p.Bits = int(whole)
			return p
		}
	}
	p.Bits = sized(firstWhere(meets)).Bits
	return p
}

func (p Plan) withMostKeys() Plan {
	p.Keys = p.Config().Capacity(p.Rate)
	return p
}
