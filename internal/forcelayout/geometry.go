package forcelayout

import "math"

// A Point is a position or a displacement. Y grows downwards.
type Point struct{ X, Y float32 }

// Add returns p+q.
func (p Point) Add(q Point) Point { return Point{p.X + q.X, p.Y + q.Y} }

// Sub returns p−q.
func (p Point) Sub(q Point) Point { return Point{p.X - q.X, p.Y - q.Y} }

// Times returns p scaled.
func (p Point) Times(k float32) Point { return Point{p.X * k, p.Y * k} }

// Dot returns the dot product.
func (p Point) Dot(q Point) float32 { return p.X*q.X + p.Y*q.Y }

// Squared returns the square of p's length.
func (p Point) Squared() float32 { return p.Dot(p) }

// Length returns p's length.
func (p Point) Length() float32 { return float32(math.Sqrt(float64(p.Squared()))) }

// Turned returns p turned by a right angle, clockwise as it is drawn.
func (p Point) Turned() Point { return Point{-p.Y, p.X} }

// DistanceToLine returns how far p is from the nearest point between a and b.
func (p Point) DistanceToLine(a, b Point) float32 {
	line := b.Sub(a)
	along := min(max(p.Sub(a).Dot(line)/max(line.Squared(), math.SmallestNonzeroFloat32), 0), 1)
	return p.Sub(a.Add(line.Times(along))).Length()
}

// Polar returns the point at a distance and an angle from the origin.
func Polar(radius, angle float64) Point {
	sin, cos := math.Sincos(angle)
	return Point{float32(radius * cos), float32(radius * sin)}
}

// A Rect is an upright rectangle.
type Rect struct{ Min, Max Point }

// Bounds returns the smallest rectangle around some points.
func Bounds(points []Point) (r Rect) {
	if len(points) > 0 {
		r = Rect{points[0], points[0]}
	}
	for _, p := range points {
		if !r.Holds(p) {
			r = Rect{Point{min(r.Min.X, p.X), min(r.Min.Y, p.Y)}, Point{max(r.Max.X, p.X), max(r.Max.Y, p.Y)}}
		}
	}
	return r
}

// Holds reports whether p is in r or on its border.
func (r Rect) Holds(p Point) bool {
	return r.Min.X <= p.X && p.X <= r.Max.X && r.Min.Y <= p.Y && p.Y <= r.Max.Y
}

// Size returns the width and the height.
func (r Rect) Size() Point { return r.Max.Sub(r.Min) }

// Centre returns the middle.
func (r Rect) Centre() Point { return r.Min.Add(r.Max).Times(0.5) }
