package tui_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/badgerstore"
	"github.com/bloomvine/bloomvine/internal/testkit"
)

func TestRankAnswersKeysBeforeItHasRankings(t *testing.T) {
	d := explorer(t, testkit.Explore(t, badgerstore.OpenMemory, "example"))
	d.NoWait = true
	d.Press("5").Want("Whom should A trust?", "Reading the network", "damping").AnySize()
	d.Press("j").Want("The rankings are not ready yet.")
	d.Press("A").Want("add fakes").AnySize().Press("v tab Z Z E").AnySize().Press("E A enter p / space")
	d.Press("h").Want("vouchers counts")
	d.Press("l tab h").Want("Reading the network").Settle().Want("1 0.1639")
}
