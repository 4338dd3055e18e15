package main

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"time"
)

// python runs a script with the Python that has igraph.
func python(script string, args ...string) *exec.Cmd {
	return exec.Command(cmp.Or(os.Getenv("PYTHON"), "/usr/bin/python3"), append([]string{"-c", script}, args...)...)
}

// A timedNumbers is what a piece of work gave, such as a score for each user, and how long it took.
type timedNumbers struct {
	took    time.Duration
	numbers []float64
}

// runIgraph reads what pagerank.py and web.py write: for each piece of work its seconds, and then so many numbers.
func runIgraph(script *exec.Cmd, pieces, numbers int) ([]timedNumbers, error) {
	written, err := output(script)
	if err != nil {
		return nil, err
	}
	results, doubles := make([]timedNumbers, pieces), bytes.NewReader(written)
	for i := range results {
		row := make([]float64, 1+numbers)
		if err := binary.Read(doubles, binary.LittleEndian, row); err != nil {
			return nil, fmt.Errorf("reading igraph's result: %w", err)
		}
		results[i] = timedNumbers{time.Duration(row[0] * float64(time.Second)), row[1:]}
	}
	return results, nil
}
