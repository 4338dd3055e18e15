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
	o := &w.observer
	o.mu.Lock()
	defer o.mu.Unlock()
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	defer request.lockFeed()()
	if err := o.prepare(ctx, request, report); err != nil {
		return nil, err
	}
	due := time.Now().Add(reportEvery / 2)
	for stage := Adding; stage < Finished; {
		more, err := o.step(stage)
		if err == nil {
			err = ctx.Err()
		}
		switch start := time.Now(); {
		case err != nil:
			return nil, err
		case !more:
			stage++
		case start.After(due):
			report(o.read(stage))
			// Reading a large filter is slow, and must not crowd out the work.
			due = time.Now().Add(max(reportEvery, 8*time.Since(start)))
		}
	}
	return o.read(Finished), nil
}

// prepareFilter starts a new build, unless the last one can go on. It drops a large filter before it makes the next.
func (o *observer) prepareFilter(ctx context.Context, request Request, report func(*Reading)) (err error) {
	s := request.Setup
	if request.Key == "" || s.Origin != o.request.Origin {
		o.original = nil
	}
	if o.build == nil || !o.build.carriesOver(s) {
		// A reading of a large file that was cancelled leaves garbage too.
		large := s.Bytes() >= largeBytes || o.build != nil && o.build.filter.Bytes() >= largeBytes
		if o.build, o.known = nil, (measurements{}); large {
			o.collector.collect()
		}
		if s.Origin != nil && s.Origin.file != nil && !s.Origin.file.inMemory() {
			report(nil)
		}
	}
	if request.Key != "" {
		if o.original, err = s.original(ctx); err != nil {
			return err
		}
	}
	if o.build == nil {
		o.build, err = newBuild(ctx, s)
	}
	return err
}

// prepare drops whatever does not hold for a new request.
func (o *observer) prepare(ctx context.Context, request Request, report func(*Reading)) error {
	if err := o.prepareFilter(ctx, request, report); err != nil {
		return err
	}
	s := request.Setup
	if s.Shape != o.request.Shape {
		o.known = measurements{}
	}
	if feed := s.Feed(); feed != nil {
		if lines := feed.totals.Load().Lines; lines != o.known.lines {
			o.known = measurements{lines: lines}
		}
		o.build.additions = feed.additions()
	}
	if s.edits != o.request.edits {
		o.named, o.trace = s.named(), nil
	}
	if t := o.trace; t != nil && request.Key == o.request.Key && t.at.carriesOver(t.setup, s) {
		t.setup = s
	} else if key, err := s.encode(request.Key); request.Key != "" && err == nil {
		o.trace = newTrace(s, o.original, o.named, key, s.Config.AppendIndexes(nil, key))
	} else {
		o.trace = nil
	}
	o.request, o.build.setup = request, s
	return nil
}

// step does a little of a stage's work, and reports whether there was any.
func (o *observer) step(stage Stage) (bool, error) {
	switch stage {
	case Adding:
		more, err := o.build.step()
		if more {
			o.known = measurements{}
		}
		if err != nil {
			o.build = nil
		}
		return more, err
	case Tracing:
		return o.trace != nil && !o.trace.isSettled(o.build.filter) && o.trace.step(), nil
	default:
		return o.measure(o.tries()) || o.findFalseNegatives(), nil
	}
}

func (o *observer) findFalseNegatives() bool {
	if !o.request.MayHaveFalseNegatives() {
		return false
	}
	if o.known.recheck == nil {
		o.known.recheck = &recheck{edited: map[string]bool{}}
	}
	return o.known.recheck.step(o.request.Setup, o.named, o.build.filter, &o.batch)
}

func (o *observer) tries() int {
	if o.request.SmallSample {
		return fewestTries
	}
	return triesFor(o.stats().Rate)
}

// measure tries a few more absent keys, unless it has tried enough.
func (o *observer) measure(tries int) bool {
	known, s, filter := &o.known, o.request.Setup, o.build.filter
	if known.drawn >= tries {
		return false
	}
	if known.drawn == 0 && s.Origin != nil {
		outsiders := s.Origin.Outsiders
		o.batch.fill(s.Encoder(), 0, len(outsiders), func(dst []byte, i int) []byte { return append(dst, outsiders[i]...) })
		known.outsiders.try(filter, &o.batch, o.named)
	}
	from := known.drawn
	known.drawn = min(from+batchKeys, tries)
	o.batch.fill(s.Encoder(), from, known.drawn, s.appendAbsent)
	known.measured.try(filter, &o.batch, o.named)
	return true
}

