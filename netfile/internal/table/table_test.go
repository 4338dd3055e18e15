package table_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

var separatorCases = []readtest.Case{
	{Name: "a hash inside a name", Text: "a#1 b\n", Want: "a#1>b"},
	{Name: "whole weight", Text: "a b 3", Want: "a>b 3"},
	{Name: "weight without a zero", Text: "a b .8", Want: "a>b 0.8"},
	{Name: "semicolons and a decimal comma", Text: "a;b;0,8", Want: "a>b 0.8"},
	{Name: "spaces and a decimal comma", Text: "a b 0,8\nb c 1,250", Want: "a>b 0.8; b>c 1.25"},
	{Name: "negative weight", Text: "a,b,-10", Want: "a>b -10"},
	{Name: "names with spaces", Text: "Ann Lee,Bob Ray\nBob Ray,Cy", Want: "Ann Lee>Bob Ray; Bob Ray>Cy"},
	{Name: "tabs before commas", Text: "Lee, Ann\tRay, Bob\n", Want: "Lee, Ann>Ray, Bob"},
	{Name: "spaces and tabs mixed", Text: "1 2\t5\n2 3\t6\n", Want: "1>2 5; 2>3 6"},
	{Name: "aligned with spaces", Text: "  a    b  2 # a note\n  b    c\n", Want: "a>b 2; b>c", Says: "1 edge without a weight"},
	{Name: "semicolons in a later column", Text: "a,b,2,red;green", Want: "a>b 2"},
	{Name: "commas in names among semicolons", Text: "Lee, Ann;bob;0,5", Want: "Lee, Ann>bob 0.5"},
	{Name: "bars", Text: "a|b\nb|c", Want: "a>b; b>c"},
	{Name: "quotes", Text: `"Lee, Ann", "Bob ""B"" Ray" ,2`, Want: `Lee, Ann>Bob "B" Ray 2`},
	{Name: "a quoted comma among spaces", Text: `"Lee, Ann" bob`, Want: "Lee, Ann>bob"},
	{Name: "a quote inside a name", Text: "6\" Sam,b\n", Want: `6" Sam>b`},
	{Name: "a note over two lines", Text: "from,to,note\na,b,\"one\n# two\"\nb,c,\nc", Fails: "line 5"},
	{Name: "an open quote", Text: "a,b\n\"c,d\ne,f\n", Fails: "line 2: a quote is not closed"},
	{Name: "bare CR", Text: "Source,Target\ra,b\rb,c\r", Want: "a>b; b>c"},
	{Name: "a row with another separator", Text: "Ann Lee,bob\nbob cy\ncy,bob", Fails: "line 2: the row has 1 column separated by commas"},
	{Name: "a forced separator", Text: "a,1 b,2", Options: netfile.Options{Format: netfile.EdgeList}, Want: "a,1>b,2"},
	{Name: "networkx's attributes", Text: "a b {}\nb c {'color': 'red', 'weight': -2.5}\nc d {'color': 'red'}", Want: "a>b; b>c -2.5; c>d"},
	{Name: "leading zeros", Text: "7 007\n0 99999999999\n7 0", Want: "0>99999999999; 7>0; 7>007"},
}

