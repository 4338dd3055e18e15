package workspace

import (
	"slices"
	"strconv"
	"testing"
)

func mapFilterOfSize(t *testing.T, entries int, previous *MapFilter) *MapFilter {
	t.Helper()
	names := make([]string, entries)
	for i := range names {
		names[i] = "user" + strconv.Itoa(i)
	}
	m, err := NewMapFilter(names, previous)
	if err != nil {
		t.Fatal(err)
	}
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
		want := m.Indexes(m.Names[entries])
		for _, name := range m.Names[:entries] {
			want = slices.DeleteFunc(want, func(i int) bool { return slices.Contains(m.Indexes(name), i) })
		}
		slices.Sort(want)
		if got := slices.Collect(m.Fresh.All()); len(got) == 0 || !slices.Equal(got, slices.Compact(want)) {
			t.Errorf("after %d entries: fresh %v, want %v", entries, got, want)
		}
	}
}
