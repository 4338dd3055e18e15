package relation

import (
	"slices"

	"github.com/bloomvine/bloomvine/bitset"
)

// A sharedCounter finds the members that an event shares with each later one. It goes through
// the other events of each of its members or, where that would cost more, intersects bitsets.
type sharedCounter struct {
	events []Event

	// The events of member m are attended[starts[m]:starts[m+1]], the last first.
	starts   []int
	attended []int32

	bitsets []*bitset.Bitset // or else, one for each event
}

// A partner is another event, and the members shared with it.
type partner struct{ event, shared int32 }

// wordsPerStep is how many words of two bitsets are intersected in the time of one step through a member's events.
const wordsPerStep = 8

func newSharedCounter(all []Event) *sharedCounter {
	members := 0
	for _, event := range all {
		members = max(members, event.Row.Span())
	}
	c := &sharedCounter{events: all, starts: make([]int, members+2)}
	for _, event := range all {
		for m := range event.Row.All() {
			c.starts[m+2]++
		}
	}
	var steps float64
	for m := range members {
		steps += float64(c.starts[m+2]) * float64(c.starts[m+2])
		c.starts[m+2] += c.starts[m+1]
	}
	// The bitsets must also take no more memory than twice the lists.
	events, words, pairs := float64(len(all)), float64(bitset.WordsFor(members)), c.starts[members+1]
	if events*events*(words/wordsPerStep+4) < steps && events*words <= float64(pairs) {
		for _, event := range all {
			c.bitsets = append(c.bitsets, event.Row.Bits(members))
		}
		return c
	}
	c.attended = make([]int32, pairs)
	for e, event := range slices.Backward(all) {
		for m := range event.Row.All() {
			c.attended[c.starts[m+1]] = int32(e)
			c.starts[m+1]++
		}
	}
	return c
}

// A scratch is one goroutine's memory for [sharedCounter.laterPartners].
type scratch struct {
	shared   []int32 // by event; all 0 between calls
	partners []partner
	later    [][]int32
}

func (c *sharedCounter) newScratch() *scratch {
	return &scratch{shared: make([]int32, len(c.events)), partners: make([]partner, len(c.events)+1)}
}

// laterPartners returns the later events that share members with one, in no useful order, until the next call.
func (c *sharedCounter) laterPartners(event int, s *scratch) []partner {
	partners, shared, n := s.partners, s.shared, 0
	if c.bitsets != nil {
		for other := event + 1; other < len(c.events); other++ {
			if both := c.bitsets[event].AndCount(c.bitsets[other]); both > 0 {
				partners[n] = partner{int32(other), int32(both)}
				n++
			}
		}
		return partners[:n]
	}
	for _, attended := range c.withLaterEvents(event, s) {
		n = countLater(attended, int32(event), shared, partners, n)
	}
	for i := range partners[:n] {
		p := &partners[i]
		p.shared, shared[p.event] = shared[p.event], 0
	}
	return partners[:n]
}

// withLaterEvents returns the events of those members who have a later one. Nothing
// here waits on a load, so the cache misses of all the members overlap.
func (c *sharedCounter) withLaterEvents(event int, s *scratch) [][]int32 {
	later, n := s.later[:0], 0
	for m := range c.events[event].Row.All() {
		later = append(later, c.attended[c.starts[m]:c.starts[m+1]:c.starts[m+1]])
	}
	for _, attended := range later {
		if later[n] = attended; int(attended[0]) != event {
			n++
		}
	}
	s.later = later
	return later[:n]
}

// countLater counts one member for each later event of theirs, and lists those that had none before.
func countLater(attended []int32, event int32, shared []int32, partners []partner, n int) int {
	for _, other := range attended {
		if other == event {
			break
		}
		before := shared[other]
		partners[n].event, shared[other] = other, before+1
		if before == 0 {
			n++
		}
	}
	return n
}
