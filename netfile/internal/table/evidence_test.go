package table_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

const (
	chain     = "ann>bob; bob>cy"
	spaced    = "Ann Ash>Bob Birch; Bob Birch>Cy Cedar"
	triangle  = "ann>bob; bob>cy; cy>ann"
	inNumbers = "10>11; 11>12; 12>10"
)

// Each of these has evidence for one reading.
var evidenceCases = []readtest.Case{
	// Separators.
	{Name: "semicolons and names with spaces", Text: "Source Name;Target Name\nAnn Ash;Bob Birch\nBob Birch;Cy Cedar", Want: spaced},
	{Name: "bars and names with spaces", Text: "From User|To User\nAnn Ash|Bob Birch\nBob Birch|Cy Cedar", Want: spaced},
	{Name: "bars and decimal commas", Text: "ann|bob|0,5\nbob|cy|1,5", Want: "ann>bob 0.5; bob>cy 1.5"},
	{Name: "a bar in a later column", Text: "ann,bob,1,x|y\nbob,cy,1,y|z", Want: chain},
	{Name: "commas in both names", Text: "Ash, Ann;Birch, Bob\nBirch, Bob;Cedar, Cy", Want: "Ash, Ann>Birch, Bob; Birch, Bob>Cedar, Cy"},
	{Name: "a quoted comma in the second name", Text: "bob \"Ash, Ann\"\ncy \"Ash, Ann\"", Want: "bob>Ash, Ann; cy>Ash, Ann"},
	{Name: "a comma in a comment", Text: "ann bob # met, once\nbob cy # old, dear", Want: chain},
	{Name: "networkx with commas", Text: "ann,bob,{'weight': -2, 'color': 'red'}\nbob,cy,{}", Want: "ann>bob -2; bob>cy"},
	{Name: "networkx with tabs", Text: "Ann Ash\tBob Birch\t{'a': 'x, y', 'weight': np.float64(0.5)}", Want: "Ann Ash>Bob Birch 0.5"},
	{Name: "networkx with a quote and a list", Text: "ann bob {'note': \"it's: so\", 'at': [1, 2], 'weight': -1}", Want: "ann>bob -1"},
	{Name: "attributes as JSON", Text: `ann bob {"weight": -1, "k": null}`, Want: "ann>bob -1"},
	{Name: "psql", Text: " source | target \n--------+--------\n ann    | bob\n bob    | cy\n(2 rows)\n", Want: chain, Says: "1 footer row"},
	{Name: "mysql", Text: "+-----+-----+\n| src | dst |\n+-----+-----+\n| ann | bob |\n| bob | cy  |\n+-----+-----+\n2 rows in set (0.00 sec)", Want: chain},
	{Name: "Markdown", Text: "| From | To |\n|:---|---:|\n| ann | bob |\n| bob | cy |", Want: chain},
	{Name: "R's backslashes", Text: "\"from\" \"to\"\n\"1\" \"O\\\"Neil\" \"\\\"Bo\\\"\"\n\"2\" \"cy\" \"O\\\"Neil\"", Want: `O"Neil>"Bo"; cy>O"Neil`},
	{Name: "arrows", Text: "ann -> bob\ncy <- bob\ncy -- dee", Want: "ann>bob; bob>cy; cy>dee; dee>cy"},

	// Headers.
	{Name: "X1 and X2", Text: "X1,X2\nann,bob\nbob,cy", Want: chain},
	{Name: "V3 is the weight", Text: "V1,V2,V3\n1,2,-1\n2,3,4", Want: "1>2 -1; 2>3 4"},
	{Name: "Spark's names", Text: "_c0,_c1\nann,bob\nbob,cy", Want: chain},
	{Name: "letters", Text: "u,v\nann,bob\nbob,cy", Want: chain},
	{Name: "letters as names", Text: "a,b\nc,d", Want: "a>b; c>d"},
	{Name: "given names that never recur", Text: "eve,fay\nann,bob\nbob,cy", Want: chain + "; eve>fay"},
	{Name: "letters that never recur", Text: "a b\nc d\nd e", Want: "a>b; c>d; d>e"},
	{Name: "pairs that all stand alone", Text: "alpha,beta\ngamma,delta", Want: "alpha>beta; gamma>delta", Says: "nothing shows that they are not a header"},
	{Name: "counted headings", Text: "protein1 protein2 combined_score\nTP53 MDM2 900\nMDM2 ATM 400", Want: "MDM2>ATM 400; TP53>MDM2 900"},
	{Name: "counted names", Text: "node1,node2\nnode3,node4", Want: "node1>node2; node3>node4"},
	{Name: "words for people", Text: "Employee,Manager\nAnn Ash,Bob Birch\nBob Birch,Cy Cedar", Want: spaced},
	{Name: "words for people who share no name", Text: "person,friend\nann,bob\ncy,dee", Want: "ann>bob; cy>dee"},
	{Name: "words above addresses", Text: "Penpal,Buddy\na@x,b@x\nb@x,c@x\nc@x,a@x\na@x,c@x\nb@x,a@x", Want: "a@x>b@x; a@x>c@x; b@x>a@x; b@x>c@x; c@x>a@x"},
	{Name: "German", Text: "Ziel;Quelle;Gewicht\nbob;ann;0,5", Want: "ann>bob 0.5"},
	{Name: "pandas without names", Text: ",0,1,2\n0,ann,bob,2\n1,bob,cy,-1", Want: "ann>bob 2; bob>cy -1"},
	{Name: "pandas without names, in numbers", Text: ",0,1\n0,10,11\n1,11,12\n2,12,10", Want: inNumbers},
	{Name: "a hash heads the numbers", Text: "#,Giver,Taker\n1,ann,bob\n2,bob,cy", Want: chain},
	{Name: "a title with a comma", Text: "Trust survey, spring\nExported on:,2024-01-01\n\nPerson A,Person B\nann,bob\nbob,cy", Want: chain, Says: "2 title rows"},
	{Name: "an empty first column", Text: ",,\n,From,To\n,ann,bob\n,bob,cy", Want: chain},

	// The ends.
	{Name: "the target first", Text: "Target User ID,Source User ID\n11,10\n12,11\n10,12", Want: inNumbers},
	{Name: "ids before names", Text: "source_name,source_id,target_name,target_id\nA,10,B,11\nB,11,C,12\nC,12,A,10", Want: inNumbers},
	{Name: "attributes of the ends", Text: "source_age,source,target_age,target\n30,ann,40,bob\n40,bob,50,cy", Want: chain},
	{Name: "an unknown thing at both ends", Text: "POST_ID,TARGET_SUBREDDIT,SOURCE_SUBREDDIT\nx1,bob,ann\nx2,cy,bob", Want: chain},
	{Name: "a source that is no end", Text: "source,followee,follower\nweb,bob,ann\napp,cy,bob", Want: chain},
	{Name: "following", Text: "following,user\nbob,ann\ncy,bob", Want: chain},
	{Name: "followed by", Text: "account,followed_by\nbob,ann\ncy,bob", Want: chain},
	{Name: "a follower beside a counter and a date", Text: "id,user_id,follower_id,created_at\n1,11,10,2020-01-02\n2,12,11,2020-01-02", Want: "10>11 @1577923200; 11>12 @1577923200"},
	{Name: "start and end are times", Text: "start,end,caller,callee\n5,9,10,11\n9,12,11,12\n12,14,12,10", Want: inNumbers},
	{Name: "from and to are dates", Text: "from,to,mentor,mentee\n2020-01-01,2021-01-01,ann,bob\n2021-01-01,2022-01-01,bob,cy", Want: chain},
	{Name: "neo4j's export", Text: "_start,_end,_type\n10,11,KNOWS\n11,12,KNOWS\n12,10,KNOWS", Want: inNumbers},
	{Name: "the pair with the same names", Text: "cohort,knight,note,squire\nx,ann,hi,bob\nx,bob,ho,cy", Options: netfile.Options{Header: netfile.WithHeader}, Want: chain},
	{Name: "a verb between the names", Text: "ann knows bob\nbob likes cy", Want: chain},
	{Name: "a date first", Text: "2020-01-02,ann,bob\n2020-01-02,bob,cy", Want: "ann>bob @1577923200; bob>cy @1577923200"},
	{Name: "a Unix time first", Text: "1407470400 10 11\n1407470401 11 12", Want: "10>11 @1407470400; 11>12 @1407470401"},
	{Name: "ids as large as times", Text: "214328887 134428380\n214328887 117116707", Want: "214328887>117116707; 214328887>134428380"},
	{Name: "a weight by its words", Text: "from,to,Trust Score\nann,bob,-2", Want: "ann>bob -2"},
	{Name: "neo4j's weight", Text: ":START_ID,:END_ID,weight:float\n1,2,0.5", Want: "1>2 0.5"},
	{Name: "a year is no weight", Text: "person1,person2,year\nann,bob,2019\nbob,cy,2020", Want: chain},

	// Counters, totals and footers.
	{Name: "R's write.csv", Text: "\"\",\"a\",\"b\"\n\"1\",10,11\n\"2\",11,12\n\"3\",12,10", Want: inNumbers, Says: "row numbers"},
	{Name: "R's write.table without quotes", Text: "V1 V2\n1 10 11\n2 11 12\n3 12 10", Want: inNumbers},
	{Name: "R's write.table, filtered", Text: "\"from\"\t\"to\"\n\"4\"\t10\t11\n\"9\"\t11\t12\n\"2\"\t12\t10", Want: inNumbers},
	{Name: "two counters", Text: ",Unnamed: 0,p1,p2\n0,3,10,11\n1,7,11,12\n2,8,12,10", Want: inNumbers},
	{Name: "readr's counter", Text: "...1,V1,V2\n1,10,11\n2,11,12\n3,12,10", Want: inNumbers},
	{Name: "a counter without a header", Text: "0,ann,bob,2\n1,bob,cy,3", Want: "ann>bob 2; bob>cy 3"},
	{Name: "a counter before numbers", Text: "0,10,11\n1,11,12\n2,12,10", Want: inNumbers},
	{Name: "a path is no counter", Text: "1 2 5\n2 3 1\n3 4 2\n4 5 9", Want: "1>2 5; 2>3; 3>4 2; 4>5 9"},
	{Name: "totals", Text: "From,To,Weight\nann,bob,2\nann Total,,2\nbob,cy,3\nGrand Total,,5", Want: "ann>bob 2; bob>cy 3", Says: "2 rows of totals"},
	{Name: "a total among numbers", Text: "10 11\n11 12\n12 10\nTotal 3", Want: inNumbers},
	{Name: "sums without a label", Text: "From,To,Weight\nann,bob,2\nbob,cy,3\n,,5", Want: "ann>bob 2; bob>cy 3"},
	{Name: "a user called total", Text: "ann,total\ntotal,bob", Want: "ann>total; total>bob"},
	{Name: "a footer that fits the columns", Text: "from,to\nann,bob\nbob,cy\n\nGenerated by:,Ann Ash\nData from the spring survey, wave 2", Want: chain, Says: "2 footer rows"},
	{Name: "a footer among spaces", Text: "ann bob\nbob cy\n\n2 rows selected.", Want: chain},
	{Name: "a cut-off row is no footer", Text: "from,to\nann,bob\nbob", Fails: "line 3"},
	{Name: "a note between rows is no footer", Text: "from,to\nann,bob\n\nThe second wave\nbob,cy", Fails: "line 4"},
	{Name: "an empty row is no end", Text: "from,to\nann,bob\n\nbob,cy", Want: chain},

	// Matrices.
	{Name: "a matrix with a corner", Text: "who,ann,bob,cy\nann,,1,\nbob,,,x\ncy,1,,", Want: triangle},
	{Name: "a matrix in another order", Text: ",cy,ann,bob\nann,0,0,1\nbob,1,0,0\ncy,0,1,0", Want: triangle},
	{Name: "R's matrix", Text: "\"ann\" \"bob\" \"cy\"\n\"ann\" NA 1 0\n\"bob\" 0 NA 1\n\"cy\" 1 0 NA", Want: triangle},
	{Name: "R's data frame of a matrix", Text: "\"\",\"Ann.Ash\",\"X2\"\n\"Ann Ash\",0,1\n\"2\",-1,0", Want: "2>Ann Ash -1; Ann Ash>2"},
	{Name: "pandas' matrix of numbers", Text: ",0,1,2\n0,0.0,1.0,0.0\n1,0.0,0.0,2.5\n2,0.0,0.0,0.0", Want: "0>1; 1>2 2.5"},
	{Name: "Gephi's matrix", Text: ";ann;bob;cy;dee\nann;0;1;0;0\nbob;0;0;1;0\ncy;1;0;0;0\ndee;0;0;0;0", Want: triangle + "; (dee)"},
	{Name: "a cross table with margins", Text: "from,ann,bob,cy,All\nann,0,1,0,1\nbob,0,0,1,1\ncy,1,0,0,1\nAll,1,1,1,3", Want: triangle},
	{Name: "a matrix with headings in capitals", Text: ",ANN,BOB,CY\nann,0,1,0\nbob,0,0,1\ncy,1,0,0", Want: triangle},
	{Name: "a matrix with remarks", Text: ",ann,bob,cy,Remarks\nann,0,1,0,new\nbob,0,0,1,\ncy,1,0,0,left in May", Want: triangle, Says: "Remarks"},
	{Name: "a matrix with its names last", Text: "ann,bob,cy,\n0,1,0,ann\n0,0,1,bob\n1,0,0,cy", Want: triangle},
	{Name: "a matrix with row numbers before its names", Text: ",name,ann,bob,cy\n1,ann,0,1,0\n2,bob,0,0,1\n3,cy,1,0,0", Want: triangle, Says: "column 1"},
	{Name: "a matrix with dashes for nothing", Text: ",ann,bob,cy\nann,-,1,-\nbob,-,-,1\ncy,1,-,-", Want: triangle},
	{
		Name: "a matrix whose no is distrust", Text: ",ann,bob\nann,,yes\nbob,no,", Want: "ann>bob; bob>ann -1",
		Options: netfile.Options{Levels: map[string]model.Weight{"yes": 1, "no": -1}},
	},
	{Name: "a matrix with its names last, under a heading", Text: "ann,bob,cy,who\n0,1,0,ann\n0,0,1,bob\n1,0,0,cy", Want: triangle},
	{Name: "a word processor's minus", Text: "from,to,weight\nann,bob,–2", Want: "ann>bob -2"},
	{Name: "employers that are trusts", Text: "from,to,employer\nann,bob,Investment Trust\nbob,cy,SunTrust", Want: chain},
	{Name: "kinds of friend", Text: "from,to,tie\nann,bob,colleague\nbob,cy,cousin", Want: chain},
	{Name: "friends and others", Text: "from,to,type\nann,bob,friend\nbob,cy,cousin", Want: chain},
	{Name: "dashes for no remark", Text: "from,to,remark\nann,bob,-\nbob,cy,met in May", Want: chain},
	{Name: "empty weights among trust", Text: "from,to,weight\nann,bob,\nbob,cy,2", Want: "ann>bob; bob>cy 2"},
	{Name: "only distrust is marked", Text: "from,to,weight\nann,bob,\nbob,cy,-1", Want: "ann>bob; bob>cy -1"},
	{Name: "typed rows that stop before the weight", Text: "ann,bob\nbob,cy,-1\ncy,ann,2", Want: "ann>bob; bob>cy -1; cy>ann 2"},
	{Name: "a matrix whose side is blank", Text: ",ann,bob,cy\n,0,1,0\n,0,0,1\n,1,0,0", Want: triangle},
	{Name: "a matrix with one odd cell", Text: ",ann,bob,cy\nann,0,1,(1)\nbob,0,0,1\ncy,1,0,0", Fails: `line 2: a weight must be a number`},
	{Name: "a survey's questions", Text: "Timestamp,Your name,Who do you trust most?\n2024/01/03,ann,bob\n2024/01/03,bob,cy\n2024/01/03,cy,ann", Want: "ann>bob @1704240000; bob>cy @1704240000; cy>ann @1704240000"},
	{Name: "a spreadsheet's day numbers", Text: "from,to,Date\nann,bob,45322\nbob,cy,45322.5", Want: "ann>bob @1706659200; bob>cy @1706702400", Says: "day numbers"},
	{Name: "seconds that could be day numbers", Text: "from,to,time\nann,bob,45322", Want: "ann>bob @45322", Says: "read as seconds"},
	{Name: "a matrix that lacks a row", Text: ",ann,bob,cy\nann,0,1,0\nbob,0,0,1", Want: chain},
	{Name: "a matrix with names only at the side", Text: "ann 0 1 0\nbob 0 0 1\ncy 1 0 0", Want: triangle},
	{Name: "a matrix with names only on top", Text: "ann,bob,cy\n0,1,0\n0,0,1\n1,0,0", Want: triangle},
	{Name: "three named rows are no matrix", Text: "from,to,weight\n0,1,1\n1,0,1\n1,2,0", Want: "0>1; 1>0"},
	{Name: "a matrix with too few columns", Text: "ann,0\nbob,1", Options: netfile.Options{Format: netfile.Matrix}, Fails: "2 rows and 1 column"},
	{Name: "a matrix with too many columns", Text: "ann,0,1,1\nbob,1,0,1", Options: netfile.Options{Format: netfile.Matrix}, Fails: "2 rows and 3 columns"},
	{Name: "a matrix cut off", Text: "0 1 0\n0 0 1", Options: netfile.Options{Format: netfile.Matrix}, Fails: "cut off"},

	// Left-out columns that raise no doubt.
	{Name: "counts", Text: "from,to,n_calls\nann,bob,0\nbob,cy,1", Want: chain},
	{Name: "counts that begin small", Text: "from,to,x9\n" + strings.Repeat("ann,bob,0\n", 20_000) + "bob,cy,2", Want: chain},
	{Name: "Gephi's ids", Text: "Source,Target,Type,Id,Label\nann,bob,Directed,0,\nbob,cy,Directed,1,", Want: chain},
	{Name: "a flag beside a weight", Text: "from,to,weight,online\nann,bob,1,no\nbob,cy,1,yes", Want: chain},
	{Name: "longitudes", Text: "from,to,lon\nann,bob,-3.2\nbob,cy,-0.1", Want: chain},
	{Name: "a directed column", Text: "from,to,directed\nann,bob,false\nbob,cy,true", Want: "ann>bob; bob>ann; bob>cy"},
	{Name: "KONECT's dynamic", Text: "% sym dynamic\n1 2 +1 5\n2 3 +1 6\n2 1 -1 7", Want: "2>3 @6; 3>2 @6; (1)"},

	// Names.
	{Name: "rounded with a comma", Text: "from;to\nann;1,23457E+17", Fails: `line 2: the id "1,23457E+17" looks rounded`},
	{Name: "rounded by a float", Text: "from,to\n5,1.2345678901234568e+18", Fails: "looks rounded"},
	{Name: "rounded to zeros", Text: "123456789012345000,223456789012345000", Fails: "looks rounded"},
	{Name: "long ids", Text: "123456789012345000,223456789012345678", Want: "123456789012345000>223456789012345678"},
	{Name: "two cases", Text: "Ann,bob\nbob,ann", Want: "Ann>bob; bob>ann", Says: `"ann" and "Ann" are two users`},
	{Name: "two spaces", Text: "Ann  Ash,bob\nbob,Ann Ash", Want: "Ann  Ash>bob; bob>Ann Ash", Says: "are two users"},
	{Name: "a missing value", Text: "ann,bob\nbob,null", Want: "ann>bob; bob>null", Says: "missing value"},
	{Name: "only loops", Text: "a,a\nb,b", Fails: "no row is usable"},
	{Name: "only withdrawals", Text: "a,b,0", Want: ""},
}

