package community

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A level is an undirected graph whose nodes are users or, further up, sets of them.
type level struct {
	ties *model.Adjacency
	// weights goes with the entries of ties, and is nil where each counts once.
	weights []int32
	// degrees counts the ends of ties that each node's users have, those inside the node too.
	degrees []int64
}

func levelOf(ties *model.Adjacency) level {
	l := level{ties: ties, degrees: make([]int64, ties.Len())}
	for user := range l.degrees {
		l.degrees[user] = int64(len(ties.Of(model.UserID(user))))
	}
	return l
}

// A tally adds up the ties from some nodes to each set of nodes.
type tally struct {
	weight []int32
	// met lists the sets whose weight is not 0. It has room for one more than there are sets.
	met []int32
}

func newTally(sets int) tally { return tally{make([]int32, sets), make([]int32, 0, sets+1)} }

// add is where the time goes. It writes each set to met and keeps only the new ones,
// because a branch there is mispredicted about every third time.
func (t *tally) add(l level, node int32, setOf []int32) {
	weight, met, n := t.weight, t.met[:cap(t.met)], len(t.met)
	var weights []int32
	if from, to := l.ties.Span(model.UserID(node)); l.weights != nil {
		weights = l.weights[from:to]
	}
	for i, other := range l.ties.Of(model.UserID(node)) {
		set, w := setOf[other], int32(1)
		if i < len(weights) {
			w = weights[i]
		}
		before := weight[set]
		weight[set], met[n] = before+w, set
		n += int(uint32(before-1) >> 31)
	}
	t.met = met[:n]
}

func (t *tally) clear() {
	for _, set := range t.met {
		t.weight[set] = 0
	}
	t.met = t.met[:0]
}

// A leiden is one run of the algorithm of Traag, Waltman and van Eck (2019). It uses one core, and no
// floating-point sum, so a seed gives the same result on every machine.
type leiden struct {
	ctx    context.Context
	random *rand.Rand
	// A tie is worth scale, against the product of two degrees. At the sum of all degrees, that is modularity.
	scale int64
	tally tally
}

// improve raises the quality of a partition in place. Its communities are numbered below the number of nodes.
func (s *leiden) improve(l level, community []int32) {
	order := s.shuffled(len(community))
	s.move(l, community, order)
	part := s.refine(l, community, order)
	parts := renumber(part)
	if parts == len(part) || s.ctx.Err() != nil {
		copy(community, part) // a community that no tie holds together falls apart
		return
	}
	above := make([]int32, parts)
	renumber(community)
	for node, p := range part {
		above[p] = community[node]
	}
	s.improve(s.merge(l, part, parts), above)
	for node, p := range part {
		community[node] = above[p]
	}
}

// shuffled puts the nodes in a random order. In a large graph it keeps short runs of them together,
// whose ties lie together in memory.
func (s *leiden) shuffled(n int) []int32 {
	const mostRuns = 1 << 12
	run, order := n/mostRuns+1, make([]int32, 0, n)
	for _, i := range s.random.Perm((n + run - 1) / run) {
		for node := i * run; node < min((i+1)*run, n); node++ {
			order = append(order, int32(node))
		}
	}
	return order
}

func identity(n int) []int32 {
	all := make([]int32, n)
	for i := range all {
		all[i] = int32(i)
	}
	return all
}

// renumber numbers sets from 0 in the order that they first appear, and returns how many there are.
func renumber(setOf []int32) (sets int) {
	numbers := make([]int32, len(setOf))
	for node, set := range setOf {
		if numbers[set] == 0 {
			sets++
			numbers[set] = int32(sets)
		}
		setOf[node] = numbers[set] - 1
	}
	return sets
}

func totalDegrees(l level, setOf []int32) []int64 {
	totals := make([]int64, len(setOf))
	for node, set := range setOf {
		totals[set] += l.degrees[node]
	}
	return totals
}

