// Package dot reads the language of Graphviz. The parser is ours because gonum's
// holds the whole file, recurses without limit, and refuses ids such as 4am.
package dot

import (
	"cmp"
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
	"github.com/bloomvine/bloomvine/netfile/internal/input"
)

type parser struct {
	*collect.Document
	lexer
	depth int
	// mentioned lists the nodes of the statement and the subgraphs now open.
	mentioned []model.UserID
	// implied counts the edges between subgraphs, and recalled the nodes of subgraphs that are opened again. Both have limits.
	implied, recalled int
	// hasRecords says that some nodes are drawn as records, whose labels are layouts.
	hasRecords bool
	identities
}

// A scope is a graph or a subgraph. One that has a name can be opened again, and is then as it was left.
type scope struct {
	parent *scope
	// edgeDefaults are those set in the scope itself.
	edgeDefaults collect.Attributes
	members      []model.UserID
	named        map[string]*scope
}

// defaults returns a copy of the attributes that a new edge starts with.
func (s *scope) defaults() (attrs collect.Attributes, err error) {
	if s.parent == nil {
		return slices.Clone(s.edgeDefaults), nil
	}
	attrs, err = s.parent.defaults()
	return attrs, cmp.Or(err, attrs.SetAll(s.edgeDefaults))
}

// child returns the subgraph with a name, which may be empty.
func (s *scope) child(name string) *scope {
	if s.named[name] != nil {
		return s.named[name]
	}
	child := &scope{parent: s}
	if s.named == nil {
		s.named = map[string]*scope{}
	}
	if name != "" {
		s.named[name] = child
	}
	return child
}

