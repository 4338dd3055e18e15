//go:build !race

// A whole simulation takes too long under the race detector.

package workbench_test

import (
	"math"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

func TestTheTableOfALargeFilterIsScaledToItsSize(t *testing.T) {
	if testing.Short() {
		t.Skip("too slow for a short run")
	}
	t.Parallel()
	config := bloom.Config{Kind: bloom.SplitBlock, Bits: 1 << 30, Hashes: 8}
	var progress []float64
	table := must(workbench.CapacityParams{Config: config, Target: 0.005}.Simulate(t.Context(), func(t workbench.Table) { progress = append(progress, t.Progress()) }))
	got, _ := table.At(workbench.FalsePositives, 0, 0)
	if want := float64(config.Capacity(0.005)); math.Abs(float64(got.Keys)/want-1) > 0.03 || math.Abs(float64(got.Theory)/want-1) > 0.001 {
		t.Errorf("got %+v, want %v", got, want)
	}
	if progress[0] != 0 || len(progress) < 3 || table.Progress() != 1 {
		t.Errorf("progress went %v", progress)
	}
}
