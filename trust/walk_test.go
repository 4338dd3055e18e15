package trust_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// A randomContext is a random context: partly loaded, partly changed since, so that
// ids are out of name order and jobs are pending.
type randomContext struct {
	*rig
	*rand.Rand
	oracle oracle
	size   int
	users  []model.Name // by id
}

// eachRandomContext runs check on contexts from tiny to large, and from sparse to dense.
func eachRandomContext(t *testing.T, check func(*randomContext)) {
	r := newRig(t)
	for seed := range 40 {
		g := &randomContext{rig: r, Rand: rand.New(rand.NewPCG(uint64(seed), 2)), oracle: oracle{}, size: 3 + seed}
		changes := make([]model.Change, g.size*(1+seed%4))
		for i := range changes {
			changes[i] = g.change()
		}
		loaded := slices.DeleteFunc(slices.Clone(changes[:len(changes)/3]), func(c model.Change) bool { return c.Weight == 0 })
		_, err := r.Load(t.Context(), []*model.Graph{graphOf(t, topic, loaded...)}, trust.LoadOptions{Mode: trust.LoadReplace})
		r.must(err)
		_, err = r.Apply(topic, changes[len(changes)/3:]...)
		r.must(err)
		for _, c := range append(loaded, changes[len(changes)/3:]...) {
			g.oracle.apply(c)
		}
		r.view(func(v *trust.View) (err error) { g.users, err = v.Users(); return err })
		check(g)
	}
}

func (g *randomContext) change() model.Change {
	from := g.IntN(g.size)
	return model.Change{
		From:   model.Name(fmt.Sprint("u", from)),
		To:     model.Name(fmt.Sprint("u", (from+1+g.IntN(g.size-1))%g.size)),
		Weight: []model.Weight{1, 1, 1, 2, 0.5, -1, -3, 0}[g.IntN(8)],
	}
}

// walk gives every ring of a viewer, each user with their vouchers.
func (o oracle) walk(viewer model.Name) []map[model.Name]int {
	rings, seen := []map[model.Name]int{{}}, map[model.Name]bool{viewer: true}
	for _, friend := range o.trusted(viewer) {
		rings[0][friend] = 0
	}
	for len(rings) == 1 || len(rings[len(rings)-1]) > 0 {
		next := map[model.Name]int{}
		for member := range rings[len(rings)-1] {
			for _, user := range o.trusted(member) {
				if len(rings) == 1 && o[viewer][user] > 0 {
					rings[0][user]++
				} else if !seen[user] && o[viewer][user] == 0 {
					next[user]++
				}
			}
		}
		for user := range next {
			seen[user] = true
		}
		rings = append(rings, next)
	}
	return rings
}

func (o oracle) walkRows(viewer model.Name, depth trust.Ring) (rows []string) {
	for ring, counts := range o.walk(viewer) {
		for _, user := range slices.SortedFunc(maps.Keys(counts), func(a, b model.Name) int {
			return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b))
		}) {
			if trust.Ring(ring) <= depth {
				rows = append(rows, fmt.Sprintf("%s:%v:%d", user, trust.Ring(ring), counts[user]))
			}
		}
	}
	return rows
}

func TestWalksMatchTheRules(t *testing.T) {
	eachRandomContext(t, func(g *randomContext) {
		for viewer, name := range g.users {
			depth := []trust.Ring{1, 2, 3, 1000}[g.IntN(4)]
			q := trust.Query{Source: trust.Source(g.IntN(2)), Offset: g.IntN(2) * g.IntN(9), Limit: g.IntN(2) * g.IntN(9)}
			var walk trust.Walk
			g.view(func(v *trust.View) (err error) {
				walk, err = v.Walk(t.Context(), model.StoredID(viewer), depth, q)
				return err
			})
			var got []string
			for _, e := range walk.Entries {
				got = append(got, fmt.Sprintf("%s:%v:%d", e.Name, e.Ring, e.Vouchers))
			}
			all := g.oracle.walkRows(name, depth)
			want := all[min(q.Offset, len(all)):]
			if q.Limit > 0 {
				want = want[:min(q.Limit, len(want))]
			}
			if !slices.Equal(got, want) || walk.Len() != len(all) {
				t.Fatalf("%s to depth %d, %+v: got %v of %d, want %v of %d", name, depth, q, got, walk.Len(), want, len(all))
			}
		}
	})
}

func TestLongReadsCanBeCancelled(t *testing.T) {
	r := newRig(t)
	r.do("+AB +BC +CD")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	r.view(func(v *trust.View) error {
		_, walk := v.Walk(ctx, 0, 3, trust.Query{})
		_, why := v.Why(ctx, 0, 3, 1)
		_, overview := v.Overview(ctx, 1)
		for _, err := range []error{walk, why, overview} {
			if !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		}
		return nil
	})
}