// Read fills d from text.
func Read(text *input.Text, d *collect.Document) error {
	d.Report.Format = "DOT"
	p := &parser{Document: d, lexer: lexer{Scanner: input.NewScanner(text)}}
	p.advance()
	if p.strict = p.token.isKeyword("strict"); p.strict {
		p.advance()
	}
	if d.Directed = p.token.isKeyword("digraph"); !d.Directed && !p.token.isKeyword("graph") {
		return p.unexpected("graph or digraph")
	}
	if err := p.subgraph(nil); err != nil {
		return err
	}
	if p.accept(";"); p.token.kind != endToken {
		return p.unexpected("the end of the file")
	}
	for i := 0; d.IDsAreNames && i < len(d.Nodes); i++ { // an export, which doubles each backslash
		d.Nodes[i].ID = strings.ReplaceAll(d.Nodes[i].ID, `\\`, `\`)
	}
	for i := 0; p.hasRecords && i < len(d.Nodes); i++ {
		if strings.ContainsAny(d.Nodes[i].Label, "|{<") {
			d.Nodes[i].Label = ""
			d.Ignore("the fields of records")
		}
	}
	return cmp.Or(p.err, p.Err(), p.finishEdges())
}

// subgraph reads an optional keyword and name, and statements in braces.
func (p *parser) subgraph(parent *scope) error {
	if p.depth++; p.depth > input.MaxNesting {
		return model.AtLine(p.token.line, input.ErrTooDeep)
	}
	defer func() { p.depth-- }()
	var name string
	if p.token.kind == wordToken {
		if p.advance(); p.token.kind >= wordToken {
			name = p.advance().text
		}
	}
	if !p.accept("{") {
		return p.unexpected("{")
	}
	in, first := &scope{}, len(p.mentioned)
	if parent != nil {
		in = parent.child(name)
	}
	for !p.accept("}") {
		if p.depth == 1 {
			p.mentioned = p.mentioned[:0]
		}
		if err := p.statement(in); err != nil {
			return err
		}
	}
	if parent == nil || name == "" {
		return nil
	}
	// As an end of an edge, it stands for its earlier nodes too.
	if p.recalled += len(in.members); p.recalled > input.MaxEdges {
		return model.AtLine(p.token.line, input.TooMany("nodes in subgraphs that are opened again", input.MaxEdges))
	}
	p.mentioned = append(p.mentioned, in.members...)
	in.members = slices.Clone(distinct(p.mentioned[first:]))
	return nil
}

func (p *parser) statement(in *scope) error {
	switch {
	case p.accept(";"):
		return nil
	case p.token.kind == endToken:
		return p.unexpected("}")
	case p.token.isKeyword("edge"):
		p.advance()
		return p.attributeLists(&in.edgeDefaults)
	case p.token.isKeyword("node") || p.token.isKeyword("graph"):
		p.advance()
		return p.attributeLists(&collect.Attributes{})
	}
	line, isSubgraph := p.token.line, p.atSubgraph()
	bounds := append(make([]int, 0, 4), len(p.mentioned))
	for more := true; more; more = p.accept("->") || p.accept("--") {
		if err := p.operand(in); err != nil {
			return err
		}
		bounds = append(bounds, len(p.mentioned))
		if wrong := p.token.is("--") && p.Directed || p.token.is("->") && !p.Directed; wrong {
			return p.unexpected("-> in a digraph and -- in a graph")
		}
	}
	var attrs collect.Attributes
	if err := p.attributeLists(&attrs); err != nil {
		return err
	}
	if len(bounds) > 2 {
		return model.AtLine(line, p.chain(bounds, in, attrs, line))
	}
	if label := p.LabelIn(attrs); label != "" && !isSubgraph {
		return p.setLabel(p.mentioned[bounds[0]:], label, line)
	}
	return nil
}

func (p *parser) atSubgraph() bool {
	return p.token.is("{") || p.token.isKeyword("subgraph")
}

// operand reads a subgraph or a list of nodes, or else sets an attribute of the graph.
func (p *parser) operand(in *scope) error {
	if p.atSubgraph() {
		return p.subgraph(in)
	}
	for more := true; more; more = p.accept(",") {
		id, err := p.id()
		if err == nil && p.accept("=") {
			_, err = p.id()
			return err
		}
		for err == nil && p.accept(":") { // a port
			_, err = p.id()
		}
		if err != nil {
			return err
		}
		if id.kind == wordToken && p.token.kind == wordToken && p.token.text[0] == '-' {
			return p.unexpected("quotes round a name that has a hyphen")
		}
		at, err := p.Node(id.text, id.line)
		if err != nil {
			return err
		}
		if p.mentioned = append(p.mentioned, at); len(p.mentioned) > 2*input.MaxEdges {
			return model.AtLine(id.line, input.ErrTooManyEdges)
		}
	}
	return nil
}

func (p *parser) attributeLists(attrs *collect.Attributes) error {
	for p.accept("[") {
		for !p.accept("]") {
			name, err := p.id()
			var value token
			if err == nil && p.accept("=") {
				value, err = p.value()
			}
			p.hasRecords = p.hasRecords || name.text == "shape" && strings.HasSuffix(value.text, "record")
			if value.kind == htmlToken {
				value.text = "" // a drawing, not a name
			}
			if err := cmp.Or(err, attrs.Set(name.text, value.text)); err != nil {
				return model.AtLine(name.line, err)
			}
			_ = p.accept(",") || p.accept(";")
		}
	}
	return nil
}

// chain connects each operand to the next. Operand i is mentioned[bounds[i]:bounds[i+1]].
func (p *parser) chain(bounds []int, in *scope, stated collect.Attributes, line int) (err error) {
	key, attrs := stated.Take("key"), stated
	if in.parent != nil || len(in.edgeDefaults) > 0 {
		attrs, err = in.defaults()
		err = cmp.Or(err, attrs.SetAll(stated))
	}
	var e collect.Edge
	if err == nil && !p.strict && key == "" {
		e, err = p.readEdge(attrs, line)
	}
	if err != nil {
		return err
	}
	for i := range len(bounds) - 2 {
		sources, targets := distinct(p.mentioned[bounds[i]:bounds[i+1]]), distinct(p.mentioned[bounds[i+1]:bounds[i+2]])
		if p.implied += max(0, len(sources)*len(targets)-len(sources)-len(targets)); p.implied > input.MaxImplied {
			return input.TooMany("edges implied between subgraphs", input.MaxImplied)
		}
		for _, e.From = range sources {
			for _, e.To = range targets {
				if p.strict || key != "" {
					err = p.identify(e.Edge, key, attrs, stated, line)
				} else {
					err = p.AddEdge(e.Edge, e.Direction)
				}
				if err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func distinct(nodes []model.UserID) []model.UserID {
	if len(nodes) < 2 {
		return nodes
	}
	return slices.Compact(slices.Sorted(slices.Values(nodes)))
}

// setLabel undoes the escapes that Graphviz knows in a label.
func (p *parser) setLabel(nodes []model.UserID, label string, line int) error {
	const longest = 8 * model.MaxNameBytes // a name, were each byte of it an entity
	for _, at := range nodes {
		n, text := &p.Nodes[at], label
		if len(label)+strings.Count(label, `\N`)*len(n.ID) > longest {
			return model.AtLine(line, fmt.Errorf("the label %.24q… is longer than the limit of %d bytes for a name", label, model.MaxNameBytes))
		}
		if strings.Contains(label, `\`) {
			text = strings.NewReplacer(`\\`, `\`, `\N`, n.ID, `\n`, "\n", `\l`, "\n", `\r`, "\n").Replace(text)
		}
		n.SetLabel(html.UnescapeString(text), line)
	}
	return nil
}
