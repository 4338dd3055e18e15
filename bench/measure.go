package main

import (
	"os/exec"
	"slices"
	"syscall"
	"time"
)

// processRuns is how often a short piece of work is timed.
const processRuns = 21

// longEnough is the time after which a measurement is steady enough not to be repeated.
const longEnough = 20 * time.Second

// fastest repeats a measurement and keeps the least, which other programs have disturbed least.
func (b *bench) fastest(measure func() (time.Duration, error)) (time.Duration, error) {
	best, err := measure()
	for round := 1; round < b.rounds && err == nil && best < longEnough; round++ {
		var again time.Duration
		again, err = measure()
		best = min(best, again)
	}
	return best, err
}

// leastProcess keeps the output of the fastest round.
func (b *bench) leastProcess(command func() *exec.Cmd) (least process, err error) {
	_, err = b.fastest(func() (time.Duration, error) {
		p, err := measureProcess(command())
		if least.wall == 0 || p.wall < least.wall {
			least = p
		}
		return p.wall, err
	})
	return least, err
}

// medianOf times short work often, and returns the median.
func medianOf(work func() error) (time.Duration, error) {
	times := make([]time.Duration, processRuns)
	for i := range times {
		start := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		times[i] = time.Since(start)
	}
	return percentile(times, 50), nil
}

// timeCommand returns the median time of a short command.
func (b *bench) timeCommand(args ...string) (time.Duration, error) {
	return medianOf(func() error {
		_, err := output(b.bloomvine(args...))
		return err
	})
}

func percentile(times []time.Duration, percent int) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)*percent/100]
}

// timeSettled first lets the disk catch up, so that no commit pays for the copy made before it.
func timeSettled(work func() error) (time.Duration, error) {
	syscall.Sync()
	start := time.Now()
	err := work()
	return time.Since(start), err
}
