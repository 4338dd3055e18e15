package metrics

import (
	"iter"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// distrusted marks whom viewer distrusts.
func (w *Web) distrusted(viewer model.UserID) []bool {
	marks := make([]bool, w.Len())
	if viewer != Everyone {
		for _, s := range w.Graph.Statements(viewer) {
			marks[s.To] = !s.Trusts()
		}
	}
	return marks
}

// Rings groups all whom viewer reaches by their distance: the viewer, their
// trustmap, and so on. No chain passes through a user whom the viewer distrusts.
func (w *Web) Rings(viewer model.UserID) [][]model.UserID {
	return slices.Collect(w.EachRing(viewer))
}

// EachRing yields what [Web.Rings] returns, and looks for a ring only when it is asked for.
// The caller may keep the rings, but not change them while it is asking for more.
func (w *Web) EachRing(viewer model.UserID) iter.Seq[[]model.UserID] {
	return func(yield func([]model.UserID) bool) { w.rings([]model.UserID{viewer}, w.distrusted(viewer))(yield) }
}

// rings walks outward from distinct seeds, around the users marked as seen. It marks those whom it reaches.
func (w *Web) rings(seeds []model.UserID, seen []bool) iter.Seq[[]model.UserID] {
	return func(yield func([]model.UserID) bool) {
		for _, seed := range seeds {
			seen[seed] = true
		}
		reached := make([]model.UserID, w.Len()+1)
		for start, end := 0, copy(reached, seeds); start < end && yield(reached[start:end:end]); {
			ring := reached[start:end]
			start = end
			for _, user := range ring {
				end = addUnseen(w.Trustmap(user), seen, reached, end)
			}
		}
	}
}

// addUnseen marks users as seen, lists those who were not after the first n of reached, and returns the new n.
func addUnseen(users []model.UserID, seen []bool, reached []model.UserID, n int) int {
	for _, user := range users {
		// Always store, so that only the count depends on the mark: a branch here is often mispredicted.
		reached[n] = user
		step := 1
		if seen[user] {
			step = 0
		}
		seen[user], n = true, n+step
	}
	return n
}
