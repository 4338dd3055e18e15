package networkview

import (
	"slices"
	"strconv"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func mapFilterOfSize(t *testing.T, entries int, previous *MapFilter) *MapFilter {
	t.Helper()
	names := make([]trust.Entry, entries)
	for i := range names {
		names[i].Name = model.Name("user" + strconv.Itoa(i))
	}
	m, err := newMapFilter(names, previous)
	testkit.Must(t, err)
	return m
}

func TestMapFilterIsSizedInSteps(t *testing.T) {
	for entries, want := range map[int]int{0: 64, 5: 64, 8: 64, 9: 128, 16000: 131072} {
		m := mapFilterOfSize(t, entries, nil)
		if got := m.Filter.Config().Bits; got != want || m.Stats.Fill > 0.4 || m.Fresh.Count() != 0 {
			t.Errorf("%d entries: %d bits, want %d; %+v, %d fresh", entries, got, want, m.Stats, m.Fresh.Count())
		}
	}
}

func TestMapFilterFreshBitsBelongToTheNewcomer(t *testing.T) {
	for _, entries := range []int{5, 8} { // within a step, and across one
		m := mapFilterOfSize(t, entries+1, mapFilterOfSize(t, entries, nil))
		want := m.Indexes(string(m.entries[entries].Name))
		for _, e := range m.entries[:entries] {
			want = slices.DeleteFunc(want, func(i int) bool { return slices.Contains(m.Indexes(string(e.Name)), i) })
		}
		slices.Sort(want)
		if got := slices.Collect(m.Fresh.All()); len(got) == 0 || !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("after %d entries: fresh %v, want %v", entries, got, want)
		}
	}
}

// What the screen marks after a change, by comparing two maps, is what the engine predicted.
func TestAMapMarksWhatThePreviewPredicted(t *testing.T) {
	sess := testkit.Explore(t, badgerstore.OpenMemory, "chorus")
	sess.SetFocus("Cass")
	names := rapid.SampledFrom([]model.Name{"Cass", "Marta", "Otis", "Aria", "Rex", "Dev", "newcomer"})
	before, err := ReadMap(t.Context(), sess.State(), trust.Indirect, InView{}, nil)
	testkit.Must(t, err)
	rapid.Check(t, func(rt *rapid.T) {
		change := model.Change{From: names.Draw(rt, "from"), To: names.Draw(rt, "to"), Weight: model.Weight(rapid.IntRange(-1, 1).Draw(rt, "weight"))}
		preview, err := sess.State().WhatIf("Cass", change)
		if err != nil {
			rt.Skip()
		}
		_, err = sess.Apply(sess.State().Place, change)
		testkit.Must(t, err)
		before, err = ReadMap(t.Context(), sess.State(), trust.Indirect, InView{}, before)
		testkit.Must(t, err)
		want := map[model.Name]trust.Move{}
		for _, move := range preview.Moves {
			want[move.Name] = move
		}
		if diff := cmp.Diff(want, before.Moves); diff != "" {
			rt.Fatal(diff)
		}
	})
}