var headerCases = []readtest.Case{
	{Name: "a mark before the header", Text: "\ufeffSource,Target\na,b", Want: "a>b"},
	{Name: "UTF-16", Text: readtest.UTF16("\ufeffSource\tTarget\r\nå\tb\r\n"), Want: "å>b"},
	{Name: "UTF-16 without a mark", Text: readtest.UTF16("a,b\n"), Fails: `encoding="utf-16le"`},
	{Name: "UTF-16 named", Text: readtest.UTF16("a,b\n"), Options: netfile.Options{Encoding: "utf-16le"}, Want: "a>b"},
	{Name: "Latin-1", Text: "a,b\nJos\xe9,b\n", Fails: "line 2: the text is not UTF-8; name its encoding encoding="},
	{Name: "Latin-1 named", Text: "Jos\xe9,b\n", Options: netfile.Options{Encoding: "latin1"}, Want: "José>b"},
	{Name: "unknown words above numbers", Text: "user1,user2\n1,2\n2,3", Want: "1>2; 2>3"},
	{Name: "unknown words above words", Text: "user1,user2\nuser2,user3", Want: "user1>user2; user2>user3", Says: "no header"},
	{Name: "a header by order", Text: "who,whom\na,b", Options: netfile.Options{Header: netfile.WithHeader}, Want: "a>b"},
	{Name: "a header by order, set apart", Text: "who,whom\n\n1,2\n3,4", Options: netfile.Options{Header: netfile.WithHeader}, Want: "1>2; 3>4"},
	{Name: "no header by order", Text: "from,to\n1,2", Options: netfile.Options{Header: netfile.NoHeader}, Want: "1>2; from>to"},
	{Name: "only the weight is named", Text: "who,whom,Weight\na,b,2", Want: "a>b 2"},
	{Name: "row numbers first", Text: ",who,whom,weight\n0,a,b,2", Want: "a>b 2"},
	{Name: "a title and another order", Text: "My network,,\n,,\n\nRating,TARGET,Source\n-2,b,a\n,,\n", Want: "a>b -2", Says: "1 title row"},
	{Name: "a title over numbers", Text: "Who trusts whom in 2020\n\n1 2\n2 3", Want: "1>2; 2>3"},
	{Name: "Excel's separator line", Text: "sep=;\na;b\nb;c", Want: "a>b; b>c"},
	{Name: "users called source and target", Text: "a b\nsource target\ntarget a", Want: "a>b; source>target; target>a"},
	{Name: "comments", Text: "% asym\n% 3 4 4\n# note\n1 2\n  # more\n2 3", Want: "1>2; 2>3"},
	{Name: "a header in a comment", Text: "# data\n# ToNodeId\tFromNodeId\tSign\n1\t2\t-1", Want: "2>1 -1"},
	{Name: "a name that looks like a comment", Text: "from,to\na,b\n#c,d\n\"#e\",f", Want: "#e>f; a>b", Says: "first on line 3"},
	{Name: "joined files", Text: "from,to\na,b\n\ufefffrom,to\nb,c", Want: "a>b; b>c", Says: "1 repeat of the header"},
	{Name: "our TSV", Text: "from\tto\tweight\ttime\n#a\t\"b\"\t1\t\n%c\t'=d\t2\t5\n", Want: `#a>"b"; %c>'=d 2 @5`},
	{Name: "a column missing", Text: "to,weight\nb,1", Fails: "which columns are from and to"},
	{Name: "a column twice", Text: "from,to,to\na,b,c", Fails: `two columns are called "to"`},
	{Name: "only a header", Text: "from,to\n", Fails: "no rows"},
	{Name: "an empty export", Text: "from\tto\tweight\ttime\n", Want: ""},
	{Name: "empty exports joined", Text: "from,to,weight,time\nfrom,to,weight,time\n", Want: ""},
	{Name: "only rows that look like comments", Text: "from,to\n#a,b\n", Fails: "line 2: there are no rows, only comments"},
	{Name: "too few rows to tell a header", Text: "cat,dog,purrs\na,b,1", Fails: `line 1: "cat" and "dog" are unlike the names below them, so this row may be a header; read it as a header header=`},
	{Name: "nothing", Text: "", Fails: "no rows"},
}

