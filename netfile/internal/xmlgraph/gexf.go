package xmlgraph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

type gexf struct {
	*reader
	direction collect.Direction
	timeline
}

// read handles an element at any depth, since nodes may hold further nodes and edges.
func (g *gexf) read(e *element) (err error) {
	switch e.name {
	case "graph":
		g.direction, err = directionIn(e, "defaultedgetype", g.direction)
	case "attributes":
		if e.attr("class") != "edge" {
			return g.children(func(attribute *element) error {
				g.IgnoreOfNodes(cmp.Or(attribute.attr("title"), attribute.attr("id")))
				return nil
			})
		}
	case "attribute":
		return g.declareKey(e.attr("id"), e.attr("title"), true)
	case "node":
		if err = g.Declare(e.attr("id"), e.attr("label"), e.line); e.attr("start") != "" || e.attr("end") != "" {
			g.IgnoreOfNodes("spells")
		}
	case "edge":
		return model.AtLine(e.line, g.readEdge(e))
	case "nodes", "edges":
	case "color", "position", "size", "shape", "spells", "slices", "parents":
		g.IgnoreOfNodes(e.name)
		return nil
	default:
		return nil
	}
	if err != nil {
		return err
	}
	return g.children(g.read)
}

func (g *gexf) readEdge(edge *element) (err error) {
	attrs, direction := slices.Clone(g.edgeDefaults), g.direction
	for _, a := range edge.attrs {
		switch a.Name {
		case "id", "source", "target", "start", "startopen", "end", "endopen", "timestamp":
			continue
		case "type": // networkx also puts an attribute of that name here
			if stated, unknown := collect.ParseDirection(a.Value); unknown == nil && a.Value != "" {
				direction = stated
				continue
			}
		}
		err = cmp.Or(err, attrs.Set(a.Name, a.Value))
	}
	var life history
	err = cmp.Or(err, g.children(func(list *element) error {
		if !slices.Contains([]string{"attvalues", "spells", "slices"}, list.name) {
			g.Ignore(value.Quote(list.name))
			return nil
		}
		return g.children(func(e *element) error { return g.readPart(e, &attrs, &life) })
	}))
	own, badTime := g.spellOf(edge)
	if err = cmp.Or(err, badTime); len(life.spells) == 0 && (own != spell{} || len(life.changes) > 0) {
		life.spells = []spell{own}
	}
	connect := func() error { return g.Connect(edge.attr("source"), edge.attr("target"), direction, attrs, edge.line) }
	if err != nil {
		return err
	} else if len(life.spells) == 0 {
		return connect()
	}
	return g.play(life, &attrs, connect)
}

// readPart reads an attribute's value, or a spell.
func (g *gexf) readPart(e *element, attrs *collect.Attributes, life *history) error {
	when, err := g.spellOf(e)
	switch name := g.keyName(cmp.Or(e.attr("for"), e.attr("id"))); {
	case err != nil:
	case e.name != "attvalue":
		life.spells = append(life.spells, when)
	case when == spell{}:
		err = attrs.Set(name, e.attr("value"))
	default:
		// The dynamic weight goes by the id, and takes the place of the edge's own.
		if strings.EqualFold(name, "weight") && (e.attr("for") == "weight" || attrs.Has("weight")) {
			name = "weight"
		}
		life.changes = append(life.changes, change{collect.Attribute{Name: name, Value: e.attr("value")}, when.start})
	}
	if len(life.spells)+len(life.changes) > input.MaxImplied {
		return input.TooMany("spells and values of one edge", input.MaxImplied)
	}
	return err
}
