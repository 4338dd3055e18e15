package community_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/internal/session/source"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
	"github.com/bloomvine/bloomvine/trust/internal/components"
)

func read(tb testing.TB, name string) *model.Graph {
	tb.Helper()
	if filepath.Ext(name) != "" {
		name = testkit.RealData(tb, "networks", name)
	}
	loading, err := source.Read(tb.Context(), source.Network{Name: name}, nil)
	testkit.Must(tb, err)
	return loading.Graphs[0]
}

func find(t *testing.T, links *model.Links, seed uint64) (*model.Adjacency, community.Partition) {
	t.Helper()
	ties := links.Trusts.Undirected()
	p, err := community.Find(t.Context(), ties, seed)
	testkit.Must(t, err)
	return ties, p
}

// clique has rows in which each of some users trusts all the others.
func clique(prefix string, size int) (rows string) {
	for i := range size {
		for j := range size {
			if i != j {
				rows += fmt.Sprintf("%s%d %s%d,", prefix, i, prefix, j)
			}
		}
	}
	return rows
}

func TestTwoCliquesAndWhatTheyGet(t *testing.T) {
	links := testkit.Web(t, clique("a", 4)+clique("b", 5)+"a0 b2, a1 b2 -1, a1 b3 -1, b0 b1 -1, loner a3 -1").Graph.Links()
	ties, p := find(t, links, 1)
	var got []string
	for _, g := range community.Describe(links, p) {
		got = append(got, fmt.Sprint(links.Names(g.Users), links.Names(g.Leaders), g.Received))
	}
	want := []string{"[b0 b1 b2 b3 b4] [b2 b0 b3 b4 b1] {19 1 2}", "[a0 a1 a2 a3] [a0 a1 a2 a3] {12 0 1}", "[loner] [loner] {0 0 0}"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := community.Modularity(ties, p), 16.0/17-(13*13+21*21)/(34.0*34); math.Abs(got-want) > 1e-12 {
		t.Errorf("the modularity is %v, want %v", got, want)
	}
}

func TestCommunitiesAreConnectedAndLargestFirst(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for seed := range uint64(200) {
		n, rows := 2+random.IntN(60), "0 1"
		for range random.IntN(3 * n) {
			rows += fmt.Sprintf(",%d %d %d", random.IntN(n), random.IntN(n), []int{1, 1, 1, -1}[random.IntN(4)])
		}
		links := testkit.Web(t, rows).Graph.Links()
		ties, p := find(t, links, seed)
		for user := range model.UserID(ties.Len()) {
			for other := range model.UserID(ties.Len()) {
				if ties.Holds(user, other) != (links.Trusts.Holds(user, other) || links.Trusts.Holds(other, user)) {
					t.Fatalf("%s: the tie of %d and %d is wrong", rows, user, other)
				}
			}
		}
		_, parts := components.Strong(ties.Len(), ties.Of, p.Of)
		if len(parts) != p.Count || !slices.IsSortedFunc(p.Sizes(), func(a, b int) int { return b - a }) {
			t.Fatalf("%s: communities of %v fall into parts of %v", rows, p.Sizes(), parts)
		}
	}
}

func TestTheSeedAloneDecides(t *testing.T) {
	links := read(t, "town").Links()
	_, first := find(t, links, 7)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, again := find(t, links, 7)
	_, other := find(t, links, 8)
	if !slices.Equal(first.Of, again.Of) || slices.Equal(first.Of, other.Of) {
		t.Error("a seed must give the same communities each time, and another seed others")
	}
}

func TestFindCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := community.Find(ctx, read(t, "town").Links().Trusts.Undirected(), 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestModularityOfRealNetworks(t *testing.T) {
	for name, least := range map[string]float64{"soc-sign-bitcoinalpha.csv": 0.485, "soc-sign-epinions.txt.gz": 0.495, "karate.gml": 0.415} {
		links := read(t, name).Links()
		for seed := range uint64(3) {
			if got := community.Modularity(find(t, links, seed)); got < least {
				t.Errorf("%s, seed %d: a modularity of %v", name, seed, got)
			}
		}
	}
}

// closedGroups describes each by its reason, its size, and its first and last users.
func closedGroups(t *testing.T, g *model.Graph, seed uint64) string {
	t.Helper()
	links := g.Links()
	ties, p := find(t, links, seed)
	groups, err := community.ClosedGroups(t.Context(), links, ties, p)
	testkit.Must(t, err)
	var described []string
	for _, g := range groups {
		described = append(described, fmt.Sprintf("%s %d %s..%s", g.Reason(), len(g.Users), links.Users[g.Users[0]], links.Users[g.Users[len(g.Users)-1]]))
	}
	return strings.Join(described, "; ")
}

func TestClosedGroups(t *testing.T) {
	for _, c := range []struct{ name, network, added, want string }{
		{"no circle", "example", "", ""},
		{"an open network", "town", "", ""},
		{"a small one", "chorus", "", ""},
		{"fakes", "sybil", "", "distrusted 40 fake-01..fake-40"},
		{"fakes who trust back", "sybil", "fake-01 grace, fake-09 alice, fake-20 ken,", "distrusted 40 fake-01..fake-40"},
		{"nobody has seen through them", "sybil", "carol fake-01 1,", "hardly known 40 fake-01..fake-40; hardly known 16 alice..peggy"},
		{"strangers who court the town", "town", clique("x", 8) + "x0 Ada, x1 Ben, x2 Cleo, x3 Dan, Eva x0,", "hardly known 8 x0..x7"},
		{"a club that the town knows", "town", clique("x", 5) + "x0 Ada, Ada x0, Ben x1, Cleo x2,", ""},
		{"a distrusted few", "town", clique("x", 3) + "x0 Ada, Ada x0, Ben x1, Dan x0 -1, Dan x1 -1, Eva x2 -1,", "distrusted 3 x0..x2"},
		{"the only circle", "example", clique("x", 3) + "A x0 -1,", "distrusted 3 x0..x2"},
		{"a main body with a small neighbour", "example", clique("x", 20) + clique("y", 4) + "x0 y0, y0 x0, y1 x1, x1 y1,", ""},
		{"one troll does not condemn everyone", "example", clique("x", 9) + "A x0 -1,", ""},
	} {
		var rows strings.Builder
		g := read(t, c.network)
		for e := range g.Edges() {
			fmt.Fprintf(&rows, "%s %s %v,", g.Users[e.From], g.Users[e.To], e.Weight)
		}
		g = testkit.Web(t, strings.TrimSuffix(rows.String()+c.added, ",")).Graph
		for seed := range uint64(3) {
			if got := closedGroups(t, g, seed); got != c.want {
				t.Errorf("%s, seed %d: got %q, want %q", c.name, seed, got, c.want)
			}
		}
	}
}

func TestTheRingOfBitcoinAlphaComesFirst(t *testing.T) {
	g := read(t, "soc-sign-bitcoinalpha.csv")
	for seed := range uint64(5) {
		if got := closedGroups(t, g, seed); !strings.HasPrefix(got, "distrusted 6 7334..7604;") {
			t.Errorf("seed %d: got %s", seed, got)
		}
	}
}
