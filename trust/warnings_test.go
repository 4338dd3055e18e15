package trust_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func TestALimitOnWarningsFollowsEachChangeAndViewer(t *testing.T) {
	r := newRig(t)
	r.do("+AB +GC +BX +CX")
	expectListed := func(viewer model.Name, want bool) {
		t.Helper()
		rows := r.rows(viewer, trust.Query{Limits: trust.Limits{MaxWarnings: trust.AtMost(0)}, Offset: 2})
		if listed := len(rows) == 1; listed != want {
			t.Errorf("past the friends of %s, the map has %v", viewer, rows)
		}
	}
	distrust := func(from, to model.Name) {
		_, err := r.Apply(topic, model.Change{From: from, To: to, Weight: -1})
		r.must(err)
	}
	r.do("+AD +GE")
	distrust("X", "A")
	expectListed("A", true)
	distrust("D", "X")
	expectListed("A", false)
	expectListed("G", true)
	expectListed("A", false)
	r.do("-DX")
	expectListed("A", true)
}
