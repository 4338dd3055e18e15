package around

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// An orderer searches for the order of each layer in which the fewest lines cross.
type orderer struct {
	*Layout
	slanted, level []*segment
	// chords holds those of each channel, for the order that was last scored.
	chords [][]chord
	// budget is how many more orders may be scored, so that a frame is never late.
	budget int

	best     [][]*item
	bestCost int
}

// A chord is a segment, by the places of its ends on the way round its channel: along the upper
// layer and back along the lower. Two segments have to cross exactly if their chords do.
type chord struct{ low, high int }

const (
	// crossingCost outweighs any number of level lines that have to bend.
	crossingCost = mostLines + 1
	searchBudget = 600
	restarts     = 8
)

// order puts each layer in order, and reports whether that leaves few enough crossings.
func (l *Layout) order() bool {
	o := orderer{Layout: l, chords: make([][]chord, len(l.layers)), budget: searchBudget}
	for _, s := range l.segments() {
		if s.level() {
			o.level = append(o.level, s)
		} else {
			o.slanted = append(o.slanted, s)
		}
	}
	if o.leastCrossings() > mostCrossings {
		return false
	}
	o.keep(o.cost())
	random := rand.New(rand.NewPCG(1, 1)) // the same diagram always looks the same
	for try := 0; try <= restarts && o.budget > 0 && o.bestCost >= crossingCost; try++ {
		for i := 0; i < len(l.layers) && try > 0; i++ {
			items := l.layers[i].items
			random.Shuffle(len(items), func(a, b int) { items[a], items[b] = items[b], items[a] })
			number(items)
		}
		o.sweep()
		o.sift()
	}
	o.restore()
	o.sift()
	o.restore()
	return o.cost()/crossingCost <= mostCrossings
}

// leastCrossings is a quick bound: without a crossing, two layers have fewer joined pairs than items.
func (o *orderer) leastCrossings() (crossings int) {
	for i := 1; i < len(o.layers); i++ {
		pairs := 0
		for _, it := range o.layers[i].items {
			for n, other := range it.neighbours {
				if other.layer < i && !slices.Contains(it.neighbours[:n], other) {
					pairs++
				}
			}
		}
		crossings += max(pairs-len(o.layers[i-1].items)-len(o.layers[i].items)+1, 0)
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
	for _, r := range o.layers {
		o.best = append(o.best, slices.Clone(r.items))
	}
}

func (o *orderer) restore() {
	for i, items := range o.best {
		copy(o.layers[i].items, items)
		number(o.layers[i].items)
	}
}

// sweep sorts each layer by the mean position of its neighbours in the one before: down, up and down again.
func (o *orderer) sweep() {
	for _, step := range [...]int{1, -1, 1} {
		for i := range o.layers {
			if step < 0 {
				i = len(o.layers) - 1 - i
			}
			items := o.layers[i].items
			slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(o.mean(a, i-step), o.mean(b, i-step)) })
			number(items)
		}
		o.keep(o.cost())
	}
}

// mean returns where an item's neighbours in a layer lie, from 0 to 1, or else where it lies itself.
func (o *orderer) mean(it *item, layer int) float64 {
	share := func(it *item) float64 { return (float64(it.position) + 0.5) / float64(len(o.layers[it.layer].items)) }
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
		for _, r := range o.layers {
			for n := 0; n < len(r.items)*len(r.items) && cost > 0 && o.budget > 0; n++ {
				from, to := n/len(r.items), n%len(r.items)
				if from == to || from == to+1 {
					continue
				}
				move(r.items, from, to)
				if moved := o.cost(); moved < cost {
					cost = moved
				} else {
					move(r.items, to, from)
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
	for i, r := range o.layers {
		o.chords[i] = o.chords[i][:0]
		for _, it := range r.items {
			it.joined = false
		}
	}
	for _, s := range o.slanted {
		cost += crossingCost * o.crossings(s, s.channel)
		o.chords[s.channel] = append(o.chords[s.channel], s.chord(s.channel))
	}
	for _, s := range o.level {
		first := o.layers[s.from.layer].items[min(s.from.position, s.to.position)]
		if s.direct = max(s.from.position, s.to.position) == first.position+1 && !first.joined; s.direct {
			first.joined = true
			continue
		}
		s.channel = first.layer
		if above := s.channel - 1; above >= 0 && (o.layers[first.layer].hasNotesBelow() || o.crossings(s, above) < o.crossings(s, s.channel)) {
			s.channel = above
		}
		cost += crossingCost*o.crossings(s, s.channel) + 1
		o.chords[s.channel] = append(o.chords[s.channel], s.chord(s.channel))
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

// circumference is more than twice the items of any layer.
const circumference = 1 << 16

// round returns the place of an item on the way round a channel.
func (it *item) round(channel int) int {
	if it.layer == channel {
		return it.position
	}
	return circumference - 1 - it.position
}

func (s *segment) chord(channel int) chord {
	a, b := s.from.round(channel), s.to.round(channel)
	return chord{min(a, b), max(a, b)}
}

// The sides of an item.
const (
	top = iota
	bottom
)

// assignPorts orders the ends at each item so that segments which share it do not cross.
func (l *Layout) assignPorts() {
	for _, s := range l.segments() {
		if s.direct {
			continue
		}
		l.layers[s.channel].below.segments = append(l.layers[s.channel].below.segments, s)
		for _, e := range [...]*end{&s.from, &s.to} {
			ports := &e.ports[bottom-(e.layer-s.channel)]
			// Two segments between the same items run side by side, so they nest if they bend back.
			if s.level() && e.position > e.other.position {
				*ports = slices.Insert(*ports, 0, e)
			} else {
				*ports = append(*ports, e)
			}
		}
	}
	for _, r := range l.layers {
		for _, it := range r.items {
			for side, ports := range it.ports {
				channel := it.layer - (bottom - side)
				onward := func(e *end) int { return (e.other.round(channel) - it.round(channel) + circumference) % circumference }
				slices.SortStableFunc(ports, func(a, b *end) int { return (onward(a) - onward(b)) * (1 - 2*side) })
			}
		}
	}
}
