package webview

import (
	"image"
	"math"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/model"
)

// A braille cell has two dots across and four down, which are about as far apart either way.
const (
	DotsAcross = 2
	DotsDown   = 4
)

// A Viewport is the part of a scene that some cells show. It pans by whole cells, and keeps those that
// it has worked out, so that a key costs the same on any network. The zero Viewport shows the whole.
type Viewport struct {
	scene *Scene
	size  image.Point
	// Each step of zoom doubles the scale. offset is the middle of the view, from that of the layout, in its widths and heights.
	zoom             int
	offsetX, offsetY float64

	// These follow from the above.
	scale  forcelayout.Point // dots for a unit of the layout
	corner image.Point       // the cell at the top left, counted from the layout's corner
	tiles  map[image.Point]*tile
}

// Show sets the scene and the number of cells, and keeps the place and the zoom.
func (v *Viewport) Show(scene *Scene, width, height int) {
	if size := image.Pt(max(width, 1), max(height, 1)); scene != v.scene || size != v.size {
		v.scene, v.size = scene, size
		v.setZoom(v.zoom)
	}
}

// Scene returns what is shown.
func (v *Viewport) Scene() *Scene { return v.scene }

// Zoom returns how many times the scale has been doubled.
func (v *Viewport) Zoom() int { return v.zoom }

func (v *Viewport) setZoom(zoom int) {
	// The whole is stretched to fill the view, but not out of shape. The margins are for the names at its edge.
	const wider, higher = 1.6, 1.25
	size, margin := v.scene.Layout.bounds.Size(), 1
	if len(v.scene.Users) <= 2*FewUsers {
		margin = 6
	}
	x, y := float32(max(v.size.X-2*margin, 1)*DotsAcross)/size.X, float32(max(v.size.Y-1-margin/3, 1)*DotsDown)/size.Y
	v.zoom, v.tiles = zoom, map[image.Point]*tile{}
	v.scale = forcelayout.Point{X: min(x, wider*y), Y: min(y, higher*x)}.Times(float32(int(1) << zoom))
	v.Pan(0, 0)
}

// extent returns the size of the whole layout, in cells.
func (v *Viewport) extent() (width, height float64) {
	size := v.scene.Layout.bounds.Size()
	return float64(size.X*v.scale.X) / DotsAcross, float64(size.Y*v.scale.Y) / DotsDown
}

// Pan moves the view by some cells, as far as leaves its middle within the layout.
func (v *Viewport) Pan(x, y int) {
	width, height := v.extent()
	v.offsetX, v.offsetY = min(max(v.offsetX+float64(x)/width, -0.5), 0.5), min(max(v.offsetY+float64(y)/height, -0.5), 0.5)
	const nudge = 1e-3 // so that rounding errors do not decide a half
	v.corner.X = int(math.Round((v.offsetX+0.5)*width - float64(v.size.X)/2 + nudge))
	v.corner.Y = int(math.Round((v.offsetY+0.5)*height - float64(v.size.Y)/2 + nudge))
}

// Dots returns where a point of the layout is drawn, in dots from the top left of the view.
func (v *Viewport) Dots(p forcelayout.Point) image.Point {
	return v.dotsInAll(p).Sub(image.Pt(v.corner.X*DotsAcross, v.corner.Y*DotsDown))
}

func (v *Viewport) dotsInAll(p forcelayout.Point) image.Point {
	p = p.Sub(v.scene.Layout.bounds.Min)
	return image.Pt(int(p.X*v.scale.X), int(p.Y*v.scale.Y))
}

// Cell returns the cell in which a point of the layout is drawn, and whether that is in view.
func (v *Viewport) Cell(p forcelayout.Point) (cell image.Point, inView bool) {
	dots := v.Dots(p)
	cell = image.Pt(dots.X>>1, dots.Y>>2)
	return cell, cell.In(image.Rectangle{Max: v.size})
}

