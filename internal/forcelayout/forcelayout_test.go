package forcelayout

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/model"
)

// planted returns a network of equal communities, in which each user makes so many ties, nine in ten of them within their own.
func planted(users, communities, each int) (*model.Adjacency, []int32) {
	random, lists, community := rand.New(rand.NewPCG(1, 1)), model.NewAdjacency[model.UserID](users, users*each), make([]int32, users)
	for user := range users {
		community[user] = int32(user % communities)
		var others []int
		for range each {
			other := random.IntN(users)
			if random.IntN(10) > 0 {
				other += user%communities - other%communities
			}
			if other != user && other < users {
				others = append(others, other)
			}
		}
		slices.Sort(others)
		for _, other := range slices.Compact(others) {
			lists.Add(model.UserID(other))
		}
		lists.EndLists(user + 1)
	}
	return lists.Undirected(), community
}

func settle(t *testing.T, ties *model.Adjacency, community []int32, seed uint64) []Point {
	t.Helper()
	points, err := Settle(t.Context(), ties, community, seed)
	if err != nil {
		t.Fatal(err)
	}
	return points
}

func TestTiedUsersEndUpClose(t *testing.T) {
	for _, users := range []int{60, mostSmall + 1, 3000} {
		ties, community := planted(users, 6, 3)
		points := settle(t, ties, community, 1)
		var tied, anybody float32
		for user, p := range points {
			for _, other := range ties.Of(model.UserID(user)) {
				tied += p.Sub(points[other]).Length()
				anybody += p.Sub(points[(user*31+int(other)*17)%users]).Length()
			}
		}
		if !(tied < anybody/2) {
			t.Errorf("%d users: ties are %.2f of the distance between any two", users, tied/anybody)
		}
		if !slices.Equal(points, settle(t, ties, community, 1)) || slices.Equal(points, settle(t, ties, community, 2)) {
			t.Errorf("%d users: the seed should decide the layout", users)
		}
	}
}

func TestEveryoneGetsAPlaceOfTheirOwn(t *testing.T) {
	for _, c := range []struct{ users, communities, each int }{
		{0, 1, 0}, {1, 1, 0}, {2, 1, 9}, {9, 9, 0}, {500, 500, 0}, {500, 1, 1}, {150, 1, 300}, {300, 1, 600},
	} {
		ties, community := planted(c.users, c.communities, c.each)
		taken := map[Point]bool{}
		for _, p := range settle(t, ties, community, 1) {
			if p.Length() < math.MaxFloat32 {
				taken[p] = true
			}
		}
		if len(taken) != c.users {
			t.Errorf("%+v: %d finite places", c, len(taken))
		}
	}
}

func TestRepulsionIsNearTheExactSum(t *testing.T) {
	const n = 2000
	random, points, masses, pushes := rand.New(rand.NewPCG(1, 1)), make([]Point, n), make([]float32, n), make([]Point, n)
	for i := range points {
		points[i], masses[i] = Polar(100*random.ExpFloat64(), 7*random.Float64()), 1+9*random.Float32()
	}
	new(repulsion).pushes(points, masses, pushes)
	var wrong, all float32
	for i, p := range points {
		var exact Point
		for j, q := range points {
			exact = exact.Add(p.Sub(q).Times(masses[j] / (p.Sub(q).Squared() + softening)))
		}
		wrong, all = wrong+pushes[i].Sub(exact).Length(), all+exact.Length()
	}
	if !(wrong < all/10) {
		t.Errorf("the forces are off by %.2f", wrong/all)
	}
}

func TestSettlingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	ties, community := planted(500, 2, 2)
	if _, err := Settle(ctx, ties, community, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
