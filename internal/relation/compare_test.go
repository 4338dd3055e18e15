package relation_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/relation"
	"github.com/bloomvine/bloomvine/model"
)

func TestMeasuresAreThoseOfARealFilter(t *testing.T) {
	r := campaign()
	roster := slices.Clone(r.Roster)
	roster[49_999] = "" // a removed member is not among the absent
	for _, hash := range []bloom.Hash{bloom.XXH3, bloom.Java} {
		settings := relation.DefaultSettings()
		settings.Hash = hash
		comparer := relation.NewComparer(roster, settings)
		for form, hashes := range map[relation.Form]int{relation.Hashed: 1, relation.Bloom: settings.Hashes} {
			for _, event := range []model.Name{"advisory-attended", "webinar-clicked", "launch-sent"} {
				row := rowOf(t, r, event)
				want, uncounted := measureByHand(t, bloom.Config{Hash: hash, Bits: settings.Bits, Hashes: hashes}, roster, row)
				agree(t, string(event), want, comparer.Measure(form, row))
				sketch := comparer.Sketch(form, row)
				agree(t, "uncounted, false yes", [2]int{uncounted, want.FalseYes}, [2]int{len(sketch.Uncounted), len(sketch.FalseYes)})
			}
		}
	}
}

func measureByHand(t *testing.T, config bloom.Config, roster relation.Roster, row relation.Row) (m relation.Measure, uncounted int) {
	filter, err := bloom.New(config)
	check(t, err)
	for i := range row.All() {
		if filter.TestAndAddString(string(roster[i])) {
			uncounted++
		}
	}
	m = relation.Measure{Bytes: 2048, TrueCount: row.Count(), Count: filter.Stats().Keys}
	if config.Hashes == 1 {
		m.Count = row.Count() - uncounted
	}
	m.Miscounted = int(math.Abs(float64(m.Count - m.TrueCount)))
	for i, name := range roster.All() {
		if row.Has(i) {
			continue
		}
		if m.Absent++; filter.TestString(string(name)) {
			m.FalseYes++
		}
	}
	return m, uncounted
}

func TestRecommendation(t *testing.T) {
	// Few members of each event, in a roster that is too long for a short field.
	sparse := &relation.Relation{Roster: numbered(20_000), Events: []relation.Event{
		{Name: "a", Row: everyone(numbered(100))},
		{Name: "b", Row: everyone(numbered(30))},
	}}
	for name, c := range map[string]struct {
		relation *relation.Relation
		vary     func(*relation.Settings)
		want     relation.Form
		says     string
	}{
		"exact wins a tie": {campaign(), func(*relation.Settings) {}, relation.Indexed, "does not fit the field in binary"},
		"nothing else will do": {campaign(), func(s *relation.Settings) {
			s.Denser = false
		}, relation.Junction, "may have 2 fields"},
		"small events fit a list": {sparse, func(s *relation.Settings) {
			s.FieldChars, s.Bits, s.Tolerance = 2048, 2048, 0.04
		}, relation.List, "the list of ids. It is exact"},
		"a lossy form will do": {sparse, func(s *relation.Settings) {
			s.FieldChars, s.Bits, s.Tolerance = 256, 2048, 0.04
		}, relation.Bloom, "is at most"},
		"but not so strictly": {sparse, func(s *relation.Settings) {
			s.FieldChars, s.Bits, s.Tolerance = 256, 2048, 0.0001
		}, relation.Junction, "theory asks for"},
	} {
		settings := relation.DefaultSettings()
		c.vary(&settings)
		comparison, err := relation.Compare(t.Context(), c.relation, settings, nil)
		check(t, err)
		advice := strings.Join(comparison.Advice(), "\n")
		if got := comparison.Recommended().Form; got != c.want || !strings.Contains(advice, c.says) {
			t.Errorf("%s: got %s, want %s and %q in:\n%s", name, got, c.want, c.says, advice)
		}
		agree(t, "junction bytes", 2048*c.relation.Summary().Pairs, comparison.Result(relation.Junction).Total.Bytes)
	}
}

func BenchmarkCompareCampaign(b *testing.B) {
	r := campaign()
	for b.Loop() {
		_, err := relation.Compare(b.Context(), r, relation.DefaultSettings(), nil)
		check(b, err)
	}
}