// Each of these could mean two things, or is no network.
var questionCases = []readtest.Question{
	{Name: "two separators", Text: "ann;x,bob;y\nbob;y,cy;z", Says: "both semicolons and commas", Take: 1, Want: "ann;x>bob;y; bob;y>cy;z"},
	{Name: "unknown words in capitals", Text: "Knight,Squire\nann,bob\nbob,cy", Says: "may be a header", Want: chain},
	{Name: "unknown words that never recur", Text: "knight,squire\nann,bob\nbob,cy\ncy,ann\nann,bob\nbob,cy\ncy,ann", Says: "in no other row", Want: triangle},
	{Name: "unknown words above a short list", Text: "alpha,beta\nann,bob\nbob,cy", Says: "in no other row", Want: chain},
	{Name: "one word for a column", Text: "user,ann\nbob,cy", Says: "may be a header", Take: 1, Want: "bob>cy; user>ann"},
	{Name: "a question above yes and no", Text: "Knight,Squire,Still there?\nAnn,Bob,yes\nBob,Cy,yes", Says: "may be a header", Want: "Ann>Bob; Bob>Cy"},
	{Name: "columns of 0 and 1", Text: "p,q,r\n0,1,5\n1,0,7\n0,1,9\n1,0,3\n0,1,2", Says: "which columns", Value: "from,to,weight", Want: "0>1 2; 1>0 3"},
	{Name: "a line of sizes", Text: "3 3\n10 11\n11 12\n12 10", Says: "numbers of users and of rows", Want: inNumbers},
	{Name: "a counter among ids", Text: "1,2,3\n2,3,1\n3,1,2\n4,2,1", Says: "counts up", Want: "1>2; 2>1; 2>3; 3>1"},
	{Name: "contacts by the second", Text: "20 1 2\n20 3 4\n40 2 3\n60 4 1\n60 1 3", Says: "few names in common", Value: "time,from,to", Want: "1>2 @20; 1>3 @60; 2>3 @40; 3>4 @20; 4>1 @60"},
	{Name: "the weight first", Text: "5,ann,bob\n3,bob,cy", Says: "column 1 has numbers", Value: "weight,from,to", Want: "ann>bob 5; bob>cy 3"},
	{Name: "SIF without shared names", Text: "ann pp bob\ncy pp dee", Says: "which two are users", Value: "from,-,to", Want: "ann>bob; cy>dee"},
	{Name: "an empty rating", Text: "from,to,rating\nann,cy,\nann,bob,5\nbob,cy,-3", Says: "line 2: the weight is empty", Want: "ann>bob 5; bob>cy -3"},
	{Name: "an empty cell among 0 and 1", Text: "from,to,weight\nann,bob,1\nann,cy,0\nbob,cy,", Says: "line 4: the weight is empty", Take: 1, Want: chain},
	{
		Name: "distrust long after an empty rating", Text: "from,to,rating\nann,cy,\n" + strings.Repeat("ann,bob,5\n", 50_000) + "bob,cy,-3\nann,bob,5\n",
		Says: "line 2: the weight is empty", Want: "ann>bob 5; bob>cy -3",
	},
	{Name: "a missing rating", Text: "from,to,rating\nann,cy,NA\nann,bob,5", Says: `levels="na=0"`, Value: "na=0", Want: "ann>bob 5"},
	{Name: "signs for weights", Text: "ann bob +\nbob cy -\ncy ann ++", Says: "usual weights", Want: "ann>bob; bob>cy -1; cy>ann 2"},
	{Name: "signs under any heading", Text: "from,to,feeling\nann,bob,+\nbob,cy,−", Says: "may mean distrust", Want: "ann>bob; bob>cy -1"},
	{Name: "signs beside weights", Text: "from,to,weight,feeling\nann,bob,2,+\nbob,cy,3,-", Says: "may mean distrust", Want: "ann>bob; bob>cy -1"},
	{
		Name: "a plus long after a minus", Text: "from,to,feeling\nbob,cy,-\n" + strings.Repeat("ann,bob,good\n", 50_000) + "ann,bob,+\n",
		Says: "line 2", Take: 1, Want: chain,
	},
	{Name: "thumbs", Text: "from,to,mark\nann,bob,👍\nbob,cy,👎", Says: "may mean distrust", Want: "ann>bob; bob>cy -1"},
	{Name: "ticks and crosses", Text: "from,to,mark\nann,bob,✓\nbob,cy,✗", Says: "no trust", Want: "ann>bob"},
	{Name: "a phrase of distrust", Text: "from,to,kind\nann,bob,trusts\nbob,cy,Doesn't trust", Says: "may mean distrust", Want: "ann>bob; bob>cy -1"},
	{Name: "a negative number in brackets", Text: "from,to,balance\nann,bob,3\nbob,cy,(2)", Says: "may mean distrust", Want: "ann>bob 3; bob>cy -2"},
	{Name: "a negative percentage", Text: "from,to,balance\nann,bob,30%\nbob,cy,-20%", Says: "may mean distrust", Want: "ann>bob 30; bob>cy -20"},
	{
		Name: "unknown words of opinion", Text: "from,to,opinion\nann,bob,great\nbob,cy,awful",
		Says: `"great", "awful", which may not all mean trust`, Value: "great=1,awful=-1", Want: "ann>bob; bob>cy -1",
	},
	{
		Name: "an unknown word beside trust", Text: "from,to,type\nann,bob,trust\nbob,cy,wary",
		Says: `"trust", "wary", which may not all mean trust`, Value: "trust=1,wary=-1", Want: "ann>bob; bob>cy -1",
	},
	{
		Name: "trust long after an unknown word", Text: "from,to,type\n" + strings.Repeat("bob,cy,wary\n", 50_000) + "ann,bob,trust\n",
		Says: "line 2", Value: "trust=1,wary=-1", Want: "ann>bob; bob>cy -1",
	},
	{
		Name: "both long after the first rows", Text: "from,to,type\n" + strings.Repeat("ann,bob,friend\n", 50_000) + "bob,cy,wary\nann,bob,trust\n",
		Says: "line 50002", Value: "friend=1,trust=1,wary=-1", Want: "ann>bob; bob>cy -1",
	},
	{Name: "distrust in German", Text: "von,nach,Art\nann,bob,Vertrauen\nbob,cy,Misstrauen", Says: "may mean distrust", Want: "ann>bob; bob>cy -1"},
	{Name: "a matrix of signs", Text: ",ann,bob,cy\nann,,+,\nbob,,,-\ncy,+,,", Says: "usual weights", Want: "ann>bob; bob>cy -1; cy>ann"},
	{Name: "a bare matrix", Text: "0 2 0\n0 0 3\n4 0 0", Says: "matrix", Want: "1>2 2; 2>3 3; 3>1 4"},
	{Name: "numpy's matrix", Text: "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 0.0e+00 0.0e+00", Says: "matrix", Want: "1>2; 2>3; 3>1"},
	{Name: "pandas' matrix without an index", Text: "0,1,2\n0,1,0\n0,0,1\n1,0,0", Says: "matrix", Want: "0>1; 1>2; 2>0"},
	{Name: "an attendance matrix", Text: ",fair,talk,walk\nann,1,0,0\nbob,0,1,0", Says: "different things", Take: 1, Want: "ann>fair; bob>talk; (walk)"},
	{Name: "ties of 0 and 1", Text: "ego,alter,advice\nann,bob,1\nann,cy,0\nbob,cy,1", Says: `line 3: "advice" has "0"`, Want: chain},
	{Name: "a 0 that comes late", Text: "ego,alter,advice\n" + strings.Repeat("ann,bob,1\nbob,cy,1\n", 20_000) + "ann,cy,0", Says: "line 40002", Want: chain},
	{Name: "yes and no", Text: "from,to,accepted\nann,bob,Yes\nann,cy,No\nbob,cy,Yes", Says: "accepted", Want: chain},
	{Name: "a flag of blocking", Text: "from,to,is_blocked\nann,bob,false\nbob,cy,true", Says: "distrust", Want: "ann>bob; bob>cy -1"},
	{Name: "a flag of blocking in digits", Text: "from,to,blocked\nann,bob,0\nbob,cy,1", Says: "distrust", Want: "ann>bob; bob>cy -1"},
	{Name: "a log of follows", Text: "from,to,action\nann,bob,follow\nann,cy,follow\nbob,cy,follow\nann,cy,unfollow", Says: "unfollow", Want: chain},
	{Name: "a verb that blocks", Text: "ann follows bob\nbob blocks cy", Says: "blocks", Want: "ann>bob; bob>cy -1"},
	{Name: "foes beside a weight", Text: "from,to,weight,kind\nann,bob,2,friend\nbob,cy,3,foe", Says: "foe", Want: "ann>bob; bob>cy -1"},
	{Name: "signs", Text: "from,to,polarity\nann,bob,+\nbob,cy,-", Says: "polarity", Want: "ann>bob; bob>cy -1"},
	{Name: "an opinion beside weights of 1", Text: "from,to,weight,opinion\nann,bob,1,2\nbob,cy,1,-2", Says: "opinion", Want: "ann>bob 2; bob>cy -2"},
	{Name: "a column that does not matter", Text: "from,to,online\nann,bob,yes\nbob,cy,no", Says: "online", Take: 1, Want: chain},
	{Name: "weights in words", Text: "from,to,trust\nann,bob,yes\nann,cy,no\nbob,cy,yes", Says: "must be a number", Want: chain},
	{Name: "weights in unknown words", Text: "a b Master\nb c Guru", Says: "must be a number", Value: "master=2,guru=3", Want: "a>b 2; b>c 3"},
	{Name: "weight and Weight", Text: "from,to,weight,Weight\nann,bob,2,3", Says: "could be the weight", Take: 1, Want: "ann>bob 3"},
	{Name: "networkx's sign", Text: "ann bob {'mood': -1, 'k': 2}", Says: "mood", Want: "ann>bob -1"},
	{Name: "times that stop", Text: strings.Repeat("1 2 1407470400\n", 20_000) + "2 3 5", Says: "line 20001", Want: "1>2 @1407470400; 2>3 @5"},
	{Name: "dates either way", Text: "from,to,date\nann,bob,01/02/2020", Says: "day or the month", Take: 1, Want: "ann>bob"},
	{Name: "parents in a table of nodes", Text: "id,name,manager_id\n1,Ann,2\n2,Bob,3\n3,Cy,1", Says: "table of nodes", Take: 1, Value: "id,manager_id", Want: "1>2; 2>3; 3>1"},
	{Name: "a list in a cell", Text: "from,to\nann,\"bob, cy\"\nbob,cy\ncy,ann", Says: "lists several", Take: 1, Want: "ann>bob, cy; bob>cy; cy>ann"},
}

