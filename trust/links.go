package trust

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// Links reads who trusts and distrusts whom, which is several times quicker than [View.Graph] and gives users the same ids.
func (v *View) Links(ctx context.Context) (*model.Links, error) {
	names, err := v.Users()
	if err != nil {
		return nil, err
	}
	trusts, distrusts, err := adjacencies[model.UserID](ctx, v)
	if err != nil {
		return nil, err
	}
	if v.header.Sorted == len(names) {
		return &model.Links{Users: names, Trusts: *trusts, Distrusts: *distrusts}, nil
	}
	order, err := v.UsersByName()
	if err != nil {
		return nil, err
	}
	ids, sorted := make([]model.UserID, len(names)), make([]model.Name, len(names))
	for id, stored := range order {
		ids[stored], sorted[id] = model.UserID(id), names[stored]
	}
	return &model.Links{Users: sorted, Trusts: renumbered(trusts, order, ids), Distrusts: renumbered(distrusts, order, ids)}, nil
}

// renumbered takes lists by stored id in another order. ids is the inverse of that order.
func renumbered(stored *model.Adjacency, order []model.StoredID, ids []model.UserID) model.Adjacency {
	lists := model.NewAdjacency[model.UserID](len(order), stored.Entries())
	for id, user := range order {
		for _, other := range stored.Of(model.UserID(user)) {
			lists.Add(ids[other])
		}
		lists.EndLists(id + 1)
		slices.Sort(lists.Of(model.UserID(id)))
	}
	return lists
}
