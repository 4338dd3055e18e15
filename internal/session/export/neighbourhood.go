package export

import "github.com/bloomvine/bloomvine/model"

// Neighbourhood returns the part of g around one user: all who trust or distrust
// them, those they distrust, everyone within so many steps of trust, and all
// statements among these. With two steps or more, the user's computed map is as in g.
func Neighbourhood(g *model.Graph, user model.UserID, steps int) *model.Graph {
	near := make([]bool, len(g.Users))
	for u := range model.UserID(len(near)) {
		near[u] = u == user || g.About(u, user).Weight != 0
	}
	for s := range g.Said(user) {
		near[s.To] = true
	}
	for _, ring := range Rings(g, user, steps) {
		for _, u := range ring {
			near[u] = true
		}
	}
	return g.Among(near)
}

// Rings returns those whom a user reaches in one step of trust, in two, and so on up to so many. No way leads through somebody they distrust.
func Rings(g *model.Graph, user model.UserID, steps int) (rings [][]model.UserID) {
	seen := make([]bool, len(g.Users))
	seen[user] = true
	for s := range g.Said(user) {
		seen[s.To] = !s.Trusts()
	}
	for ring := []model.UserID{user}; len(ring) > 0 && len(rings) < steps; rings = append(rings, ring) {
		var next []model.UserID
		for _, u := range ring {
			for s := range g.Said(u) {
				if s.Trusts() && !seen[s.To] {
					seen[s.To], next = true, append(next, s.To)
				}
			}
		}
		ring = next
	}
	return rings
}
