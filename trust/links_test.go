package trust_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func TestLinksAreThoseOfTheGraphInWhateverOrderUsersCame(t *testing.T) {
	eachRandomContext(t, func(g *randomContext) {
		g.view(func(v *trust.View) error {
			graph, err := v.Graph()
			g.must(err)
			links, err := v.Links(t.Context())
			if diff := cmp.Diff(graph.Links(), links, cmp.AllowUnexported(model.Adjacency{})); diff != "" {
				t.Fatal(diff)
			}
			return err
		})
	})
}
