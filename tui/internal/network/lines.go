package network

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/internal/natural"
	"github.com/bloomvine/bloomvine/internal/view/networkview"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// A lineDrawing is a small neighbourhood with a line for each statement. It keeps its layout from frame to frame.
type lineDrawing struct {
	key     lineKey
	layout  *around.Layout // nil if the lines do not fit
	leftOut [][]canvas.Span
}

type lineKey struct {
	*networkview.Map
	names *naming.Directory
	size  canvas.Size
}

// A detail is how much is drawn besides the users of the map, and the statements of the viewer and their friends.
type detail struct {
	followers int
	// outsiders adds the users who are not in the map.
	outsiders bool
	// sideLines adds the statements of everyone else, which lead back up the drawing or past the viewer.
	sideLines bool
}

// mostWithSideLines is how many lines can be followed when they run in all directions.
const mostWithSideLines = 14

// details are tried in order.
var details = []detail{
	{followers: 12, outsiders: true, sideLines: true},
	{followers: 12, outsiders: true},
	{followers: 6, outsiders: true},
	{followers: 3, outsiders: true},
	{outsiders: true},
	{followers: 3},
	{},
}

// fit lays out the most of a map's neighbourhood that a size holds, and reports whether that is enough.
func (d *lineDrawing) fit(m *networkview.Map, size canvas.Size) bool {
	key := lineKey{m, m.State.Names(), size}
	if key == d.key {
		return d.layout != nil
	}
	*d = (lineDrawing{key: key})
	if m.Around == nil {
		return false
	}
	tried := map[[2]int]bool{}
	for _, detail := range details {
		diagram, users := diagramOf(m, detail)
		left := [...]int{users + m.Around.OtherUsers, len(m.Around.Statements) - len(diagram.Statements) + m.Around.OtherStatements}
		if tried[left] || detail.sideLines && len(diagram.Statements) > mostWithSideLines {
			continue
		}
		tried[left], d.leftOut = true, around.LeftOut(left[0], left[1], size.W-1)
		var fits bool
		if d.layout, fits = diagram.Fit(canvas.Size{W: size.W - 2, H: size.H - len(d.leftOut)}); fits {
			return true
		}
	}
	return false
}

func (d *lineDrawing) draw(c canvas.Canvas, look around.Look) {
	rows := c.Rows(canvas.Flex(1), len(d.leftOut))
	d.layout.Draw(rows[0].Pad(1), look)
	for y, note := range d.leftOut {
		rows[1].Line(y).Skip(1).Spans(note...)
	}
}

// diagramOf also returns how many of the neighbourhood's users it leaves out.
func diagramOf(m *networkview.Map, detail detail) (d around.Diagram, leftOut int) {
	n, viewer := m.Around, m.State.Focus
	followers := around.Layer{Label: "followers"}
	for _, name := range n.Followers[:min(len(n.Followers), detail.followers)] {
		followers.Nodes = append(followers.Nodes, around.Node{Name: name})
	}
	direct := around.Layer{Label: format.Depth(trust.Direct)}
	for _, e := range m.Ring(trust.Direct) {
		direct.Nodes = append(direct.Nodes, around.Node{Name: e.Name})
	}
	last := lastLayer(m, detail.outsiders)
	d = around.Diagram{Names: m.State.Names(), Layers: []around.Layer{followers, {Nodes: []around.Node{around.Viewer(viewer)}}, direct, last}}

	drawn := map[model.Name]bool{}
	for _, layer := range d.Layers {
		// By name, so that users stay where they are while their vouchers change.
		slices.SortFunc(layer.Nodes, func(a, b around.Node) int { return natural.Compare(a.Name, b.Name) })
		for _, node := range layer.Nodes {
			drawn[node.Name] = true
		}
	}
	for _, s := range n.Statements {
		sideLine := s.From != viewer && !isFriend(m, s.From) && (s.To != viewer || !slices.Contains(n.Followers, s.From))
		if drawn[s.From] && drawn[s.To] && (detail.sideLines || !sideLine) {
			d.Statements = append(d.Statements, around.Statement(s))
		}
	}
	return d, len(n.Followers) - len(followers.Nodes) + m.Sizes[trust.Indirect] + len(n.Outsiders) - len(last.Nodes)
}

func isFriend(m *networkview.Map, user model.Name) bool {
	return slices.ContainsFunc(m.Ring(trust.Direct), func(e trust.Entry) bool { return e.Name == user })
}

// lastLayer has the indirect users, each above their vouchers and warnings, and those who are not in the map.
func lastLayer(m *networkview.Map, outsiders bool) (layer around.Layer) {
	for _, e := range m.Ring(trust.Indirect) {
		warnings := 0
		for _, s := range m.Around.Statements {
			if s.Distrust && s.To == e.Name && isFriend(m, s.From) {
				warnings++
			}
		}
		layer.Label = format.Depth(trust.Indirect)
		layer.Nodes = append(layer.Nodes, around.Node{Name: e.Name, Below: around.Totals(e.Vouchers, warnings, false)})
	}
	for i := 0; i < len(m.Around.Outsiders) && outsiders; i++ {
		layer.Nodes = append(layer.Nodes, around.Node{Name: m.Around.Outsiders[i], Style: canvas.Bad, Below: []canvas.Span{canvas.Bad.Span("not in map")}})
	}
	return layer
}
