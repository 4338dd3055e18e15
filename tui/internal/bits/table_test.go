//go:build !race

// A whole simulation takes too long under the race detector.

package bits_test

import (
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
)

func TestTheCapacityTableFillsIn(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
	d, _ := open(t, sized(bloom.EssayBits, 4, 5202))
	d.Press("v v v").WantNo("~").Golden("table").AnySize()
}
