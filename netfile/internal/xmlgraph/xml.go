// Package xmlgraph reads GraphML and GEXF.
package xmlgraph

import (
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
	"github.com/bloomvine/bloomvine/netfile/internal/value"
)

// A reader walks a document element by element.
type reader struct {
	*collect.Document
	*tokenizer
	// keys holds the names of the attributes that the file declares, by their ids.
	keys         map[string]string
	edgeDefaults collect.Attributes
}

// Read fills d from text, whose root element tells the format.
func Read(text *input.Text, d *collect.Document) error {
	tokens, err := newTokenizer(text)
	if err != nil {
		return err
	}
	x := &reader{Document: d, tokenizer: tokens, keys: map[string]string{}}
	roots := 0
	err = x.children(func(root *element) error {
		if roots++; roots > 1 {
			return model.AtLine(root.line, errors.New("a second document follows the first"))
		}
		switch root.name {
		case "graphml":
			return graphML{x}.read()
		case "gexf":
			x.Report.Format = "GEXF"
			g := &gexf{reader: x, direction: collect.BothWays, timeline: timeline{ends: map[int]model.Time{}}}
			return cmp.Or(x.children(g.read), g.withdrawEnded())
		}
		return model.AtLine(root.line, fmt.Errorf("the document is %.40q, neither GraphML nor GEXF", root.name))
	})
	switch {
	case !errors.Is(err, io.EOF):
		return err
	case roots == 0:
		return errors.New("there is no XML element")
	}
	return nil
}

// children visits each child of the element just opened, and skips whatever visit leaves unread.
func (x *reader) children(visit func(*element) error) error {
	for depth := x.depth; x.depth >= depth; {
		start, _, err := x.next()
		if start != nil && x.depth == depth+1 {
			err = visit(start)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// content returns the text directly inside the element just opened, and that
// of the first label that yEd draws, at any depth inside it.
func (x *reader) content() (text, yEdLabel string, err error) {
	var own []byte
	for depth := x.depth; x.depth >= depth && err == nil; {
		var start *element
		var more []byte
		if start, more, err = x.next(); x.depth == depth && len(own) < input.MaxValueBytes {
			own = append(own, more...)
		}
		if start != nil && (start.name == "NodeLabel" || start.name == "EdgeLabel") && yEdLabel == "" {
			yEdLabel, _, err = x.content()
		}
	}
	return value.Trim(string(own)), yEdLabel, err
}

// declareKey reads the declaration just opened.
func (x *reader) declareKey(id, name string, forEdges bool) error {
	if len(x.keys) == input.MaxImplied {
		return model.AtLine(x.line, input.TooMany("declared attributes", input.MaxImplied))
	}
	x.keys[id] = name
	return x.children(func(child *element) error {
		if child.name != "default" || !forEdges {
			return nil
		}
		text, _, err := x.content()
		if err != nil {
			return err
		}
		return model.AtLine(child.line, x.edgeDefaults.Set(x.keyName(id), text))
	})
}

func (x *reader) keyName(id string) string { return cmp.Or(x.keys[id], id) }

// directionIn reads an attribute such as edgedefault="undirected".
func directionIn(e *element, name string, otherwise collect.Direction) (collect.Direction, error) {
	kind := value.Trim(e.attr(name))
	if kind == "" {
		return otherwise, nil
	}
	direction, err := collect.ParseDirection(kind)
	return direction, model.AtLine(e.line, err)
}
