package svg

import (
	"math"
	"strconv"
)

// A Path is the outline of some shapes. Like append, each method returns the path with one more part.
type Path []byte

func (p Path) add(command byte, numbers ...float32) Path {
	p = append(p, command)
	for i, n := range numbers {
		if i > 0 {
			p = append(p, ' ')
		}
		p = strconv.AppendFloat(p, math.Round(float64(n)*10)/10, 'f', -1, 32)
	}
	return p
}

// Move starts a new line at a point.
func (p Path) Move(x, y float32) Path { return p.add('M', x, y) }

// Line goes straight on to a point.
func (p Path) Line(x, y float32) Path { return p.add('L', x, y) }

// Curve goes on to (x, y), in a parabola that is pulled towards (viaX, viaY).
func (p Path) Curve(viaX, viaY, x, y float32) Path { return p.add('Q', viaX, viaY, x, y) }

// Close goes back to the start of the line.
func (p Path) Close() Path { return p.add('Z') }

// Rect adds a rectangle, from its top left.
func (p Path) Rect(x, y, width, height float32) Path {
	return p.Move(x, y).add('h', width).add('v', height).add('h', -width).Close()
}

// Pill adds a rectangle with round ends, from its middle. One that is as high as wide is a circle.
func (p Path) Pill(x, y, width, height float32) Path {
	r, straight := height/2, max(width-height, 0)
	return p.Move(x-straight/2, y-r).add('h', straight).add('a', r, r, 0, 0, 1, 0, 2*r).add('h', -straight).add('a', r, r, 0, 0, 1, 0, -2*r).Close()
}

// Dot adds the shortest line, which a [Paint.Round] stroke makes a disc. It takes a quarter of a circle's bytes.
func (p Path) Dot(x, y float32) Path { return p.Move(x, y).add('h', 0.1) }
