// Package around draws who trusts whom among a few users: as a [Diagram] of layers, as a
// [Matrix] where lines would tangle, or as the [Paths] from a viewer to one user.
//
// Every line is one statement. It leaves its author at a place of its own, joins no other
// line, and ends at its subject: solid with an arrowhead for trust, and dashed with a cross
// for distrust. Where two lines cross, the level one passes behind.
//
//	    B          C
//	╭──╯ ╰───╮ ╭──╯ ╎
//	▼        ▼ ▼    ✗
//	D         E     F
package around

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A Node is one user in a [Layer].
type Node struct {
	Name  model.Name
	Style canvas.Style
	// Note follows the name: a score, say.
	Note string
	// Below is written under a node of the last layer.
	Below []canvas.Span
	// Pinned nodes get room in a [Picture] before the others.
	Pinned bool
}

// The styles of the user whom a drawing is about, and of the selected one.
const (
	ViewerStyle   = canvas.Bold | canvas.Reverse
	SelectedStyle = canvas.Accent | canvas.Bold
)

// Viewer returns the node of the user whom a drawing is about.
func Viewer(name model.Name) Node { return Node{Name: name, Style: ViewerStyle} }

// A Layer is one row of users.
type Layer struct {
	// Label is a word or two, of up to nine cells.
	Label string
	Nodes []Node
	// Total is how many users the layer has, if Nodes are not all of them.
	Total int
}

// A Statement is trust or distrust between two users of a drawing.
type Statement struct {
	From, To model.Name
	Distrust bool
}

// A Diagram is layers of users, each in one of them, and statements between any two.
type Diagram struct {
	// Layers without nodes are left out. Their nodes keep their order, unless another has fewer crossings.
	Layers     []Layer
	Statements []Statement
	Names      *naming.Directory
}

// Beyond these a diagram is a tangle.
const (
	mostLines     = 48
	mostCrossings = 3
)

// A Layout is a [Diagram] fitted to a size.
type Layout struct {
	layers []layer
	lines  []line
	form   form
	canvas.Size
}

type layer struct {
	Layer
	items []*item
	// below holds the segments between this layer and the next.
	below channel
	y     int
}

// An item is a node or, without a name, the place where a long line passes through a layer.
type item struct {
	Node
	layer, position int
	// neighbours are the items of other layers to which a segment leads.
	neighbours []*item
	// ports holds the ends of the segments that touch the item's top and bottom, from left to right.
	ports [2][]*end
	// joined is set if a level line leads straight to the next item.
	joined bool

	text     string
	x, width int // of the cells from which lines may leave
	// left and right are the cells that the item takes on each side of those.
	left, right int
}

func (it *item) passage() bool { return it.Name == "" }

// A line is a statement, as the segments from its author to its subject.
type line struct {
	Statement
	segments []*segment
}

// A segment joins two items of one layer, or of two that are next to each other.
type segment struct {
	from, to end
	// last is set if it carries the head of its line.
	last, distrust bool
	// direct is set for a level line between neighbours. Any other lies in the channel below some layer.
	direct  bool
	channel int
	track   int
}

type end struct {
	*item
	column int
	other  *end
}

// Fit lays the diagram out within a size. It reports false if it does not fit, or if its lines would tangle.
func (d Diagram) Fit(size canvas.Size) (*Layout, bool) {
	l := newLayout(d)
	if len(l.layers) == 0 || len(d.Statements) > mostLines || !l.mayFit(d.Names, size) || !l.order() {
		return nil, false
	}
	l.assignPorts()
	for _, form := range forms {
		l.form = form
		if l.place(d.Names, size.W) && l.route() && l.stack(size.H) {
			return l, true
		}
	}
	return nil, false
}

func newLayout(d Diagram) *Layout {
	l, items := &Layout{}, map[model.Name]*item{}
	add := func(layer int, n Node) *item {
		it := &item{Node: n, layer: layer, position: len(l.layers[layer].items)}
		l.layers[layer].items = append(l.layers[layer].items, it)
		return it
	}
	for _, given := range d.Layers {
		if len(given.Nodes) > 0 {
			l.layers = append(l.layers, layer{Layer: given})
		}
		for _, n := range given.Nodes {
			items[n.Name] = add(len(l.layers)-1, n)
		}
	}
	for _, s := range d.Statements {
		made := line{Statement: s}
		for at, subject := items[s.From], items[s.To]; at != subject; {
			next := subject
			if gap := subject.layer - at.layer; gap < -1 || gap > 1 {
				next = add(at.layer+max(min(gap, 1), -1), Node{})
			}
			made.segments, at = append(made.segments, newSegment(at, next, s.Distrust)), next
		}
		l.lines = append(l.lines, made)
	}
	return l
}

func newSegment(from, to *item, distrust bool) *segment {
	s := &segment{from: end{item: from}, to: end{item: to}, last: !to.passage(), distrust: distrust, channel: min(from.layer, to.layer)}
	s.from.other, s.to.other = &s.to, &s.from
	if !s.level() {
		from.neighbours, to.neighbours = append(from.neighbours, to), append(to.neighbours, from)
	}
	return s
}

func (s *segment) level() bool { return s.from.layer == s.to.layer }

func (l *Layout) segments() (all []*segment) {
	for _, one := range l.lines {
		all = append(all, one.segments...)
	}
	return all
}

// hasNotesBelow reports whether anything is written under a layer's nodes, where no line may then run.
func (r *layer) hasNotesBelow() bool {
	return slices.ContainsFunc(r.Nodes, func(n Node) bool { return len(n.Below) > 0 })
}
