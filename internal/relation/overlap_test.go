package relation_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

// drawRelation is sparse or dense, which are counted in different ways.
func drawRelation(t *rapid.T) *relation.Relation {
	r := &relation.Relation{Roster: numbered(rapid.IntRange(1, 200).Draw(t, "members"))}
	member := rapid.Map(rapid.IntRange(0, len(r.Roster)-1), func(i int) model.MemberIndex { return model.MemberIndex(i) })
	size := rapid.SampledFrom([]int{0, 3, 150}).Draw(t, "size")
	for e := range rapid.IntRange(0, 40).Draw(t, "events") {
		row := relation.NewRow(rapid.SliceOfN(member, size, size+5).Draw(t, "row"))
		r.Events = append(r.Events, relation.Event{Name: model.Name(fmt.Sprintf("e%02d", e)), Row: row})
	}
	return r
}

func overlapsByHand(r *relation.Relation) (all []relation.Overlap) {
	for i, a := range r.Events {
		for j, b := range r.Events[i+1:] {
			shared := len(slices.DeleteFunc(slices.Collect(a.Row.All()), func(m model.MemberIndex) bool { return !b.Row.Has(m) }))
			if either := a.Row.Count() + b.Row.Count() - shared; shared > 0 {
				all = append(all, relation.Overlap{First: i, Second: i + 1 + j, Shared: shared, Jaccard: float64(shared) / float64(either)})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b relation.Overlap) int { return cmp.Compare(b.Shared, a.Shared) })
	return all
}

func TestOverlapsAreThoseOfEveryPairInAnyMemory(t *testing.T) {
	seeded(t, 150, func(t *rapid.T) {
		r := drawRelation(t)
		want, limit := overlapsByHand(r), rapid.IntRange(0, 30).Draw(t, "limit")
		if len(r.Events) > 0 {
			first := slices.DeleteFunc(slices.Clone(want), func(o relation.Overlap) bool { return o.First != 0 })
			got := slices.DeleteFunc(r.OverlapsWith(r.Events[0].Row), func(o relation.Overlap) bool { return o.Second == 0 })
			agree(t, "the first event's", fmt.Sprint(first), fmt.Sprint(got))
		}
		if limit > 0 {
			want = want[:min(len(want), limit)]
		}
		var got []relation.Overlap
		check(t, r.OverlapsHolding(rapid.SampledFrom([]int{0, 7, 1000}).Draw(t, "held"), limit, func(o relation.Overlap) error {
			got = append(got, o)
			return nil
		}))
		agree(t, "overlaps", want, got)
	})
}

func TestPairsKeepIndexesExactlyWhenALoadWould(t *testing.T) {
	seeded(t, 300, func(t *rapid.T) {
		name := rapid.Map(rapid.StringMatching(`[a-c]`), func(s string) model.Name { return model.Name(s) })
		pairs := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) model.Pair {
			return model.Pair{Event: name.Draw(t, "event"), Member: name.Draw(t, "member")}
		}), 1, 4).Draw(t, "pairs")
		r, err := (&relation.Relation{Roster: rapid.SampledFrom([]relation.Roster{nil, {""}, {"a"}}).Draw(t, "before")}).Merge(build(t, pairs))
		check(t, err)
		loaded, err := new(relation.Relation).Merge(build(t, slices.Collect(r.Pairs())))
		check(t, err)
		agree(t, "keeps them", slices.Equal(loaded.Roster, r.Roster), r.PairsKeepIndexes())
	})
}
