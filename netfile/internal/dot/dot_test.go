package dot_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

var cases = []readtest.Case{
	{Name: "DOT loops, chains and ids", Text: "digraph G { a -> a; 4am -> b -> c [weight=-.5] }", Want: "4am>b -0.5; b>c -0.5; (a)"},
	{Name: "DOT subgraphs", Text: "strict digraph { {a b} -> subgraph s { c -> d }; e }", Want: "a>c; a>d; b>c; b>d; c>d; (e)"},
	{Name: "DOT defaults end with their braces", Text: "digraph { { edge [weight=2]; a -> b } b -> c }", Want: "a>b 2; b>c"},
	{Name: "DOT undirected", Text: "// note\n/* more */ Graph \"a b\" {\n# line\nrankdir=LR; node [shape=box]; a:p:n--b }", Want: "a>b; b>a"},
	{Name: "DOT labels", Text: `digraph { a [label="Ann\nLee"] b [label=<<b>x</b>>] c [label="\N &amp; " + "co"] a -> b, c }`, Want: "Ann Lee>b; Ann Lee>c & co"},
	{Name: "DOT levels", Text: `digraph { a -> b [level="Master"] a -> c [level=Observer] }`, Options: netfile.Options{Levels: map[string]model.Weight{"master": 2, "observer": 0}}, Want: "a>b 2; (c)"},
	{Name: "DOT words", Text: `digraph { a -> b [level="Master"] }`, Options: netfile.Options{Weight: "level"}, Fails: `"Master"`},
	{Name: "DOT with no such attribute", Text: `digraph { a -> b [level=1] }`, Options: netfile.Options{Weight: "rank"}, Fails: `the file has "level"`},
	{Name: "DOT with the wrong arrow", Text: "graph {\n a -> b }", Fails: "line 2: expected -> in a digraph"},
	{Name: "DOT with a hyphen", Text: "digraph { ann-lee -> b }", Fails: "quotes round a name"},
	{Name: "DOT cut off", Text: "digraph {\n a -> b", Fails: "line 2: the file ends where } should come"},
	{Name: "DOT with an open quote", Text: "digraph {\n \"a -> b\n}", Fails: "line 2: a quote is not closed"},
	{Name: "DOT with an open comment", Text: "digraph { a } /* ", Fails: "a comment is not closed"},
	{Name: "DOT strict keeps what is not restated", Text: "strict graph { a -- b [weight=-3]; edge [weight=2]; b -- a [color=red] }", Want: "a>b -3; b>a -3"},
	{Name: "DOT keys", Text: "digraph { a -> b [key=k, weight=-3]; a -> b [key=k, color=red] }", Want: "a>b -3"},
	{Name: "DOT reopened", Text: "digraph { subgraph s { edge [weight=-1]; a } subgraph s { b -> c } x -> subgraph s {} }", Want: "b>c -1; x>a; x>b; x>c"},
	{Name: "DOT dir", Text: "graph { edge [dir=forward]; a -- b; b -- c [dir=back]; c -- d [dir=none] }", Want: "a>b; c>b; c>d; d>c"},
	{Name: "DOT exponents", Text: "digraph { a -> b [weight=1e-07]; b -> c [weight=-2E+3] }", Want: "a>b 1e-07; b>c -2000"},
	{Name: "DOT records", Text: `digraph { a [shape=Mrecord, label="{Ann|admin}"]; a -> b }`, Want: "a>b", Says: `"shape" of nodes`},
	{Name: "DOT styles", Text: "digraph { a -> b [constraint=false, labelangle=-25] }", Want: "a>b", Says: `"labelangle"`},
}

func TestRead(t *testing.T) { readtest.Run(t, cases) }
func FuzzDOT(f *testing.F)  { readtest.Fuzz(f, netfile.DOT, cases) }

func TestQuestions(t *testing.T) {
	readtest.Ask(t, []readtest.Question{
		{Name: "a label", Text: "digraph { a -> b [label=likes]; b -> c [label=blocks] }", Says: "blocks", Want: "a>b; b>c -1"},
		{Name: "two cases", Text: "digraph { a -> b [weight=2, Weight=-3] }", Says: "could be the weight", Take: 1, Want: "a>b -3"},
	})
}
