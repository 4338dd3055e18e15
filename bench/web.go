package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
)

//go:embed web.py
var webScript string

const (
	// mostLaidOut is the most users whom igraph lays out in a time worth waiting for.
	mostLaidOut = 20_000
	// modularityTolerance is how far ours may fall below that of igraph's default.
	modularityTolerance = 0.01
)

// webComparisons go by processor time. Both sides work on one core, so that is their time on an idle machine.
func webComparisons() []comparison {
	return []comparison{
		{"communities", "the Leiden algorithm, beside python-igraph's", onEachNetwork((*bench).compareCommunities)},
		{"layout", "a settled layout, beside python-igraph's Fruchterman-Reingold", onEachNetwork((*bench).compareLayout)},
	}
}

// compareCommunities starts, on both sides, from the undirected ties. igraph runs with one iteration, and with its default of two.
func (b *bench) compareCommunities(n *network) error {
	ties := n.graph.Links().Trusts.Undirected()
	var partition community.Partition
	ours, err := b.fastest(func() (_ time.Duration, err error) {
		start := ownProcessorTime()
		partition, err = community.Find(context.Background(), ties, community.DefaultSeed)
		return ownProcessorTime() - start, err
	})
	if err != nil {
		return err
	}
	modularity := community.Modularity(ties, partition)
	for _, iterations := range []int{1, 2} {
		theirs, numbers, err := b.igraphOnTies(ties, "leiden", iterations, ties.Len())
		if err != nil {
			return err
		}
		var p community.Partition
		for _, c := range numbers {
			p.Of, p.Count = append(p.Of, int32(c)), max(p.Count, int(c)+1)
		}
		theirModularity := community.Modularity(ties, p)
		r := result{
			work: fmt.Sprintf("Communities, modularity %.3f", modularity), input: n.title, ours: took(ours), theirs: took(theirs),
			peer: fmt.Sprintf("igraph, n_iterations=%d, modularity %.3f", iterations, theirModularity),
		}
		if n.name == "epinions" {
			r.atLeast = 2
		}
		if b.report(r); modularity < theirModularity-modularityTolerance {
			return fmt.Errorf("our modularity is %.3f, and igraph's %.3f", modularity, theirModularity)
		}
	}
	return nil
}

// compareLayout counts the finding of communities, which our layout needs. igraph runs with a fifth of its default iterations too.
func (b *bench) compareLayout(n *network) error {
	ties := n.graph.Links().Trusts.Undirected()
	if ties.Len() > mostLaidOut {
		log.Printf("   %s is too large for igraph", n.title)
		return nil
	}
	var points []forcelayout.Point
	ours, err := b.fastest(func() (time.Duration, error) {
		start := ownProcessorTime()
		partition, err := community.Find(context.Background(), ties, community.DefaultSeed)
		if err == nil {
			points, err = forcelayout.Settle(context.Background(), ties, partition.Of, community.DefaultSeed)
		}
		return ownProcessorTime() - start, err
	})
	if err != nil {
		return err
	}
	length := relativeTieLength(ties, points)
	for _, iterations := range []int{100, 500} {
		theirs, numbers, err := b.igraphOnTies(ties, "layout", iterations, 2*ties.Len())
		if err != nil {
			return err
		}
		for user := range points {
			points[user] = forcelayout.Point{X: float32(numbers[2*user]), Y: float32(numbers[2*user+1])}
		}
		theirLength := relativeTieLength(ties, points)
		r := result{
			work: fmt.Sprintf("Layout, ties %.3f of a random distance", length), input: n.title, ours: took(ours), theirs: took(theirs),
			peer: fmt.Sprintf("igraph, niter=%d, ties %.3f", iterations, theirLength),
		}
		if iterations == 500 && n.name == "alpha" {
			r.atLeast = 2
		}
		if b.report(r); length > theirLength {
			log.Print("   our ties are LONGER than igraph's")
		}
	}
	return nil
}

// relativeTieLength is the mean length of a tie, divided by the mean distance between two random users.
func relativeTieLength(ties *model.Adjacency, points []forcelayout.Point) float64 {
	random := rand.New(rand.NewPCG(1, 1))
	var tied, anybody float64
	for user, p := range points {
		for _, other := range ties.Of(model.UserID(user)) {
			tied += float64(p.Sub(points[other]).Length())
			anybody += float64(points[random.IntN(len(points))].Sub(points[random.IntN(len(points))]).Length())
		}
	}
	return tied / anybody
}

// igraphOnTies returns the time of some work, and the so many numbers that are its result.
func (b *bench) igraphOnTies(ties *model.Adjacency, work string, iterations, numbers int) (time.Duration, []float64, error) {
	var list []byte
	for user := range model.UserID(ties.Len()) {
		for _, other := range ties.Of(user) {
			if user < other {
				list = fmt.Appendln(list, user, other)
			}
		}
	}
	file := filepath.Join(b.scratch, "ties.txt")
	if err := os.WriteFile(file, list, 0o666); err != nil {
		return 0, nil, err
	}
	results, err := runIgraph(python(webScript, file, strconv.Itoa(b.rounds), work, strconv.Itoa(iterations)), 1, numbers)
	if err != nil {
		return 0, nil, err
	}
	return results[0].took, results[0].numbers, nil
}
