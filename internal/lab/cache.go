package lab

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// Cache simulates a Bloom filter that guards a slow store of reports: a
// request that the guard stops costs no lookup. The store does not change
// during a run, so the figures belong to one fill of the filter.
type Cache struct {
	// Reports is how many the store holds.
	Reports  int
	Requests int
	// StoredShare of the requests are for reports that the store holds.
	StoredShare float64
	Filter      bloom.Config
	Seed        uint64
}

// DefaultCache returns a store whose filter has an undercount of 1% with three hashes.
func DefaultCache() Cache {
	return Cache{Reports: 4391, Requests: 100_000, StoredShare: 0.2, Filter: bloom.Config{Bits: bitset.FieldChars, Hashes: 3}}
}

// A Guard is a rule for when to skip the lookup.
type Guard string

const (
	// NoGuard looks everything up.
	NoGuard Guard = "none"
	// AnyClear skips when any of the key's bits is clear. It is the right test.
	AnyClear Guard = "any-clear"
	// AllClear skips only when all of them are, which is a common mistake.
	AllClear Guard = "all-clear"
)

// Title returns the rule in words.
func (g Guard) Title() string {
	switch g {
	case AnyClear:
		return "skip if any bit is clear (right)"
	case AllClear:
		return "skip if all bits are clear (a mistake)"
	default:
		return "no guard"
	}
}

// ExpectedWaste returns what theory gives for [GuardResult.WastedRate], with so many reports in the filter.
func (g Guard) ExpectedWaste(filter bloom.Config, reports int) float64 {
	switch g {
	case AnyClear:
		return filter.Rate(reports)
	case AllClear:
		return 1 - math.Pow(1-filter.Fill(reports), float64(filter.Hashes))
	default:
		return 1
	}
}

func (g Guard) skips(filter *bloom.Filter, key []byte, bits []int) bool {
	switch g {
	case AnyClear:
		return !filter.Test(key)
	case AllClear:
		return !slices.ContainsFunc(bits, filter.Bits().Get)
	default:
		return false
	}
}

// A GuardResult counts what became of the requests under one guard.
type GuardResult struct {
	Guard Guard
	// Found and Wasted are the lookups made, for reports that were there and were not.
	Found, Wasted int
	// Saved and Missed are the lookups skipped, for reports that were not there and were.
	Saved, Missed int
}

// WastedRate returns the share of the requests for absent reports that were looked up anyway.
func (r GuardResult) WastedRate() float64 { return format.Share(r.Wasted, r.Wasted+r.Saved) }

func (r *GuardResult) count(stored, skipped bool) {
	switch {
	case stored && skipped:
		r.Missed++
	case stored:
		r.Found++
	case skipped:
		r.Saved++
	default:
		r.Wasted++
	}
}

// Validate says why the simulation cannot run, or returns nil.
func (c Cache) Validate() error {
	if !(c.StoredShare >= 0 && c.StoredShare <= 1) {
		return fmt.Errorf("the share of requests for stored reports must be from 0 to 100%%, not %s", format.ExactPercent(c.StoredShare))
	}
	return errors.Join(format.CheckRange("reports", c.Reports, maxTrials), format.CheckRange("requests", c.Requests, maxTrials), checkFilter(c.Filter))
}

// Run puts the same requests to one real filter under each guard: none, the
// right one and the mistaken one. The simulation must be valid.
func (c Cache) Run(ctx context.Context) ([]GuardResult, error) {
	filter, err := bloom.New(c.Filter)
	if err != nil {
		return nil, err
	}
	var key []byte
	for report := range c.Reports {
		key = bloom.URLs.AppendKey(key[:0], c.Seed, report)
		filter.Add(key)
	}
	results := []GuardResult{{Guard: NoGuard}, {Guard: AnyClear}, {Guard: AllClear}}
	random := rand.New(rand.NewPCG(c.Seed, 0))
	var bits []int
	for request := range c.Requests {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		stored := random.Float64() < c.StoredShare
		if stored {
			key = bloom.URLs.AppendKey(key[:0], c.Seed, random.IntN(c.Reports))
		} else {
			key = bloom.URLs.AppendAbsent(key[:0], c.Seed, request)
		}
		bits = c.Filter.AppendIndexes(bits[:0], key)
		for i := range results {
			results[i].count(stored, results[i].Guard.skips(filter, key, bits))
		}
	}
	return results, nil
}
