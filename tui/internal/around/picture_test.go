package around_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/x/exp/golden"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/tui/internal/around"
	"github.com/bloomvine/bloomvine/tui/internal/tuitest"
)

func layer(label, names string) (l around.Layer) {
	l.Label = label
	for name := range strings.FieldsSeq(names) {
		l.Nodes = append(l.Nodes, around.Node{Name: model.Name(name)})
	}
	return l
}

func example() around.Picture {
	return around.Picture{
		Layers: []around.Layer{
			layer("followers", "G H"), {Nodes: []around.Node{around.Viewer("A")}}, layer("direct", "B C"), layer("indirect", "D E F"),
		},
		Link: func(_ int, from, to model.Name) (around.Link, bool) {
			pair := string(from + to)
			if pair == "AC" || pair == "CE" {
				return around.Link{Stroke: around.Lit}, true
			}
			return around.Link{}, slices.Contains([]string{"GA", "HA", "AB", "BD", "BE", "CF"}, pair)
		},
	}
}

func crowd() around.Picture {
	p := around.Picture{
		Layers: []around.Layer{{Label: "followers"}, {Nodes: []around.Node{around.Viewer("viewer")}}, {Label: "direct", Total: 486}, {Label: "indirect", Total: 16000}},
		Link: func(layer int, from, to model.Name) (around.Link, bool) {
			return around.Link{}, layer == 1 || (from[len(from)-1]+to[len(to)-1])%4 == 0
		},
	}
	for i := range around.MostNodes {
		p.Layers[2].Nodes = append(p.Layers[2].Nodes, around.Node{Name: model.Name(fmt.Sprint("friend", i))})
		p.Layers[3].Nodes = append(p.Layers[3].Nodes, around.Node{Name: model.Name(fmt.Sprint("u", i)), Pinned: i == 20})
	}
	return p
}

func TestPictures(t *testing.T) {
	golden.RequireEqual(t, []byte(strings.Join([]string{
		tuitest.Drawn(30, 8, example().Draw), tuitest.Drawn(60, 15, example().Draw),
		tuitest.Drawn(30, 12, crowd().Draw), tuitest.Drawn(80, 16, crowd().Draw),
	}, "\n\n")+"\n"))
}

func TestAPinnedNodeIsDrawnAtAnyUsefulSize(t *testing.T) {
	for w := range 90 {
		for h := range 20 {
			if got := tuitest.Drawn(w, h, crowd().Draw); w >= 16 && h >= 9 && !strings.Contains(got, "u20") {
				t.Fatalf("at %d by %d:\n%s", w, h, got)
			}
		}
	}
}