var columnCases = []readtest.Case{
	{Name: "times in the third column", Text: "a b 1407470400\nb c 1376539200", Want: "a>b @1407470400; b>c @1376539200", Says: "column 3 holds only times"},
	{Name: "times that stop", Text: strings.Repeat("1 2 1407470400\n", 300) + "2 3 5", Fails: "line 301: column 3 held times"},
	{Name: "weight and time", Text: "a,b,-1,200\na,b,1,100.5", Want: "a>b -1 @200"},
	{Name: "dates", Text: "from,to,date\na,b,2020-01-02\na,c,2020-01-02T01:00:00+01:00\na,d,2 Jan 2020\na,e,02.01.2020 00:00\na,f,1577923200000",
		Want: "a>b @1577923200; a>c @1577923200; a>d @1577923200; a>e @1577923200; a>f @1577923200"},
	{Name: "times with thousands marks", Text: "1;2;3;1.407.470.400", Fails: "line 1: the time"},
	{Name: "ids made floats", Text: "1,2.0\n2,3.0", Want: "1>2.0; 2>3.0", Says: `"2" and "2.0" are two users`},
	{Name: "an ambiguous date", Text: "from,to,date\na,b,01/02/2020", Fails: "line 2: dates such as \"01/02/2020\""},
	{Name: "the day shown to be first", Text: "from,to,date\na,b,02/01/2020\na,c,13/01/2020", Want: "a>b @1577923200; a>c @1578873600"},
	{Name: "the month shown to be first", Text: "a,b,1,1/2/2020 1:00\na,c,1,1/13/2020", Want: "a>b @1577926800; a>c @1578873600"},
	{Name: "dates in both orders", Text: "from,to,date\na,b,13/01/2020\na,c,01/13/2020", Fails: "line 2: dates such as"},
	{Name: "a short year", Text: "from,to,date\na,b,20/01/02", Fails: "line 2: dates such as"},
	{Name: "times ignored", Text: "from,to,date\na,b,soon", Options: netfile.Options{Time: netfile.None}, Want: "a>b"},
	{Name: "Gephi's type", Text: "Source,Target,Type\na,b,Undirected\nb,c,Directed", Want: "a>b; b>a; b>c"},
	{Name: "another type", Text: "Source,Target,Type\na,b,friend", Want: "a>b", Says: `"Type"`},
	{Name: "KONECT's sym", Text: "% sym unweighted\n1 2", Want: "1>2; 2>1"},
	{Name: "KONECT's bip", Text: "% bip unweighted\n1 1", Fails: "two kinds of node"},
	{Name: "contexts", Text: "from,to,context\n1,2,work\n2,1,\n1,3,home\n1,4,work", Want: "[work]; 1>2; 1>4; 2>1; [home]; 1>3"},
	{Name: "a context by order", Text: "from,to,context\na,b,work\nb,c,home", Options: netfile.Options{Context: "all"}, Want: "[all]; a>b; b>c"},
	{Name: "rows skipped", Text: "a,a,1\nb,c,0\nd,e,1", Want: "d>e", Says: "1 row from a user to themselves} {1 1 row of weight 0"},
	{Name: "weight 0 withdraws", Text: "a,b,1\nb,c,1\na,b,0\nc,a,0\nc,a,2", Want: "b>c; c>a 2"},
	{Name: "an older withdrawal loses", Text: "a,b,1,9\na,b,0,5\nb,c,0,9\nb,c,1,5", Want: "a>b @9; (c)"},
	{Name: "columns by what they hold", Text: "x,b,a,2", Options: columns("-,to,from,weight"), Want: "a>b 2"},
	{Name: "columns by name", Text: "n,stars,p,q\n1,2,a,b", Options: columns("q,p,stars"), Want: "b>a 2"},
	{Name: "columns by number", Text: "x,a,b", Options: columns("3,2"), Want: "b>a"},
	{Name: "columns misspelt", Text: "a,b,1", Options: columns("from,to,wieght"), Fails: `the list of columns has "wieght"`},
	{Name: "columns too few", Text: "a,b,1", Options: columns("from,weight"), Fails: `no column has the role "to"`},
	{Name: "METIS", Text: "4 4 0\n2\n1 3 4\n2 4\n2 3\n", Fails: "line 2: the row has 1 column"},
	{Name: "an adjacency list", Text: "1 2 3\n2 3\n", Fails: "line 2: the row has 2 columns"},
	{Name: "uneven rows by order", Text: "1 2\n2 3 5\n", Options: columns("from,to,weight"), Want: "1>2; 2>3 5"},
	{Name: "an adjacency matrix", Text: "0 1 0 1 1\n1 0 0 0 1\n", Fails: "5 columns and no header"},
	{Name: "a decimal comma among commas", Text: "from,to,weight\na,b,0,8", Fails: "line 2: the row has 4 columns"},
	{Name: "change lines", Text: "trust 1 2\n", Fails: "apply changes="},
	{Name: "an empty name", Text: "from,to\na,b\n,c", Fails: `line 3: a name is missing: "from" is empty`},
	{Name: "a control character", Text: "a,b\nc,d\x1b[2J", Fails: "line 2: the name \"d\\x1b[2J\" has the control character U+001B"},
}

