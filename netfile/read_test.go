package netfile_test

import (
	"bytes"
	"cmp"
	"os"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

func realFile(tb testing.TB, name string) []byte {
	tb.Helper()
	data, err := os.ReadFile(testkit.RealData(tb, "networks", name))
	if err != nil {
		tb.Fatal(err)
	}
	return data
}

func TestRealFiles(t *testing.T) {
	advogato := map[string]model.Weight{"master": 1, "journeyer": .8, "apprentice": .6, "observer": 0}
	for _, c := range []struct {
		name              string
		levels            map[string]model.Weight
		trusts, distrusts int
	}{
		{"soc-sign-bitcoinalpha.csv", nil, 22_650, 1_536},
		{"wiki-Vote.txt", nil, 103_689, 0},
		{"soc-sign-epinions.txt.gz", nil, 717_129, 123_670},
		{"out.advogato", nil, 47_135, 0},
		{"advogato-graph-latest.dot", nil, 51_312, 0},
		{"advogato-graph-latest.dot", advogato, 47_154, 0},
		{"filmtrust-trust.txt", nil, 1_853, 0},
		{"hartford_drug.edgelist", nil, 337, 0},
		{"asoiaf-book1-edges.csv", nil, 1_368, 0},
		{"got-network.graphml", nil, 704, 0},
		{"yed_created_edges.graphml", nil, 3, 0},
		{"quaker_network.gexf", nil, 348, 0},
		{"celegans.gexf", nil, 4_296, 0},
		{"karate.gml", nil, 156, 0},
		{"StudentGov.net", nil, 41, 0},
		{"Dining-table_partners.net", nil, 52, 0},
		{"Ragusa16.mtx", nil, 71, 0},
		{"networkx-force-2011.json", nil, 32, 0},
		{"networkx-nodelink-philo.json", nil, 54, 0},
		{"nostr-contacts.json", nil, 773, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			// Without its path, so that the content alone tells the format.
			file, err := netfile.Read(t.Context(), bytes.NewReader(realFile(t, c.name)), "", netfile.Options{Levels: c.levels})
			if err != nil {
				t.Fatal(err)
			}
			if got := file.Networks[0].Settle().Totals(); got.Trusts != c.trusts || got.Distrusts != c.distrusts {
				t.Errorf("got %+v, want %d and %d", got, c.trusts, c.distrusts)
			}
		})
	}
}

func TestRealFilesThatAreRefused(t *testing.T) {
	for _, c := range []struct{ name, path, want string }{
		{"PGPgiantcompo.graph", "", "line 2: the row has 1 column"},
		{"PGPgiantcompo.graph", "PGPgiantcompo.graph", "METIS"},
		{"soc-Epinions1.truncated.txt.gz", "", "the gzip data is cut off"},
	} {
		_, err := netfile.Read(t.Context(), bytes.NewReader(realFile(t, c.name)), c.path, netfile.Options{})
		readtest.WantError(t, err, c.want)
	}
}

func TestRealNames(t *testing.T) {
	names, err := netfile.ReadNames(t.Context(), bytes.NewReader(realFile(t, "ent.advogato.user.name")), netfile.Options{})
	file, failed := netfile.Read(t.Context(), bytes.NewReader(realFile(t, "out.advogato")), "", netfile.Options{Names: names})
	if err := cmp.Or(err, failed); err != nil {
		t.Fatal(err)
	}
	network := file.Networks[0]
	if first := network.Change(network.Blocks[0].Edge(0)).String(); first != "gc trusts prigaux" || !slices.Contains(network.Users, "raph") {
		t.Errorf("the first row is %q", first)
	}
}

// BenchmarkRead reads Epinions as published, and in each format that we write.
func BenchmarkRead(b *testing.B) {
	run := func(name string, data []byte) {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := netfile.Read(b.Context(), bytes.NewReader(data), "", netfile.Options{}); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
	packed := realFile(b, "soc-sign-epinions.txt.gz")
	run("gzip", packed)
	file, err := netfile.Read(b.Context(), bytes.NewReader(packed), "", netfile.Options{})
	if err != nil {
		b.Fatal(err)
	}
	for _, format := range netfile.WriteFormats {
		var text bytes.Buffer
		if err := netfile.Write(&text, file.Networks[0].Settle(), format); err != nil {
			b.Fatal(err)
		}
		run(string(format), text.Bytes())
	}
}

func TestParseLevels(t *testing.T) {
	if levels, err := netfile.ParseLevels("Master=1, Very good = .8,Foe=-1"); err != nil || levels["very good"] != .8 || levels["foe"] != -1 {
		t.Errorf("got %v, %v", levels, err)
	}
	for _, list := range []string{"Master", "=1", "a=1,A=2", "a=nan"} {
		if _, err := netfile.ParseLevels(list); err == nil {
			t.Errorf("%q was accepted", list)
		}
	}
}
