package layered

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	searchBudget = 600
	restarts     = 8
)

// An orderer searches for the order of each layer in which the fewest lines cross.
type orderer struct {
	layers                   [][]*item
	segments, slanted, level []*segment
	closed                   []int
	// chords holds those of each channel, for the order that was last scored.
	chords [][]chord
	// budget is how many more orders may be scored, so that a frame is never late.
	budget int
	// crossingCost outweighs any number of level lines that have to bend.
	crossingCost int

	best     [][]*item
	bestCost int
}

type item struct {
	layer, position, first int
	// neighbours are the items of other layers to which a segment leads.
	neighbours []*item
	// joined is set if a level line leads straight to the next item.
	joined bool
}

type segment struct {
	from, to *item
	Way
}

// A chord is a segment, by how far its ends are round its channel. Two segments have to cross exactly if their chords do.
type chord struct{ low, high int }

func (s *segment) chord(channel int) chord {
	a, b := Place{s.from.layer, s.from.position}.Along(channel), Place{s.to.layer, s.to.position}.Along(channel)
	return chord{min(a, b), max(a, b)}
}

func newOrderer(d Drawing) *orderer {
	o := &orderer{
		layers: make([][]*item, len(d.Sizes)), chords: make([][]chord, len(d.Sizes)),
		closed: d.ClosedBelow, budget: searchBudget, crossingCost: len(d.Lines) + 1,
	}
	for layer, size := range d.Sizes {
		for i := range size {
			o.layers[layer] = append(o.layers[layer], &item{layer: layer, position: i, first: i})
		}
	}
	for _, ends := range d.Lines {
		from, to := o.layers[ends[0].Layer][ends[0].Position], o.layers[ends[1].Layer][ends[1].Position]
		s := &segment{from, to, Way{Channel: min(from.layer, to.layer)}}
		o.segments = append(o.segments, s)
		if from.layer == to.layer {
			o.level = append(o.level, s)
		} else {
			o.slanted = append(o.slanted, s)
			from.neighbours, to.neighbours = append(from.neighbours, to), append(to.neighbours, from)
		}
	}
	return o
}

// search leaves the layers in the best order that it finds.
func (o *orderer) search() {
	o.keep(o.cost())
	random := rand.New(rand.NewPCG(1, 1)) // the same drawing always looks the same
	for try := 0; try <= restarts && o.budget > 0 && o.bestCost >= o.crossingCost; try++ {
		for i := 0; i < len(o.layers) && try > 0; i++ {
			items := o.layers[i]
			random.Shuffle(len(items), func(a, b int) { items[a], items[b] = items[b], items[a] })
			number(items)
		}
		o.sweep()
		o.sift()
	}
	o.restore()
	o.sift()
	o.restore()
}

// leastCrossings is a quick bound: without a crossing, two layers have fewer joined pairs than items.
func (o *orderer) leastCrossings() (crossings int) {
	for i := 1; i < len(o.layers); i++ {
		pairs := 0
		for _, it := range o.layers[i] {
			for n, other := range it.neighbours {
				if other.layer < i && !slices.Contains(it.neighbours[:n], other) {
					pairs++
				}
			}
		}
		crossings += max(pairs-len(o.layers[i-1])-len(o.layers[i])+1, 0)
	}
	return crossings
}

func number(items []*item) {
	for i, it := range items {
		it.position = i
	}
}

func (o *orderer) keep(cost int) {
	if o.best != nil && cost >= o.bestCost {
		return
	}
	o.best, o.bestCost = o.best[:0], cost
	for _, items := range o.layers {
		o.best = append(o.best, slices.Clone(items))
	}
}

func (o *orderer) restore() {
	for i, items := range o.best {
		copy(o.layers[i], items)
		number(o.layers[i])
	}
}

// sweep sorts each layer by the mean position of its neighbours in the one before: down, up and down again.
func (o *orderer) sweep() {
	for _, step := range [...]int{1, -1, 1} {
		for i := range o.layers {
			if step < 0 {
				i = len(o.layers) - 1 - i
			}
			items := o.layers[i]
			slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(o.mean(a, i-step), o.mean(b, i-step)) })
			number(items)
		}
		o.keep(o.cost())
	}
}

// mean returns where an item's neighbours in a layer lie, from 0 to 1, or else where it lies itself.
func (o *orderer) mean(it *item, layer int) float64 {
	share := func(it *item) float64 { return (float64(it.position) + 0.5) / float64(len(o.layers[it.layer])) }
	sum, n := 0.0, 0.0
	for _, other := range it.neighbours {
		if other.layer == layer {
			sum, n = sum+share(other), n+1
		}
	}
	if n == 0 {
		return share(it)
	}
	return sum / n
}

// sift moves one item at a time to another place in its layer, for as long as that helps.
func (o *orderer) sift() {
	for cost, before := o.cost(), -1; cost != before; {
		before = cost
		for _, items := range o.layers {
			for n := 0; n < len(items)*len(items) && cost > 0 && o.budget > 0; n++ {
				from, to := n/len(items), n%len(items)
				if from == to || from == to+1 {
					continue
				}
				move(items, from, to)
				if moved := o.cost(); moved < cost {
					cost = moved
				} else {
					move(items, to, from)
				}
			}
		}
		o.keep(cost)
	}
}

func move(items []*item, from, to int) {
	it := items[from]
	_ = slices.Insert(slices.Delete(items, from, from+1), to, it)
	number(items)
}

// cost scores the present order, and gives each level line its best way.
func (o *orderer) cost() (cost int) {
	o.budget--
	for i, items := range o.layers {
		o.chords[i] = o.chords[i][:0]
		for _, it := range items {
			it.joined = false
		}
	}
	for _, s := range o.slanted {
		cost += o.crossingCost * o.crossings(s, s.Channel)
		o.chords[s.Channel] = append(o.chords[s.Channel], s.chord(s.Channel))
	}
	for _, s := range o.level {
		first := o.layers[s.from.layer][min(s.from.position, s.to.position)]
		if s.Direct = max(s.from.position, s.to.position) == first.position+1 && !first.joined; s.Direct {
			first.joined = true
			continue
		}
		s.Channel = first.layer
		if above := s.Channel - 1; above >= 0 && (slices.Contains(o.closed, first.layer) || o.crossings(s, above) < o.crossings(s, s.Channel)) {
			s.Channel = above
		}
		cost += o.crossingCost*o.crossings(s, s.Channel) + 1
		o.chords[s.Channel] = append(o.chords[s.Channel], s.chord(s.Channel))
	}
	return cost
}

func (o *orderer) crossings(s *segment, channel int) (n int) {
	a := s.chord(channel)
	for _, b := range o.chords[channel] {
		if a.low < b.low && b.low < a.high && a.high < b.high || b.low < a.low && a.low < b.high && b.high < a.high {
			n++
		}
	}
	return n
}
