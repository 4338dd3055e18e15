package workbench_test

import (
	"runtime"
	"testing"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/testkit"
	"github.com/bloomvine/bloomvine/internal/view/workbench"
)

// BenchmarkMoveASlider reports the most heap that a 1 GiB filter ever takes while its hashes change, as a multiple of its size.
func BenchmarkMoveASlider(b *testing.B) {
	w := workbench.New(workbench.Setup{Config: bloom.Config{Bits: 8 * workbench.MaxBytes, Hashes: 1}, Generated: 1_000_000})
	for hashes := 0; b.Loop(); hashes++ {
		testkit.Must(b, w.Configure(func(c *bloom.Config) { c.Hashes = hashes%8 + 1 }))
		must(w.Read(b.Context()))
	}
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	b.ReportMetric(float64(stats.HeapSys)/workbench.MaxBytes, "heap/filter")
}
