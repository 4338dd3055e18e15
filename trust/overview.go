package trust

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/internal/components"
)

// An Overview describes the shape of a whole context.
type Overview struct {
	// Trustmaps, Followers and Maps tell how many users each user trusts, is
	// trusted by, and has in their computed map.
	Trustmaps, Followers, Maps Distribution
	// MostTrusted and MostDistrusted are by count and then by name. No count is 0.
	MostTrusted, MostDistrusted []Leader
	// Reciprocity is the share of trust that is returned, from 0 to 1.
	Reciprocity float64
	// Components is how many parts trust joins the users into, whichever way it points, and
	// LargestComponent the users of the largest. A user without any trust is a part alone.
	Components, LargestComponent int
	// LargestStrong is the size of the largest set in which everyone reaches everyone along trust.
	LargestStrong int
}

// A Leader is a user, and how many trust or distrust them.
type Leader struct {
	Name  model.Name `json:"user"`
	Count int        `json:"count"`
}

// Overview reads all the statements of the context, and names up to so many leaders of each kind.
func (v *View) Overview(ctx context.Context, leaders int) (o Overview, err error) {
	users := v.header.Users
	trusts := adjacency{starts: make([]int, 0, users+1), users: make([]model.StoredID, 0, v.header.Trusts)}
	distrusts := adjacency{starts: make([]int, 0, users+1)}
	err = v.snapshot.EachStatements(func(user model.StoredID, said model.StoredStatements) error {
		trusts.add(user, said)
		distrusts.pad(int(user))
		for _, s := range said {
			if !s.Trusts() {
				distrusts.users = append(distrusts.users, s.To)
			}
		}
		return ctx.Err()
	})
	if err != nil {
		return o, err
	}
	trusts.pad(users)
	distrusts.pad(users)

	sizes, err := newMapSizer(trusts, distrusts).sizes(ctx, 0, users)
	if err != nil {
		return o, err
	}
	followers := trusts.mentions()
	o.Trustmaps, o.Followers, o.Maps = distribution(trusts.sizes()), distribution(followers), distribution(sizes)
	o.Reciprocity = trusts.reciprocity()
	if users > 0 {
		weak := components.Weak(users, trusts.of)
		_, strong := components.Strong(users, trusts.of, nil)
		o.Components, o.LargestComponent, o.LargestStrong = len(weak), slices.Max(weak), slices.Max(strong)
	}
	if o.MostTrusted, err = v.leaders(followers, leaders); err != nil {
		return o, err
	}
	o.MostDistrusted, err = v.leaders(distrusts.mentions(), leaders)
	return o, err
}

func (v *View) leaders(mentions []int32, n int) (leaders []Leader, err error) {
	var counts model.Counts
	for user, count := range mentions {
		if count > 0 {
			counts = append(counts, model.Count{User: model.StoredID(user), Vouchers: count})
		}
	}
	entries, err := v.page([]model.Counts{counts}, Query{Limit: n})
	for _, e := range entries {
		leaders = append(leaders, Leader{Name: e.Name, Count: e.Vouchers})
	}
	return leaders, err
}

// sizes returns the length of each user's list.
func (a adjacency) sizes() []int32 {
	sizes := make([]int32, a.len())
	for user := range sizes {
		sizes[user] = int32(a.starts[user+1] - a.starts[user])
	}
	return sizes
}

// mentions returns how many lists hold each user.
func (a adjacency) mentions() []int32 {
	counts := make([]int32, a.len())
	for _, user := range a.users {
		counts[user]++
	}
	return counts
}

func (a adjacency) reciprocity() float64 {
	returned := 0
	for user := range model.StoredID(a.len()) {
		for _, other := range a.of(user) {
			if other > user {
				break // each pair is met from its later end
			}
			if _, found := slices.BinarySearch(a.of(other), user); found {
				returned += 2
			}
		}
	}
	return float64(returned) / float64(max(len(a.users), 1))
}
