package workbench

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/bloomvine/bloomvine/bloom"
)

// reportEvery is the least time between two readings of work under way.
const reportEvery = 40 * time.Millisecond

// An observer keeps the filter, and what is known about it, from one request to the
// next. A request that is cancelled loses no work that the next can use.
type observer struct {
	mu        sync.Mutex
	build     *build
	trace     *trace
	original  *bloom.Filter // the request's, while a key is examined: a trace needs it
	known     measurements
	batch     batch
	collector collector

	request Request
	named   map[string]bool
}

// measurements hold for as long as the filter and the shape of the keys stay as they are.
type measurements struct {
	stats               *bloom.Stats
	stages              []bloom.Stage
	lines               int // that a feed had brought
	measured, outsiders Sample
	drawn               int // absent keys generated for measured
	recheck             *recheck
	window              Window
	cells               []int
}

// Observe brings the filter up to date with a request, and reads it. If that
// takes long, it reports readings on the way, and nil while it reads a file again. Any goroutine may call it.
func (w *Workbench) Observe(ctx context.Context, request Request, report func(*Reading)) (*Reading, error) {
	r := &w.observer
	r.mu.Lock()
	defer r.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	defer request.lockFeed()()
	if err := r.prepare(ctx, request, report); err != nil {
		return nil, err
	}
	due := time.Now().Add(reportEvery / 2)
	for stage := Adding; stage < Finished; {
		more, err := r.step(stage)
		if err == nil {
			err = ctx.Err()
		}
		switch start := time.Now(); {
		case err != nil:
			return nil, err
		case !more:
			stage++
		case start.After(due):
			report(r.read(stage))
			// Reading a large filter is slow, and must not crowd out the work.
			due = time.Now().Add(max(reportEvery, 8*time.Since(start)))
		}
	}
	return r.read(Finished), nil
}

// prepareFilter starts a new build, unless the last one can go on. It drops a large filter before it makes the next.
func (r *observer) prepareFilter(ctx context.Context, request Request, report func(*Reading)) (err error) {
	s := request.Setup
	if request.Key == "" || s.Origin != r.request.Origin {
		r.original = nil
	}
	if r.build == nil || !r.build.carriesOver(s) {
		// A reading of a large file that was cancelled leaves garbage too.
		large := s.Bytes() >= largeBytes || r.build != nil && r.build.filter.Bytes() >= largeBytes
		if r.build, r.known = nil, (measurements{}); large {
			r.collector.collect()
		}
		if s.Origin != nil && s.Origin.file != nil && !s.Origin.file.inMemory() {
			report(nil)
		}
	}
	if request.Key != "" {
		if r.original, err = s.original(ctx); err != nil {
			return err
		}
	}
	if r.build == nil {
		r.build, err = newBuild(ctx, s)
	}
	return err
}

// prepare drops whatever does not hold for a new request.
func (r *observer) prepare(ctx context.Context, request Request, report func(*Reading)) error {
	if err := r.prepareFilter(ctx, request, report); err != nil {
		return err
	}
	s := request.Setup
	if s.Shape != r.request.Shape {
		r.known = measurements{}
	}
	if feed := s.Feed(); feed != nil {
		if lines := feed.totals.Load().Lines; lines != r.known.lines {
			r.known = measurements{lines: lines}
		}
		r.build.additions = feed.additions()
	}
	if s.edits != r.request.edits {
		r.named, r.trace = s.named(), nil
	}
	if t := r.trace; t != nil && request.Key == r.request.Key && t.at.carriesOver(t.setup, s) {
		t.setup = s
	} else if key, err := s.encode(request.Key); request.Key != "" && err == nil {
		r.trace = newTrace(s, r.original, r.named, key, s.Config.AppendIndexes(nil, key))
	} else {
		r.trace = nil
	}
	r.request, r.build.setup = request, s
	return nil
}

// step does a little of a stage's work, and reports whether there was any.
func (r *observer) step(stage Stage) (bool, error) {
	switch stage {
	case Adding:
		more, err := r.build.step()
		if more {
			r.known = measurements{}
		}
		if err != nil {
			r.build = nil
		}
		return more, err
	case Tracing:
		return r.trace != nil && !r.trace.answers(r.build.filter) && r.trace.step(), nil
	default:
		return r.measure(r.tries()) || r.findFalseNegatives(), nil
	}
}

func (r *observer) findFalseNegatives() bool {
	if !r.request.MayHaveFalseNegatives() {
		return false
	}
	if r.known.recheck == nil {
		r.known.recheck = &recheck{edited: map[string]bool{}}
	}
	return r.known.recheck.step(r.request.Setup, r.named, r.build.filter, &r.batch)
}

func (r *observer) tries() int {
	if r.request.SmallSample {
		return fewestTries
	}
	return triesFor(r.stats().Rate)
}

