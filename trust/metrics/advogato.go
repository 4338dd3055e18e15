package metrics

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// advogato is Levien's metric. The viewer hands out tickets; a user who gets
// any keeps one, is thereby accepted, and passes on at most their capacity
// less one. As many as possible are accepted, which is a maximum flow.
//
// Each user is two nodes, an entrance and an exit, with their capacity on the
// arc between. A step is one phase of Dinic's algorithm: it serves the nearest
// entrances still without a ticket, so no ticket passes a user who has none.
type advogato struct {
	// users are those whom a ticket could reach, nearest first. Their places in this list number the nodes.
	users []model.UserID
	// A node's arcs are arcs[starts[node]:starts[node+1]].
	arcs     []arc
	starts   []int32
	accepted []float64 // by user
	issued   int
	tickets  int

	// Within a step: each node's distance from the viewer plus 1, and how many of its arcs are spent.
	level, tried []int32
	// levelled lists the nodes that have a level, nearest first.
	levelled []node
}

type node uint32

func entrance(place int) node { return node(2 * place) }
func exit(place int) node     { return node(2*place + 1) }

// source is the viewer's entrance.
const source node = 0

// An arc can carry room more tickets. The arc at the index twin takes them back.
type arc struct {
	to         node
	twin, room int32
}

// Capacities returns how many tickets each user can take in when [Advogato]
// answers q. From one ring to the next it shrinks by the mean size of
// the ring's trustmaps, but not below 1.
func Capacities(w *Web, q Query) []int {
	capacities := make([]int, w.Len())
	for ring, capacity := range w.ringCapacities(q) {
		for _, user := range ring {
			capacities[user] = capacity
		}
	}
	return capacities
}

func (w *Web) ringCapacities(q Query) iter.Seq2[[]model.UserID, int] {
	return func(yield func([]model.UserID, int) bool) {
		capacity := q.Params.orDefaults().Capacity
		for ring := range w.EachRing(q.Viewer) {
			if !yield(ring, int(capacity)) {
				return
			}
			edges := 0
			for _, user := range ring {
				edges += w.trusts.degree(user)
			}
			capacity = math.Ceil(capacity / max(float64(edges)/float64(len(ring)), 1))
		}
	}
}

// A candidate is what decides the flow through a user whom a ticket could reach.
type candidate struct {
	capacity int
	// vouchers counts those in the ring before who trust them, and ring is their own.
	vouchers, ring int32
}

// candidates goes outward as far as the first ring whose users can pass nothing on.
// places is indexed by user, and holds their place in users plus 1, or 0.
func (w *Web) candidates(q Query) (users []model.UserID, candidates []candidate, places []int32) {
	places, depth := make([]int32, w.Len()), int32(0)
	for ring, capacity := range w.ringCapacities(q) {
		for _, user := range ring {
			users, candidates = append(users, user), append(candidates, candidate{capacity: capacity, ring: depth})
			places[user] = int32(len(users))
		}
		depth++
		if capacity < 2 {
			break
		}
	}
	for place := 0; place < len(users) && candidates[place].capacity >= 2; place++ {
		for _, to := range w.Trustmap(users[place]) {
			if other := places[to] - 1; other >= 0 && candidates[other].ring > candidates[place].ring {
				candidates[other].vouchers++
			}
		}
	}
	return users, candidates, places
}

func startAdvogato(w *Web, q Query) Run {
	users, candidates, places := w.candidates(q)
	a := &advogato{
		users: users, tickets: int(q.Params.Capacity), issued: 1, accepted: make([]float64, w.Len()),
		level: make([]int32, 2*len(users)), tried: make([]int32, 2*len(users)),
	}
	a.accepted[q.Viewer] = 1
	var links []link
	for place := 0; place < len(users) && candidates[place].capacity >= 2; place++ {
		links = append(links, link{entrance(place), exit(place), int32(candidates[place].capacity - 1)})
		first := len(links)
		for _, to := range w.Trustmap(users[place]) {
			if places[to] > 0 {
				links = append(links, link{exit(place), entrance(int(places[to] - 1)), int32(a.tickets)})
			}
		}
		// Many flows are equally large. This order picks one that favours the best vouched for.
		slices.SortFunc(links[first:], func(a, b link) int {
			return cmp.Or(cmp.Compare(candidates[b.to/2].vouchers, candidates[a.to/2].vouchers), cmp.Compare(users[a.to/2], users[b.to/2]))
		})
	}
	a.connect(links)
	return a
}

// A link is an arc and its twin, before they are packed.
type link struct {
	from, to node
	room     int32
}

// connect packs the arcs. Each node's are in the order of their links.
func (a *advogato) connect(links []link) {
	a.arcs, a.starts = make([]arc, 2*len(links)), make([]int32, len(a.level)+1)
	for _, l := range links {
		a.starts[l.from+1]++
		a.starts[l.to+1]++
	}
	for n := range a.level {
		a.starts[n+1] += a.starts[n]
	}
	next := slices.Clone(a.starts)
	for _, l := range links {
		forth, back := next[l.from], next[l.to]
		a.arcs[forth], a.arcs[back] = arc{to: l.to, twin: back, room: l.room}, arc{to: l.from, twin: forth}
		next[l.from], next[l.to] = forth+1, back+1
	}
}

func (a *advogato) arcsOf(n node) []arc { return a.arcs[a.starts[n]:a.starts[n+1]] }

func (a *advogato) Step() float64 {
	if !a.buildLevels() {
		return 1
	}
	for a.deliver(source) {
		a.issued++
	}
	if a.issued == a.tickets {
		return 1
	}
	return min(float64(a.issued)/float64(a.tickets), unfinished)
}

// waiting reports whether n is the entrance of a user without a ticket.
func (a *advogato) waiting(n node) bool { return n%2 == 0 && a.accepted[a.users[n/2]] == 0 }

// buildLevels gives a level to the nodes out to the nearest waiting ones, and reports whether there are any.
func (a *advogato) buildLevels() (found bool) {
	for _, n := range a.levelled {
		a.level[n], a.tried[n] = 0, 0
	}
	a.levelled = append(a.levelled[:0], source)
	a.level[source] = 1
	nearest := int32(math.MaxInt32)
	for i := 0; i < len(a.levelled) && a.level[a.levelled[i]] < nearest; i++ {
		n := a.levelled[i]
		for _, arc := range a.arcsOf(n) {
			if arc.room > 0 && a.level[arc.to] == 0 {
				a.level[arc.to] = a.level[n] + 1
				if a.levelled = append(a.levelled, arc.to); a.waiting(arc.to) {
					nearest, found = a.level[arc.to], true
				}
			}
		}
	}
	return found
}

// deliver carries one ticket from n, level by level, to a waiting user.
func (a *advogato) deliver(n node) bool {
	if a.waiting(n) {
		a.accepted[a.users[n/2]] = 1
		return true
	}
	for arcs := a.arcsOf(n); int(a.tried[n]) < len(arcs); a.tried[n]++ {
		arc := &arcs[a.tried[n]]
		if arc.room > 0 && a.level[arc.to] == a.level[n]+1 && a.deliver(arc.to) {
			arc.room--
			a.arcs[arc.twin].room++
			return true
		}
	}
	return false
}

func (a *advogato) Scores() []float64 { return a.accepted }
