package xmlgraph_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

func graphML(keys, body string) string {
	return `<?xml version="1.0"?>` + "\n<graphml>" + keys + "\n<graph edgedefault='directed'>\n" + body + "\n</graph></graphml>"
}

func dynamic(edges string) string {
	return `<gexf><graph mode="dynamic" defaultedgetype="directed"><edges>` + edges + `</edges></graph></gexf>`
}

var cases = []readtest.Case{
	{Name: "GraphML weights and defaults", Want: "a>b 0.5; b>c -2; c>b -2",
		Text: graphML(`<key id="d0" for="edge" attr.name="Weight"><default>0.5</default></key>`,
			`<edge source="a" target="b"/><edge source="b" target="c" directed="false"><data key="d0"> -2 </data></edge>`)},
	{Name: "GraphML group", Want: "(group); (loner)",
		Text: graphML("", `<node id="group"><graph><node id="loner"/></graph></node>`)},
	{Name: "GraphML labels", Want: "Ann & Co>Bob Ray",
		Text: graphML(`<key id="k" for="node" attr.name="name"/>`, `<node id="n0"><data key="k">Ann &amp; Co</data></node>
		<node id="n1"><data key="g"><y:Shape><y:NodeLabel>Bob
		Ray<y:Model/></y:NodeLabel></y:Shape></data></node><edge source="n0" target="n1"/>`)},
	{Name: "GraphML labels that clash", Want: "(1); (2)", Says: `the label "x" is not unique`,
		Text: graphML("", `<node id="1"><data key="label">x</data></node><node id="2"><data key="label">x</data></node>`)},
	{Name: "GraphML in Latin-1", Want: "(José)", Text: "<?xml version='1.0' encoding='ISO-8859-1'?><graphml><graph><node id='Jos\xe9'/></graph></graphml>"},
	{Name: "GraphML in UTF-16", Want: "(é)", Text: readtest.UTF16("\ufeff<?xml version='1.0' encoding='UTF-16'?><graphml><graph><node id='é'/></graph></graphml>")},
	{Name: "GraphML in an undeclared encoding", Text: graphML("", "<node id='\xe9'/>"), Fails: "line 4: the text is not UTF-8"},
	{Name: "GraphML with an id twice", Text: graphML("", "<node id='a'/>\n<node id='a'/>"), Fails: "line 5: the node id \"a\" was already used on line 4"},
	{Name: "GraphML hyperedge", Text: graphML("", "<hyperedge/>"), Fails: "line 4: a hyperedge"},
	{Name: "GraphML cut off", Text: "<graphml><graph>\n<edge source='a' target='b'/>", Fails: "line 2: the XML is broken"},
	{Name: "GraphML cut off in a tag", Text: graphML("", "")[:60], Fails: "the XML is broken"},
	{Name: "tags that do not match", Text: graphML("", "<node id='a'>\n</edge>"), Fails: "line 5: the XML is broken: <node> is closed by </edge>"},
	{Name: "an attribute without quotes", Text: graphML("", "<node id=a/>"), Fails: "line 4: the XML is broken"},
	{Name: "a tag without its end", Text: graphML("", "<edge source='a' target='b'\n<edge source='b' target='c'/>"), Fails: "is no tag"},
	{Name: "a bare ampersand", Text: graphML("", "<node id='R&D'/>"), Fails: "&D is no known entity"},
	{Name: "entities, prefixes and sections", Want: "é<&>b -2", Text: graphML("<!-- <graph> -->",
		`<g:edge target = "b" g:source='&eacute;&#60;&amp;'><data key="weight">-<![CDATA[2]]></data ></g:edge>`)},
	{Name: "an entity", Text: `<!DOCTYPE g [<!ENTITY e "text">]><graphml><graph><node id="&e;"/></graph></graphml>`, Fails: "&e;"},
	{Name: "a web page", Text: "<!DOCTYPE html>\n<html><body>Not found</body></html>", Fails: `line 2: the document is "html"`},
	{Name: "GEXF", Want: "ann>bob 2 @1577923200; bob>cy -1; cy>bob -1; (dee)",
		Text: `<gexf><graph defaultedgetype="directed"><attributes class="edge"><attribute id="0" title="rating"/></attributes>
		<nodes><node id="0" label="ann"/><node id="1" label="bob"><nodes><node id="2" label="cy"/><node id="3" label="dee"/></nodes></node></nodes>
		<edges><edge source="0" target="1" weight="2" start="2020-01-02"/>
		<edge source="1" target="2" type="mutual"><attvalues><attvalue for="0" value="-1"/></attvalues></edge></edges></graph></gexf>`},
	{Name: "GEXF is undirected unless it says", Want: "a>b; b>a", Text: `<gexf><graph><edges><edge source="a" target="b"/></edges></graph></gexf>`},
	{Name: "GEXF weights by time", Want: "a>b -2 @200", Text: dynamic(`<edge source="a" target="b" weight="7"><attvalues>
		<attvalue for="weight" value="-2" timestamp="200"/><attvalue for="weight" value="3" timestamp="100"/></attvalues></edge>`)},
	{Name: "GEXF spells", Want: "a>b @5; b>c @1; (d)", Says: "is withdrawn", Text: dynamic(`<edge source="a" target="b"><spells><spell start="5"/><spell start="1" end="2"/></spells></edge>
		<edge source="b" target="c" start="1" end="9"/><edge source="c" target="d" end="3"/>`)},
	{Name: "GEXF with one edge that outlasts another", Want: "a>b @2", Text: dynamic(`<edge source="a" target="b" start="1" end="9"/><edge source="a" target="b" start="2" end="3"/>`)},
	{Name: "GEXF without its times", Want: "a>b; b>c", Options: netfile.Options{Time: netfile.None},
		Text: dynamic(`<edge source="a" target="b" start="1" end="2"/><edge source="b" target="c" start="3"/>`)},
	{Name: "GEXF with a type of networkx's", Text: dynamic(`<edge source="a" target="b" type="foe"/>`), Fails: "may mean distrust"},
	{Name: "GraphML with a flag of trust", Text: graphML("", `<edge source="a" target="b"><data key="trusted">false</data></edge>`), Fails: `"trusted" has "false"`},
	{Name: "GraphML lists what nodes have", Want: "(a)", Says: `"club" of nodes`, Text: graphML("", `<node id="a"><data key="club">x</data></node>`)},
}

func TestRead(t *testing.T) { readtest.Run(t, cases) }
func FuzzXML(f *testing.F)  { readtest.Fuzz(f, netfile.GraphML, cases) }
