package workbench

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/bloomvine/bloomvine/bloom"
	"github.com/bloomvine/bloomvine/internal/format"
)

// A Feed fills a filter with real keys as they arrive. Any goroutine may call its methods, and none but Fill waits.
type Feed struct {
	// Now is the clock that speeds are measured by.
	Now func() time.Time

	start     *bloom.Filter // as it was before the first key
	startKeys int
	totals    atomic.Pointer[Totals]
	resume    atomic.Pointer[chan struct{}] // set while paused
	saved     atomic.Int64                  // the lines that have been saved

	mu       sync.Mutex // guards the rest
	filter   *bloom.Filter
	sample   keySample
	latest   []Addition
	collided []string
	passed   int // lines
	marks    []feedMark
	answers  []bool
}

// Totals are what a [Feed] has brought.
type Totals struct {
	// Lines counts the keys that have arrived, and Distinct does so without repeats.
	Lines, Distinct int
	// Keys is how many the filter holds, with those that it began with.
	Keys int
	// Collisions counts the keys that were new to the filter, and passed already.
	Collisions int
	Ended      bool
	// Err is why it ended, if not because the input did.
	Err error
}

// A feedMark is the totals at one time.
type feedMark struct {
	at time.Time
	Totals
}

// speedWindow is how far back speeds are averaged.
const speedWindow = 10 * time.Second

// WithFeed returns a setup in which a feed fills the filter that s begins with. That must be in memory: see [Setup.BackedBy].
func (s Setup) WithFeed() (Setup, *Feed) {
	origin := *s.Origin
	feed := &Feed{Now: time.Now, start: origin.Filter, startKeys: origin.Keys, filter: origin.Filter.Clone()}
	feed.totals.Store(&Totals{Keys: origin.Keys})
	origin.Feed = feed
	s.Origin = &origin
	return s, feed
}

// Fill adds keys until they end or fail, or ctx is done.
func (f *Feed) Fill(ctx context.Context, keys *bloom.KeyReader) {
	err := keys.Each(func(keys, lines [][]byte) error {
		if resume := f.resume.Load(); resume != nil {
			select {
			case <-*resume:
			case <-ctx.Done():
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		return f.add(keys, lines)
	})
	totals := *f.totals.Load()
	totals.Ended, totals.Err = true, err
	f.totals.Store(&totals)
}

func (f *Feed) add(keys, lines [][]byte) error {
	f.mu.Lock()
	defer f.mu.Unlock()
	// The last ones go in singly, so that their bits can be shown.
	unwatched := max(len(keys)-maxLatest, 0)
	f.answers = slices.Grow(f.answers[:0], len(keys))[:len(keys)]
	f.filter.TestAndAddBatch(keys[:unwatched], f.answers)
	var watched []Addition
	for i, key := range keys {
		if i >= unwatched {
			watched = append(watched, Addition{Key: string(lines[i]), Probes: f.filter.Probes(key)})
			f.answers[i] = f.filter.TestAndAdd(key)
			watched[len(watched)-1].Seen = f.answers[i]
		}
		if f.answers[i] {
			f.passed++
		}
		if collided := f.sample.add(key, f.answers[i], f.start); collided && len(f.collided) < maxExamples {
			f.collided = append(f.collided, string(lines[i]))
		}
	}
	slices.Reverse(watched)
	f.latest = append(watched, f.latest[:min(len(f.latest), maxLatest-len(watched))]...)

	// A key that did not pass is surely new. The sample tells how many of the others were.
	count := f.totals.Load().Lines + len(keys)
	collided := min(f.sample.estimate(collidedKey), f.passed)
	old := min(f.sample.estimate(oldKey), f.passed-collided)
	fresh := count - f.passed + collided
	f.totals.Store(&Totals{Lines: count, Distinct: fresh + old, Keys: f.startKeys + fresh, Collisions: collided})
	return f.filter.CheckLoad(0, 0)
}

// Pause stops the reading, which makes the sender wait, or lets it go on.
func (f *Feed) Pause(pause bool) {
	if resume := make(chan struct{}); pause {
		f.resume.CompareAndSwap(nil, &resume)
	} else if waiting := f.resume.Swap(nil); waiting != nil {
		close(*waiting)
	}
}

// Paused reports whether [Feed.Pause] has stopped the reading.
func (f *Feed) Paused() bool { return f.resume.Load() != nil }

// Ended reports whether the last key has come.
func (f *Feed) Ended() bool { return f.totals.Load().Ended }

// A Flow is what a feed has brought, and how fast.
type Flow struct {
	Totals
	LinesPerSecond, KeysPerSecond float64
}

// Repeats returns the share of the lines whose key had come before.
func (f Flow) Repeats() float64 { return format.Share(f.Lines-f.Distinct, f.Lines) }

// Until returns the seconds in which the filter will have more than so many keys, if new ones are arriving.
func (f Flow) Until(keys int) (seconds float64, arriving bool) {
	if f.KeysPerSecond <= 0 || f.Ended {
		return 0, false
	}
	return float64(keys+1-f.Keys) / f.KeysPerSecond, true
}

// flow needs the lock.
func (f *Feed) flow() Flow {
	now := feedMark{f.Now(), *f.totals.Load()}
	for len(f.marks) > 1 && now.at.Sub(f.marks[1].at) >= speedWindow {
		f.marks = f.marks[1:]
	}
	f.marks = append(f.marks, now)
	flow, then := Flow{Totals: now.Totals}, f.marks[0]
	if seconds := now.at.Sub(then.at).Seconds(); seconds >= 0.5 {
		flow.LinesPerSecond, flow.KeysPerSecond = float64(now.Lines-then.Lines)/seconds, float64(now.Keys-then.Keys)/seconds
	}
	return flow
}

// additions needs the lock.
func (f *Feed) additions() Additions {
	totals := f.totals.Load()
	return Additions{Keys: totals.Keys, Added: totals.Keys - f.startKeys, Collisions: totals.Collisions, Collided: slices.Clip(f.collided), Latest: f.latest}
}