// move puts each node in the community where it adds most, and looks again at the neighbours of
// those that moved, until a pass adds next to nothing.
func (s *leiden) move(l level, community, order []int32) {
	const nodesPerCheck, leastModularity = 1 << 10, 5e-4
	totals, due := totalDegrees(l, community), slices.Repeat([]bool{true}, len(order))
	least := int64(leastModularity * float64(s.scale*s.scale) / 2)
	for gained := least + 1; gained > least; {
		gained = 0
		for i, node := range order {
			if i%nodesPerCheck == 0 && s.ctx.Err() != nil {
				return
			}
			if !due[node] {
				continue
			}
			due[node] = false
			old, degree := community[node], l.degrees[node]
			totals[old] -= degree
			s.tally.add(l, node, community)
			best, gain := s.best(old, degree, totals)
			if totals[best] += degree; best == old {
				continue
			}
			community[node], gained = best, gained+gain
			for _, other := range l.ties.Of(model.UserID(node)) {
				due[other] = due[other] || community[other] != best
			}
		}
	}
}

// best returns the set in the tally that suits a node best, and by how much more
// than its own, which it has left. It clears the tally.
func (s *leiden) best(own int32, degree int64, totals []int64) (best int32, gain int64) {
	weight := s.tally.weight
	staying := int64(weight[own])*s.scale - degree*totals[own]
	best, most := own, staying
	for _, set := range s.tally.met {
		if worth := int64(weight[set])*s.scale - degree*totals[set]; worth > most {
			best, most = set, worth
		}
		weight[set] = 0
	}
	s.tally.met = s.tally.met[:0]
	return best, most - staying
}

// refine splits each community into parts that ties hold together: a node that is still alone joins
// the part of its community that gains most by it. The level above can then move a part as one.
func (s *leiden) refine(l level, community, order []int32) (part []int32) {
	part = identity(len(order))
	totals := slices.Clone(l.degrees)
	for _, node := range order {
		degree := l.degrees[node]
		if totals[node] != degree {
			continue
		}
		s.tally.add(l, node, part)
		for _, p := range s.tally.met {
			if community[p] != community[node] { // a part has the number of its first node
				s.tally.weight[p] = 0
			}
		}
		totals[node] = 0
		part[node], _ = s.best(node, degree, totals)
		totals[part[node]] += degree
	}
	return part
}

// merge returns the level whose nodes are the parts of l.
func (s *leiden) merge(l level, part []int32, parts int) level {
	ties := model.NewAdjacency[model.UserID](parts, min(l.ties.Entries()/2, parts*parts))
	above := level{ties: &ties, weights: make([]int32, 0, min(l.ties.Entries()/2, parts*parts)), degrees: make([]int64, parts)}
	starts, nodes := groupBy(part, parts)
	for p := range int32(parts) {
		for _, node := range nodes[starts[p]:starts[p+1]] {
			s.tally.add(l, int32(node), part)
			above.degrees[p] += l.degrees[node]
		}
		for _, other := range s.tally.met {
			if other != p {
				ties.Add(model.UserID(other))
				above.weights = append(above.weights, s.tally.weight[other])
			}
		}
		ties.EndLists(int(p) + 1)
		s.tally.clear()
	}
	return above
}

// groupBy sorts users by their set, and leaves out those whose set is negative. Set i is users[starts[i]:starts[i+1]].
func groupBy(setOf []int32, sets int) (starts []int32, users []model.UserID) {
	starts = make([]int32, sets+2)
	for _, set := range setOf {
		if set >= 0 {
			starts[set+2]++
		}
	}
	for set := range sets {
		starts[set+2] += starts[set+1]
	}
	users = make([]model.UserID, starts[sets+1])
	for user, set := range setOf {
		if set >= 0 {
			users[starts[set+1]] = model.UserID(user)
			starts[set+1]++
		}
	}
	return starts[:sets+1], users
}
