package numbered_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

var cases = []readtest.Case{
	{Name: "Pajek arcs and edges", Want: "Ann Lee>bob 2; bob>cy; cy>bob; (4)",
		Text: "% note\n*Network x.net [2]\n*Vertices 4\n1 \"Ann Lee\" 0.1 0.2\n2 bob\n3 \"cy\"\n*Arcs\n1 2 2 c Red\n*edges\n2 3 c Blue\n"},
	{Name: "Pajek lists", Text: "*Vertices 3\n*Arcslist\n1 2 3\n*Partition p\n*Vertices 3\n1\n2\n", Want: "1>2; 1>3"},
	{Name: "Pajek matrix", Text: "*Vertices 2\n*Matrix\n0 1\n-2 0\n", Want: "1>2; 2>1 -2"},
	{Name: "Pajek out of range", Text: "*Vertices 2\n*Arcs\n1 3\n", Fails: `line 3: "3" is not one of the declared nodes`},
	{Name: "Matrix Market", Text: "%%MatrixMarket matrix coordinate real general\n% note\n3 3 1\n1 2 -.5\n", Want: "1>2 -0.5; (3)"},
	{Name: "Matrix Market symmetric", Text: "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n", Want: "1>2; 2>1"},
	{Name: "Matrix Market dense", Text: "%%MatrixMarket matrix array real general\n2 2\n0\n3\n0\n0\n", Want: "2>1 3"},
	{Name: "Matrix Market skew", Text: "%%MatrixMarket matrix array real skew-symmetric\n3 3\n2\n0\n4\n", Want: "1>2 -2; 2>1 2; 2>3 -4; 3>2 4"},
	{Name: "Matrix Market cut off", Text: "%%MatrixMarket matrix coordinate real general\n3 3 2\n1 2 1\n", Fails: "line 2: 2 entries are declared"},
	{Name: "Matrix Market not square", Text: "%%MatrixMarket matrix coordinate real general\n3 4 0\n", Fails: "not the same users"},
	{Name: "Pajek quotes", Text: "*Vertices 2\n1 \"a \\\"b\\\" c\" 0 0\n2 \"O\"Neil x\"\n*Arcs\n1 2", Want: `a "b" c>O"Neil x`},
	{Name: "Pajek from networkx", Text: "*vertices 2\n*arcs\n1 2 1.0 color red sign -1", Want: "1>2 -1", Says: `"color"`},
	{Name: "Pajek with an unknown sign", Text: "*vertices 2\n*arcs\n1 2 1.0 mood -1", Fails: "may mean distrust"},
	{Name: "Pajek relations", Text: "*Vertices 2\n*Arcs :1 \"likes\"\n1 2\n*Arcs :2 \"dislikes\"\n2 1", Fails: `weight="relation" levels="likes=1,dislikes=-1"`},
	{Name: "Pajek matrix wrapped", Text: "*Vertices 2\n*Matrix\n0\n1\n0 0\n", Want: "1>2"},
	{Name: "Pajek matrix cut off", Text: "*Vertices 2\n*Matrix\n0 1\n", Fails: "lacks its last 2 cells"},
	{Name: "Matrix Market sums", Text: "%%MatrixMarket matrix coordinate integer general\n3 3 5\n1 2 3\n2 3 1\n1 2 -1\n2 3 -1\n3 1 0\n", Want: "1>2 2; (3)"},
	{Name: "Matrix Market sums both triangles", Text: "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 2 3\n2 1 1\n", Want: "1>2 4; 2>1 4"},
}

func TestRead(t *testing.T)         { readtest.Run(t, cases) }
func FuzzPajek(f *testing.F)        { readtest.Fuzz(f, netfile.Pajek, cases) }
func FuzzMatrixMarket(f *testing.F) { readtest.Fuzz(f, netfile.MatrixMarket, cases) }
