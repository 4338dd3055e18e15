package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"
)

// An operation is one piece of work in each library that can do it. Each returns an answer to compare, or 0 if it has none.
type operation struct {
	work                          string
	ours, bitsAndBlooms, kelindar func() int
}

// compareOperation reports our time beside the faster peer's. A call does the work so many times.
func (b *bench) compareOperation(op operation, input string, times int, atLeast float64) error {
	calls, names, answer := []func() int{op.ours}, []string{"bloomvine"}, op.ours()
	for name, call := range map[string]func() int{"bits-and-blooms": op.bitsAndBlooms, "kelindar/bitmap": op.kelindar} {
		if call == nil {
			continue
		}
		if theirs := call(); theirs != answer {
			return fmt.Errorf("%s on %s: we answer %d, and %s %d", op.work, input, answer, name, theirs)
		}
		calls, names = append(calls, call), append(names, name)
	}
	ns := typicalCalls(b.rounds, calls...)
	faster := 1 + slices.Index(ns[1:], slices.Min(ns[1:]))
	b.report(result{
		work: op.work, input: input, peer: names[faster], atLeast: atLeast,
		ours: nanoseconds(ns[0] / float64(times)), theirs: nanoseconds(ns[faster] / float64(times)),
	})
	return nil
}

// typicalCalls takes many short turns among the calls, and returns each one's nanoseconds in its median
// turn. The best turn would favour whichever happened to miss the garbage collector.
func typicalCalls(rounds int, calls ...func() int) []float64 {
	const turn, round, leastTurns = 200 * time.Microsecond, 20 * time.Millisecond, 3
	once := time.Duration(max(fastestCalls(1, 2, calls[0])[0], 1))
	if once < time.Microsecond {
		once = time.Duration(max(fastestCalls(1000, 2, calls[0])[0], 1))
	}
	turns := make([][]float64, len(calls))
	for range rounds * int(max(round/max(turn, once), leastTurns)) {
		for _, i := range rand.Perm(len(calls)) {
			turns[i] = append(turns[i], fastestCalls(int(max(turn/once, 1)), 1, calls[i])[0])
		}
	}
	medians := make([]float64, len(calls))
	for i := range turns {
		slices.Sort(turns[i])
		medians[i] = turns[i][len(turns[i])/2]
	}
	return medians
}

// fastestCalls takes turns among the calls, and returns each one's nanoseconds in its best turn.
func fastestCalls(repeats, turns int, calls ...func() int) []float64 {
	best := slices.Repeat([]float64{math.Inf(1)}, len(calls))
	for range turns {
		for i, call := range calls {
			start := time.Now()
			for range repeats {
				call()
			}
			best[i] = min(best[i], float64(time.Since(start))/float64(repeats))
		}
	}
	return best
}

// number makes an answer of a truth.
func number(truth bool) int {
	if truth {
		return 1
	}
	return 0
}

// must is for calls that cannot fail on the benchmarks' own data.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// kept stands in for a caller, so that the compiler cannot leave a result on the stack or drop it.
var kept struct {
	pointer any
	bytes   []byte
	text    string
}

func keep[T any](pointer *T) int {
	kept.pointer = pointer
	return 0
}

func keepBytes(data []byte, err error) int {
	kept.bytes = must(data, err)
	return 0
}

func keepText(text string, err error) int {
	kept.text = must(text, err)
	return 0
}
