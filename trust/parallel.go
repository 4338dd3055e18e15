package trust

import (
	"runtime"

	"github.com/sourcegraph/conc/pool"
)

// parallelRun is how many items a goroutine takes at a time. Fewer than that are not worth one.
const parallelRun = 64

// inParallel returns f of each item, in order, computed on all cores.
// A panic in f reaches the caller's goroutine.
func inParallel[In, Out any](items []In, f func(In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	run := func(start int) (err error) {
		for i := start; i < min(start+parallelRun, len(items)) && err == nil; i++ {
			results[i], err = f(items[i])
		}
		return err
	}
	if len(items) <= parallelRun {
		return results, run(0)
	}
	workers := pool.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)).WithErrors().WithFirstError()
	for start := 0; start < len(items); start += parallelRun {
		workers.Go(func() error { return run(start) })
	}
	return results, workers.Wait()
}
