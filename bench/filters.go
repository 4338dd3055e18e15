package main

import (
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

func filterComparisons() []comparison {
	return []comparison{
		{"bitset", "every operation on 256, 32,768 and 67 million bits, beside bits-and-blooms/bitset and kelindar/bitmap", compareBitsets},
		{"filter", "every operation on 100 and a million keys, beside bits-and-blooms and parquet-go", compareFilters(100, targetKeys)},
		{"filter-50m", "the same with 50 million keys", compareFilters(50_000_000)},
		{"bloom", "bloom build and bloom test on 10 million lines, beside a plain program", compareBloomCommands},
		{"dedupe", "bloom dedupe on 10 million lines, beside awk and sort", compareDedupe},
		{"parquet", "which row groups may hold some keys, beside DuckDB", compareParquet},
	}
}

const (
	filterRate = 0.01
	targetKeys = 1_000_000 // the size at which the higher targets apply
	keyBytes   = 16
	// Keys are made, untimed, and then handed over this many at a time.
	chunkKeys = 2500
	// nearlyAsFast is the least that any operation must reach: a tenth slower than its peer.
	nearlyAsFast = 0.91
)

var filterWork = [...]string{"add", "test, present", "test, absent", "test and add"}

// filterCosts holds the nanoseconds a key for each filterWork.
type filterCosts [len(filterWork)]float64

func compareFilters(sizes ...int) func(*bench) error {
	return func(b *bench) error {
		for _, keys := range sizes {
			if err := errors.Join(b.compareFiltersOf(keys), b.compareWholeFilters(keys)); err != nil {
				return err
			}
		}
		return nil
	}
}

func (b *bench) compareFiltersOf(keys int) error {
	ours := func(name string, kind bloom.Kind, hash bloom.Hash, calls func(*bloom.Filter) filterCalls) *implementation {
		return &implementation{name: name, open: ourFilter(kind, hash, calls), grows: kind == bloom.Scalable}
	}
	var (
		blockBatches  = ours("split-block in batches", bloom.SplitBlock, bloom.XXH3, inBatches)
		bitsAndBlooms = &implementation{name: "bits-and-blooms", open: bitsAndBloomsFilter}
		parquet       = &implementation{name: "parquet-go", open: parquetFilter}
	)
	pairs := []struct {
		ours, theirs *implementation
		targets      filterCosts
	}{
		{ours("classic", bloom.Classic, bloom.XXH3, oneByOne), bitsAndBlooms, filterCosts{2.5, 2.5, 2.5}},
		{ours: ours("classic in batches", bloom.Classic, bloom.XXH3, inBatches), theirs: bitsAndBlooms},
		{ours: ours("bits-and-blooms' hash", bloom.Classic, bloom.BitsAndBlooms, oneByOne), theirs: bitsAndBlooms},
		{ours: ours("counting", bloom.Counting, bloom.XXH3, oneByOne), theirs: bitsAndBlooms},
		{ours: ours("scalable", bloom.Scalable, bloom.XXH3, oneByOne), theirs: bitsAndBlooms},
		{ours: ours("scalable in batches", bloom.Scalable, bloom.XXH3, inBatches), theirs: bitsAndBlooms},
		{ours: ours("two goroutines", bloom.Classic, bloom.XXH3, concurrently), theirs: &implementation{name: "bits-and-blooms with a lock", open: lockedFilter}},
		{blockBatches, bitsAndBlooms, filterCosts{8, 8, 8}},
		{ours: ours("split-block", bloom.SplitBlock, bloom.XXH3, oneByOne), theirs: &implementation{name: "parquet-go, key by key", open: parquetFilterByKey}},
		{blockBatches, parquet, filterCosts{0, 2, 2}},
	}
	rounds := b.rounds
	if keys > targetKeys {
		rounds = 1
	}
	for range rounds {
		measured := map[*implementation]bool{}
		for _, pair := range pairs {
			for _, c := range []*implementation{pair.ours, pair.theirs} {
				if measured[c] {
					continue
				}
				if err := c.measure(keys); err != nil {
					return fmt.Errorf("%s: %w", c.name, err)
				}
				measured[c] = true
			}
		}
	}
	for _, pair := range pairs {
		log.Printf("   false positives: %s %.3f%%, %s %.3f%%", pair.ours.name, 100*pair.ours.rate, pair.theirs.name, 100*pair.theirs.rate)
		if keys != targetKeys {
			pair.targets = filterCosts{}
		}
		for i, work := range filterWork {
			b.report(result{
				work: pair.ours.name + ": " + work, input: format.Count(keys) + " keys", peer: pair.theirs.name,
				ours: nanoseconds(pair.ours.costs[i]), theirs: nanoseconds(pair.theirs.costs[i]), atLeast: max(pair.targets[i], nearlyAsFast),
			})
		}
	}
	return nil
}

// An implementation is one way to use one library's filter, with its best costs so far.
type implementation struct {
	name  string
	open  func(keys int) (filterCalls, error)
	grows bool // and so stays well below its rate
	costs filterCosts
	rate  float64
}

type filterCalls struct {
	add              func(keys [][]byte)
	test, testAndAdd func(keys [][]byte, present []bool)
}

func (c *implementation) measure(keys int) error {
	f, err := c.open(keys)
	if err != nil {
		return err
	}
	const added, absent = 1, 2 // seeds
	var costs filterCosts
	var found float64
	costs[0], _ = timeKeys(added, keys, func(chunk [][]byte, _ []bool) { f.add(chunk) })
	if costs[1], found = timeKeys(added, keys, f.test); found != 1 {
		return fmt.Errorf("only %v of the added keys were found", found)
	}
	// One small filter's rate varies by a tenth with its keys.
	costs[2], c.rate = timeKeys(absent, max(keys, targetKeys), f.test)
	if excess := c.rate/filterRate - 1; excess > 0.04+8/math.Sqrt(float64(keys)) || !c.grows && -excess > 0.04+8/math.Sqrt(float64(keys)) {
		return fmt.Errorf("the false-positive rate is %v, which is not the others'", c.rate)
	}
	if f, err = c.open(keys); err != nil {
		return err
	}
	costs[3], _ = timeKeys(added, keys, f.testAndAdd)
	for i, cost := range costs {
		if c.costs[i] == 0 || cost < c.costs[i] {
			c.costs[i] = cost
		}
	}
	return nil
}

// timeKeys returns the nanoseconds a key in the median chunk, which other
// programs disturb less than the total, and the share of keys that work marked present.
func timeKeys(seed uint64, keys int, work func(chunk [][]byte, present []bool)) (ns, share float64) {
	const fewestChunks = 200 // a small filter gets the same keys again
	size := min(keys, chunkKeys)
	random, text := rand.NewPCG(seed, 0), make([]byte, size*keyBytes)
	chunk, present := slices.Collect(slices.Chunk(text, keyBytes)), make([]bool, size)
	times, found := make([]time.Duration, max(keys/size, fewestChunks)), 0
	for i := range times {
		if i*size%keys == 0 {
			random.Seed(seed, 0)
		}
		for word := range slices.Chunk(text, 8) {
			binary.LittleEndian.PutUint64(word, random.Uint64())
		}
		start := time.Now()
		work(chunk, present)
		times[i] = time.Since(start)
		for _, is := range present {
			if is {
				found++
			}
		}
	}
	slices.Sort(times)
	return float64(times[len(times)/2]) / float64(size), float64(found) / float64(size*len(times))
}
