package main

import (
	"bytes"
	"cmp"
	"os"
	"path/filepath"
	"time"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

func predictionComparisons() []comparison {
	return []comparison{
		{"evaluate", "evaluate as a whole process, beside a load of the same file", onEachRealFile((*bench).compareEvaluate)},
		{"warnings", "the top 50 of the widest user's map with warnings, beside the same without", onEachRealFile((*bench).compareWarnings)},
		{"dense-warnings", "the same on the dense network, with a hundredth of its follows made distrust", (*bench).compareDenseWarnings},
	}
}

// onEachRealFile gives a comparison the files as they are, with their distrust.
func onEachRealFile(compare func(b *bench, n *network, file string) error) func(*bench) error {
	return onEachNetwork(func(b *bench, n *network) error {
		if n.file == "" {
			return nil
		}
		return compare(b, n, filepath.Join(b.data, "networks", n.file))
	})
}

func (b *bench) compareEvaluate(n *network, file string) error {
	dir := filepath.Join(b.scratch, "evaluated")
	timed := func(args ...string) (time.Duration, error) {
		p, err := measureProcess(b.bloomvine(append(args, "--db", dir)...))
		return p.wall, err
	}
	load, loadErr := b.fastest(func() (time.Duration, error) {
		if err := os.RemoveAll(dir); err != nil {
			return 0, err
		}
		return timed("load", file)
	})
	ours, err := b.fastest(func() (time.Duration, error) { return timed("evaluate") })
	if err = cmp.Or(loadErr, err); err != nil {
		return err
	}
	r := result{work: "evaluate", input: n.title, peer: "a load", ours: took(ours), theirs: took(load)}
	if n.name == "epinions" {
		r.atMost = 5
	}
	b.report(r)
	return nil
}

func (b *bench) compareWarnings(n *network, file string) error {
	dir, err := b.loaded(file)
	if err != nil {
		return err
	}
	widest, _ := n.graph.Widest()
	return b.timeWarnings(n.title, dir, n.graph.Users[widest])
}

// compareDenseWarnings times the map while it is unbuilt, as a load of this network leaves it.
func (b *bench) compareDenseWarnings() error {
	follows, dir := filepath.Join(b.scratch, "follows.csv"), filepath.Join(b.scratch, "warned")
	defer os.Remove(follows)
	defer os.RemoveAll(dir)
	if err := writeDense(follows, denseUsers); err != nil {
		return err
	}
	text, err := os.ReadFile(follows)
	if err != nil {
		return err
	}
	_, text, _ = bytes.Cut(text, []byte("\n"))
	rows, widest, said := []byte("from,to,weight\n"), "", map[string]int{}
	for i, row := 0, []byte(nil); len(text) > 0; i++ {
		row, text, _ = bytes.Cut(text, []byte("\n"))
		weight := ",1\n"
		if i%100 == 0 {
			weight = ",-1\n"
		}
		rows = append(append(rows, row...), weight...)
		follower := string(row[:bytes.IndexByte(row, ',')])
		if said[follower]++; said[follower] > said[widest] {
			widest = follower
		}
	}
	if err := os.WriteFile(follows, rows, 0o666); err != nil {
		return err
	}
	if _, err := output(b.loadCommand(follows, dir)); err != nil {
		return err
	}
	return b.timeWarnings("14 million statements", dir, model.Name(widest))
}

func (b *bench) timeWarnings(input, dir string, user model.Name) error {
	return withEngine(dir, func(engine *trust.Engine) error {
		return engine.View(benchContext, func(v *trust.View) error {
			viewer, lookupErr := v.Lookup(user)
			timed := func(q trust.Query) (time.Duration, error) {
				return medianOf(func() error { _, err := v.Map(viewer, q); return err })
			}
			without, withoutErr := timed(trust.Query{Limit: pageLength, SkipWarnings: true})
			with, withErr := timed(trust.Query{Limit: pageLength})
			watch := startStopwatch() // only once, since the engine remembers the warnings
			_, err := v.Map(viewer, trust.Query{Limit: pageLength, Limits: trust.Limits{MaxWarnings: trust.AtMost(0)}})
			limited := watch.elapsed()
			if err = cmp.Or(lookupErr, withoutErr, withErr, err); err == nil {
				b.report(result{work: "Top 50 with warnings", input: input, peer: "without", ours: took(with), theirs: took(without)})
				b.report(result{work: "Top 50 with no warning allowed", input: input, peer: "without", ours: took(limited), theirs: took(without)})
			}
			return err
		})
	})
}
