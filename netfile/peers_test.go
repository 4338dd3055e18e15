package netfile_test

import (
	"bytes"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/netfile/internal/readtest"
)

func run(t *testing.T, stdin, program string, args ...string) string {
	t.Helper()
	var messages bytes.Buffer
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = strings.NewReader(stdin), &messages
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &messages)
	}
	return string(out)
}

func findPython(t *testing.T) string {
	for _, python := range []string{"python3", "/usr/bin/python3"} {
		if exec.CommandContext(t.Context(), python, "-c", "import networkx, igraph, scipy").Run() == nil {
			return python
		}
	}
	t.Skip("there is no Python with networkx, igraph and scipy")
	return ""
}

func TestRoundTripsWithNetworkxIgraphAndScipy(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
	const want = `Ann Ash>O"Neil 2; Ann Ash>dee 3; José & co>Ann Ash 1e-07; O"Neil>José & co -1.5`
	python, dir := findPython(t), t.TempDir()
	run(t, "", python, "testdata/peers.py", "write", dir)
	list, unread := os.ReadFile(filepath.Join(dir, "names"))
	names, err := netfile.ReadNames(t.Context(), bytes.NewReader(list), netfile.Options{})
	paths, _ := filepath.Glob(filepath.Join(dir, "*.*"))
	if err := cmp.Or(unread, err); err != nil || len(paths) < 13 {
		t.Fatal(err, paths)
	}
	var g *model.Graph
	for _, path := range paths {
		options := netfile.Options{Context: model.DefaultContext}
		if filepath.Ext(path) == ".mtx" {
			options.Names = names
		}
		file, err := netfile.ReadFile(t.Context(), path, options)
		if err != nil {
			t.Fatal(err)
		} else if got := readtest.Describe(file.Networks...); got != want {
			t.Errorf("%s: got %s", filepath.Base(path), got)
		}
		g = file.Networks[0].Settle()
	}
	args := []string{"testdata/peers.py", "read"}
	for _, format := range []netfile.Format{netfile.JSON, netfile.GraphML} {
		var text bytes.Buffer
		args = append(args, filepath.Join(dir, "ours."+string(format)))
		if err := cmp.Or(netfile.Write(&text, g, format), os.WriteFile(args[len(args)-1], text.Bytes(), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	if got := strings.Fields(run(t, "", python, args...)); fmt.Sprint(got) != "[True True True]" {
		t.Errorf("networkx agrees with our exports: %v", got)
	}
}

// randomDOT writes a graph of defaults, keys, directions and subgraphs that are opened again.
func randomDOT(random *rand.Rand) string {
	pick := func(items ...string) string { return items[random.IntN(len(items))] }
	kind, arrow := "digraph", "->"
	if random.IntN(3) == 0 {
		kind, arrow = "graph", "--"
	}
	strict := pick("", "strict ")
	node := func() string { return pick("a", "b", "c", "d", "e") }
	attributes := func() string {
		return pick("", "", "weight="+pick("2", "-1", ".5")+" ") + pick("", "", "", "dir="+pick("back", "both", "forward", "none")+" ") + pick("", "color=red ")
	}
	var statements func(depth int) string
	statements = func(depth int) (text string) {
		for range 1 + random.IntN(4) {
			switch choice := random.IntN(8); {
			case choice == 0:
				text += "edge [" + attributes() + "]; "
			case choice == 1 && depth < 2:
				text += "subgraph " + pick("s", "t", "") + " { " + statements(depth+1) + "}; "
			case choice == 2:
				text += node() + arrow + "subgraph " + pick("s", "t") + " { " + node() + " }; "
			default:
				key := ""
				if strict == "" { // Graphviz holds a subgraph to strictness only by itself, once there are keys
					key = pick("", "", "key=k")
				}
				text += node() + arrow + node() + " [" + attributes() + key + "]; "
			}
		}
		return text
	}
	return strict + kind + " { y" + arrow + "z; " + statements(0) + statements(0) + "}\n"
}

// listEdges is a program for Graphviz's gvpr.
const listEdges = `E { printf("%s,%s,%s,%s,%d\n", tail.name, head.name, aget($, "weight"), aget($, "dir"), isDirect($G)); }`

func TestDOTIsReadAsGraphvizReadsIt(t *testing.T) {
	t.Parallel()
	if _, err := exec.LookPath("gvpr"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	random := rand.New(rand.NewPCG(3, 4))
	for range 60 {
		text := randomDOT(random)
		want := map[string]int{}
		for line := range strings.FieldsSeq(run(t, text, "gvpr", listEdges)) {
			cells := strings.Split(line, ",")
			weight, _ := strconv.ParseFloat(cmp.Or(cells[2], "1"), 64)
			dir := cmp.Or(cells[3], map[string]string{"1": "forward", "0": "none"}[cells[4]])
			if dir != "back" && cells[0] != cells[1] {
				want[fmt.Sprint(cells[0], cells[1], weight)]++
			}
			if dir != "forward" && cells[0] != cells[1] {
				want[fmt.Sprint(cells[1], cells[0], weight)]++
			}
		}
		file, err := netfile.Read(t.Context(), strings.NewReader(text), "", netfile.Options{})
		if err != nil {
			t.Fatalf("%v in %s", err, text)
		}
		got := map[string]int{}
		for c := range file.Networks[0].Changes() {
			got[fmt.Sprint(string(c.From), string(c.To), float64(c.Weight))]++
		}
		if fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("%sgot  %v\nwant %v", text, got, want)
		}
	}
}
