package webview

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

const (
	tileWidth, tileHeight = 16, 8
	// leadersPerTile is more than the names that would fit there.
	leadersPerTile = 2
	// mostTiles is some dozens of screens, and a few megabytes.
	mostTiles = 2048
)

// A Cell is what one cell shows of the users in it.
type Cell struct {
	// Dots is a braille pattern. Each dot is at some user, and there are more where users are denser.
	Dots uint8
	Ink  Ink
	// User is the most prominent of them, if there are any dots.
	User model.UserID
}

// A tile is a rectangle of cells that are worked out together.
type tile struct {
	cells   [tileHeight][tileWidth]Cell
	leaders []entry
}

// DotBit returns the bit of a braille pattern for a dot, counted from any cell's top left.
func DotBit(x, y int) uint8 {
	return [DotsDown][DotsAcross]uint8{{0x01, 0x08}, {0x02, 0x10}, {0x04, 0x20}, {0x40, 0x80}}[y&3][x&1]
}

// A cellTally gathers the users of one cell.
type cellTally struct {
	Cell
	users, lead int32 // lead is the votes by which the ink is ahead
	top         *entry
}

func (t *cellTally) add(e *entry, dot uint8, byVotes bool) {
	if t.top == nil || e.prominence > t.top.prominence {
		t.top = e
	}
	switch {
	case e.ink == t.Ink:
		t.lead++
	case byVotes && t.lead > 0:
		t.lead--
	case byVotes:
		t.Ink, t.lead = e.ink, 1
	case e.ink < t.Ink && (e.ink == Unlit || t.Ink > LastHeat):
		return // a dot in a colour must not stand for somebody without it
	case e.ink > t.Ink && (t.Ink == Unlit || e.ink > LastHeat):
		t.Ink, t.Dots, t.users = e.ink, 0, 0
	default:
		t.Ink = max(t.Ink, e.ink)
	}
	t.Dots |= dot
	t.users++
}

func (v *Viewport) newTile(at image.Point) *tile {
	corner := image.Pt(at.X*tileWidth, at.Y*tileHeight)
	var tallies [tileHeight][tileWidth]cellTally
	byVotes := v.scene.ShowsCommunities()
	v.scene.grid.around(v.area(image.Rectangle{corner, corner.Add(image.Pt(tileWidth, tileHeight))}), func(entries []entry) {
		for i := range entries {
			dots := v.dotsInAll(entries[i].at)
			if x, y := uint(dots.X>>1-corner.X), uint(dots.Y>>2-corner.Y); x < tileWidth && y < tileHeight {
				tallies[y][x].add(&entries[i], DotBit(dots.X, dots.Y), byVotes)
			}
		}
	})
	t, full := &tile{leaders: make([]entry, 0, leadersPerTile+1)}, float64(v.FullCell())
	for y := range tileHeight {
		for x := range tileWidth {
			tally := &tallies[y][x]
			if tally.top == nil {
				continue
			}
			t.cells[y][x] = Cell{tally.thinned(full, corner.X+x, corner.Y+y), tally.Ink, tally.top.user}
			if n := len(t.leaders); n < leadersPerTile || tally.top.prominence > t.leaders[n-1].prominence {
				t.leaders = append(t.leaders, *tally.top)
				slices.SortFunc(t.leaders, byProminence)
				t.leaders = t.leaders[:min(n+1, leadersPerTile)]
			}
		}
	}
	return t
}

func byProminence(a, b entry) int {
	return cmp.Or(cmp.Compare(b.prominence, a.prominence), cmp.Compare(a.user, b.user))
}

// FullCell returns how many users fill a cell with all its dots. Where that is 8, none is thinned out.
func (v *Viewport) FullCell() int { return max(int(v.Crowded()), DotsAcross*DotsDown) }

// thinned leaves as many dots as stand for the density, or every cell of a large network would be full.
// The order in which dots go varies from cell to cell, so that it makes no pattern.
func (t *cellTally) thinned(full float64, x, y int) uint8 {
	if full <= DotsAcross*DotsDown {
		return t.Dots
	}
	share := float64(t.users) / full
	keep, dots := max(int(4*(share+math.Sqrt(share))+0.5), 1), t.Dots
	order, first := [...]uint8{0x01, 0x20, 0x10, 0x40, 0x04, 0x08, 0x80, 0x02}, uint32(x*73856093^y*19349663)>>7
	for i := first; bits.OnesCount8(dots) > keep; i++ {
		dots &^= order[i%8]
	}
	return dots
}

// eachTile visits the tiles in view, each with the cell of the view at its top left.
func (v *Viewport) eachTile(visit func(t *tile, corner image.Point)) {
	if len(v.tiles) > mostTiles {
		clear(v.tiles)
	}
	for y := max(v.corner.Y, 0) / tileHeight; y*tileHeight < v.corner.Y+v.size.Y; y++ {
		for x := max(v.corner.X, 0) / tileWidth; x*tileWidth < v.corner.X+v.size.X; x++ {
			at := image.Pt(x, y)
			t := v.tiles[at]
			if t == nil {
				t = v.newTile(at)
				v.tiles[at] = t
			}
			visit(t, image.Pt(x*tileWidth, y*tileHeight).Sub(v.corner))
		}
	}
}

// EachCell visits the cells in view that hold anybody.
func (v *Viewport) EachCell(visit func(x, y int, c Cell)) {
	v.eachTile(func(t *tile, corner image.Point) {
		for y := max(-corner.Y, 0); y < min(v.size.Y-corner.Y, tileHeight); y++ {
			for x := max(-corner.X, 0); x < min(v.size.X-corner.X, tileWidth); x++ {
				if c := t.cells[y][x]; c.Dots != 0 {
					visit(corner.X+x, corner.Y+y, c)
				}
			}
		}
	})
}

// Leaders returns prominent users from all parts of the view, most prominent first.
func (v *Viewport) Leaders() (users []model.UserID) {
	var all []entry
	v.eachTile(func(t *tile, _ image.Point) { all = append(all, t.leaders...) })
	slices.SortFunc(all, byProminence)
	for _, e := range all {
		if _, inView := v.Cell(e.at); inView && e.ink != Unlit {
			users = append(users, e.user)
		}
	}
	return users
}

// UserNear returns the user who is drawn nearest to a cell, within a few cells.
func (v *Viewport) UserNear(cell image.Point) (user model.UserID, found bool) {
	nearest := 4 * 4
	v.EachCell(func(x, y int, c Cell) {
		if d := (x-cell.X)*(x-cell.X) + 4*(y-cell.Y)*(y-cell.Y); d < nearest {
			user, found, nearest = c.User, true, d
		}
	})
	return user, found
}
