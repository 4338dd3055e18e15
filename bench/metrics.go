package main

import (
	"context"
	_ "embed"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"time"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/metrics"
)

//go:embed pagerank.py
var pageRankScript string

const (
	rankedViewers = 5
	// scoreTolerance is the most by which any one score may differ from the peer's.
	scoreTolerance = 1e-8
)

func metricComparisons() []comparison {
	return []comparison{{
		"pagerank", "personalised PageRank, beside python-igraph in $PYTHON (default /usr/bin/python3)",
		onEachNetwork((*bench).comparePageRank),
	}}
}

// comparePageRank leaves out, on both sides, the reading of the edges into a graph.
func (b *bench) comparePageRank(n *network) error {
	var web *metrics.Web
	packing, _ := b.fastest(func() (time.Duration, error) {
		watch := startStopwatch()
		web = metrics.NewWeb(n.graph)
		return watch.elapsed(), nil
	})
	viewers := viewersWithLargeReach(web)
	// We use one core. igraph can use all, which is not always quicker, so it is timed both ways.
	theirs, err := b.igraphPageRank(n.graph, viewers, 1)
	if err != nil {
		return err
	}
	onAllCores, err := b.igraphPageRank(n.graph, viewers, runtime.NumCPU())
	if err != nil {
		return err
	}
	var ourTime, theirTime time.Duration
	worst := 0.0
	for i, viewer := range viewers {
		ours, err := b.ourPageRank(web, viewer)
		if err != nil {
			return err
		}
		for user, score := range ours.numbers {
			worst = max(worst, math.Abs(score-theirs[i].numbers[user]))
		}
		ourTime += ours.took / time.Duration(len(viewers))
		theirTime += min(theirs[i].took, onAllCores[i].took) / time.Duration(len(viewers))
	}
	if math.IsNaN(worst) || worst > scoreTolerance {
		return fmt.Errorf("a score differs from igraph's by %.2g", worst)
	}
	log.Printf("   the scores agree to %.1g", worst)
	r := result{work: "Personalised PageRank", input: n.title, peer: "python-igraph", ours: took(ourTime), theirs: took(theirTime), atLeast: 2}
	if n.name == "epinions" {
		r.atLeast = 4
	}
	b.report(r)
	r.work, r.ours, r.atLeast = "The first one, packing included", took(ourTime+packing), 0
	b.report(r)
	return nil
}

// viewersWithLargeReach draws viewers who reach a tenth of the network or more. Our walk
// visits only whom it reaches, so the others would flatter it.
func viewersWithLargeReach(web *metrics.Web) (viewers []model.UserID) {
	for _, user := range rand.New(rand.NewPCG(1, 1)).Perm(web.Len()) {
		reached := 0
		for _, ring := range web.Rings(model.UserID(user)) {
			reached += len(ring)
		}
		if reached >= web.Len()/10 {
			if viewers = append(viewers, model.UserID(user)); len(viewers) == rankedViewers {
				break
			}
		}
	}
	return viewers
}

func (b *bench) ourPageRank(web *metrics.Web, viewer model.UserID) (w timedNumbers, err error) {
	w.took, err = b.fastest(func() (time.Duration, error) {
		watch := startStopwatch()
		result, err := metrics.PageRank.Score(context.Background(), web, metrics.Query{Viewer: viewer, Params: metrics.Defaults()})
		w.numbers = result.Scores
		return watch.elapsed(), err
	})
	return w, err
}

func (b *bench) igraphPageRank(g *model.Graph, viewers []model.UserID, threads int) ([]timedNumbers, error) {
	var edges []byte
	for e := range g.Edges() {
		edges = fmt.Appendln(edges, e.From, e.To)
	}
	file := filepath.Join(b.scratch, "igraph.txt")
	if err := os.WriteFile(file, edges, 0o666); err != nil {
		return nil, err
	}
	args := []string{file, strconv.Itoa(b.rounds)}
	for _, viewer := range viewers {
		args = append(args, fmt.Sprint(viewer))
	}
	peer := python(pageRankScript, args...)
	peer.Env = append(os.Environ(), fmt.Sprint("OMP_NUM_THREADS=", threads))
	return runIgraph(peer, len(viewers), len(g.Users))
}
