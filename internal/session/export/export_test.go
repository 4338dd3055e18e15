package export_test

import (
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/session/export"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/netfile"
	"github.com/bloomvine/bloomvine/trust"
)

func TestNeighbourhood(t *testing.T) {
	g := testkit.ReadText(t, "fan me\nme friend\nfriend near\nnear far\nme foe -1\nfoe stranger\nfriend foe\nfriend fan\ncritic me -1").Graphs[0]
	me, _ := g.Find("me")
	for steps, want := range map[int][]model.Name{
		1: {"critic", "fan", "foe", "friend", "me"},
		2: {"critic", "fan", "foe", "friend", "me", "near"},
		9: {"critic", "fan", "far", "foe", "friend", "me", "near"},
	} {
		// The edges among these form a tree, but for two that leave friend.
		if part := export.Neighbourhood(g, me, steps); !slices.Equal(part.Users, want) || part.Len() != len(want)+1 {
			t.Errorf("%d steps: got %v and %d statements", steps, part.Users, part.Len())
		}
	}
}

func TestComputedStopsAtAFailedWrite(t *testing.T) {
	town := testkit.Explore(t, badgerstore.OpenMemory, "town").State()
	reader, writer := io.Pipe()
	go func() {
		_, _ = io.CopyN(io.Discard, reader, 1000)
		reader.Close()
	}()
	err := town.View(func(v *trust.View) error { return export.Computed(t.Context(), writer, v, netfile.TSV, nil) })
	if !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}
