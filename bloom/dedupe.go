package bloom

import (
	"fmt"
	"io"
	"math"
	"math/bits"
	"slices"
	"sync"
	"sync/atomic"
)

// A Deduper lets each line of a stream through the first time that it is seen.
// A false positive drops a line that was new; a repeat never gets through.
type Deduper struct {
	// Lines is how many were read and dealt with, and Kept how many of those were let through.
	// They are for the goroutine that calls [Deduper.Run].
	Lines, Kept int

	changing sync.Mutex // held from the moment lines are handed out until the filter has them
	filter   *Filter
	limit    int // the most lines to keep
	first    []uint64
	// closed are stages that will never change again, so that other cores can test lines against them.
	closed atomic.Pointer[[]array]
}

// NewDeduper takes over a filter, whose keys count as seen. Unless it is [Scalable], [Deduper.Run]
// stops before it is [Overfull] for its [Config.TargetRate], since it would then drop ever more new lines.
func NewDeduper(f *Filter) *Deduper {
	f.make()
	d := &Deduper{filter: f, limit: math.MaxInt}
	if f.path != staged {
		h := f.Health(0)
		d.limit = max(tolerated(h.Capacity)-h.Keys, 0)
	}
	return d
}

// Run hands emit the new lines of r, in order, in batches that are valid only during the call.
// A line counts as seen only once emit has returned nil for it, so none is lost with a failed write.
func (d *Deduper) Run(r *KeyReader, emit func(lines [][]byte) error) error {
	f := d.filter
	d.closed.Store(new(f.closed))
	return r.stream(func(p *piece) {
		p.hashes = f.digestAll(slices.Grow(p.hashes[:0], len(p.keys)), p.keys)
		p.answers = append(p.answers[:0], make([]bool, len(p.keys))...)
		closed := *d.closed.Load()
		p.stagesTested = len(closed)
		p.markPassing(closed)
	}, func(p *piece) error {
		read, fresh := len(p.keys), d.keepFresh(p)
		kept := min(fresh, d.limit-d.Kept)
		d.changing.Lock()
		defer d.changing.Unlock()
		if err := emit(p.lines[:kept]); err != nil {
			return err
		}
		d.Lines, d.Kept = d.Lines+read-(fresh-kept), d.Kept+kept
		if f.addAbsent(p.keys[:kept], p.hashes[:kept]); kept < fresh {
			return fmt.Errorf("%w: the filter is full, and cannot grow", ErrOverfull)
		}
		d.closed.Store(new(f.closed))
		return f.CheckLoad(0, 0)
	})
}

// keepFresh moves the lines that are new to the front of a piece, and returns their number.
func (d *Deduper) keepFresh(p *piece) (fresh int) {
	if f := d.filter; f.path == staged {
		p.markPassing(append(slices.Clip(f.closed[p.stagesTested:]), f.open))
	} else {
		p.test(f)
	}
	// The filter does not have them yet, so repeats among them are found by a table of their hashes.
	size := 2 << bits.Len(uint(len(p.keys)))
	d.first = append(d.first[:0], make([]uint64, size)...)
	for i, seen := range p.answers {
		if !seen && d.isFirst(d.identity(p, i)) {
			p.lines[fresh], p.keys[fresh], p.hashes[fresh] = p.lines[i], p.keys[i], p.hashes[i]
			fresh++
		}
	}
	return fresh
}

// markPassing tests the keys that have not passed yet against some stages, the latest first.
func (p *piece) markPassing(stages []array) {
	for from := 0; from < len(p.hashes); from += batchSize {
		to := min(from+batchSize, len(p.hashes))
		for i := range slices.Backward(stages) {
			stages[i].markPassing(p.hashes[from:to], p.answers[from:to])
		}
	}
}

// identity is the filter's own hash of a key, unless that is too weak to tell keys apart.
func (d *Deduper) identity(p *piece, i int) uint64 {
	if d.filter.defaultHash {
		return p.hashes[i]
	}
	return new(Config).digest(p.keys[i])
}

func (d *Deduper) isFirst(hash uint64) bool {
	hash = max(hash, 1) // 0 marks a free place
	for at := hash; ; at++ {
		switch place := &d.first[at&uint64(len(d.first)-1)]; *place {
		case hash:
			return false
		case 0:
			*place = hash
			return true
		}
	}
}

// addAbsent adds keys that have just failed a test, with their digests.
func (f *Filter) addAbsent(keys [][]byte, hashes []uint64) {
	if f.path != staged {
		f.AddBatch(keys)
		return
	}
	for _, hash := range hashes {
		f.addToOpenStage(hash)
	}
}

// Lost returns a bound on the number of new lines that are expected to have been dropped.
func (d *Deduper) Lost() float64 {
	s := d.filter.Stats()
	rate := s.Rate + math.Ldexp(float64(s.Keys), -64) // keys with the same digest are one to any filter
	if dropped := float64(d.Lines - d.Kept); rate >= 1 || dropped == 0 {
		return dropped
	}
	return min(float64(d.Kept+1)*rate/(1-rate), float64(d.Lines-d.Kept))
}

// Write writes the filter with exactly the lines that have been let through. Any goroutine may call it, at any time.
func (d *Deduper) Write(w io.Writer, format Format) error {
	d.changing.Lock()
	defer d.changing.Unlock()
	return d.filter.Write(w, format)
}
