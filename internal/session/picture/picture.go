// Package picture draws a network as vector shapes, for slides and reports: the whole web by its
// communities, or the neighbourhood of one user. Its legend counts whatever it leaves out.
package picture

import (
	"cmp"
	"context"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/palette"
	"github.com/bloomvine/bloomvine/internal/svg"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
)

type point = forcelayout.Point

// The pixels of a picture: a heading, and under it the users and, to their right, the legend.
const (
	margin, headingHeight, legendWidth = 36, 96, 330
	textSize                           = 16
)

// Options are what can be chosen about a picture.
type Options struct {
	Dark bool
	// Seed decides the communities and the layout.
	Seed uint64
}

// A Picture is a network whose users have their places and looks. It is written once.
type Picture struct {
	*model.Links
	names *naming.Directory
	theme svg.Theme
	title string
	// area is the size of the part that holds the users.
	area  point
	marks []mark // by user
	// rows is set if the users are in rows, with their names inside their marks.
	rows []row
	// tags are the numbers of communities, written across their middles.
	tags   []tag
	legend []entry

	drawing *svg.Drawing
	board   board
	heads   []head
}

// A mark is how one user is drawn.
type mark struct {
	at point
	// half is half the width and the height.
	half point
	look
	// importance decides who is named first, and drawn on top.
	importance int
	// leads is set for the first user of a community.
	leads, isViewer bool
}

type look struct {
	colour palette.Colour
	symbol symbol
}

type tag struct {
	at     point
	colour palette.Colour
	text   string
}

func newPicture(g *model.Graph, o Options) *Picture {
	p := &Picture{Links: g.Links(), names: naming.Among(g, g.Users...), theme: svg.ThemeOf(o.Dark), marks: make([]mark, len(g.Users))}
	for user, n := range p.Trusts.Mentions() {
		p.marks[user].importance = int(n)
	}
	return p
}

// WholeWeb returns a picture of all users, coloured by community. The only error is that of ctx.
func WholeWeb(ctx context.Context, g *model.Graph, o Options) (*Picture, error) {
	const mostListed = 10 // more would share their colours
	p := newPicture(g, o)
	p.title = "The whole web of " + string(g.Context)
	placed, err := place(ctx, p.Links, o.Seed)
	if err != nil {
		return nil, err
	}
	p.scatter(placed.Points)
	others := 0
	for c, group := range community.Describe(p.Links, placed.Partition) {
		colour, middle := palette.Grey, point{}
		if c < mostListed && palette.IsColoured(len(group.Users), len(g.Users)) {
			colour = palette.Communities[c]
		}
		for _, user := range group.Users {
			p.marks[user].colour, middle = colour, middle.Add(p.marks[user].at.Times(1/float32(len(group.Users))))
		}
		if colour == palette.Grey {
			others += len(group.Users)
			continue
		}
		leader := &p.marks[group.Leaders[0]]
		leader.leads, leader.importance = true, leader.importance+len(g.Users)
		number := strconv.Itoa(c + 1)
		p.tags = append(p.tags, tag{middle, colour, number})
		p.legend = append(p.legend, entry{
			look: look{colour: colour}, text: "Community " + number + ": " + format.Counted(len(group.Users), "user"),
			note: "led by " + p.names.WholeList(p.Names(group.Leaders), noteCells-len("led by ")),
		})
	}
	if others > 0 {
		p.legend = append(p.legend, entry{look: look{colour: palette.Grey}, text: format.Counted(others, "other user"), note: "in smaller communities, or alone"})
	}
	return p, nil
}

// scatter fits a layout into the picture, and sizes each user by their followers.
func (p *Picture) scatter(points []point) {
	const mostStretch = 1.35
	n := float64(max(len(points), 1))
	p.area = point{X: 1240, Y: 860}.Times(float32(min(0.45+math.Sqrt(n)/16, 1)))
	inset := point{X: 64, Y: 24} // for the names at the edge
	bounds, room := forcelayout.Bounds(points), p.area.Sub(inset.Times(2))
	x, y := room.X/max(bounds.Size().X, 1), room.Y/max(bounds.Size().Y, 1)
	x, y = min(x, mostStretch*y), min(y, mostStretch*x)
	followers := p.Trusts.Mentions()
	most := float64(slices.Max(append(followers, 1)))
	least := min(max(70/math.Sqrt(n), 0.6), 7)
	for user, at := range points {
		at = at.Sub(bounds.Centre())
		radius := float32(least + min(5+least/2, most)*math.Sqrt(float64(followers[user])/most))
		p.marks[user].at, p.marks[user].half = origin.Add(p.area.Times(0.5)).Add(point{X: at.X * x, Y: at.Y * y}), point{X: radius, Y: radius}
	}
}

// origin is the top left of the part that holds the users.
var origin = point{X: margin, Y: headingHeight}

// Write writes the picture as SVG.
func (p *Picture) Write(w io.Writer) error {
	size := origin.Add(point{X: p.area.X + margin + legendWidth, Y: max(p.area.Y, p.legendHeight()) + margin})
	p.drawing, p.board = svg.New(size.X, size.Y, p.theme, p.title), newBoard(forcelayout.Rect{Min: origin, Max: origin.Add(p.area)})
	statements := p.Trusts.Entries() + p.Distrusts.Entries()
	p.drawing.Text(margin, margin+4, svg.Font{Size: 26, Bold: true}, p.title)
	p.drawing.Text(margin, margin+34, svg.Font{Size: textSize, Colour: palette.Grey}, format.Counted(len(p.Users), "user")+" and "+format.Counted(statements, "statement"))

	byImportance := make([]model.UserID, len(p.Users))
	for i := range byImportance {
		byImportance[i] = model.UserID(i)
	}
	slices.SortStableFunc(byImportance, func(a, b model.UserID) int { return cmp.Compare(p.marks[b].importance, p.marks[a].importance) })
	arrows, drawn, named := statements <= mostArrows && len(p.Users) <= mostArrows, 0, len(p.Users)
	if arrows {
		drawn = p.drawArrows()
	} else {
		drawn = p.drawLines()
	}
	if p.rows != nil {
		p.drawRows()
	} else {
		p.drawMarks(byImportance)
		named = p.drawNames(byImportance)
	}
	p.drawLegend(arrows, leftOut(named, len(p.Users), "users are named"), leftOut(drawn, statements, "statements are drawn"))
	return p.drawing.Finish(w)
}

func leftOut(part, whole int, what string) string {
	if part == whole {
		return ""
	}
	return format.Count(part) + " of " + format.Count(whole) + " " + what + "."
}
