package trust

import (
	"runtime"

	"github.com/sourcegraph/conc/pool"
)

// parallelRun is how many items a goroutine takes at a time. Fewer than that are not worth one.
const parallelRun = 64

// inParallel returns f of each item, in order, computed on all cores.
func inParallel[In, Out any](items []In, f func(In) (Out, error)) ([]Out, error) {
	results := make([]Out, len(items))
	return results, inRuns(len(items), parallelRun, func(from, to int) (err error) {
		for i := from; i < to && err == nil; i++ {
			results[i], err = f(items[i])
		}
		return err
	})
}

// inRuns cuts the positions up to n into runs of a length, and works them on all
// cores. A panic in run reaches the caller's goroutine.
func inRuns(n, length int, run func(from, to int) error) error {
	if n <= length {
		return run(0, n)
	}
	workers := pool.New().WithMaxGoroutines(runtime.GOMAXPROCS(0)).WithErrors().WithFirstError()
	for from := 0; from < n; from += length {
		workers.Go(func() error { return run(from, min(from+length, n)) })
	}
	return workers.Wait()
}
