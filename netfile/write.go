package netfile

import (
	"bufio"
	"cmp"
	"encoding/xml"
	"fmt"
	"io"
	"runtime"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/sourcegraph/conc/stream"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile/internal/collect"
)

// WriteFormats lists what [Write] writes.
var WriteFormats = []Format{TSV, CSV, GraphML, DOT, JSON}

// tsvHeader marks our own TSV, in which nothing is quoted and nothing is a comment.
const tsvHeader = "from\tto\tweight\ttime"

// A syntax says how a graph is written in one format. Its strings are the fixed parts, and
// each user's name is escaped once, however many edges it has.
type syntax struct {
	escape func(name string) string
	// start, node and between come before the edges. A format without nodes has no node.
	start   func(context string, has attributes) string
	node    func(node) string
	between string
	// An edge is: from, the source, to, the target, weight, the weight, and then
	// either untimed, or time, the time and timed.
	from, to, weight, time, timed, untimed string
	// distrust, if there is any, comes before the end of an edge whose weight is negative.
	distrust string
	// again, if there is any, comes before a second copy of the edges.
	again string
	// comma comes between two nodes or two edges.
	comma string
	end   string
}

// attributes says what the nodes of a file may have besides their ids.
type attributes struct{ labels, positions bool }

// A node is a user as they are written. The id is their escaped name.
type node struct {
	name, id, label string
	// caption is what a drawing shows for a user who has a label.
	caption  string
	position *Position
}

var syntaxes = map[Format]syntax{
	TSV: {
		escape: func(name string) string { return name },
		start:  func(string, attributes) string { return tsvHeader + "\n" },
		to:     "\t", weight: "\t", time: "\t", timed: "\n", untimed: "\t\n",
	},
	CSV: {
		escape: format.CSVCell,
		start:  func(string, attributes) string { return strings.ReplaceAll(tsvHeader, "\t", ",") + "\n" },
		to:     ",", weight: ",", time: ",", timed: "\n", untimed: ",\n",
	},
	GraphML: {
		escape: escapeXML,
		start:  startOfGraphML,
		node:   nodeInGraphML,
		from:   `    <edge source="`, to: `" target="`, weight: `"><data key="weight">`,
		time: `</data><data key="time">`, timed: "</data></edge>\n", untimed: "</data></edge>\n",
		end: "  </graph>\n</graphml>\n",
	},
	DOT: {
		escape: escapeDOT,
		start:  func(context string, _ attributes) string { return "digraph " + context + " {\n" },
		node:   nodeInDOT,
		from:   "  ", to: " -> ", weight: ` [weight="`, time: `", time="`, timed: "\"];\n", untimed: "\"];\n",
		distrust: `", color="red", style="dashed", arrowhead="tee`,
		end:      "}\n",
	},
	JSON: {
		escape: escapeJSON,
		start: func(context string, _ attributes) string {
			return `{"directed": true, "multigraph": false, "graph": {"name": ` + context + `}, "nodes": [`
		},
		node: nodeInJSON,
		// networkx reads "links" up to version 3.5, and "edges" from 3.6.
		between: "\n], \"links\": [", again: "\n], \"edges\": [",
		from: "\n  {\"source\": ", to: `, "target": `, weight: `, "weight": `, time: `, "time": `, timed: "}", untimed: "}",
		comma: ",", end: "\n]}\n",
	},
}

// Write writes g so that [Read] gives back the same statements. The tables have
// no place for labels, nor for a user without statements. In DOT, a label is
// drawn with its user's name after it, because two users may have the same label.
func Write(w io.Writer, g *model.Graph, as Format) error {
	if as == DOT {
		return WriteCaptioned(w, g, func(user model.Name) string { return g.Labels[user].Text + " (" + string(user) + ")" })
	}
	return write(w, g, as, drawing{})
}

// WriteCaptioned is [Write] as DOT, with the text to draw for each user who has a label.
func WriteCaptioned(w io.Writer, g *model.Graph, caption func(user model.Name) string) error {
	return write(w, g, DOT, drawing{caption: caption})
}

// A drawing is what a file says about how to draw its users. Either part may be nil.
type drawing struct {
	positions []Position
	caption   func(model.Name) string
}

// A Position is where a user is drawn, with y growing upwards, and the number of their community.
type Position struct {
	X, Y      float32
	Community int
}

// WritePlaced is [Write] as GraphML, with a position for each of g's users. They become the
// attributes x, y and community, the first two of which Gephi takes for the layout.
func WritePlaced(w io.Writer, g *model.Graph, positions []Position) error {
	if len(positions) != len(g.Users) {
		return fmt.Errorf("there are %d positions for %d users", len(positions), len(g.Users))
	}
	return write(w, g, GraphML, drawing{positions: positions})
}

func write(w io.Writer, g *model.Graph, as Format, drawn drawing) error {
	s, ok := syntaxes[as]
	if !ok {
		return fmt.Errorf("the format %.40q cannot be written", as)
	}
	names := make([]string, len(g.Users))
	for u, name := range g.Users {
		if as == GraphML && strings.ContainsAny(string(name), "\ufffe\uffff") {
			return fmt.Errorf("XML cannot hold the name %+q; choose another format", name)
		}
		names[u] = s.escape(string(name))
	}
	out := bufio.NewWriterSize(w, 256<<10)
	out.WriteString(s.start(s.escape(string(g.Context)), attributes{labels: len(g.Labels) > 0, positions: drawn.positions != nil}))
	for u := 0; s.node != nil && u < len(names); u++ {
		if u > 0 {
			out.WriteString(s.comma)
		}
		n := node{name: string(g.Users[u]), id: names[u], label: g.Labels[g.Users[u]].Text}
		if drawn.positions != nil {
			n.position = &drawn.positions[u]
		}
		if drawn.caption != nil && n.label != "" {
			n.caption = drawn.caption(g.Users[u])
		}
		out.WriteString(s.node(n))
	}
	out.WriteString(s.between)
	err := s.writeEdges(out, g, names)
	if err == nil && s.again != "" {
		out.WriteString(s.again)
		err = s.writeEdges(out, g, names)
	}
	out.WriteString(s.end)
	return cmp.Or(err, out.Flush())
}

