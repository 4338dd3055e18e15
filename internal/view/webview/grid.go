package webview

import (
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
)

// A grid holds the users who are shown in order of place, so that those in a rectangle are found without a look at the rest.
type grid struct {
	corner, perUnit forcelayout.Point // perUnit is squares for a unit of the layout
	side            int
	starts          []int32 // of each square's entries, row by row
	entries         []entry
	// crowded is a density, in users for a unit of area. Nine users in ten are in squares that are no denser.
	crowded float32
}

// An entry has all that drawing needs, so that it reads memory in order.
type entry struct {
	at         forcelayout.Point
	user       model.UserID
	prominence uint32
	ink        Ink
}

func newGrid(s *Scene) grid {
	const usersPerSquare = 12
	side, bounds := int(math.Sqrt(float64(len(s.Users))/usersPerSquare))+1, s.Layout.bounds
	g := grid{
		corner: bounds.Min, perUnit: forcelayout.Point{X: float32(side) / bounds.Size().X, Y: float32(side) / bounds.Size().Y},
		side: side, starts: make([]int32, side*side+2),
	}
	for user, c := range s.Partition.Of {
		if x, y := g.square(s.placing.points[user]); c != community.None {
			g.starts[y*side+x+2]++
		}
	}
	g.crowded = float32(crowdedCount(g.starts)) * g.perUnit.X * g.perUnit.Y
	for i := 2; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.entries = make([]entry, g.starts[len(g.starts)-1])
	for user, c := range s.Partition.Of {
		if at := s.placing.points[user]; c != community.None {
			x, y := g.square(at)
			next := &g.starts[y*side+x+1]
			g.entries[*next] = entry{at, model.UserID(user), s.Prominence(model.UserID(user)), s.inks[user]}
			*next++
		}
	}
	return g
}

// crowdedCount returns the count of the square that is fuller than those of nine users in ten.
func crowdedCount(counts []int32) int32 {
	sorted, all := slices.Sorted(slices.Values(counts)), 0
	for _, n := range counts {
		all += int(n)
	}
	above := 0
	for _, n := range slices.Backward(sorted) {
		if above += int(n); 10*above >= all {
			return n
		}
	}
	return 0
}

func (g *grid) square(p forcelayout.Point) (x, y int) {
	p = p.Sub(g.corner)
	return min(max(int(p.X*g.perUnit.X), 0), g.side-1), min(max(int(p.Y*g.perUnit.Y), 0), g.side-1)
}

// around visits runs of entries, which hold all those in a rectangle and some near it.
func (g *grid) around(r forcelayout.Rect, visit func([]entry)) {
	left, top := g.square(r.Min)
	right, bottom := g.square(r.Max)
	for y := top; y <= bottom; y++ {
		visit(g.entries[g.starts[y*g.side+left]:g.starts[y*g.side+right+1]])
	}
}
