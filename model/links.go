package model

import "slices"

// Links are who trusts and who distrusts whom in a whole context: a [Graph] without its weights and
// times, in a fifth of the memory. Users have the same ids as in the graph, and every list is in order.
type Links struct {
	// Users is indexed by [UserID], and in byte order.
	Users             []Name
	Trusts, Distrusts Adjacency
}

// Links returns the signs of g's statements.
func (g *Graph) Links() *Links {
	totals := g.Totals()
	l := &Links{g.Users, NewAdjacency[UserID](totals.Users, totals.Trusts), NewAdjacency[UserID](totals.Users, totals.Distrusts)}
	for user := range UserID(len(g.Users)) {
		for s := range g.Said(user) {
			l.Add(s.To, s.Weight)
		}
		l.EndLists(int(user) + 1)
	}
	return l
}

// Add adds a statement by the user whose lists are being made.
func (l *Links) Add(to UserID, weight Weight) {
	if weight > 0 {
		l.Trusts.Add(to)
	} else {
		l.Distrusts.Add(to)
	}
}

// EndLists is [Adjacency.EndLists] for both kinds of list.
func (l *Links) EndLists(n int) {
	l.Trusts.EndLists(n)
	l.Distrusts.EndLists(n)
}

// Names returns the names of some users.
func (l *Links) Names(users []UserID) []Name {
	names := make([]Name, len(users))
	for i, user := range users {
		names[i] = l.Users[user]
	}
	return names
}

// Find returns the id of the user with this name.
func (l *Links) Find(name Name) (UserID, bool) {
	id, found := slices.BinarySearch(l.Users, name)
	return UserID(id), found
}
