package community

import (
	"cmp"
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/internal/components"
)

const (
	// leastClosed is the smallest closed group. Two friends are no group.
	leastClosed = 3
	// A group is hardly known if it gives itself so many times the trust that outsiders give it, or more.
	hardlyKnown = 20
)

// Distrusted reports whether outsiders distrust the group, and no less than they trust it.
func (r Received) Distrusted() bool { return r.Distrust > 0 && r.Distrust >= r.Trust }

// Reason says why a closed group is one: "distrusted" or "hardly known".
func (r Received) Reason() string {
	if r.Distrusted() {
		return "distrusted"
	}
	return "hardly known"
}

// closed reports whether the group mostly trusts itself, while outsiders distrust it or hardly know it.
func (r Received) closed() bool {
	return r.Inside > r.Trust && r.Distrusted() || r.Inside >= max(hardlyKnown*r.Trust, 1)
}

// ClosedGroups finds groups that vouch for each other while outsiders distrust them or hardly know them. That is how
// fake accounts look, and also a club that keeps to itself: it is a reason to look, and no verdict.
//
// In a closed group of three or more, everyone reaches everyone through the group's own trust, and that is
// most of the trust that it gets. No two share a user. The distrusted come first, and then those with the most
// trust inside. The only error is that of ctx.
func ClosedGroups(ctx context.Context, links *model.Links, ties *model.Adjacency, p Partition) ([]Group, error) {
	s := closedSearch{links: links, followers: links.Trusts.Mentions(), mentions: links.Distrusts.Mentions()}
	for user, n := range s.followers {
		s.mentions[user] += n
	}
	for _, size := range s.among(nil) {
		if size >= leastClosed {
			s.inCircles += size
		}
	}
	for _, sets := range slices.Concat(coarser(ctx, ties, p), s.distrustedUsers()) {
		if ctx.Err() != nil {
			break
		}
		s.among(sets)
	}
	return s.choose(), ctx.Err()
}

// A closedSearch tries the strongly connected parts of several ways to divide the users.
type closedSearch struct {
	links *model.Links
	// mentions counts the statements of both kinds about each user.
	followers, mentions []int32
	found               []Group
	// inCircles is how many users are in a circle of trust: a strongly connected part that is large enough for a group.
	inCircles int
}

// among adds the parts of the sets that are closed, and returns the sizes of all.
func (s *closedSearch) among(sets []int32) (sizes []int) {
	part, sizes := components.Strong(len(s.links.Users), s.links.Trusts.Of, sets)
	starts, users := groupBy(part, len(sizes))
	for i, received := range receivedBy(s.links, part, len(sizes)) {
		if sizes[i] >= leastClosed && received.closed() {
			s.found = append(s.found, newGroup(slices.Clone(users[starts[i]:starts[i+1]]), received, s.mentions))
		}
	}
	return sizes
}

// coarser returns the communities, and the same joined into ever fewer, since modularity
// cuts a large group into pieces that then seem to trust each other from outside.
func coarser(ctx context.Context, ties *model.Adjacency, p Partition) (divisions [][]int32) {
	own := slices.Clone(p.Of)
	for user, c := range own {
		own[user] = max(c, 0) // those who are left out have no ties
	}
	s := newLeiden(ctx, p.Count, ties.Entries(), DefaultSeed)
	communities, last := s.merge(levelOf(ties), own, p.Count), p.Count
	divisions = append(divisions, own)
	for _, times := range []int64{4, 16} {
		joined := identity(p.Count)
		s.scale = times * int64(ties.Entries())
		s.improve(communities, joined)
		if count := renumber(joined); count < last {
			sets := make([]int32, len(own))
			for user, c := range own {
				sets[user] = joined[c]
			}
			divisions, last = append(divisions, sets), count
		}
	}
	return divisions
}

// distrustedUsers returns, as one set each, those of whom at least a half, a third and a fifth of what is
// said is distrust. A small group hides in a community, but stands out among these.
func (s *closedSearch) distrustedUsers() (divisions [][]int32) {
	if s.links.Distrusts.Entries() == 0 {
		return nil
	}
	for _, trustsPerDistrust := range []int32{1, 2, 4} {
		set := slices.Repeat([]int32{None}, len(s.followers))
		for user, followers := range s.followers {
			if n := s.mentions[user] - followers; n > 0 && n*trustsPerDistrust >= followers {
				set[user] = 0
			}
		}
		divisions = append(divisions, set)
	}
	return divisions
}

// choose keeps, of groups that overlap, the most distrusted, or else the one with most trust inside. It leaves out
// the main body of the network, whose outsiders are too few to judge it. Distrusted groups do not count as such outsiders.
func (s *closedSearch) choose() (chosen []Group) {
	surplus := func(g Group) int {
		if !g.Distrusted() {
			return -1
		}
		return g.Distrust - g.Trust
	}
	slices.SortStableFunc(s.found, func(a, b Group) int { return cmp.Or(surplus(b)-surplus(a), b.Inside-a.Inside) })
	all := extent{s.inCircles, s.links.Trusts.Entries()}
	taken, undoubted := make([]bool, len(s.links.Users)), all
	for _, g := range s.found {
		own, whole := s.extentOf(g), undoubted
		if g.Distrusted() {
			whole = all
		}
		if own.isMainBodyOf(whole, g.Received) || slices.ContainsFunc(g.Users, func(u model.UserID) bool { return taken[u] }) {
			continue
		}
		for _, user := range g.Users {
			taken[user] = true
		}
		if chosen = append(chosen, g); g.Distrusted() {
			undoubted = extent{undoubted.inCircles - own.inCircles, undoubted.trusts - own.trusts}
		}
	}
	return chosen
}

// An extent is how much of a network some users make up: how many of them are in circles of trust, and how much trust they give.
type extent struct{ inCircles, trusts int }

func (s *closedSearch) extentOf(g Group) extent {
	e := extent{inCircles: len(g.Users)}
	for _, user := range g.Users {
		e.trusts += len(s.links.Trusts.Of(user))
	}
	return e
}

// isMainBodyOf reports whether e has most of the trust and nine tenths of the users. Three quarters of the
// users will do for a group that gets little trust only because its outsiders have little to give.
func (e extent) isMainBodyOf(whole extent, r Received) bool {
	known := !r.Distrusted() && r.Trust > 0 && hardlyKnown*r.Trust >= whole.trusts-e.trusts
	return (10*e.inCircles > 9*whole.inCircles || known && 4*e.inCircles > 3*whole.inCircles) && 2*e.trusts > whole.trusts
}