// measure tries a few more absent keys, unless it has tried enough.
func (r *observer) measure(tries int) bool {
	known, s, filter := &r.known, r.request.Setup, r.build.filter
	if known.drawn >= tries {
		return false
	}
	if known.drawn == 0 && s.Origin != nil {
		outsiders := s.Origin.Outsiders
		r.batch.fill(s.Encoder(), 0, len(outsiders), func(dst []byte, i int) []byte { return append(dst, outsiders[i]...) })
		known.outsiders.try(filter, &r.batch, r.named)
	}
	from := known.drawn
	known.drawn = min(from+batchKeys, tries)
	r.batch.fill(s.Encoder(), from, known.drawn, s.appendAbsent)
	known.measured.try(filter, &r.batch, r.named)
	return true
}

func (r *observer) stats() bloom.Stats {
	if r.known.stats == nil {
		stats := r.build.filter.Stats()
		r.known.stats = &stats
	}
	return *r.known.stats
}

func (r *observer) read(stage Stage) *Reading {
	r.collector.keepUp(r.build.filter.Bytes())
	for r.measure(fewestTries) {
	}
	reading := &Reading{
		Request: r.request, Stage: stage, Progress: r.progress(stage), Additions: r.build.additions, Stats: r.stats(),
		Measured: r.known.measured, Outsiders: r.known.outsiders, Cells: r.cells(), ExpectedUndercount: r.build.expectedUndercount(),
	}
	reading.Bits, reading.Bytes = r.build.filter.Bits().Len(), r.build.filter.Bytes()
	if r.known.recheck != nil {
		reading.FalseNegatives = r.known.recheck.found
	}
	if feed := r.request.Feed(); feed != nil {
		reading.Flow = feed.flow()
	}
	if r.trace != nil {
		reading.Probes = r.probes()
	} else if r.request.Key != "" {
		_, reading.KeyError = r.request.encode(r.request.Key)
	}
	if reading.Parts = r.parts(reading.Probes); r.trace != nil {
		held, edited := r.named[string(r.trace.key)]
		reading.WasRemoved = edited && !held
		if reading.Verdict = r.verdict(reading, stage); !held && !r.trace.met {
			reading.Lookalike = r.request.lookalike(r.request.Key, r.named)
		}
	}
	if r.request.Config.EncodingAssumed && (reading.Verdict == Absent || reading.KeyError != nil) {
		reading.PassesAs = r.otherEncodings()
	}
	return reading
}

func (r *observer) otherEncodings() []bloom.Encoding {
	return slices.DeleteFunc(bloom.Encodings(), func(e bloom.Encoding) bool {
		key, err := e.Append(nil, []byte(r.request.Key))
		return err != nil || !r.build.filter.Test(key)
	})
}

func (r *observer) progress(stage Stage) float64 {
	switch stage {
	case Adding:
		return r.build.at.share(r.request.Setup)
	case Measuring:
		return float64(r.known.drawn) / float64(r.tries())
	case Tracing:
		return r.trace.at.share(r.request.Setup)
	default:
		return 1
	}
}

func (r *observer) cells() []int {
	window, filter := r.request.Window, r.build.filter
	if r.known.cells != nil && r.known.window == window {
		return r.known.cells
	}
	cells, bits := make([]int, 0, window.Cells), filter.Bits()
	for from := window.First; len(cells) < window.Cells && from < bits.Len(); from += window.PerCell {
		if window.PerCell == 1 {
			cells = append(cells, filter.Counter(from))
		} else {
			cells = append(cells, bits.CountRange(from, min(from+window.PerCell, bits.Len())))
		}
	}
	r.known.window, r.known.cells = window, cells
	return cells
}

func (r *observer) probes() (probes []Probe) {
	filter := r.build.filter
	for i, p := range filter.Probes(r.trace.key) {
		if probes = append(probes, Probe{Probe: p, Counter: filter.Counter(p.Index)}); i < len(r.trace.setters) {
			probes[i].SetBy = r.trace.setters[i]
		}
		if !p.Set {
			probes[i].ClearedBy = r.request.clearedBy(p.Index)
		}
	}
	return probes
}

func (r *observer) verdict(reading *Reading, stage Stage) Verdict {
	fails := slices.ContainsFunc(reading.Probes, func(p Probe) bool { return !p.Set }) && len(reading.PassingParts()) == 0
	held := r.trace.met || r.named[string(r.trace.key)]
	switch {
	case fails && held && stage > Adding:
		return FalseNegative
	case fails && reading.WasRemoved:
		return Removed
	case fails:
		return Absent
	case held:
		return Present
	case stage <= Tracing || r.request.HasUnknownKeys():
		return Maybe
	}
	return FalsePositive
}