func TestEvidence(t *testing.T)  { readtest.Run(t, evidenceCases) }
func TestQuestions(t *testing.T) { readtest.Ask(t, questionCases) }

// No refusal of these may offer an option that would simply load them.
func TestWhatIsNoEdgeListIsRefused(t *testing.T) {
	var people strings.Builder
	for i := range 12 {
		fmt.Fprintf(&people, "person%c,%s,%d\n", 'a'+i, []string{"chess", "choir"}[i%2], 20+i)
	}
	for _, text := range []string{
		"name,city\nAnn,Oslo\nBob,Rome", "id,name\n1,Ann\n2,Bob", "1,Ann\n2,Bob\n3,Cy", "0,Ann,chess\n1,Bob,choir\n2,Cy,chess", people.String(),
		"user_id,user_name\nu1,Ann\nu2,Bob", "id,age,group\n1,2,1\n2,3,1\n3,1,2", "node,degree\n1,2\n2,1\n3,1", "node,foo,bar\n0,1,2\n1,2,1\n2,1,2\n3,2,2",
		"node,label,floor\n1,Ann,2\n2,Bob,1\n3,Cy,1", "node,foo,bar\n0,1,2\n1,2,1\n2,1,3\n3,2,3\n4,3,1",
		"name,x,y\nAnn,1,2\nBob,2,1", "id,lat,lon\n1,0.5,0.7\n2,0.7,0.9", "name,followers\nann,5\nbob,3", "ann,0.5\nbob,0.7", "name,email\nAnn,a@x\nBob,b@x",
		"name,hometown,workplace\nAnn,Oslo,Rome\nBob,Rome,Oslo", "Id,Label,timeset,modularity_class\nann,ann,,0\nbob,bob,,1", "name,source\nAnn,web\nBob,app",
		"Account address,Show boosts,Notify on new posts,Languages\nann@a.example,true,false,\nbob@b.example,true,false,",
		"name,from,to\nAnn,2020-01-01,2021-01-01\nBob,2021-01-01,2022-01-01", "Event,Member\nfair,ann\nfair,bob",
		"name,friend1,friend2\nann,bob,cy\nbob,cy,ann\ncy,ann,bob", "ann bob cy\nbob cy\ncy ann bob", "Ann Ash Bob Birch\nBob Birch Cy Cedar",
		"Ann Ash Bob Birch {}\nBob Birch Cy Cedar {}", "Source Name Target Name\nAnn Ash Bob Birch", "ann bob\nBob Birch Cy\nbob ann",
		"1 Ann Ash\n2 Bob\n#\n1 2", "a Ann\nb Bob\nc Cy\n#\na b\nb c", "ann,\"['bob', 'cy']\"\nbob,\"['cy']\"\ncy,[]",
		"1 0.5 0.2\n0.5 1 0.3\n0.2 0.3 1",
	} {
		file, err := netfile.Read(t.Context(), strings.NewReader(text), "", netfile.Options{})
		if err == nil {
			t.Errorf("%q loads as %s", text, readtest.Describe(file.Networks...))
		} else if strings.Contains(readtest.ErrorText(err), `weight="none"`) {
			t.Errorf("%q: %s", text, readtest.ErrorText(err))
		}
	}
}
