package trust_test

import (
	"errors"
	"maps"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (o oracle) placements(viewer model.Name) map[model.Name]trust.Placement {
	placements := map[model.Name]trust.Placement{}
	for ring, counts := range o.walk(viewer)[:2] {
		for user, vouchers := range counts {
			placements[user] = trust.Placement{Listed: true, Ring: trust.Ring(ring), Vouchers: vouchers}
		}
	}
	return placements
}

func TestAPreviewIsWhatThenHappens(t *testing.T) {
	eachRandomContext(t, func(g *randomContext) {
		g.size++ // a change may now create a user
		for viewer, name := range g.users[:min(len(g.users), 10)] {
			change := g.change()
			if near := append(slices.Sorted(slices.Values(g.oracle.trusted(name))), name); g.IntN(4) > 0 {
				change.From = near[g.IntN(len(near))]
			}
			if change.From == change.To {
				continue
			}
			var p trust.Preview
			g.view(func(v *trust.View) (err error) { p, err = v.WhatIf(model.StoredID(viewer), change); return err })
			expected := g.oracle.placements(name)
			for _, move := range p.Moves {
				if expected[move.Name] != move.Before || move.Before == move.After {
					t.Fatalf("%v: %+v does not start from %+v", change, move, expected[move.Name])
				}
				expected[move.Name] = move.After
			}
			maps.DeleteFunc(expected, func(_ model.Name, s trust.Placement) bool { return !s.Listed })

			receipts, err := g.Apply(topic, change)
			g.must(err)
			g.oracle.apply(change)
			diff := cmp.Diff(receipts[0], p.Receipt, cmp.AllowUnexported(model.Time{})) + cmp.Diff(g.oracle.placements(name), expected)
			if diff != "" {
				t.Fatalf("%v, seen by %s:\n%s", change, name, diff)
			}
		}
	})
}

func TestAPreviewNamesFollowersAndKeepsTheCap(t *testing.T) {
	r := newRig(t)
	r.do("+HA +GA +AB")
	r.must(r.SetCap(topic, 1))
	r.view(func(v *trust.View) error {
		_, err := v.WhatIf(0, model.Change{From: "A", To: "C", Weight: 1})
		if _, refused := errors.AsType[*trust.CapError](err); !refused {
			t.Errorf("past the cap: %v", err)
		}
		p, err := v.WhatIf(0, model.Change{From: "A", To: "B"})
		if want := []model.Name{"G", "H"}; !slices.Equal(p.Reached, want) {
			t.Errorf("reaches %v, want %v", p.Reached, want)
		}
		return err
	})
}
