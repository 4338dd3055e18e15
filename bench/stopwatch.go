package main

import (
	"syscall"
	"time"
)

// A stopwatch times work in this process that never waits for a disk. It gives the time that passed or the
// processor time of all threads, whichever is less, so that the turns of other programs do not count.
type stopwatch struct {
	started time.Time
	used    time.Duration
}

func startStopwatch() stopwatch { return stopwatch{time.Now(), ownProcessorTime()} }

func (s stopwatch) elapsed() time.Duration {
	return min(time.Since(s.started), ownProcessorTime()-s.used)
}

func ownProcessorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only for bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