// PointAt returns the point of the layout in the middle of a cell of the view.
func (v *Viewport) PointAt(cell image.Point) forcelayout.Point {
	return v.pointInAll(cell.Add(v.corner)).Add(forcelayout.Point{X: DotsAcross / v.scale.X, Y: DotsDown / v.scale.Y}.Times(0.5))
}

func (v *Viewport) pointInAll(cell image.Point) forcelayout.Point {
	return v.scene.Layout.bounds.Min.Add(forcelayout.Point{X: float32(cell.X*DotsAcross) / v.scale.X, Y: float32(cell.Y*DotsDown) / v.scale.Y})
}

// Middle returns the cell in the middle of the view.
func (v *Viewport) Middle() image.Point { return v.size.Div(2) }

// Put pans so that a point of the layout is in a cell.
func (v *Viewport) Put(p forcelayout.Point, cell image.Point) {
	now, _ := v.Cell(p)
	v.Pan(now.X-cell.X, now.Y-cell.Y)
}

// ZoomAt zooms in or out by some steps, keeping a point in its cell, and reports whether it could.
// Zooming all the way out brings the whole back to the middle.
func (v *Viewport) ZoomAt(steps int, p forcelayout.Point) bool {
	const closest = 1.0 / 400 // users in a crowded cell
	zoom := max(v.zoom+steps, 0)
	if steps > 0 && v.zoom > 1 && v.Crowded() < closest || zoom == v.zoom && v.offsetX == 0 && v.offsetY == 0 {
		return false
	}
	cell, _ := v.Cell(p)
	if zoom == 0 {
		v.offsetX, v.offsetY = 0, 0
	}
	v.setZoom(zoom)
	if zoom > 0 {
		v.Put(p, cell)
	}
	return true
}

// Crowded returns how many users a cell holds where the picture is at its fullest, a few spots aside.
func (v *Viewport) Crowded() float32 {
	return v.scene.grid.crowded * DotsAcross * DotsDown / (v.scale.X * v.scale.Y)
}

// Sparse reports whether most users have a cell of their own.
func (v *Viewport) Sparse() bool { return v.Crowded() < 0.8 }

// ZoomToNames goes in on a point until the users in view are few enough to be drawn one by one.
func (v *Viewport) ZoomToNames(p forcelayout.Point) {
	for v.ZoomAt(1, p) {
		v.Put(p, v.Middle())
		if v.Few() != nil {
			return
		}
	}
}

// ZoomToUsers goes in as far as leaves nine in ten of some users in view.
func (v *Viewport) ZoomToUsers(users []model.UserID) {
	const sample = 500
	middle := v.scene.Middle(users)
	v.ZoomAt(-v.zoom, middle)
	for v.ZoomAt(1, middle) {
		v.Put(middle, v.Middle())
		tried, lost := 0, 0
		for i := 0; i < len(users); i, tried = i+len(users)/sample+1, tried+1 {
			if _, inView := v.Cell(v.scene.Point(users[i])); !inView {
				lost++
			}
		}
		if 10*lost > tried {
			v.ZoomAt(-1, middle)
			return
		}
	}
}

// FewUsers is the most users who are drawn one by one in a small view.
const FewUsers = 70

// Few returns the users in view if they are few enough to be drawn one by one, and otherwise nil.
func (v *Viewport) Few() []model.UserID {
	const cellsEach = 30
	most, users := max(v.size.X*v.size.Y/cellsEach, FewUsers), []model.UserID{}
	v.scene.grid.around(v.area(image.Rectangle{v.corner, v.corner.Add(v.size)}), func(entries []entry) {
		for i := 0; i < len(entries) && len(users) <= most; i++ {
			if _, inView := v.Cell(entries[i].at); inView {
				users = append(users, entries[i].user)
			}
		}
	})
	if len(users) > most {
		return nil
	}
	return users
}

// area returns the part of the layout that some cells show, with a margin for rounding.
func (v *Viewport) area(cells image.Rectangle) forcelayout.Rect {
	cells = cells.Inset(-1)
	return forcelayout.Rect{Min: v.pointInAll(cells.Min), Max: v.pointInAll(cells.Max)}
}
