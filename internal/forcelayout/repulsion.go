package forcelayout

import (
	"math"
	"math/bits"
	"sort"
)

const (
	// leafSize is the most bodies whose forces on each other are summed one by one.
	leafSize = 12
	// Two cells act as wholes if their radii together are less than this share of the distance between them.
	opening = 0.9
	// softening is added to each squared distance, so that bodies in one place do not fling each other away.
	softening = 0.01
)

// A repulsion finds how all bodies push each other, with a force of mass over distance, in linear time.
// It sorts them into a tree of cells, and lets distant cells act on each other as wholes.
type repulsion struct {
	keys, spare []uint64 // a place on the Z-order curve, and then a body's number
	bodies      []body   // in the order of keys
	cells       []cell
	sorts       int
}

type body struct {
	at, push Point
	mass     float32
}

// A cell is a run of bodies. Its first child follows it.
type cell struct {
	body
	radius float32
	// slope is how the push changes across the cell, as a complex factor.
	slope            Point
	from, to, second int32 // second is 0 in a leaf
}

// pushes sets the force on each body for a unit of its own mass.
func (r *repulsion) pushes(points []Point, masses []float32, pushes []Point) {
	r.sort(points)
	r.bodies, r.cells = r.bodies[:0], r.cells[:0]
	for _, key := range r.keys {
		r.bodies = append(r.bodies, body{at: points[uint32(key)], mass: masses[uint32(key)]})
	}
	r.build(0, len(points))
	r.within(0)
	r.handDown()
	for i, key := range r.keys {
		pushes[uint32(key)] = r.bodies[i].push
	}
}

func (r *repulsion) sort(points []Point) {
	const side, digit = 1 << 15, 10
	if len(r.keys) != len(points) {
		r.keys, r.spare, r.bodies = make([]uint64, len(points)), make([]uint64, len(points)), make([]body, len(points))
	}
	box := Bounds(points)
	// The cells' borders are elsewhere at each step, or the errors along them would show as a grid.
	r.sorts++
	size := max(box.Size().X, box.Size().Y, 1)
	corner, scale := box.Min.Sub(Polar(0.1, goldenAngle*float64(r.sorts)).Add(Point{0.11, 0.11}).Times(size)), side/(1.25*size)
	for i, p := range points {
		p = p.Sub(corner).Times(scale)
		r.keys[i] = (spread(uint64(p.X))|spread(uint64(p.Y))<<1)<<32 | uint64(i)
	}
	for shift := 32; shift < 62; shift += digit {
		var starts [1<<digit + 1]int32
		for _, key := range r.keys {
			starts[key>>shift%(1<<digit)+1]++
		}
		for i := range 1 << digit {
			starts[i+1] += starts[i]
		}
		for _, key := range r.keys {
			next := &starts[key>>shift%(1<<digit)]
			r.spare[*next] = key
			*next++
		}
		r.keys, r.spare = r.spare, r.keys
	}
}

// spread puts a zero before each of 16 bits.
func spread(x uint64) uint64 {
	x = (x | x<<8) & 0x00ff00ff
	x = (x | x<<4) & 0x0f0f0f0f
	x = (x | x<<2) & 0x33333333
	return (x | x<<1) & 0x55555555
}

func (r *repulsion) build(from, to int) {
	at, c := len(r.cells), cell{from: int32(from), to: int32(to)}
	r.cells = append(r.cells, c)
	if to-from <= leafSize {
		for _, b := range r.bodies[from:to] {
			c.at, c.mass = c.at.Add(b.at.Times(b.mass)), c.mass+b.mass
		}
		c.at = c.at.Times(1 / c.mass)
		for _, b := range r.bodies[from:to] {
			if d := b.at.Sub(c.at).Squared(); d > c.radius {
				c.radius = d
			}
		}
		c.radius = float32(math.Sqrt(float64(c.radius)))
		r.cells[at] = c
		return
	}
	middle := (from + to) / 2
	if bit := bits.Len64(r.keys[from]^r.keys[to-1]) - 1; bit >= 32 {
		middle = from + sort.Search(to-from, func(i int) bool { return r.keys[from+i]>>bit&1 == 1 })
	}
	r.build(from, middle)
	c.second = int32(len(r.cells))
	r.build(middle, to)
	a, b := &r.cells[at+1], &r.cells[c.second]
	c.mass = a.mass + b.mass
	c.at = a.at.Add(b.at.Sub(a.at).Times(b.mass / c.mass))
	c.radius = max(a.at.Sub(c.at).Length()+a.radius, b.at.Sub(c.at).Length()+b.radius)
	r.cells[at] = c
}

func (r *repulsion) within(i int32) {
	c := &r.cells[i]
	if c.second != 0 {
		r.within(i + 1)
		r.within(c.second)
		r.between(i+1, c.second)
		return
	}
	for j := c.from; j < c.to; j++ {
		r.bodies[j].meet(r.bodies[j+1 : c.to])
	}
}

func (r *repulsion) between(i, j int32) {
	a, b := &r.cells[i], &r.cells[j]
	d, reach := a.at.Sub(b.at), a.radius+b.radius
	switch squared := d.Squared() + softening; {
	case reach*reach < opening*opening*squared:
		push := d.Times(1 / squared)
		slope := Point{push.Y*push.Y - push.X*push.X, -2 * push.X * push.Y}
		a.push, a.slope = a.push.Add(push.Times(b.mass)), a.slope.Add(slope.Times(b.mass))
		b.push, b.slope = b.push.Sub(push.Times(a.mass)), b.slope.Add(slope.Times(a.mass))
	case a.second == 0 && b.second == 0:
		for k := a.from; k < a.to; k++ {
			r.bodies[k].meet(r.bodies[b.from:b.to])
		}
	case b.second == 0 || a.second != 0 && a.radius > b.radius:
		r.between(i+1, j)
		r.between(a.second, j)
	default:
		r.between(i, j+1)
		r.between(i, b.second)
	}
}

func (b *body) meet(others []body) {
	at, mass, sum := b.at, b.mass, b.push
	for i := range others {
		other := &others[i]
		d := at.Sub(other.at)
		d = d.Times(1 / (d.Squared() + softening))
		sum, other.push = sum.Add(d.Times(other.mass)), other.push.Sub(d.Times(mass))
	}
	b.push = sum
}

// handDown gives what each cell has felt as a whole to its children, and in the end to its bodies.
func (r *repulsion) handDown() {
	for i := range r.cells {
		c := &r.cells[i]
		if c.second == 0 {
			for j := c.from; j < c.to; j++ {
				c.pushOn(&r.bodies[j])
			}
			continue
		}
		for _, child := range [...]*cell{&r.cells[i+1], &r.cells[c.second]} {
			c.pushOn(&child.body)
			child.slope = child.slope.Add(c.slope)
		}
	}
}

func (c *cell) pushOn(b *body) {
	d := b.at.Sub(c.at)
	b.push = b.push.Add(c.push).Add(Point{c.slope.X*d.X + c.slope.Y*d.Y, c.slope.Y*d.X - c.slope.X*d.Y})
}