// writeEdges formats blocks of edges on all cores, and writes them in order.
func (s *syntax) writeEdges(out io.Writer, g *model.Graph, names []string) (err error) {
	const edgesPerBlock = 4096
	buffers := sync.Pool{New: func() any { return new([]byte) }}
	blocks := stream.New().WithMaxGoroutines(runtime.GOMAXPROCS(0))
	var failed atomic.Bool
	skip := len(s.comma) // the first edge has none before it
	for end := model.UserID(0); int(end) < len(names) && !failed.Load(); {
		first := end
		for edges := 0; int(end) < len(names) && edges < edgesPerBlock; end++ {
			edges += len(g.Subjects(end))
		}
		last := end - 1
		blocks.Go(func() stream.Callback {
			text := buffers.Get().(*[]byte)
			*text = s.appendEdges((*text)[:0], g, names, first, last)
			return func() {
				if err == nil && len(*text) > 0 {
					_, err = out.Write((*text)[skip:])
					skip = 0
					failed.Store(err != nil)
				}
				buffers.Put(text)
			}
		})
	}
	blocks.Wait()
	return err
}

// appendEdges appends the statements of the authors from first to last, each after a comma.
func (s *syntax) appendEdges(text []byte, g *model.Graph, names []string, first, last model.UserID) []byte {
	var start []byte
	for author := first; author <= last; author++ {
		start = append(append(append(append(start[:0], s.comma...), s.from...), names[author]...), s.to...)
		for said := range g.Said(author) {
			text = append(append(append(text, start...), names[said.To]...), s.weight...)
			text = appendNumber(text, float64(said.Weight))
			end := s.untimed
			if said.Time.Known() {
				text, end = appendNumber(append(text, s.time...), said.Time.Seconds()), s.timed
			}
			if said.Weight < 0 {
				text = append(text, s.distrust...)
			}
			text = append(text, end...)
		}
	}
	return text
}

func appendNumber(row []byte, x float64) []byte {
	if whole := int64(x); float64(whole) == x && -1<<53 < whole && whole < 1<<53 {
		return strconv.AppendInt(row, whole, 10)
	}
	return append(row, model.Weight(x).String()...)
}

func escapeXML(name string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(name)) // a Builder never fails
	return escaped.String()
}

func escapeJSON(name string) string {
	escaped, _ := jsontext.AppendQuote(nil, name) // names are valid UTF-8
	return string(escaped)
}

// escapeDOT doubles backslashes, since an id cannot end in a single one.
func escapeDOT(name string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(name, `\`, `\\`), `"`, `\"`) + `"`
}

// nodeInDOT sets the attribute "label", which Graphviz draws, to the caption. The user's own label
// gets another attribute if it differs. A name that Graphviz would draw wrongly is repeated as a label.
func nodeInDOT(n node) string {
	quote := func(text string) string { return strings.ReplaceAll(escapeDOT(text), "&", "&amp;") }
	switch {
	case n.label != "" && n.label != n.caption:
		return fmt.Sprintf("  %s [label=%s, %s=%s, %s=true];\n", n.id, quote(n.caption), collect.OwnLabel, quote(n.label), collect.IDIsName)
	case n.label != "":
		return fmt.Sprintf("  %s [label=%s, %s=true];\n", n.id, quote(n.label), collect.IDIsName)
	case strings.ContainsAny(n.name, `\&%`):
		return "  " + n.id + " [label=" + quote(n.name) + "];\n"
	}
	return "  " + n.id + ";\n"
}

func nodeInJSON(n node) string {
	if n.label != "" {
		n.id += `, "label": ` + escapeJSON(n.label) + `, "` + collect.IDIsName + `": true`
	}
	return "\n  {\"id\": " + n.id + "}"
}

func startOfGraphML(context string, has attributes) string {
	start := xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
  <key id="weight" for="edge" attr.name="weight" attr.type="double"/>
  <key id="time" for="edge" attr.name="time" attr.type="double"/>
`
	if has.positions {
		start += `  <key id="x" for="node" attr.name="x" attr.type="float"/>
  <key id="y" for="node" attr.name="y" attr.type="float"/>
  <key id="community" for="node" attr.name="community" attr.type="int"/>
`
	}
	if has.labels {
		start += `  <key id="label" for="node" attr.name="label" attr.type="string"/>
  <key id="named" for="node" attr.name="` + collect.IDIsName + `" attr.type="boolean"/>
`
	}
	return start + `  <graph id="` + context + `" edgedefault="directed">` + "\n"
}

func nodeInGraphML(n node) string {
	data := ""
	if n.label != "" {
		data = `<data key="label">` + escapeXML(n.label) + `</data><data key="named">true</data>`
	}
	if p := n.position; p != nil {
		data += fmt.Sprintf(`<data key="x">%.2f</data><data key="y">%.2f</data><data key="community">%d</data>`, p.X, p.Y, p.Community)
	}
	if data == "" {
		return `    <node id="` + n.id + "\"/>\n"
	}
	return `    <node id="` + n.id + `">` + data + "</node>\n"
}
