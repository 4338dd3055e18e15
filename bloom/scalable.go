package bloom

import (
	"iter"
	"math"
	"math/bits"
	"slices"
)

// A scalable filter is a series of classic ones, its stages. Each has twice the bits of the
// last, and is closed before it is more than half full, so that with k hashes it passes at most
// one absent key in 2^k. Every stagesPerHash stages k goes up by one. The stages' rates therefore
// add up to less than 2 · stagesPerHash times that of the first, however many there are.
const (
	stagesPerHash = 4
	// maxStages is how many it takes to reach MaxBytes from the smallest first stage, which is one word.
	maxStages = 31
	// firstStageKeys is what the first stage holds, if a plan does not say.
	firstStageKeys = 10_000
)

// Stage returns the classic filter that is stage i of a [Scalable] one, counted from 0.
func (c Config) Stage(i int) Config {
	c.Kind, c.Bits, c.Hashes, c.Target = Classic, c.Bits<<i, c.Hashes+i/stagesPerHash, 0
	return c
}

// RateLimit returns the false-positive rate that a [Scalable] filter stays below.
func (c Config) RateLimit() float64 { return min(math.Ldexp(2*stagesPerHash, -c.Hashes), 1) }

// ScalableHashes returns the fewest hashes that keep the [Config.RateLimit] within a rate.
func ScalableHashes(rate float64) int {
	return firstWhere(func(hashes int) bool { return Config{Hashes: hashes}.RateLimit() <= rate })
}

// bitsOfStages returns the size of the first n stages together.
func (c Config) bitsOfStages(n int) int { return c.Bits<<n - c.Bits }

func (c Config) allows(stages int) bool {
	return stages <= maxStages && int64(c.Bits) <= min(8*MaxBytes, math.MaxInt/2)/(1<<int64(stages)-1)
}

// stagesIn returns how many stages make so many bits, and whether they do so exactly. Other kinds have one.
func (c Config) stagesIn(size int) (stages int, whole bool) {
	if c.Kind != Scalable {
		return 1, size == c.Bits
	}
	stages = bits.Len(uint(size / c.Bits))
	return stages, stages > 0 && c.allows(stages) && size == c.bitsOfStages(stages)
}

// stageLoads yields the stages that so many distinct keys are expected to reach, with the keys of each.
func (c Config) stageLoads(keys int) iter.Seq2[Config, int] {
	return func(yield func(Config, int) bool) {
		for i, left := 0, keys; i == 0 || left > 0; i++ {
			stage, held := c.Stage(i), left
			if c.allows(i + 2) {
				held = min(left, stage.KeysFromSet(stage.Bits/2))
			}
			if left -= held; !yield(stage, held) {
				return
			}
		}
	}
}

// BitsFor returns the size of the filter with so many distinct keys. Only a [Scalable] one grows.
func (c Config) BitsFor(keys int) (size int) {
	if c.Kind != Scalable {
		return c.Bits
	}
	for stage := range c.stageLoads(keys) {
		size += stage.Bits
	}
	return size
}

// either returns the chance of passing at least one of two independent tests.
func either(a, b float64) float64 { return a + b - a*b }

// findStages lays the stages over the filter's bits.
func (f *Filter) findStages() {
	n, _ := f.config.stagesIn(f.bits.Len())
	stages := make([]array, n)
	for i := range stages {
		c := f.config.Stage(i)
		stages[i] = array{f.bits.Words()[f.config.bitsOfStages(i)/64:][:c.Bits/64], c.Bits, c.Hashes}
	}
	f.closed, f.open = stages[:n-1], stages[n-1]
	f.room = f.open.bits/2 - f.bits.CountRange(f.bits.Len()-f.open.bits, f.bits.Len())
}

// testClosed starts with the latest stage, which holds the most keys.
func (f *Filter) testClosed(hash uint64) bool {
	for i := range slices.Backward(f.closed) {
		if f.closed[i].test(hash) {
			return true
		}
	}
	return false
}

// testAndAddStaged sets no bit for a key that passes, so that repeats never make the filter grow.
func (f *Filter) testAndAddStaged(hash uint64) bool {
	if f.open.test(hash) || f.testClosed(hash) {
		return true
	}
	f.addToOpenStage(hash)
	return false
}

// addToOpenStage goes on filling the last stage once there can be no other. [Filter.CheckLoad] tells.
func (f *Filter) addToOpenStage(hash uint64) {
	for f.room < f.open.hashes && f.config.allows(len(f.closed)+2) {
		f.bits.Resize(f.config.bitsOfStages(len(f.closed) + 2))
		f.findStages()
	}
	f.room -= f.open.addAndCountFresh(hash)
}

// testAndAddAllStaged takes at most a batch.
func (f *Filter) testAndAddAllStaged(hashes []uint64, present []bool) {
	if f.room < len(hashes)*f.open.hashes { // a stage may close on the way
		for i, hash := range hashes {
			present[i] = f.testAndAddStaged(hash)
		}
		return
	}
	testAll(f.closed, hashes, present)
	for i, hash := range hashes {
		if !present[i] {
			fresh := f.open.addAndCountFresh(hash)
			f.room, present[i] = f.room-fresh, fresh == 0
		}
	}
}

// stageOf returns the stage that passes a key, or else the open one.
func (f *Filter) stageOf(key []byte) int {
	if f.path == staged {
		hash := f.config.digest(key)
		if i := slices.IndexFunc(f.closed, func(stage array) bool { return stage.test(hash) }); i >= 0 {
			return i
		}
	}
	return len(f.closed)
}
