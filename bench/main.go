// Bench runs bloomvine beside its peers, checks that their answers agree, and prints the ratios.
//
//	go run -C bench . -data DIR
//
// Times differ from machine to machine and from minute to minute, so only the
// ratios within one run mean anything.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// A comparison measures one kind of work and reports it with [bench.report].
// It returns an error if the answers disagree.
type comparison struct {
	name, about string
	run         func(*bench) error
}

func comparisons() []comparison {
	return slices.Concat(trustComparisons(), explorerComparisons(), holderComparisons(), metricComparisons(), predictionComparisons(), webComparisons(),
		filterComparisons(), relationComparisons())
}

// A bench is one run: its settings, and the results so far.
type bench struct {
	data     string // holds networks/ and filters/
	work     string // keeps what is slow to make between runs
	scratch  string // is removed at the end of the run
	binary   string
	sql      string
	rounds   int
	networks []*network
	results  []result
}

func main() {
	log.SetFlags(0)
	if len(os.Args) > 2 && os.Args[1] == launcherArgument {
		os.Exit(launch(os.Args[2:]))
	}
	var b bench
	flag.StringVar(&b.data, "data", os.Getenv("BLOOMVINE_TESTDATA"), "the `folder` whose networks/ holds the real networks")
	flag.StringVar(&b.work, "work", "", "a `folder` in which to keep the peers' databases between runs")
	flag.StringVar(&b.binary, "binary", "", "the bloomvine `program` to time (default: build this checkout)")
	flag.StringVar(&b.sql, "sql", "", "a `file` to use in place of peer.sql")
	flag.IntVar(&b.rounds, "rounds", 3, "how often to repeat a measurement; the fastest counts")
	only := flag.String("only", "", "the `comparisons` to run, separated by commas (default: all)")
	networks := flag.String("networks", "alpha,wiki,epinions,town", "the `networks` to run them on")
	flag.Usage = usage
	flag.Parse()

	chosen, badComparison := choose(comparisons(), *only, func(c comparison) string { return c.name })
	var badNetwork error
	b.networks, badNetwork = choose(knownNetworks(), *networks, func(n *network) string { return n.name })
	if err := errors.Join(badComparison, badNetwork); err != nil || flag.NArg() > 0 || b.rounds < 1 {
		usage()
		log.Fatal(err)
	}
	if err := b.run(chosen); err != nil {
		log.Fatal(err)
	}
}

func usage() {
	flag.PrintDefaults()
	log.Print("\nComparisons:")
	for _, c := range comparisons() {
		log.Printf("  %-12s %s", c.name, c.about)
	}
}

// choose returns the items named in a list, or all of them if it is empty.
func choose[T any](all []T, list string, nameOf func(T) string) ([]T, error) {
	if list == "" {
		return all, nil
	}
	var chosen []T
	for name := range strings.SplitSeq(list, ",") {
		i := slices.IndexFunc(all, func(item T) bool { return nameOf(item) == name })
		if i < 0 {
			return nil, fmt.Errorf("nothing is called %q", name)
		}
		chosen = append(chosen, all[i])
	}
	return chosen, nil
}

// run goes on after a failure, so that one missing peer does not waste the rest.
func (b *bench) run(chosen []comparison) (err error) {
	if b.work != "" {
		if err := os.MkdirAll(b.work, 0o777); err != nil {
			return err
		}
	}
	if b.scratch, err = os.MkdirTemp(b.work, "bloomvine-bench-"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if b.work == "" {
		b.work = b.scratch
	}
	if b.binary == "" {
		b.binary = filepath.Join(b.scratch, "bloomvine")
		if _, err := output(exec.Command("go", "build", "-C", "..", "-o", b.binary, ".")); err != nil {
			return err
		}
	}
	var failures []error
	for _, c := range chosen {
		log.Printf("== %s: %s", c.name, c.about)
		if err := c.run(b); err != nil {
			log.Print(err)
			failures = append(failures, fmt.Errorf("%s: %w", c.name, err))
		}
	}
	return errors.Join(append(failures, printResults(os.Stdout, b.results))...)
}

// bloomvine prepares a run of the real program.
func (b *bench) bloomvine(args ...string) *exec.Cmd { return exec.Command(b.binary, args...) }
