package table_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

type chance struct{ *rand.Rand }

func pick[T any](c chance, items ...T) T { return items[c.IntN(len(items))] }
func (c chance) oneIn(n int) bool        { return c.IntN(n) == 0 }

// A writtenColumn is a heading, and the cell of each row.
type writtenColumn struct {
	heading string
	cell    func(row int) string
}

// randomNetwork has each pair at most once, and at least a few edges for each user who has any.
func randomNetwork(c chance, rows int) *model.Network {
	first := strings.Fields("ann bob cy dee eve fay gus hal ivy jo kit lou max ned oz pam")
	last := strings.Fields("Ash Birch Cedar Elm Fir Oak Pine Yew")
	word := func(u int) string {
		return first[u%len(first)] + strings.Repeat("o", u/len(first)%9) + strings.Repeat("z", u/len(first)/9)
	}
	spell := pick(c, word, strconv.Itoa,
		func(u int) string { return strconv.Itoa(1000 + 7*u) },
		func(u int) string { return "user" + strconv.Itoa(u) },
		func(u int) string { return word(u) + "@x.example" },
		func(u int) string { return strings.ToUpper(word(u)[:1]) + word(u)[1:] + " " + last[u%len(last)] },
		func(u int) string { return last[u%len(last)] + ", " + word(u) })
	users := 4
	for users*(users-1) < 2*rows {
		users++
	}
	users += c.IntN(users/2 + 1)
	weigh := pick(c, func() model.Weight { return 1 }, func() model.Weight { return model.Weight(1 + c.IntN(5)) },
		func() model.Weight { return pick[model.Weight](c, -1, 1) }, func() model.Weight { return pick[model.Weight](c, -2.5, 0.25, 0.5, 3) })
	b, seen := model.NewBuilder(model.DefaultContext), map[[2]int]bool{}
	for timed := c.oneIn(3); len(seen) < rows; {
		if pair := [2]int{c.IntN(users), c.IntN(users)}; pair[0] != pair[1] && !seen[pair] {
			var when model.Time
			if seen[pair] = true; timed {
				when = model.Unix(float64(1.6e9 + c.IntN(1e7)))
			}
			_ = b.Row(spell(pair[0]), spell(pair[1]), weigh(), when) // the names are valid
		}
	}
	return &b.Network
}

// randomColumns keeps from before to, unless their headings say which is which.
func randomColumns(c chance, n *model.Network, hasHeader, decimalComma bool) []writtenColumn {
	directed := hasHeader && c.oneIn(2)
	ends := pick(c, [2]string{"Vertex 1", "Vertex 2"}, [2]string{"user_a", "user_b"}, [2]string{"i", "j"}, [2]string{"Mentor", "Mentee"}, [2]string{"Knight", "Squire"}, [2]string{"node1", "node2"})
	if directed {
		ends = pick(c, [2]string{"from", "to"}, [2]string{"Source Name", "Target Name"}, [2]string{"ego", "alter"}, [2]string{"follower_id", "user_id"}, [2]string{"SenderEmail", "RecipientEmail"})
	}
	columns := []writtenColumn{
		{ends[0], func(row int) string { return string(n.Users[n.Edges[row].From]) }},
		{ends[1], func(row int) string { return string(n.Users[n.Edges[row].To]) }},
	}
	timed := n.Edges[0].Time.Known()
	if slices.ContainsFunc(n.Edges, func(e model.Edge) bool { return e.Weight != 1 }) || c.oneIn(4) {
		columns = append(columns, writtenColumn{pick(c, "weight", "Rating", "trust_score"), func(row int) string {
			return strings.ReplaceAll(n.Edges[row].Weight.String(), ".", map[bool]string{true: ",", false: "."}[decimalComma])
		}})
	}
	if timed {
		columns = append(columns, writtenColumn{pick(c, "time", "Created At"), func(row int) string { return n.Edges[row].Time.String() }})
	}
	for _, extra := range []writtenColumn{
		{"Note", func(int) string { return pick(c, "met at work", "a, b", `so "good"`, "two\nlines", "x") }},
		{"Type", func(int) string { return pick(c, "work", "family") }},
		{"year", func(int) string { return strconv.Itoa(2000 + c.IntN(20)) }},
		{"wave", func(int) string { return strconv.Itoa(1 + c.IntN(3)) }},
		{"Quux", func(int) string { return pick(c, "red", "green", "blue") }},
	} {
		if hasHeader && c.oneIn(5) {
			columns = slices.Insert(columns, c.IntN(len(columns)+1), extra)
		}
	}
	if directed {
		c.Shuffle(len(columns), func(i, j int) { columns[i], columns[j] = columns[j], columns[i] })
	}
	if start := c.IntN(2); c.oneIn(3) {
		columns = slices.Insert(columns, 0, writtenColumn{pick(c, "", "Unnamed: 0", "id", "#", "index", "No."), func(row int) string { return strconv.Itoa(start + row) }})
	}
	return columns
}