func (o *observer) stats() bloom.Stats {
	if o.known.stats == nil {
		stats := o.build.filter.Stats()
		o.known.stats = &stats
	}
	return *o.known.stats
}

func (o *observer) read(stage Stage) *Reading {
	o.collector.keepUp(o.build.filter.Bytes())
	for o.measure(fewestTries) {
	}
	reading := &Reading{
		Request: o.request, Stage: stage, Progress: o.progress(stage), Additions: o.build.additions, Stats: o.stats(),
		Measured: o.known.measured, Outsiders: o.known.outsiders, Cells: o.cells(), ExpectedUndercount: o.build.expectedUndercount(),
	}
	reading.Bits, reading.Bytes = o.build.filter.Bits().Len(), o.build.filter.Bytes()
	if o.known.recheck != nil {
		reading.FalseNegatives = o.known.recheck.found
	}
	if feed := o.request.Feed(); feed != nil {
		reading.Flow = feed.flow()
	}
	if o.trace != nil {
		reading.Probes = o.probes()
	} else if o.request.Key != "" {
		_, reading.KeyError = o.request.encode(o.request.Key)
	}
	if reading.Parts = o.parts(reading.Probes); o.trace != nil {
		held, edited := o.named[string(o.trace.key)]
		reading.WasRemoved = edited && !held
		if reading.Verdict = o.verdict(reading, stage); !held && !o.trace.met {
			reading.Lookalike = o.request.lookalike(o.request.Key, o.named)
		}
	}
	if o.request.Config.EncodingAssumed && (reading.Verdict == Absent || reading.KeyError != nil) {
		reading.PassesAs = o.otherEncodings()
	}
	return reading
}

func (o *observer) otherEncodings() []bloom.Encoding {
	return slices.DeleteFunc(bloom.Encodings(), func(e bloom.Encoding) bool {
		key, err := e.Append(nil, []byte(o.request.Key))
		return err != nil || !o.build.filter.Test(key)
	})
}

func (o *observer) progress(stage Stage) float64 {
	switch stage {
	case Adding:
		return o.build.at.share(o.request.Setup)
	case Measuring:
		return float64(o.known.drawn) / float64(o.tries())
	case Tracing:
		return o.trace.at.share(o.request.Setup)
	default:
		return 1
	}
}

func (o *observer) cells() []int {
	window, filter := o.request.Window, o.build.filter
	if o.known.cells != nil && o.known.window == window {
		return o.known.cells
	}
	cells, bits := make([]int, 0, window.Cells), filter.Bits()
	for from := window.First; len(cells) < window.Cells && from < bits.Len(); from += window.PerCell {
		if window.PerCell == 1 {
			cells = append(cells, filter.Counter(from))
		} else {
			cells = append(cells, bits.CountRange(from, min(from+window.PerCell, bits.Len())))
		}
	}
	o.known.window, o.known.cells = window, cells
	return cells
}

func (o *observer) probes() (probes []Probe) {
	filter := o.build.filter
	for i, p := range filter.Probes(o.trace.key) {
		if probes = append(probes, Probe{Probe: p, Counter: filter.Counter(p.Index)}); i < len(o.trace.setters) {
			probes[i].SetBy = o.trace.setters[i]
		}
		if !p.Set {
			probes[i].ClearedBy = o.request.clearedBy(p.Index)
		}
	}
	return probes
}

func (o *observer) verdict(reading *Reading, stage Stage) Verdict {
	fails := slices.ContainsFunc(reading.Probes, func(p Probe) bool { return !p.Set }) && len(reading.PassingParts()) == 0
	held := o.trace.met || o.named[string(o.trace.key)]
	switch {
	case fails && held && stage > Adding:
		return FalseNegative
	case fails && reading.WasRemoved:
		return Removed
	case fails:
		return Absent
	case held:
		return Present
	case stage <= Tracing || o.request.HasUnknownKeys():
		return Maybe
	}
	return FalsePositive
}
