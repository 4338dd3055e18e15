package around

import (
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/internal/naming"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/canvas"
)

// MostNodes is the most that a layer of a [Picture] shows, so no caller needs to offer more.
const MostNodes = 24

// A Link is the trust of a user in one layer in a user in the next.
type Link struct {
	Stroke
	// Minor links are counted and not drawn.
	Minor bool
}

// A Picture is a [Diagram] of as many users of each layer as fit without a tangle. It counts the rest.
type Picture struct {
	// Layers have their strongest nodes first.
	Layers []Layer
	// Link returns the statement of a node of Layers[layer] about one of the layer below, if there is one.
	Link  func(layer int, from, to model.Name) (link Link, linked bool)
	Names *naming.Directory
	// Note, if set, says what else is left out.
	Note string
	// OnClick, if set, is called for a click on a node.
	OnClick func(model.Name)
}

// Draw draws the picture in the middle of c.
func (p Picture) Draw(c canvas.Canvas) {
	const narrowestNode = 5
	for most := min(MostNodes, c.W/narrowestNode); most > 0; most -= 1 + most/8 {
		d, strokes, minor := p.diagram(most)
		notes := LeftOut(0, minor, c.W)
		if p.Note != "" {
			notes = append(notes, canvas.Wrap(c.W, canvas.Muted.Span(p.Note))...)
		}
		body := c.Sub(0, 0, c.W, c.H-len(notes))
		// Only beside the labels is there sure to be room for the counts.
		l, fits := d.Fit(body.Size)
		if !fits || !l.form.labelled && most > 1 {
			continue
		}
		l.Draw(body, Look{Line: func(s Statement) Stroke { return strokes[s] }, OnClick: p.OnClick})
		for y, note := range notes {
			c.Line(body.H + y).Spans(note...)
		}
		return
	}
	c.Paragraph(canvas.Muted.Span("There is no room for the drawing. "), canvas.Accent.Span("Z"), canvas.Muted.Span(" gives a pane the whole screen."))
}

// diagram takes at most so many nodes of each layer, and counts the minor links among them.
func (p Picture) diagram(most int) (d Diagram, strokes map[Statement]Stroke, minor int) {
	d.Names, strokes = p.Names, map[Statement]Stroke{}
	var above []Node
	for i, layer := range p.Layers {
		layer.Total, layer.Nodes = max(layer.Total, len(layer.Nodes)), p.choose(i, above, most)
		for _, to := range layer.Nodes {
			for _, from := range above {
				if link, linked := p.Link(i-1, from.Name, to.Name); linked && link.Minor {
					minor++
				} else if linked {
					s := Statement{From: from.Name, To: to.Name}
					d.Statements, strokes[s] = append(d.Statements, s), link.Stroke
				}
			}
		}
		d.Layers, above = append(d.Layers, layer), layer.Nodes
	}
	return d, strokes, minor
}

// choose returns some nodes of a layer, in their own order: the pinned, and then those to whom a line leads from above.
func (p Picture) choose(layer int, above []Node, most int) (chosen []Node) {
	nodes := p.Layers[layer].Nodes
	taken := make([]bool, len(nodes))
	for _, wanted := range [...]func(Node) bool{
		func(n Node) bool { return n.Pinned },
		func(n Node) bool {
			return slices.ContainsFunc(above, func(from Node) bool {
				link, linked := p.Link(layer-1, from.Name, n.Name)
				return linked && !link.Minor
			})
		},
		func(Node) bool { return len(above) == 0 || !slices.Contains(taken, true) },
	} {
		for i, n := range nodes {
			if most > 0 && !taken[i] && wanted(n) {
				taken[i], most = true, most-1
			}
		}
	}
	for i, n := range nodes {
		if taken[i] {
			chosen = append(chosen, n)
		}
	}
	return chosen
}

// LeftOut returns the rows that count what a drawing does not show, within a width.
func LeftOut(users, lines, width int) [][]canvas.Span {
	if lines == 0 {
		return nil
	}
	text := format.Counted(lines, "line")
	if users > 0 {
		text = format.Counted(users, "user") + ", " + text
	}
	return canvas.Wrap(width, canvas.Muted.Span("Left out: "+text))
}
