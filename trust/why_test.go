package trust_test

import (
	"fmt"
	"math/big"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func (r *rig) why(viewer, user model.Name, chains int) (e trust.Explanation) {
	r.t.Helper()
	r.view(func(v *trust.View) error {
		from, err := v.Lookup(viewer)
		r.must(err)
		to, err := v.Lookup(user)
		r.must(err)
		e, err = v.Why(r.t.Context(), from, to, chains)
		return err
	})
	return e
}

// chains gives every shortest chain from viewer to user, in order of name.
func (o oracle) chains(viewer, user model.Name) (found []trust.Chain) {
	seen := map[model.Name]bool{}
	for paths := []trust.Chain{{viewer}}; len(paths) > 0 && found == nil; {
		for _, path := range paths {
			seen[path[len(path)-1]] = true
		}
		var longer []trust.Chain
		for _, path := range paths {
			for _, next := range slices.Sorted(slices.Values(o.trusted(path[len(path)-1]))) {
				if next == user {
					found = append(found, append(slices.Clone(path), next))
				} else if !seen[next] && o[viewer][next] >= 0 {
					longer = append(longer, append(slices.Clone(path), next))
				}
			}
		}
		paths = longer
	}
	return found
}

func TestChainsAreAllTheShortestAndAgreeWithTheWalk(t *testing.T) {
	eachRandomContext(t, func(g *randomContext) {
		viewer := g.users[g.IntN(len(g.users))]
		rings := g.oracle.walk(viewer)
		for _, user := range g.users {
			if user == viewer {
				continue
			}
			limit := 1 + g.IntN(4)
			e, want := g.why(viewer, user, limit), g.oracle.chains(viewer, user)
			if diff := cmp.Diff(want[:min(limit, len(want))], e.Chains); diff != "" || e.ChainCount != len(want) {
				t.Fatalf("from %s to %s: %d chains, want %d\n%s", viewer, user, e.ExactChainCount, len(want), diff)
			}
			inWalk := slices.IndexFunc(rings, func(ring map[model.Name]int) bool { _, ok := ring[user]; return ok })
			if ring, listed := e.Ring(); listed != (inWalk >= 0) || listed && int(ring) != inWalk {
				t.Fatalf("from %s, %s is in ring %d (%v), want %d", viewer, user, ring, listed, inWalk)
			}
		}
	})
}

func TestWhyGivesWeightsTimesAndWarnings(t *testing.T) {
	said := func(from, to model.Name, weight model.Weight, when float64) model.Change {
		return model.Change{From: from, To: to, Weight: weight, Time: model.Unix(when)}
	}
	ab, ac, ad, ax := said("A", "B", 1, 1), said("A", "C", 2, 2), said("A", "D", 3, 3), said("A", "X", -1, 4)
	bx, cx, dx := said("B", "X", 0.5, 5), said("C", "X", 4, 6), said("D", "X", -7, 7)
	r := newRig(t)
	_, err := r.Apply(topic, ab, ac, ad, ax, bx, cx, dx, said("stranger", "X", -1, 8))
	r.must(err)
	want := trust.Explanation{
		Own:      ax,
		Vouchers: []trust.Opinion{{Regard: ac, Word: cx}, {Regard: ab, Word: bx}},
		Warnings: []trust.Opinion{{Regard: ad, Word: dx}},
		Chains:   []trust.Chain{{"A", "B", "X"}, {"A", "C", "X"}}, ChainCount: 2, ExactChainCount: big.NewInt(2),
	}
	if diff := cmp.Diff(want, r.why("A", "X", 5), cmp.AllowUnexported(model.Time{}, big.Int{})); diff != "" {
		t.Error(diff)
	}
}

func TestChainsAreCountedBeyondAnInt(t *testing.T) {
	var ladder []model.Change
	for rung := range 70 {
		for _, sides := range [...]string{"aa", "ab", "ba", "bb"} {
			ladder = append(ladder, model.Change{
				From: model.Name(fmt.Sprint(sides[:1], rung)), To: model.Name(fmt.Sprint(sides[1:], rung+1)), Weight: 1,
			})
		}
	}
	r := newRig(t)
	_, err := r.Apply(topic, ladder...)
	r.must(err)
	for forks, want := range map[uint]string{
		0: "1 shortest chain", 20: "1,048,576 shortest chains", 63: "about 9.2e18 shortest chains", 69: "about 5.9e20 shortest chains",
	} {
		e := r.why("a0", model.Name(fmt.Sprint("a", forks+1)), 1)
		if e.ExactChainCount.Cmp(new(big.Int).Lsh(big.NewInt(1), forks)) != 0 || e.CountedChains() != want || len(e.Chains) != 1 {
			t.Errorf("over %d forks: %d of %d chains, or %s", forks, len(e.Chains), e.ExactChainCount, e.CountedChains())
		}
	}
}

func TestConclusions(t *testing.T) {
	r := newRig(t)
	r.do("+AB +BC +CD +BX !AX +XY +AZ !ZC !ZY")
	for user, want := range map[model.Name]string{
		"B": "A trusts B, so B is direct in the map, with 0 vouchers and 0 warnings",
		"C": "C is indirect in A's map, with 1 voucher and 1 warning from those A trusts",
		"D": "D is beyond A's map, with 0 vouchers and 0 warnings, and 3 steps away: a walk to depth 2 lists them",
		"X": "A distrusts X, so X is not in the map, whoever vouches: X has 1 voucher and 0 warnings",
		"Y": "No chain of trust leads from A to Y, who has 0 vouchers and 1 warning",
	} {
		if got := r.why("A", user, 1).String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
