package trust

import (
	"context"
	"runtime"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/bloomvine/bloomvine/model"
)

// An adjacency is a list of users for each user, packed for counting many maps.
type adjacency = model.AdjacencyOf[model.StoredID]

func newAdjacency(lists, entries int) *adjacency {
	return new(model.NewAdjacency[model.StoredID](lists, entries))
}

// trustmapsOf gives the graph's users the ids that they will be stored under.
func trustmapsOf(g *model.Graph) *adjacency {
	trusts := newAdjacency(len(g.Users), g.Len())
	for user := range model.UserID(len(g.Users)) {
		weights := g.Weights(user)
		for i, to := range g.Subjects(user) {
			if stanceAt(weights, i) == Trusting {
				trusts.Add(model.StoredID(to))
			}
		}
		trusts.EndLists(int(user) + 1)
	}
	return trusts
}

// adjacencies reads whom each user of the context trusts, and whom they distrust.
func adjacencies[I model.ID](ctx context.Context, v *View) (trusts, distrusts *model.AdjacencyOf[I], err error) {
	users := v.header.Users
	trusts, distrusts = new(model.NewAdjacency[I](users, v.header.Trusts)), new(model.NewAdjacency[I](users, v.header.Distrusts))
	err = v.snapshot.EachStatements(func(user model.StoredID, said model.StoredStatements) error {
		trusts.EndLists(int(user))
		distrusts.EndLists(int(user))
		for _, s := range said {
			if s.Trusts() {
				trusts.Add(I(s.To))
			} else {
				distrusts.Add(I(s.To))
			}
		}
		return ctx.Err()
	})
	trusts.EndLists(users)
	distrusts.EndLists(users)
	return trusts, distrusts, err
}

// authorsOf returns, for each stance, who takes it towards each user.
func authorsOf(g *model.Graph) (authors [2]*adjacency) {
	// A user's count goes two places on, so that the place after theirs can move from their start to their end.
	starts := [2][]int{make([]int, len(g.Users)+2), make([]int, len(g.Users)+2)}
	eachPart(g, func(_ model.UserID, subjects []model.UserID, weights []model.Weight) {
		for i, to := range subjects {
			starts[stanceAt(weights, i)][to+2]++
		}
	})
	var users [2][]model.StoredID
	for stance, starts := range starts {
		for i := range len(g.Users) {
			starts[i+2] += starts[i+1]
		}
		users[stance] = make([]model.StoredID, starts[len(g.Users)+1])
		authors[stance] = new(model.AdjacencyFrom(starts[:len(g.Users)+1], users[stance]))
	}
	eachPart(g, func(from model.UserID, subjects []model.UserID, weights []model.Weight) {
		for i, to := range subjects {
			stance := stanceAt(weights, i)
			next := &starts[stance][to+1]
			users[stance][*next] = model.StoredID(from)
			*next++
		}
	})
	return authors
}

func stanceAt(weights []model.Weight, i int) Stance {
	if weights == nil {
		return Trusting
	}
	return stanceOf(weights[i])
}

// eachPart visits all statements, in order of author. In a dense graph each core takes those about a range of users, which no other has.
func eachPart(g *model.Graph, visit func(from model.UserID, subjects []model.UserID, weights []model.Weight)) {
	const leastPerAuthor = 50 // statements in a range, for finding it to pay
	users := len(g.Users)
	parts := max(min(2*runtime.GOMAXPROCS(0), g.Len()/max(users, 1)/leastPerAuthor), 1)
	iter.ForEachIdx(make([]struct{}, parts), func(part int, _ *struct{}) {
		for from := range model.UserID(users) {
			subjects, weights := g.Subjects(from), g.Weights(from)
			if parts > 1 {
				first, _ := slices.BinarySearch(subjects, model.UserID(part*users/parts))
				end, _ := slices.BinarySearch(subjects, model.UserID((part+1)*users/parts))
				if subjects = subjects[first:end]; weights != nil {
					weights = weights[first:end]
				}
			}
			visit(from, subjects, weights)
		}
	})
}

// entriesBound returns the most entries that a viewer's map could have.
func entriesBound(trusts *adjacency, viewer model.StoredID) int {
	votes := 0
	for _, friend := range trusts.Of(viewer) {
		votes += len(trusts.Of(friend))
	}
	return min(votes, trusts.Len())
}
