package trust

import (
	"maps"

	"github.com/bloomvine/bloomvine/model"
)

// Graph reads the whole context. The graph has ids of its own, which [model.Graph.Find] gives for a name.
func (v *View) Graph() (*model.Graph, error) { return v.graphAfter(&Batch{}) }

// graphAfter reads the context as it would be after a batch.
func (v *View) graphAfter(batch *Batch) (*model.Graph, error) {
	users, err := v.Users()
	if err != nil {
		return nil, err
	}
	rows := &model.Rows{Context: v.header.Context, Users: append(users, batch.NewUsers...)}
	if rows.Labels, err = v.Labels(); err != nil {
		return nil, err
	}
	if len(batch.Labels) > 0 {
		rows.Labels = maps.Collect(maps.All(rows.Labels)) // the view's own must not change
		maps.Copy(rows.Labels, batch.Labels)
	}
	err = eachAfter(v.snapshot.EachWithdrawal, batch.Withdrawals, func(pair Pair, when model.Time) {
		if when.Known() {
			rows.Withdraw(pair.From, pair.To, when)
		}
	})
	if err != nil {
		return nil, err
	}
	listsOf := map[model.StoredID]*model.Lists[model.StoredID]{}
	err = eachAfter(v.snapshot.EachLists, batch.Lists, func(author model.StoredID, lists *model.Lists[model.StoredID]) {
		listsOf[author] = lists
		for _, l := range *lists {
			if l.Author = author; l.Time.Known() {
				rows.Lists = append(rows.Lists, model.ConvertList(l, func(id model.StoredID) model.UserID { return model.UserID(id) }))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	err = eachAfter(v.snapshot.EachStatements, batch.Statements, func(author model.StoredID, said model.StoredStatements) {
		lists := listsOf[author]
		for _, s := range said {
			if lists == nil || !lists.Listing(s.To).Any() { // settling makes the others from the lists
				rows.Add(model.Edge{From: model.UserID(author), To: model.UserID(s.To), Weight: s.Weight, Time: s.Time})
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return rows.Settle(), nil
}

// eachAfter visits the records of one kind that are stored, with those that a batch writes in their place.
func eachAfter[K comparable, V any](stored func(func(K, V) error) error, written map[K]V, visit func(K, V)) error {
	for key, value := range written {
		visit(key, value)
	}
	return stored(func(key K, value V) error {
		if _, replaced := written[key]; !replaced {
			visit(key, value)
		}
		return nil
	})
}
