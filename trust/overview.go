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
	trusts, distrusts, err := adjacencies[model.StoredID](ctx, v)
	if err != nil {
		return o, err
	}
	sizes, err := newMapSizer(trusts, distrusts).sizes(ctx, 0, users)
	if err != nil {
		return o, err
	}
	followers := trusts.Mentions()
	o.Trustmaps, o.Followers, o.Maps = distribution(lengths(trusts)), distribution(followers), distribution(sizes)
	o.Reciprocity = reciprocity(trusts)
	if users > 0 {
		weak := components.Weak(users, trusts.Of)
		_, strong := components.Strong(users, trusts.Of, nil)
		o.Components, o.LargestComponent, o.LargestStrong = len(weak), slices.Max(weak), slices.Max(strong)
	}
	if o.MostTrusted, err = v.leaders(followers, leaders); err != nil {
		return o, err
	}
	o.MostDistrusted, err = v.leaders(distrusts.Mentions(), leaders)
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

// lengths returns that of each user's list.
func lengths(a *adjacency) []int32 {
	lengths := make([]int32, a.Len())
	for user := range lengths {
		lengths[user] = int32(len(a.Of(model.StoredID(user))))
	}
	return lengths
}

func reciprocity(a *adjacency) float64 {
	returned := 0
	for user := range model.StoredID(a.Len()) {
		for _, other := range a.Of(user) {
			if other > user {
				break // each pair is met from its later end
			}
			if a.Holds(other, user) {
				returned += 2
			}
		}
	}
	return float64(returned) / float64(max(a.Entries(), 1))
}