// randomTable writes a network in a random dialect.
func randomTable(c chance, n *model.Network) string {
	separator, hasHeader, quoteAll := pick(c, ",", ";", "\t", "|", " "), !c.oneIn(4), c.oneIn(5)
	columns := randomColumns(c, n, hasHeader, separator == ";" && c.oneIn(2))
	var lines []string
	add := func(cell func(writtenColumn) string) {
		var cells []string
		for _, column := range columns {
			text := cell(column)
			if quoteAll || strings.ContainsAny(text, separator+"\"\n") || (text == "" || text == "#") && separator == " " {
				text = `"` + strings.ReplaceAll(text, `"`, `""`) + `"`
			}
			cells = append(cells, text)
		}
		lines = append(lines, strings.Join(cells, separator))
	}
	if c.oneIn(4) {
		lines = append(lines, pick(c, "Who trusts whom in 2020\n", "Trust survey, spring wave\n", "# exported", "Network report\nGenerated on: 2024-01-31\n"))
	}
	if hasHeader {
		add(func(column writtenColumn) string { return column.heading })
	}
	for row := range n.Edges {
		add(func(column writtenColumn) string { return column.cell(row) })
	}
	if c.oneIn(4) {
		count := strconv.Itoa(len(n.Edges))
		lines = append(lines, pick(c, "Total"+separator+count, "\nGrand Total"+separator+count, "("+count+" rows)", "\nConfidential Information - Do Not Distribute", "\nGenerated by: Ann Ash, 1/5/2026"))
	}
	return strings.ReplaceAll(strings.Join(lines, "\n")+pick(c, "", "\n", "\n\n"), "\n", pick(c, "\n", "\r\n"))
}

func TestNoDialectGivesAnotherNetwork(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	tables, refused := 2000, 0
	for seed := range tables {
		c := chance{rand.New(rand.NewPCG(uint64(seed), 15))}
		rows := 6 + c.IntN(25)
		if seed%500 == 0 {
			rows = 20_000 // which takes several blocks
		}
		n := randomNetwork(c, rows)
		text := randomTable(c, n)
		file, err := netfile.Read(t.Context(), strings.NewReader(text), "", netfile.Options{})
		if err != nil {
			refused++
		} else if got, want := readtest.Describe(file.Networks...), readtest.Describe(n.Rows()); got != want {
			t.Errorf("seed %d:\n%.300s\n…%s\ngot  %.200s\nwant %.200s", seed, text, text[max(len(text)-60, 0):], got, want)
		}
	}
	// Refusing everything would pass the rest of this test.
	if refused > tables/10 {
		t.Errorf("%d of %d tables were refused", refused, tables)
	}
}

// A column of contexts makes one goroutine read all rows, so the same rows with and without it check the parallel reading.
func TestParallelReadingIsAsInOrder(t *testing.T) {
	c := chance{rand.New(rand.NewPCG(1, 2))}
	plain, inOrder := []byte("from,to,weight,time,note\n"), []byte("context,from,to,weight,time,note\n")
	for range 40_000 {
		name := func() string { return pick(c, "", "u", "é", "e\u0301", "Total ", "0") + strconv.Itoa(c.IntN(40)) }
		note := ""
		if c.oneIn(50) {
			note = `"` + strings.Repeat("x,y,1,1,\n", c.IntN(400)) + `"`
		}
		row := fmt.Sprintf("%s,%s,%s,%s,%s\n%s", name(), name(), pick(c, "1", "1", "-2", "0.5", "0", ""), pick(c, "", "5", "7", "2020-01-01"), note, pick(c, "", "", "", "", "", "", "", "\n", "# so\n"))
		plain, inOrder = append(plain, row...), append(append(inOrder, ','), row...)
	}
	var results [2]string
	for i, text := range [][]byte{plain, inOrder} {
		file, err := netfile.Read(t.Context(), strings.NewReader(string(text)), "", netfile.Options{Levels: map[string]model.Weight{"empty": 3}})
		if err != nil {
			t.Fatal(err)
		}
		results[i] = fmt.Sprint(slices.Collect(file.Networks[0].Changes()), file.Report.Skipped, file.Report.Notes)
	}
	if results[0] != results[1] {
		t.Errorf("the readings differ, and end:\n%s\n%s", results[0][len(results[0])-400:], results[1][len(results[1])-400:])
	}
}
