// Package export makes what the export command writes, beyond a context's plain statements.
package export

import "github.com/bloomvine/bloomvine/model"

// Neighbourhood returns the part of g around one user: all who trust or distrust
// them, those they distrust, everyone within so many steps of trust, and all
// statements among these. With two steps or more, the user's computed map is as in g.
func Neighbourhood(g *model.Graph, user model.UserID, steps int) *model.Graph {
	near := make([]bool, len(g.Users))
	near[user] = true
	for s := range g.Said(user) {
		near[s.To] = !s.Trusts()
	}
	for ring := []model.UserID{user}; len(ring) > 0 && steps > 0; steps-- {
		var next []model.UserID
		for _, u := range ring {
			for s := range g.Said(u) {
				if s.Trusts() && !near[s.To] {
					near[s.To], next = true, append(next, s.To)
				}
			}
		}
		ring = next
	}
	for u := range near {
		near[u] = near[u] || g.About(model.UserID(u), user).Weight != 0
	}
	return g.Among(near)
}
