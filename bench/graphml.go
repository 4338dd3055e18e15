package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/bloomvine/bloomvine/netfile"
)

const readGraphMLScript = `
import sys, time, igraph
start = time.perf_counter()
graph = igraph.Graph.Read_GraphML(sys.argv[1])
print(time.perf_counter() - start, graph.ecount())`

// compareGraphML times both libraries in process, from the file to a graph.
func (b *bench) compareGraphML(n *network) error {
	path := filepath.Join(b.scratch, n.name+".graphml")
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	defer os.Remove(path)
	if err := errors.Join(netfile.Write(file, n.graph, netfile.GraphML), file.Close()); err != nil {
		return err
	}
	var ourEdges, theirEdges int
	ours, ourErr := b.fastest(func() (time.Duration, error) {
		start := time.Now()
		read, err := netfile.ReadFile(context.Background(), path, netfile.Options{})
		if err != nil {
			return 0, err
		}
		graph := read.Networks[0].Settle()
		wall := time.Since(start)
		ourEdges = 0
		for range graph.Edges() {
			ourEdges++
		}
		return wall, nil
	})
	theirs, theirErr := b.fastest(func() (time.Duration, error) {
		printed, err := output(python(readGraphMLScript, path))
		var seconds float64
		if err == nil {
			_, err = fmt.Sscan(string(printed), &seconds, &theirEdges)
		}
		return time.Duration(seconds * float64(time.Second)), err
	})
	if err := errors.Join(ourErr, theirErr); err != nil {
		return err
	} else if ourEdges != theirEdges {
		return fmt.Errorf("we read %d edges, and igraph %d", ourEdges, theirEdges)
	}
	b.report(result{work: "Reading GraphML", input: n.title, peer: "python-igraph", ours: took(ours), theirs: took(theirs), atLeast: 1})
	return nil
}