var weightCases = []readtest.Case{
	{Name: "words", Text: "a b 1\na c Master\na d Observer\na e Master", Fails: `line 2: a weight must be a number such as -1234.5, and the file has "Master", "Observer"`},
	{Name: "levels", Text: "a b master\na c Observer\na d 3", Options: netfile.Options{Levels: map[string]model.Weight{"master": 1, "observer": 0}}, Want: "a>b; a>d 3"},
	{Name: "a level left out", Text: "a b Master\na c Guru", Options: netfile.Options{Levels: map[string]model.Weight{"master": 1}}, Fails: `"Guru"`},
	{Name: "levels with nothing to read", Text: "from,to,rank\na,b,Master", Options: netfile.Options{Levels: map[string]model.Weight{"master": 1}}, Fails: `the file has "rank"`},
	{Name: "NaN", Text: "from,to,weight\na,b,NaN", Fails: `"NaN"`},
	{Name: "thousands", Text: "a\tb\t1,234", Fails: "could be 1.234 or 1234"},
	{Name: "a thousands point", Text: "a;b;1.200\nb;c;0,5", Fails: `line 1: the weight "1.200" may have a thousands mark`},
	{Name: "a thousands comma", Text: "a;b;0.5\nb;c;1,200", Fails: `line 2: the weight "1,200" may have a thousands mark`},
	{Name: "a weight by name", Text: "from,to,weight,stars\na,b,2,5", Options: netfile.Options{Weight: "Stars"}, Want: "a>b 5"},
	{Name: "no such weight", Text: "from,to,stars\na,b,2", Options: netfile.Options{Weight: "x"}, Fails: `"stars"`},
	{Name: "two weights", Text: "from,to,weight,sign\na,b,2,-1", Fails: `both "weight" and "sign"`},
	{Name: "distrust in an unknown column", Text: "from,to,opinion\na,b,1\na,c,-1", Fails: `line 3: "opinion" has "-1", which may mean distrust`},
	{Name: "distrust in words", Text: "from,to,type\na,b,distrust", Fails: `levels="distrust=-1"`},
	{Name: "weights ignored", Text: "from,to,opinion\na,b,-1", Options: netfile.Options{Weight: netfile.None}, Want: "a>b"},
	{Name: "weak trust", Text: "a b .8\na c .2\na d -.1\nb a 1\nb a .3", Options: netfile.Options{MinWeight: .8}, Want: "a>b 0.8; a>d -0.1; (c)", Says: "3 rows of trust below 0.8"},
}

var cases = slices.Concat(separatorCases, headerCases, columnCases, weightCases)

func TestTables(t *testing.T) { readtest.Run(t, cases) }
func FuzzTable(f *testing.F)  { readtest.Fuzz(f, netfile.AnyTable, slices.Concat(cases, evidenceCases)) }

func columns(list string) netfile.Options { return netfile.Options{Columns: strings.Split(list, ",")} }

func TestNames(t *testing.T) {
	named := func(text string) netfile.Options {
		names, err := netfile.ReadNames(t.Context(), strings.NewReader(text), netfile.Options{})
		if err != nil {
			t.Fatal(err)
		}
		return netfile.Options{Names: names}
	}
	readtest.Run(t, []readtest.Case{
		{Name: "from 1", Text: "1 3", Options: named("Ann Lee\n\n#cy\n"), Want: "Ann Lee>#cy", Says: "is user 1"},
		{Name: "from 0", Text: "0 1", Options: named("ann\r\n4am\r\n"), Want: "ann>4am", Says: "is user 0"},
		{Name: "a table", Text: "7 9", Options: named("Id,Label,Age\n9,\"Ray, Bob\",3\n7,ann,4\n"), Want: "ann>Ray, Bob"},
		{Name: "a table without a header", Text: "7 9", Options: named("9 bob\n7 Ann Lee\n"), Want: "Ann Lee>bob"},
		{Name: "a table with words for ids", Text: "u7 u9", Options: named("name\tid\nbob\tu9\nann\tu7\n"), Want: "ann>bob"},
		{Name: "a list with a header", Text: "1 2", Options: named("User Name\nAnn\nBob\nCy\n"), Want: "Ann>Bob", Says: "is a header"},
		{Name: "R's list", Text: "1 2", Options: named("\"x\"\n\"Ash, Ann\"\n\"Bob\"\n"), Want: "Ash, Ann>Bob"},
		{Name: "R's list with row numbers", Text: "1 2", Options: named("\"\",\"x\"\n\"1\",\"Ann\"\n\"2\",\"Bob\"\n"), Want: "Ann>Bob"},
		{Name: "a list with commas", Text: "1 2", Options: named("Ash, Ann\nBirch, Bob\n"), Want: "Ash, Ann>Birch, Bob"},
		{Name: "an id beside row numbers", Text: "7 9", Options: named(",node_id,full name\n0,9,bob\n1,7,ann\n"), Want: "ann>bob"},
		{Name: "the only column of words", Text: "s1 s2", Options: named("id,reach,outlet\ns1,20,Daily\ns2,25,Weekly\n"), Want: "Daily>Weekly"},
		{Name: "one missing", Text: "1 3", Options: named("ann\nbob\n"), Fails: `no name for the user "3"`},
		{Name: "one twice", Text: "1 2", Options: named("ann\nann\n"), Fails: "one user"},
	})
}
