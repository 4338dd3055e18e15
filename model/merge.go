package model

import (
	"cmp"
	"maps"
	"slices"
)

// Rows returns rows that settle into g again. The caller may add to them.
func (g *Graph) Rows() *Rows {
	r := &Rows{Context: g.Context, Users: slices.Clone(g.Users)}
	ids := make([]UserID, len(g.Users))
	for u := range ids {
		ids[u] = UserID(u)
	}
	r.addGraph(g, ids, func(Change) bool { return true }, func(Edge) bool { return true })
	return r
}

// addGraph appends what g holds, under other ids. It takes only the withdrawals and the statements that the two functions admit.
func (r *Rows) addGraph(g *Graph, ids []UserID, admitWithdrawal func(Change) bool, admit func(Edge) bool) {
	// The withdrawals come first, since a list may have spoken of the same pair since.
	for _, w := range g.withdrawals {
		if admitWithdrawal(w) {
			r.Withdraw(w.From, w.To, w.Time)
		}
	}
	for author := range UserID(len(g.Users)) {
		lists := g.ListsOf(author)
		for s := range g.Said(author) {
			if e := (Edge{From: ids[author], To: ids[s.To], Weight: s.Weight, Time: s.Time}); !lists.Listing(s.To).Any() && admit(e) {
				r.Add(e)
			}
		}
		for _, l := range lists {
			if l.Time.Known() {
				r.Lists = append(r.Lists, ConvertList(l, func(user UserID) UserID { return ids[user] }))
			}
		}
	}
	if r.Labels == nil {
		r.Labels = maps.Clone(g.Labels)
		return
	}
	for name, label := range g.Labels {
		r.Labels.Put(name, label)
	}
}

// Merge returns what g becomes when a newer graph is loaded into it. Where both speak of
// one pair and both have a time, the times decide, and otherwise the newer graph does.
// It also returns how many of the newer graph's statements, withdrawals and lists lose by their times.
func (g *Graph) Merge(newer *Graph) (merged *Graph, outdated int) {
	r := g.Rows()
	r.Context = newer.Context
	ids := make([]UserID, len(newer.Users))
	for u, name := range newer.Users {
		var found bool
		if ids[u], found = g.Find(name); !found {
			ids[u], r.Users = UserID(len(r.Users)), append(r.Users, name)
		}
	}
	listsOf := map[UserID][]*List[UserID]{}
	older := slices.Clone(r.Lists)
	for i, l := range older {
		listsOf[l.Author] = append(listsOf[l.Author], &older[i])
	}
	r.Lists = nil
	// from and to are ids in r, where g's users come first. Anybody else has an id past theirs.
	admit := func(c Change, from, to UserID) bool {
		if c.Time.Known() && c.Time.Before(g.timeOf(c, from, to)) {
			outdated++
			return false
		}
		// The row is newer than the old lists, so they lose its subject. Otherwise settling could bring back what the row withdraws.
		for _, l := range listsOf[from] {
			l.Members = slices.DeleteFunc(l.Members, func(member UserID) bool { return member == to })
		}
		return true
	}
	idOf := func(name Name) UserID {
		if id, found := g.Find(name); found {
			return id
		}
		return UserID(len(g.Users))
	}
	r.addGraph(newer, ids,
		func(w Change) bool { return admit(w, idOf(w.From), idOf(w.To)) },
		func(e Edge) bool { return admit(r.Change(e), e.From, e.To) })
	for _, l := range r.Lists {
		if int(l.Author) < len(g.Users) && !l.Replaces(g.ListsOf(l.Author)[l.Kind]) {
			outdated++
		}
	}
	r.Lists = append(older, r.Lists...)
	return r.Settle(), outdated
}

// timeOf returns the time of g's statement about the pair of a change or, if there is none, of its withdrawal.
// from and to are the pair's ids, which may be past those of g's users.
func (g *Graph) timeOf(c Change, from, to UserID) Time {
	if int(max(from, to)) < len(g.Users) && g.About(from, to).Weight != 0 {
		return g.About(from, to).Time
	}
	if i, found := slices.BinarySearchFunc(g.withdrawals, c, byPair); found {
		return g.withdrawals[i].Time
	}
	return Time{}
}

func byPair(a, b Change) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.To, b.To)) }

// Updates returns g as a stream would bring it. That leaves out any user who is in no statement or list.
func (g *Graph) Updates() (updates []Update) {
	r := g.Rows()
	for _, w := range r.Withdrawals {
		updates = append(updates, w.Change())
	}
	for e := range r.Edges() {
		updates = append(updates, r.Change(e))
	}
	for _, l := range r.Lists {
		updates = append(updates, ListUpdate(ConvertList(l, func(user UserID) Name { return r.Users[user] })))
	}
	for user, label := range r.Labels {
		updates = append(updates, LabelUpdate{user, label})
	}
	return updates
}

// Plus returns g with more users, and with statements of which each is by or about one of those. The new users
// take the ids after g's in the edges, whose pairs must be distinct. Unlike [Graph.Merge], it needs no memory
// beyond its result. The lists are left out, and what they say stays as plain statements.
func (g *Graph) Plus(users []Name, edges []Edge) *Graph {
	sum := &Graph{Context: g.Context, Labels: g.Labels, withdrawals: g.withdrawals}
	var ids []UserID
	sum.Users, ids = sortNames(slices.Concat(g.Users, users))
	added := make([]Statements, len(sum.Users))
	weighted, timed := g.weights != nil, g.times != nil
	for _, e := range edges {
		added[ids[e.From]] = append(added[ids[e.From]], Statement{To: ids[e.To], Weight: e.Weight, Time: e.Time})
		weighted, timed = weighted || e.Weight != DefaultWeight, timed || e.Time.Known()
	}
	sum.columns, sum.starts = newColumns(g.Len()+len(edges), weighted, timed), make([]int, 1, len(sum.Users)+1)
	var said Statements
	for author, old := UserID(0), UserID(0); int(author) < len(sum.Users); author++ {
		if said = said[:0]; int(old) < len(g.Users) && ids[old] == author {
			said, old = g.AppendStatements(said, old), old+1
		}
		for i := range said {
			said[i].To = ids[said[i].To]
		}
		if said = append(said, added[author]...); len(added[author]) > 0 {
			slices.SortFunc(said, func(a, b Statement) int { return cmp.Compare(a.To, b.To) })
		}
		for i, s := range said {
			sum.set(sum.starts[author]+i, s)
		}
		sum.starts = append(sum.starts, sum.starts[author]+len(said))
	}
	return sum
}
