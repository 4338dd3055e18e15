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

// Among returns the users who are marked, with their labels and all statements among them.
func (g *Graph) Among(marked []bool) *Graph {
	part := &Graph{Context: g.Context, starts: []int{0}}
	ids, statements := make([]UserID, len(g.Users)), 0
	for u, name := range g.Users {
		if !marked[u] {
			continue
		}
		ids[u], part.Users, statements = UserID(len(part.Users)), append(part.Users, name), statements+len(g.Subjects(UserID(u)))
		if label, has := g.Labels[name]; has {
			part.Labels.Put(name, label)
		}
	}
	part.columns, statements = newColumns(statements, g.weights != nil, g.times != nil), 0
	for u := range g.Users {
		if !marked[u] {
			continue
		}
		for s := range g.Said(UserID(u)) {
			if marked[s.To] {
				s.To = ids[s.To]
				part.set(statements, s)
				statements++
			}
		}
		part.starts = append(part.starts, statements)
	}
	part.truncate(statements)
	return part
}
