package bloom

import "slices"

// Probe is one of the bits that a key sets.
type Probe struct {
	Hash  uint64 // what Index was derived from; for Java, int32(Hash) is the hashCode
	Index int
	Set   bool // whether the bit is set now
}

// Probes shows the work behind [Filter.Test]: one probe for each hash, in order. Two of them can land
// on the same bit. In a [Scalable] filter they are those of the stage that passes the key, or else of the last.
func (f *Filter) Probes(key []byte) []Probe {
	f = f.made()
	c, first := f.config, 0
	if c.Kind == Scalable {
		stage := f.stageOf(key)
		c, first = c.Stage(stage), c.bitsOfStages(stage)
	}
	probes := make([]Probe, 0, c.Hashes)
	c.probe(key, func(hash uint64, i int) bool {
		probes = append(probes, Probe{Hash: hash, Index: first + i, Set: f.bits.Get(first + i)})
		return true
	})
	return probes
}

// AppendIndexes appends the Index of each of a key's probes; for [Scalable], in the first stage.
// It needs no filter, only a valid configuration, and allocates nothing if dst has room.
func (c Config) AppendIndexes(dst []int, key []byte) []int {
	c.probe(key, func(_ uint64, i int) bool {
		dst = append(dst, i)
		return true
	})
	return dst
}

// appendIndexes is [Config.AppendIndexes] by the fastest path.
func (f *Filter) appendIndexes(dst []int, key []byte) []int {
	if f.path != remixing {
		return f.config.AppendIndexes(dst, key)
	}
	return f.open.appendIndexes(dst, f.config.digest(key))
}

// Stats is what a filter's bits tell about it.
type Stats struct {
	Set  int     // bits that are set
	Fill float64 // Set as a share of all bits
	Rate float64 // the chance that a key which was never added passes
	Keys int     // an estimate of the distinct keys added
	// Saturated means that every bit is set. Every key passes, and Keys is only a lower bound.
	Saturated bool
}

// Stats reads every bit of the filter.
func (f *Filter) Stats() Stats {
	switch f.path {
	case staged, unmade:
		return sumStages(f.Stages())
	case blocked:
		set, rate := surveyBlocks(f.open.words)
		return f.config.statsWith(set, rate)
	default:
		return f.config.statsOf(f.bits.Count())
	}
}

func (c *Config) statsOf(set int) Stats {
	rate, fill := 1.0, float64(set)/float64(c.reach())
	for n := c.Hashes; n > 0; n, fill = n/2, fill*fill {
		if n%2 == 1 {
			rate *= fill
		}
	}
	return c.statsWith(set, rate)
}

func (c *Config) statsWith(set int, rate float64) Stats {
	return Stats{Set: set, Fill: float64(set) / float64(c.Bits), Rate: rate, Keys: c.keysFromSet(set), Saturated: set == c.reach()}
}

// Stage is one of the classic filters that make up a [Scalable] one.
type Stage struct {
	First  int // its first bit, among [Filter.Bits]
	Config Config
	Stats  Stats
}

// Stages reads every bit of a [Scalable] filter, and returns its stages, the oldest first. Other kinds have none.
func (f *Filter) Stages() []Stage {
	if f = f.made(); f.path != staged {
		return nil
	}
	stages := make([]Stage, len(f.closed)+1)
	for i := range stages {
		c, first := f.config.Stage(i), f.config.bitsOfStages(i)
		stages[i] = Stage{First: first, Config: c, Stats: c.statsOf(f.bits.CountRange(first, first+c.Bits))}
	}
	return stages
}

func sumStages(stages []Stage) (sum Stats) {
	for _, stage := range stages {
		s := stage.Stats
		sum = Stats{Set: sum.Set + s.Set, Rate: either(sum.Rate, s.Rate), Keys: sum.Keys + s.Keys, Saturated: s.Saturated}
		sum.Fill = float64(sum.Set) / float64(stage.First+stage.Config.Bits)
	}
	return sum
}

// surveyBlocks averages the rate over blocks, because the fuller ones let through far more than their share.
func surveyBlocks(words []uint64) (set int, rate float64) {
	const patterns = 1 << (5 * BlockHashes) // the ways to pick one of the 2^5 bits in each lane
	var passing float64
	// A run of this many blocks cannot overflow its sum.
	for run := range slices.Chunk(words, blockWords<<16) {
		runSet, runPassing := countLanes(run)
		set, passing = set+runSet, passing+float64(runPassing)
	}
	return set, passing / patterns / float64(len(words)/blockWords)
}
