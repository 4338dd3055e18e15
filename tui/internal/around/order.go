package around

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/layered"
)

// order puts each layer in order, and reports whether that leaves few enough crossings.
func (l *Layout) order() bool {
	var d layered.Drawing
	for i, r := range l.layers {
		d.Sizes = append(d.Sizes, len(r.items))
		if r.hasNotesBelow() {
			d.ClosedBelow = append(d.ClosedBelow, i)
		}
	}
	segments := l.segments()
	for _, s := range segments {
		d.Lines = append(d.Lines, [2]layered.Place{s.from.place(), s.to.place()})
	}
	order, found := d.Order(mostCrossings)
	if !found {
		return false
	}
	for i, positions := range order.Layers {
		before := slices.Clone(l.layers[i].items)
		for now, first := range positions {
			l.layers[i].items[now], before[first].position = before[first], now
		}
	}
	for i, s := range segments {
		if s.direct, s.channel = order.Ways[i].Direct, order.Ways[i].Channel; s.direct {
			l.layers[s.from.layer].items[min(s.from.position, s.to.position)].joined = true
		}
	}
	return true
}

func (it *item) place() layered.Place { return layered.Place{Layer: it.layer, Position: it.position} }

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
				onward := func(e *end) int {
					return (e.other.place().Along(channel) - it.place().Along(channel) + layered.Circumference) % layered.Circumference
				}
				slices.SortStableFunc(ports, func(a, b *end) int { return (onward(a) - onward(b)) * (1 - 2*side) })
			}
		}
	}
}
