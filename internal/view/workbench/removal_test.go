package workbench_test

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

// plainCounters is a filter by its definition, in which any removal goes through.
type plainCounters struct {
	config bloom.Config
	counts map[int]int
}

func (p plainCounters) bits(key string) []int { return p.config.AppendIndexes(nil, []byte(key)) }

func (p plainCounters) fails(key string) bool {
	return slices.ContainsFunc(p.bits(key), func(bit int) bool { return p.counts[bit] == 0 })
}

func (p plainCounters) remove(key string) {
	if p.config.Kind == bloom.Counting && p.fails(key) {
		return
	}
	for _, bit := range p.bits(key) {
		if p.counts[bit] = max(p.counts[bit]-1, 0); p.config.Kind != bloom.Counting {
			p.counts[bit] = 0
		}
	}
}

func TestForcedRemovalsCauseJustTheFalseNegativesThatTheyShould(t *testing.T) {
	for _, kind := range []bloom.Kind{bloom.Classic, bloom.Counting, bloom.SplitBlock} {
		setup := workbench.Setup{Config: bloom.Config{Kind: kind, Bits: 128, Hashes: 3}.Fitted(), Generated: 40, Seed: 7}.With("a", "b")
		plain, held, random := plainCounters{setup.Config, map[int]int{}}, []string{"a", "b"}, rand.New(rand.NewPCG(1, 2))
		for i := range setup.Generated {
			held = append(held, setup.GeneratedKey(i))
		}
		for _, key := range held {
			for _, bit := range plain.bits(key) {
				plain.counts[bit]++
			}
		}
		w := workbench.New(setup)
		for round := range 8 {
			key := held[random.IntN(len(held))]
			if round%2 == 0 {
				key = examine(w, "").Passed()[0]
			}
			if examine(w, key); (kind != bloom.Counting || round%2 == 0) && !errors.Is(w.Remove(), workbench.ErrUnsafeRemoval) {
				t.Fatalf("%s: %q is removed without a word", kind, key)
			}
			testkit.Must(t, w.ForceRemove())
			plain.remove(key)
			held = slices.DeleteFunc(held, func(k string) bool { return k == key })
		}
		want := slices.DeleteFunc(slices.Clone(held), func(key string) bool { return !plain.fails(key) })
		reopened := workbench.New(must(workbench.ReadWork(bytes.NewReader(written(w.Work())))).Setup)
		for _, w := range []*workbench.Workbench{w, reopened} {
			r := examine(w, want[0])
			if got := r.FalseNegatives; got.Count != len(want) || r.Verdict != workbench.FalseNegative || r.Keys != len(held) ||
				!slices.Equal(slices.Sorted(slices.Values(got.Examples)), slices.Sorted(slices.Values(want))) {
				t.Errorf("%s: %+v among %d keys, and the first is %s; want %q among %d", kind, got, r.Keys, r.Verdict, want, len(held))
			}
		}
	}
}
