package jsongraph_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

var cases = []readtest.Case{
	{Name: "links", Text: `{"links": [{"source": "a", "target": "b", "weight": -2}], "nodes": [{"id": "a"}, {"id": "b"}, {"id": "c"}], "directed": true}`, Want: "a>b -2; (c)"},
	{
		Name: "a null among trust and distrust", Fails: "the weight is empty",
		Text: `[{"source": "a", "target": "b", "weight": null}, {"source": "a", "target": "c", "weight": 4}, {"source": "b", "target": "c", "weight": -3}]`,
	},
	{Name: "edges", Text: `{"directed": false, "edges": [{"source": "a", "target": "b", "value": null}]}`, Want: "a>b; b>a"},
	{Name: "positions", Text: `{"directed": true, "nodes": [{"name": "x"}, {"name": "y"}], "links": [{"source": 1, "target": 0}]}`, Want: "y>x"},
	{Name: "positions beside ids", Text: `{"directed": true, "nodes": [{"id": "x"}, {"id": "y"}], "links": [{"source": 1, "target": 0}]}`, Want: "y>x"},
	{Name: "positions beside ids that are text", Text: `{"directed": true, "nodes": [{"id": "1"}, {"id": "0"}], "links": [{"source": 0, "target": 1}]}`, Want: "1>0"},
	{Name: "numeric ids", Text: `{"directed": true, "nodes": [{"id": 1}, {"id": 0}], "links": [{"source": 1.0, "target": 0}]}`, Want: "1>0"},
	{Name: "a link to nobody", Text: "{\"nodes\": [{\"id\": \"a\"}], \"links\": [\n{\"source\": \"a\", \"target\": \"b\"}]}", Fails: `line 2: a link refers to "b"`},
	{Name: "a list of edges", Text: `[{"from": "a", "to": "b", "data": {"rating": "-1"}}]`, Want: "a>b -1"},
	{Name: "distrust in an unknown key", Text: `{"source": "a", "target": "b", "opinion": -1}`, Fails: "may mean distrust"},
	{Name: "other JSON", Text: `{"nodes": [], "adjacency": []}`, Fails: "is not a network"},
	{Name: "broken JSON", Text: "{\"links\": [\n{\"source\": \"a\",}]}", Fails: "line 2: the JSON is broken"},
	{Name: "JSON cut off", Text: `{"links": [{"source": "a", "target": "b"}`, Fails: "cut off"},
	{Name: "JSON in Latin-1", Text: "{\"links\": [{\"source\": \"\xe9\"}]}", Fails: "encoding="},
	{Name: "keys are case-sensitive", Text: `{"directed": true, "links": [{"Source": "web", "source": "a", "from": "x", "target": "b"}]}`, Want: "a>b", Says: `"Source"`},
	{Name: "keys in capitals", Text: `[{"Source": "a", "Target": "b"}]`, Want: "a>b"},
	{Name: "Python's floats", Text: `{"directed": true, "nodes": [{"id": "NaN \"I", "x": -Infinity}, {"id": "b", "y": NaN}], "links": [{"source": "NaN \"I", "target": "b", "weight": -1}]}`, Want: `NaN "I>b -1`},
	{Name: "a weight that is NaN", Text: `{"source": "a", "target": "b", "weight": NaN}`, Fails: `the file has "NaN"`},
	{Name: "both lists", Text: `{"directed": true, "links": [{"source": "a", "target": "b"}], "edges": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}`, Want: "a>b; b>c"},
	{Name: "d3's nodes at the ends", Text: `{"directed": true, "links": [{"source": {"id": "a", "x": -1}, "target": {"id": "b"}}]}`, Want: "a>b"},
	{Name: "distrust deep down", Text: `{"source": "a", "target": "b", "meta": {"sign": -1}}`, Fails: `weight="meta.sign"`},
	{Name: "lists are ignored", Text: `{"source": "a", "target": "b", "tags": ["x"]}`, Want: "a>b", Says: `"tags"`},
	{Name: "Cytoscape's list", Want: "Ann>b; (c)", Text: `{"elements": [{"group": "nodes", "data": {"id": "a", "name": "Ann"}, "position": {"x": -1}}, {"data": {"id": "b"}}, {"data": {"id": "c"}},
		{"data": {"id": "e", "source": "a", "target": "b", "selected": false}}]}`},
	{Name: "Cytoscape, undirected", Text: `{"directed": false, "elements": {"edges": [{"data": {"source": "a", "target": "b"}}]}}`, Want: "a>b; b>a"},
	{Name: "graphology, mixed", Want: "a>b; b>c; c>b", Text: `{"options": {"type": "mixed"}, "nodes": [{"key": "a", "attributes": {"id": 7}}, {"key": "b"}, {"key": "c"}],
		"edges": [{"attributes": {"source": "web"}, "source": "a", "target": "b"}, {"source": "b", "target": "c", "undirected": true}]}`},
	{Name: "graphology, undirected", Text: `{"options": {"type": "undirected"}, "nodes": [], "edges": [{"source": "a", "target": "b"}]}`, Want: "a>b; b>a"},
}

func TestRead(t *testing.T) { readtest.Run(t, cases) }
func FuzzJSON(f *testing.F) { readtest.Fuzz(f, netfile.JSON, cases) }
