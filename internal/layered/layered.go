// Package layered orders the items of a drawing in layers, so that few of its lines cross.
// The explorer's drawings and exported pictures both use it.
//
// A line joins two items of one layer, or of two that are next to each other. It runs in a channel: the gap below some layer.
package layered

// A Place is a layer, and a position in it from the left.
type Place struct{ Layer, Position int }

// Circumference is more than twice the items of any layer.
const Circumference = 1 << 16

// Along returns how far a place is along the edge of a channel, which runs rightwards through the upper layer and back through the lower.
func (p Place) Along(channel int) int {
	if p.Layer == channel {
		return p.Position
	}
	return Circumference - 1 - p.Position
}

// A Drawing is items in their first order, which they keep unless another has fewer crossings.
type Drawing struct {
	// Sizes is the number of items in each layer.
	Sizes []int
	Lines [][2]Place
	// ClosedBelow lists the layers whose level lines have to run above them.
	ClosedBelow []int
}

// An Order is the best that was found for a [Drawing].
type Order struct {
	// Layers holds the first positions of each layer's items, from left to right.
	Layers [][]int
	// Ways has one for each line.
	Ways []Way
}

// A Way is where a line runs: in a channel, unless it leads directly to the next item of its layer.
type Way struct {
	Direct  bool
	Channel int
}

// Order searches for a good order, always in the same way. It reports false if it finds none with so few crossings.
func (d Drawing) Order(mostCrossings int) (best Order, found bool) {
	o := newOrderer(d)
	if o.leastCrossings() > mostCrossings {
		return best, false
	}
	o.search()
	if o.cost()/o.crossingCost > mostCrossings {
		return best, false
	}
	best.Layers = make([][]int, len(o.layers))
	for i, items := range o.layers {
		for _, it := range items {
			best.Layers[i] = append(best.Layers[i], it.first)
		}
	}
	for _, s := range o.segments {
		best.Ways = append(best.Ways, s.Way)
	}
	return best, true
}
