package xmlgraph

import (
	"cmp"
	"errors"
	"slices"
	"strconv"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
)

type graphML struct{ *reader }

func (g graphML) read() error {
	g.Report.Format = "GraphML"
	graphs := 0
	return g.children(func(e *element) error {
		switch e.name {
		case "key":
			return g.declareKey(e.attr("id"), e.attr("attr.name"), slices.Contains([]string{"edge", "all", ""}, e.attr("for")))
		case "graph":
			if graphs++; graphs == 2 {
				g.Report.Note("the file has several graphs, which are read as one")
			}
			return g.readGraph(e, collect.OneWay)
		}
		return nil
	})
}

func (g graphML) readGraph(graph *element, direction collect.Direction) error {
	direction, err := directionIn(graph, "edgedefault", direction)
	if err != nil {
		return err
	}
	return g.children(func(e *element) error {
		switch e.name {
		case "node":
			return g.readNode(e, direction)
		case "edge":
			return g.readEdge(e, direction)
		case "hyperedge":
			return model.AtLine(e.line, errors.New("a hyperedge does not say who trusts whom"))
		}
		return nil
	})
}

func (g graphML) readNode(node *element, direction collect.Direction) error {
	var attrs collect.Attributes
	yEdLabel, err := g.readData(&attrs, direction)
	if err != nil {
		return err
	}
	return g.Declare(node.attr("id"), cmp.Or(g.LabelIn(attrs), yEdLabel), node.line)
}

func (g graphML) readEdge(edge *element, direction collect.Direction) error {
	attrs := slices.Clone(g.edgeDefaults)
	yEdLabel, err := g.readData(&attrs, direction)
	if err == nil && yEdLabel != "" && !attrs.Has("label") {
		err = attrs.Set("label", yEdLabel)
	}
	if err != nil {
		return model.AtLine(edge.line, err)
	}
	if directed, err := strconv.ParseBool(cmp.Or(edge.attr("directed"), strconv.FormatBool(direction == collect.OneWay))); err == nil {
		return g.Connect(edge.attr("source"), edge.attr("target"), collect.DirectionOf(!directed), attrs, edge.line)
	}
	return model.AtLine(edge.line, errors.New(`an edge's "directed" is neither true nor false`))
}

// readData reads the inside of a node or an edge, which may hold a whole graph.
func (g graphML) readData(attrs *collect.Attributes, direction collect.Direction) (yEdLabel string, err error) {
	err = g.children(func(e *element) error {
		switch e.name {
		case "graph":
			return g.readGraph(e, direction)
		case "data":
			value, label, err := g.content()
			if err != nil {
				return err
			}
			yEdLabel = cmp.Or(yEdLabel, label)
			return model.AtLine(e.line, attrs.Set(g.keyName(e.attr("key")), value))
		}
		return nil
	})
	return yEdLabel, err
}
