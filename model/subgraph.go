package model

// Without returns g with the same users and ids, less some statements. Those must be in the order of [Graph.Edges].
func (g *Graph) Without(removed []Edge) *Graph {
	rest := &Graph{Context: g.Context, Users: g.Users, Labels: g.Labels, starts: make([]int, len(g.starts))}
	rest.columns = newColumns(g.Len(), g.weights != nil, g.times != nil)
	statements := 0
	for u := range UserID(len(g.Users)) {
		for s := range g.Said(u) {
			if len(removed) > 0 && removed[0].From == u && removed[0].To == s.To {
				removed = removed[1:]
				continue
			}
			rest.set(statements, s)
			statements++
		}
		rest.starts[u+1] = statements
	}
	rest.truncate(statements)
	return rest
}

// Mirrored reports whether g is a network without directions, but for a few changes: 99 in 100
// of its statements are returned with the same weight.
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
