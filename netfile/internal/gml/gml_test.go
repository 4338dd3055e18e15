package gml_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

var cases = []readtest.Case{
	{Name: "GML", Want: "Bob & Co>ann -1.5; (cy)", Text: `Creator "x" graph [ # note
		node [ id 1 label "ann" graphics [ x 1 ] ] node [ id 2 label "Bob &amp; Co" ] node [ id 3 label "cy" ]
		edge [ source 2 target 1 value -1.5 ] directed 1 ]`},
	{Name: "GML is undirected unless it says", Text: "graph [ edge [ source 1 target 2 ] ]", Want: "1>2; 2>1"},
	{Name: "GML cut off", Text: "graph [\nedge [ source 1", Fails: "line 2: the file ends"},
	{Name: "GML without a target", Text: "graph [\nedge [ source 1 ] ]", Fails: "line 2: an edge lacks"},
	{Name: "GML ids are numbers", Text: `graph [ directed 1 node [ id +1 label "a" ] node [ id 2 label "b" ] edge [ source 01 target 002 ] ]`, Want: "a>b"},
	{Name: "GML lists in an edge", Text: "graph [ directed 1 edge [ source 1 target 2 graphics [ width -2 ] ] ]", Want: "1>2", Says: "graphics.width"},
	{Name: "GML distrust in a list", Text: "graph [ edge [ source 1 target 2 data [ sign -1 ] ] ]", Fails: `weight="data.sign"`},
}

func TestRead(t *testing.T) { readtest.Run(t, cases) }
func FuzzGML(f *testing.F)  { readtest.Fuzz(f, netfile.GML, cases) }
