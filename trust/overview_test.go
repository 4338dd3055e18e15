package trust_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/fixtures"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (r *rig) overview(leaders int) (o trust.Overview) {
	r.t.Helper()
	r.view(func(v *trust.View) (err error) { o, err = v.Overview(r.t.Context(), leaders); return err })
	return o
}

func TestOverview(t *testing.T) {
	r := newRig(t)
	if o := r.overview(3); o.Reciprocity != 0 || o.Maps.Mean != 0 || len(o.MostTrusted) > 0 {
		t.Errorf("an empty context has %+v", o)
	}
	r.do("+HA +GA +AB +AC +BD +BE +CE +CF +EC +BA !AF !DF !FA")
	o := r.overview(3)
	for _, c := range []struct{ got, want string }{
		{fmt.Sprint(o.MostTrusted), "[{A 3} {C 2} {E 2}]"},
		{fmt.Sprint(o.MostDistrusted), "[{F 2} {A 1}]"},
		{fmt.Sprint(o.Reciprocity), "0.4"},
		{fmt.Sprint(o.Components, o.LargestComponent, o.LargestStrong), "1 8 2"},
		{fmt.Sprint(o.Trustmaps), "{10 1.25 1 3 [0 1 2-3]}"},
		{fmt.Sprintf("%d", o.Followers.Histogram), "[{0 0 2} {1 1 3} {2 3 3}]"},
		{fmt.Sprintf("%d", o.Maps.Histogram), "[{0 0 2} {1 1 0} {2 3 4} {4 7 2}]"},
	} {
		if c.got != c.want {
			t.Errorf("got %s, want %s", c.got, c.want)
		}
	}
}

func TestOverviewCountsTheMapsThatAreRead(t *testing.T) {
	eachRandomContext(t, func(g *randomContext) {
		var sizes []int
		total := 0
		for _, viewer := range g.users {
			size := len(g.rows(viewer, trust.Query{}))
			sizes, total = append(sizes, size), total+size
		}
		slices.Sort(sizes)
		if m := g.overview(0).Maps; m.Total != total || m.Largest != sizes[len(sizes)-1] || m.Median != sizes[(len(sizes)-1)/2] {
			t.Fatalf("got %+v for the sizes %v", m, sizes)
		}
	})
}

// In a town, most trustmaps are short beside the number of users, and a few are long.
func TestOverviewCountsTheMapsOfATown(t *testing.T) {
	town, _ := fixtures.Find("town")
	networks, err := town.Build(fixtures.Options{Users: 3000})
	r := newRig(t)
	r.must(err)
	networks[0].Context = topic
	_, err = r.Load(t.Context(), []*model.Graph{networks[0].Settle()}, trust.LoadOptions{})
	r.must(err)
	total := 0
	r.view(func(v *trust.View) error {
		for viewer := range model.StoredID(v.Stats().Users) {
			m, err := v.Map(viewer, trust.Query{Limit: 1, SkipWarnings: true})
			r.must(err)
			total += m.Direct + m.Indirect
		}
		return nil
	})
	if got := r.overview(0).Maps.Total; got != total {
		t.Errorf("the overview counts %d entries, and the maps have %d", got, total)
	}
}
