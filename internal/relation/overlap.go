package relation

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/sourcegraph/conc"

	"github.com/bloomvine/bloomvine/model"
)

// An Overlap is two events, by their positions, and how many members they share.
type Overlap struct {
	First, Second int
	Shared        int
	// Jaccard is Shared as a share of those who are in either.
	Jaccard float64
}

func jaccard(shared int, a, b Row) float64 {
	return float64(shared) / float64(a.Count()+b.Count()-shared)
}

// OverlapsWith returns the events that share members with a row, as each overlap's Second: most shared first, then by name.
func (r *Relation) OverlapsWith(row Row) (overlaps []Overlap) {
	members := row.Bits(len(r.Roster))
	for e, event := range r.Events {
		if shared := event.Row.countIn(members); shared > 0 {
			overlaps = append(overlaps, Overlap{Second: e, Shared: shared, Jaccard: jaccard(shared, row, event.Row)})
		}
	}
	slices.SortStableFunc(overlaps, func(a, b Overlap) int { return cmp.Compare(b.Shared, a.Shared) })
	return overlaps
}

// heldOverlaps bounds the pairs that are in memory at once, at 8 bytes each.
const heldOverlaps = 1 << 24

// Overlaps hands visit the pairs of events that share members: most shared first, then by their names.
// A limit of 0 is for all.
//
// There can be billions. So a first pass only counts the pairs at each number of shared members.
// Further passes then fetch as many of the best numbers as fit in memory, each pair straight into its place.
func Overlaps(ctx context.Context, events []Event, limit int, progress model.ProgressFunc, visit func(Overlap) error) error {
	return rankOverlaps(ctx, events, limit, heldOverlaps, progress, visit)
}

func rankOverlaps(ctx context.Context, events []Event, limit, held int, progress model.ProgressFunc, visit func(Overlap) error) error {
	ranking := &overlapRanking{counter: newSharedCounter(events), left: limit, visit: visit}
	if err := ranking.survey(ctx, progress); err != nil {
		return err
	}
	if limit == 0 {
		ranking.left = math.MaxInt
	}
	for most := len(ranking.pairs) - 1; most > 0 && ranking.left > 0; {
		least, pairs := most, ranking.pairs[most]
		for least > 1 && pairs < ranking.left && pairs+ranking.pairs[least-1] <= held {
			least--
			pairs += ranking.pairs[least]
		}
		if err := ranking.fetch(ctx, least, most); err != nil {
			return err
		}
		most = least - 1
	}
	return nil
}

type overlapRanking struct {
	counter *sharedCounter
	pairs   []int   // how many pairs share each number of members
	best    []int32 // the most that each event shares with a later one
	left    int     // how many more to visit
	visit   func(Overlap) error
}

func (o *overlapRanking) survey(ctx context.Context, progress model.ProgressFunc) error {
	events, largest := o.counter.events, 0
	for _, event := range events {
		largest = max(largest, event.Row.Count())
	}
	o.best = make([]int32, len(events))
	const step = 16
	var next atomic.Int64
	var working conc.WaitGroup
	tallies := make([][]int, runtime.GOMAXPROCS(0))
	for worker := range tallies {
		working.Go(func() {
			tally, scratch := make([]int, largest+1), o.counter.newScratch()
			for from := 0; ctx.Err() == nil; {
				if from = int(next.Add(step)) - step; from >= len(events) {
					break
				}
				if worker == 0 {
					progress.Report("Comparing events", from, len(events))
				}
				for e := from; e < min(from+step, len(events)); e++ {
					best := int32(0)
					for _, p := range o.counter.laterPartners(e, scratch) {
						tally[p.shared]++
						best = max(best, p.shared)
					}
					o.best[e] = best
				}
			}
			tallies[worker] = tally
		})
	}
	working.Wait()
	o.pairs = tallies[0]
	for _, tally := range tallies[1:] {
		for shared, pairs := range tally {
			o.pairs[shared] += pairs
		}
	}
	return ctx.Err()
}

// fetch visits the pairs that share from least to most members. Those with the most are
// found in the order in which they are wanted, so only the others need be held.
func (o *overlapRanking) fetch(ctx context.Context, least, most int) error {
	type pair struct{ first, second int32 }
	held := make([][]pair, most-least) // by the members that they share, from least
	for i := range held {
		held[i] = make([]pair, 0, o.pairs[least+i])
	}
	scratch := o.counter.newScratch()
	for e := 0; e < len(o.best) && o.left > 0; e++ {
		if int(o.best[e]) < least {
			continue
		}
		partners := slices.DeleteFunc(o.counter.laterPartners(e, scratch), func(p partner) bool { return int(p.shared) < least || int(p.shared) > most })
		slices.SortFunc(partners, func(a, b partner) int { return int(a.event - b.event) })
		for _, p := range partners {
			if shared := int(p.shared); shared < most {
				held[shared-least] = append(held[shared-least], pair{int32(e), p.event})
			} else if err := o.emit(e, int(p.event), shared); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	for i, pairs := range slices.Backward(held) {
		for _, p := range pairs[:min(len(pairs), o.left)] {
			if err := o.emit(int(p.first), int(p.second), least+i); err != nil {
				return err
			}
		}
	}
	return nil
}

func (o *overlapRanking) emit(first, second, shared int) error {
	if o.left == 0 {
		return nil
	}
	o.left--
	events := o.counter.events
	return o.visit(Overlap{First: first, Second: second, Shared: shared, Jaccard: jaccard(shared, events[first].Row, events[second].Row)})
}
