package model

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sort"
)

// A Graph is a whole context in memory, with one statement for each pair.
// Its users are in byte order of name, so comparing ids compares names.
// Nothing changes a Graph once it is made.
type Graph struct {
	Context Context
	// Users is indexed by [UserID].
	Users  []Name
	Labels Labels

	// User u's statements are at starts[u]:starts[u+1] of each column.
	starts []int
	columns
	// lists are in order of author, and withdrawals of author and subject.
	lists       []Lists[UserID]
	withdrawals []Change
	// fault is what was wrong with the network that it came from.
	fault error
}

// Validate says why g may not be stored, or returns nil. It can fail only if g
// came neither from a file nor from a [Builder].
func (g *Graph) Validate() error {
	if g == nil || len(g.starts) != len(g.Users)+1 {
		return errors.New("a graph must come from Network.Settle, and keep its users")
	}
	if err := Name(g.Context).Validate(); err != nil {
		return fmt.Errorf("the context: %w", err)
	}
	for u, name := range g.Users {
		if err := name.Validate(); err != nil {
			return err
		}
		if u > 0 && g.Users[u-1] >= name {
			return fmt.Errorf("the name %q comes twice, or was changed after Network.Settle", name)
		}
		if g.About(UserID(u), UserID(u)).Weight != 0 {
			return Change{From: name, To: name}.Validate()
		}
	}
	if i := slices.IndexFunc(g.weights, func(w Weight) bool { return !w.Finite() }); i >= 0 {
		return fmt.Errorf("the weight %v for %q is not a finite number", g.weights[i], g.Users[g.to[i]])
	}
	for name, label := range g.Labels {
		if err := (LabelUpdate{name, label}).Validate(); err != nil {
			return err
		}
	}
	for _, w := range g.withdrawals {
		if err := w.Validate(); err != nil {
			return err
		}
	}
	return g.fault
}

// Find returns the id of the user with this name.
func (g *Graph) Find(name Name) (UserID, bool) {
	id, found := slices.BinarySearch(g.Users, name)
	return UserID(id), found
}

// Statements returns a copy of what user says.
func (g *Graph) Statements(user UserID) Statements {
	return g.AppendStatements(nil, user)
}

// AppendStatements appends what user says.
func (g *Graph) AppendStatements(to Statements, user UserID) Statements {
	to = slices.Grow(to, len(g.Subjects(user)))
	for s := range g.Said(user) {
		to = append(to, s)
	}
	return to
}

// Said yields what user says, in order of subject.
func (g *Graph) Said(user UserID) iter.Seq[Statement] {
	return func(yield func(Statement) bool) {
		for i := g.starts[user]; i < g.starts[user+1]; i++ {
			if !yield(g.at(i)) {
				return
			}
		}
	}
}

// About returns what one user says about another. Its Weight is 0 if nothing.
func (g *Graph) About(from, to UserID) Statement {
	if i, found := slices.BinarySearch(g.Subjects(from), to); found {
		return g.at(g.starts[from] + i)
	}
	return Statement{To: to}
}

// Subjects returns everyone whom user says anything about, in order. The caller must not change it.
func (g *Graph) Subjects(user UserID) []UserID {
	return g.to[g.starts[user]:g.starts[user+1]:g.starts[user+1]]
}

// Weights returns the weight for each of [Graph.Subjects], or nil if every weight in
// the graph is [DefaultWeight]. The caller must not change it.
func (g *Graph) Weights(user UserID) []Weight {
	if g.weights == nil {
		return nil
	}
	return g.weights[g.starts[user]:g.starts[user+1]:g.starts[user+1]]
}

// Trusted returns the size of a user's trustmap.
func (g *Graph) Trusted(user UserID) int {
	n := len(g.Subjects(user))
	for _, weight := range g.Weights(user) {
		if weight < 0 {
			n--
		}
	}
	return n
}

// Len returns the number of statements.
func (g *Graph) Len() int { return len(g.to) }

// Edges yields every statement, in byte order of author and then of target.
func (g *Graph) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for u := range UserID(len(g.Users)) {
			for s := range g.Said(u) {
				if !yield(Edge{From: u, To: s.To, Weight: s.Weight, Time: s.Time}) {
					return
				}
			}
		}
	}
}

// Network returns the users and statements, which the caller may change.
func (g *Graph) Network() *Network {
	edges := slices.AppendSeq(make([]Edge, 0, g.Len()), g.Edges())
	return &Network{Context: g.Context, Users: slices.Clone(g.Users), Edges: edges}
}

// Lists returns the lists of those who have any, in order of author. What they say is
// among the statements. The caller must not change them.
func (g *Graph) Lists() []Lists[UserID] { return g.lists }

// ListsOf returns one user's lists, which are zero if they have none.
func (g *Graph) ListsOf(user UserID) Lists[UserID] {
	if i, found := g.findLists(user); found {
		return g.lists[i]
	}
	return Lists[UserID]{}
}

func (g *Graph) findLists(user UserID) (position int, found bool) {
	return sort.Find(len(g.lists), func(i int) int { return cmp.Compare(user, g.lists[i][0].Author) })
}

// Withdrawals returns those that no later statement has replaced, in order of name. Their
// users need not be the graph's. The caller must not change them.
func (g *Graph) Withdrawals() []Change { return g.withdrawals }

// Totals counts what a context holds.
type Totals struct {
	Users, Trusts, Distrusts int
}

// Totals counts the users and each kind of statement.
func (g *Graph) Totals() Totals {
	t := Totals{Users: len(g.Users)}
	for u := range g.Users {
		t.Trusts += g.Trusted(UserID(u))
	}
	t.Distrusts = g.Len() - t.Trusts
	return t
}

// Widest returns the user with the largest trustmap, and its size.
func (g *Graph) Widest() (user UserID, size int) {
	for u := range g.Users {
		if n := g.Trusted(UserID(u)); n > size {
			user, size = UserID(u), n
		}
	}
	return user, size
}

// Mirrored reports whether g is, in effect, a network without directions: for at least 99 in 100
// of its statements, the subject says the same about the author.
func (g *Graph) Mirrored() bool {
	spare := g.Len() / 100
	for e := range g.Edges() {
		if g.About(e.To, e.From).Weight == e.Weight {
			continue
		}
		if spare--; spare < 0 {
			return false
		}
	}
	return true
}
