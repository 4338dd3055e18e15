package bloom

import (
	"math"
	"sort"
)

// maxSolved bounds the keys and bits that the formulas search, to where a float64 still counts exactly.
const maxSolved = min(1<<53, math.MaxInt/2)

// Fill returns the expected share of set bits after so many distinct keys.
func (c Config) Fill(keys int) float64 {
	if keys <= 0 {
		return 0
	}
	if c.Kind == Scalable {
		set := 0.0
		for stage, held := range c.stageLoads(keys) {
			set += stage.Fill(held) * float64(stage.Bits)
		}
		return set / float64(c.BitsFor(keys))
	}
	return -math.Expm1(float64(keys) * c.logMiss())
}

// logMiss is the logarithm of the chance that a key leaves a given bit alone.
func (c Config) logMiss() float64 {
	if c.Kind == SplitBlock {
		return math.Log1p(-BlockHashes / float64(c.Bits))
	}
	return float64(c.Hashes) * math.Log1p(-1/float64(c.reach()))
}

// reach is how many bits keys can set. Spark's first version makes filters that are larger than its hash.
func (c *Config) reach() int {
	if c.Hash == Spark1 && c.Kind != SplitBlock {
		return int(min(int64(c.Bits), 1<<31))
	}
	return c.Bits
}

// KeysFromSet estimates how many distinct keys it took to set so many bits.
// With every bit set, it gives about the fewest keys that would do that.
func (c Config) KeysFromSet(set int) int {
	if set <= 0 {
		return 0
	}
	if c.Kind == Scalable {
		return firstWhere(func(keys int) bool { return c.Fill(keys)*float64(c.BitsFor(keys)) >= float64(set)-0.5 })
	}
	return c.keysFromSet(set)
}

// keysFromSet is called by every [Filter.Stats], so it uses logOfRest, which is faster than [math.Log1p].
func (c *Config) keysFromSet(set int) int {
	if set == 0 {
		return 0
	}
	size := float64(c.reach())
	chance, draws := 1/size, float64(c.Hashes)
	if c.Kind == SplitBlock {
		chance, draws = BlockHashes*chance, 1
	}
	return max(1, int(logOfRest(min(float64(set), size-0.5)/size)/(draws*logOfRest(chance))+0.5))
}

// logOfRest returns the logarithm of 1 − share, by a series if the share is small.
func logOfRest(share float64) float64 {
	if share > 1.0/128 {
		return math.Log(1 - share)
	}
	return -share * (1 + share*(1.0/2+share*(1.0/3+share*(1.0/4+share*(1.0/5+share/6)))))
}

// Rate returns the expected false-positive rate after so many distinct keys.
func (c Config) Rate(keys int) (rate float64) {
	switch c.Kind {
	case SplitBlock:
		return blockRate(c.Bits/BlockBits, keys)
	case Scalable:
		for stage, held := range c.stageLoads(keys) {
			rate = either(rate, stage.Rate(held))
		}
		return rate
	default:
		return math.Pow(c.Fill(keys), float64(c.Hashes))
	}
}

// blockRate weighs the rate of a block that holds i keys by the binomial chance of that load.
func blockRate(blocks, keys int) float64 {
	const laneMiss = 1 - 1.0/laneBits
	n, share := float64(max(keys, 0)), 1/float64(blocks)
	mean := n * share
	if blocks == 1 || mean > 500 { // no spread, or too full for it to matter
		return math.Pow(1-math.Pow(laneMiss, mean), BlockHashes)
	}
	chance, miss, rate := math.Exp(n*math.Log1p(-share)), 1.0, 0.0
	for i, last := 1.0, min(n, mean+8*math.Sqrt(mean)+20); i <= last; i++ {
		chance *= (n - i + 1) / i * share / (1 - share)
		miss *= laneMiss
		hit2 := (1 - miss) * (1 - miss)
		rate += chance * hit2 * hit2 * hit2 * hit2
	}
	return rate
}

// Undercount returns the share of so many distinct keys that are expected to
// pass already when they are added, and that a count of new keys therefore
// loses. It is the mean of Rate(0) … Rate(keys-1).
func (c Config) Undercount(keys int) float64 {
	if keys <= 1 {
		return 0
	}
	// The trapezoid rule, with steps that grow with n: exact for small counts, and quick for any.
	sum, rate := 0.0, 0.0
	for n := 0; n < keys-1; {
		step := min(max(1, n/256, min(keys, c.Bits)/1024), keys-1-n)
		n += step
		next := c.Rate(n)
		sum += (rate + next) / 2 * float64(step)
		rate = next
	}
	return (sum + rate/2) / float64(keys)
}

// Capacity returns the most keys that keep the false-positive rate within rate.
func (c Config) Capacity(rate float64) int {
	return firstWhere(func(keys int) bool { return c.Rate(keys) > rate }) - 1
}

// UndercountCapacity returns the most keys that keep the undercount within share.
func (c Config) UndercountCapacity(share float64) int {
	return firstWhere(func(keys int) bool { return c.Undercount(keys) > share }) - 1
}

// BestHashes returns the number of hashes that gives a classic or counting filter its lowest rate.
func BestHashes(bits, keys int) int {
	ideal := math.Ln2 / -math.Log1p(-1/float64(bits)) / float64(max(keys, 1))
	fewer := Config{Bits: bits, Hashes: int(max(1, min(ideal, MaxHashes-1)))}
	more := Config{Bits: bits, Hashes: fewer.Hashes + 1}
	if more.Rate(keys) < fewer.Rate(keys) {
		return more.Hashes
	}
	return fewer.Hashes
}

// firstWhere returns the least n ≥ 1 from which on a condition holds, or maxSolved.
func firstWhere(holds func(n int) bool) int {
	limit := 1
	for limit < maxSolved && !holds(limit) {
		limit = min(2*limit, maxSolved)
	}
	from := limit/2 + 1
	return from + sort.Search(limit-from, func(i int) bool { return holds(from + i) })
}
