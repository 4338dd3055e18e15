package trust

import (
	"runtime"
	"slices"

	"github.com/sourcegraph/conc/iter"

	"github.com/bloomvine/bloomvine/model"
)

// An adjacency is a list of users for each user, packed for counting many maps.
type adjacency struct {
	starts []int // user u's list is users[starts[u]:starts[u+1]]
	users  []model.StoredID
}

func (a adjacency) len() int { return len(a.starts) - 1 }

func (a adjacency) of(user model.StoredID) []model.StoredID {
	return a.users[a.starts[user]:a.starts[user+1]]
}

// add appends the trustmap of a user, whose id must be above those added before.
func (a *adjacency) add(user model.StoredID, statements model.StoredStatements) {
	a.pad(int(user))
	for _, s := range statements {
		if s.Trusts() {
			a.users = append(a.users, s.To)
		}
	}
}

// pad closes the lists of the first so many users.
func (a *adjacency) pad(users int) {
	for len(a.starts) <= users {
		a.starts = append(a.starts, len(a.users))
	}
}

func trustmapsOf(g *model.Graph) adjacency {
	a := adjacency{starts: make([]int, 0, len(g.Users)+1), users: make([]model.StoredID, 0, g.Len())}
	for user := range model.UserID(len(g.Users)) {
		a.pad(int(user))
		weights := g.Weights(user)
		for i, to := range g.Subjects(user) {
			if weights == nil || weights[i] > 0 {
				a.users = append(a.users, model.StoredID(to))
			}
		}
	}
	a.pad(len(g.Users))
	return a
}

// trustmaps reads every trustmap of the context.
func (v *View) trustmaps() (adjacency, error) {
	a := adjacency{starts: make([]int, 0, v.header.Users+1), users: make([]model.StoredID, 0, v.header.Trusts)}
	err := v.snapshot.EachStatements(func(user model.StoredID, statements model.StoredStatements) error {
		a.add(user, statements)
		return nil
	})
	a.pad(v.header.Users)
	return a, err
}

// authorsOf returns, for each stance, who takes it towards each user.
func authorsOf(g *model.Graph) (authors [2]adjacency) {
	// A user's count goes two places on, so that the place after theirs can move from their start to their end.
	starts := [2][]int{make([]int, len(g.Users)+2), make([]int, len(g.Users)+2)}
	eachPart(g, func(_ model.UserID, subjects []model.UserID, weights []model.Weight) {
		for i, to := range subjects {
			starts[stanceAt(weights, i)][to+2]++
		}
	})
	for stance, starts := range starts {
		for i := range len(g.Users) {
			starts[i+2] += starts[i+1]
		}
		authors[stance] = adjacency{starts: starts[:len(g.Users)+1], users: make([]model.StoredID, starts[len(g.Users)+1])}
	}
	eachPart(g, func(from model.UserID, subjects []model.UserID, weights []model.Weight) {
		for i, to := range subjects {
			stance := stanceAt(weights, i)
			next := &starts[stance][to+1]
			authors[stance].users[*next] = model.StoredID(from)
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
func (a adjacency) entriesBound(viewer model.StoredID) int {
	votes := 0
	for _, friend := range a.of(viewer) {
		votes += len(a.of(friend))
	}
	return min(votes, a.len())
}
