package netfile_test

import (
	"bytes"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

var awkwardNames = []string{
	"#a", "%b", `"`, `"c"`, `d\`, `\N`, `e\"f`, `g\ng`, "h,i", "j;k", "l|m", "n o", "<p>", "&amp;", "R&copy", "]]>", "'", "{'q': 1}",
	"=1+1", "'=1+1", "''@x", "-2", "+3", "007", "7", "7.0", "from", "to", "weight", "node", "null", "\ufeffr", "日本語", "👨‍👩‍👧", "// s", "a\u00a0b",
}

func graphOf(t *testing.T, weight model.Weight, when model.Time, names ...string) *model.Graph {
	t.Helper()
	b := model.NewBuilder(model.DefaultContext)
	for i, name := range names {
		if err := b.Row(name, names[(i+1)%len(names)], weight, when); err != nil {
			t.Skip(err)
		}
		weight, when = -weight, model.Time{}
	}
	return b.Network.Settle()
}

func checkRoundTrips(t *testing.T, g *model.Graph) {
	t.Helper()
	for _, format := range netfile.WriteFormats {
		var text bytes.Buffer
		if err := netfile.Write(&text, g, format); err != nil {
			readtest.WantError(t, err, "XML cannot hold")
			continue
		}
		file, err := netfile.Read(t.Context(), bytes.NewReader(text.Bytes()), "", netfile.Options{})
		if err != nil {
			t.Fatalf("%s: %v in\n%s", format, err, &text)
		}
		if got, want := readtest.Describe(file.Networks...), readtest.Describe(g.Rows()); got != want {
			t.Errorf("%s: got  %s\nwant %s", format, got, want)
		}
	}
}

func TestAwkwardNamesRoundTrip(t *testing.T) {
	checkRoundTrips(t, graphOf(t, 1e-9, model.Unix(1289241911.72836), awkwardNames...))
}

func FuzzRoundTrip(f *testing.F) {
	for i := range len(awkwardNames) - 1 {
		f.Add(awkwardNames[i], awkwardNames[i+1], 1.234, int32(i))
	}
	f.Fuzz(func(t *testing.T, a, b string, weight float64, seconds int32) {
		if g := graphOf(t, model.Weight(weight), model.Unix(float64(seconds)), a, b); g.Len() > 0 {
			checkRoundTrips(t, g)
		}
	})
}

func TestUsersWithoutEdgesRoundTrip(t *testing.T) {
	g := (&model.Network{Context: model.DefaultContext, Users: []model.Name{"a", "b"}}).Settle()
	for _, format := range []netfile.Format{netfile.GraphML, netfile.DOT, netfile.JSON} {
		var text strings.Builder
		if err := netfile.Write(&text, g, format); err != nil {
			t.Fatal(err)
		}
		readtest.Run(t, []readtest.Case{{Name: string(format), Text: text.String(), Want: "(a); (b)"}})
	}
}

func TestCSVHoldsNoFormula(t *testing.T) {
	var text bytes.Buffer
	if err := netfile.Write(&text, graphOf(t, 1, model.Time{}, awkwardNames...), netfile.CSV); err != nil {
		t.Fatal(err)
	}
	rows, err := csv.NewReader(&text).ReadAll()
	if err != nil || len(rows) != len(awkwardNames)+1 {
		t.Fatalf("%d rows, %v", len(rows), err)
	}
	for _, row := range rows {
		if slices.ContainsFunc(row[:2], func(cell string) bool { return strings.ContainsAny(cell[:1], "=+-@") }) {
			t.Errorf("a spreadsheet would run a name in %q", row)
		}
	}
}

func TestGraphMLRefusesWhatXMLCannotHold(t *testing.T) {
	readtest.WantError(t, netfile.Write(io.Discard, graphOf(t, 1, model.Time{}, "a", "b\uffff"), netfile.GraphML), `"b\uffff"`)
}

func TestLabelsRoundTrip(t *testing.T) {
	for _, distinct := range []bool{true, false} {
		g := graphOf(t, 1, model.Time{}, awkwardNames...)
		for u, name := range g.Users[2:] {
			if text := model.CleanLabel(string(g.Users[u])); distinct {
				g.Labels.Put(name, model.Label{Text: text})
			} else {
				g.Labels.Put(name, model.Label{Text: "twin"})
			}
		}
		for _, format := range []netfile.Format{netfile.GraphML, netfile.DOT, netfile.JSON} {
			var text bytes.Buffer
			if err := netfile.Write(&text, g, format); err != nil {
				t.Fatal(err)
			}
			file, err := netfile.Read(t.Context(), &text, "", netfile.Options{})
			if err != nil {
				t.Fatal(err)
			}
			if got := file.Networks[0].Settle(); !slices.Equal(got.Users, g.Users) || !maps.Equal(got.Labels, g.Labels) {
				t.Errorf("%s gives %q with %v", format, got.Users, got.Labels)
			}
		}
	}
}

func TestEdgesOfManyBlocksRoundTrip(t *testing.T) {
	names := make([]string, 10_000)
	for i := range names {
		names[i] = "u" + strconv.Itoa(i)
	}
	checkRoundTrips(t, graphOf(t, 1, model.Time{}, names...))
}

func TestAnEmptyExportLoads(t *testing.T) {
	checkRoundTrips(t, model.NewBuilder(model.DefaultContext).Network.Settle())
}
