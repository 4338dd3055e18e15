package model

import "slices"

// An AdjacencyOf is a list of users for each user, packed for many passes over them all.
// Its zero value has no lists.
type AdjacencyOf[I ID] struct {
	starts []int // user u's list is users[starts[u]:starts[u+1]]
	users  []I
}

// An Adjacency holds the users of a [Graph].
type Adjacency = AdjacencyOf[UserID]

// NewAdjacency returns one with no lists, and with room for so many, of so many entries in all.
func NewAdjacency[I ID](lists, entries int) AdjacencyOf[I] {
	return AdjacencyOf[I]{make([]int, 1, lists+1), make([]I, 0, entries)}
}

// AdjacencyFrom takes over lists that are packed already: user u's is users[starts[u]:starts[u+1]].
func AdjacencyFrom[I ID](starts []int, users []I) AdjacencyOf[I] {
	return AdjacencyOf[I]{starts, users}
}

// Add appends a user to the list that is being made.
func (a *AdjacencyOf[I]) Add(user I) { a.users = append(a.users, user) }

// EndLists ends the list that is being made, and adds empty ones until there are n.
func (a *AdjacencyOf[I]) EndLists(n int) {
	for len(a.starts) <= n {
		a.starts = append(a.starts, len(a.users))
	}
}

// Len returns the number of lists.
func (a *AdjacencyOf[I]) Len() int { return max(len(a.starts)-1, 0) }

// Entries returns the length of all lists together.
func (a *AdjacencyOf[I]) Entries() int { return len(a.users) }

// Of returns a user's list. The caller must not change it.
func (a *AdjacencyOf[I]) Of(user I) []I { return a.users[a.starts[user]:a.starts[user+1]] }

// Span returns where a user's list lies among all the entries, for a column that goes with them.
func (a *AdjacencyOf[I]) Span(user I) (from, to int) { return a.starts[user], a.starts[user+1] }

// Holds reports whether a user's list, which must be in order, holds another.
func (a *AdjacencyOf[I]) Holds(user, other I) bool {
	_, found := slices.BinarySearch(a.Of(user), other)
	return found
}

// Mentions returns how many lists hold each user.
func (a *AdjacencyOf[I]) Mentions() []int32 {
	counts := make([]int32, a.Len())
	for _, user := range a.users {
		counts[user]++
	}
	return counts
}

// Undirected returns, for each user, all whose lists hold them or whom their own list holds,
// once each and in order. The lists must be in order.
func (a *AdjacencyOf[I]) Undirected() *AdjacencyOf[I] {
	n := a.Len()
	both := &AdjacencyOf[I]{make([]int, n+1), make([]I, 2*len(a.users))}
	// Those who mention a user go at the end of that user's room, and are merged from there towards its start.
	next, end := make([]int, n), 0
	for user, mentions := range a.Mentions() {
		next[user] = end + len(a.Of(I(user)))
		end = next[user] + int(mentions)
	}
	for user := range I(n) {
		for _, other := range a.Of(user) {
			both.users[next[other]] = user
			next[other]++
		}
	}
	merged, start := both.users[:0], 0
	for user, end := range next {
		own := a.Of(I(user))
		merged, start = appendUnion(merged, own, both.users[start+len(own):end]), end
		both.starts[user+1] = len(merged)
	}
	both.users = merged
	return both
}

func appendUnion[I ID](to, a, b []I) []I {
	i, j := 0, 0
	for i < len(a) && j < len(b) {
		x, y := a[i], b[j]
		if to = append(to, min(x, y)); x <= y {
			i++
		}
		if y <= x {
			j++
		}
	}
	return append(append(to, a[i:]...), b[j:]...)
}
