package metrics

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

const (
	// lanes is how many users' followers are added up side by side, so that no addition waits for the last.
	lanes = 4
	// A user with fewFollowers or fewer never shares a block with one of them. The two would each read
	// the other's old value, and a walk through such small circles would take half as many steps again.
	fewFollowers = 32
)

// A reach is the part of a web that some seeds reach, packed for many passes in order of distance.
//
// Each user has a slot. Those who trust somebody come first, ring by ring, and then the dead ends, ring by
// ring. Within a ring they go by position, and so by their number of followers. Every ring fills whole
// blocks of slots, so nobody shares a block with those who first bring them trust.
type reach struct {
	// users has each slot's user, or vacant.
	users []model.UserID
	// passing and deadEnds have the first block of each ring, and then the end of the last.
	passing, deadEnds []int
	// followers has the slots of each block's followers, from starts[block] on. Here the slots count from 1:
	// 0 fills a short lane, and stands for a follower who is out of reach. shares is as in [links].
	starts    []int
	followers [][lanes]uint32
	shares    [][lanes]float64
}

const vacant = Everyone

// newReach goes round the users who are marked as seen, and marks those whom it reaches.
func newReach(w *Web, seeds []model.UserID, seen []bool) *reach {
	groups, reached := w.groupByRing(slices.Collect(w.rings(seeds, seen)))
	r, firsts := &reach{users: make([]model.UserID, 0, reached+reached/8)}, []int{0}
	// slots is indexed by position, and counts from 1.
	slots := make([]uint32, w.Len())
	endBlock := func() {
		for len(r.users)%lanes != 0 {
			r.users = append(r.users, vacant)
		}
	}
	for _, group := range groups {
		for _, position := range group {
			if followers, _ := w.followers.row(position); len(followers) <= fewFollowers {
				first := uint32(len(r.users) / lanes * lanes)
				if slices.ContainsFunc(followers, func(f model.UserID) bool { return slots[f] > first }) {
					endBlock()
				}
			}
			r.users = append(r.users, w.popular[position])
			slots[position] = uint32(len(r.users))
		}
		endBlock()
		firsts = append(firsts, len(r.users)/lanes)
	}
	r.passing, r.deadEnds = firsts[:len(groups)/2+1], firsts[len(groups)/2:]
	r.packFollowers(w, slots)
	return r
}

// groupByRing returns the positions, in order, of each ring's users who trust somebody, and then of each ring's dead ends.
func (w *Web) groupByRing(rings [][]model.UserID) (groups [][]model.UserID, reached int) {
	groupOf, sizes := make([]int32, w.Len()), make([]int, 2*len(rings))
	for d, ring := range rings {
		for _, user := range ring {
			group := d + len(rings)*(1-min(w.trusts.degree(user), 1))
			groupOf[w.position[user]] = int32(group + 1)
			sizes[group]++
		}
	}
	for _, size := range sizes {
		groups, reached = append(groups, make([]model.UserID, 0, size)), reached+size
	}
	for position, group := range groupOf {
		if group > 0 {
			groups[group-1] = append(groups[group-1], model.UserID(position))
		}
	}
	return groups, reached
}

// packFollowers is given the slot for each position.
func (r *reach) packFollowers(w *Web, slots []uint32) {
	r.starts = make([]int, len(r.users)/lanes+1)
	for block := range len(r.starts) - 1 {
		// The first of a block has the most followers.
		r.starts[block+1] = r.starts[block] + w.followers.degree(w.position[r.users[lanes*block]])
	}
	r.followers = make([][lanes]uint32, r.starts[len(r.starts)-1])
	if w.followers.shares != nil {
		r.shares = make([][lanes]float64, len(r.followers))
	}
	for slot, user := range r.users {
		var followers []model.UserID
		var shares []float64
		if user != vacant {
			followers, shares = w.followers.row(w.position[user])
		}
		lane, start := uint(slot)%lanes, r.starts[slot/lanes]
		rows := r.followers[start:r.starts[slot/lanes+1]]
		for i, follower := range followers {
			rows[i][lane] = slots[follower]
		}
		for i, share := range shares {
			r.shares[start+i][lane] = share
		}
	}
}

// ringEnd returns the block after the last of so many rings beyond the seeds. rings is passing or deadEnds.
func ringEnd(rings []int, depth int) int { return rings[min(depth+1, len(rings)-1)] }

// byUser turns values that are indexed by slot into scores, each divided by whole.
func (r *reach) byUser(w *Web, values []float64, whole float64) []float64 {
	scores := make([]float64, w.Len())
	for slot, user := range r.users {
		if values[slot] > 0 {
			scores[user] = values[slot] / whole
		}
	}
	return scores
}

// factor turns what a user passes on into what [reach.gather] reads of them.
func (w *Web) factor(user model.UserID) float64 {
	if w.trusts.shares == nil {
		return w.unit[user]
	}
	return 1
}

// gather adds up what the followers of each user in a block give them. given is indexed by slot, from 1.
func (r *reach) gather(block int, given []float64) (a, b, c, d float64) {
	start, end := r.starts[block], r.starts[block+1]
	followers := r.followers[start:end]
	if r.shares == nil {
		for i := range followers {
			f := &followers[i]
			a, b, c, d = a+given[f[0]], b+given[f[1]], c+given[f[2]], d+given[f[3]]
		}
		return a, b, c, d
	}
	shares := r.shares[start:end]
	for i := range followers {
		f, s := &followers[i], &shares[i]
		a, b, c, d = a+given[f[0]]*s[0], b+given[f[1]]*s[1], c+given[f[2]]*s[2], d+given[f[3]]*s[3]
	}
	return a, b, c, d
}
