package trust

import (
	"context"
	"fmt"
	"slices"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// IndependentChains returns the most chains of trust from viewer to user, of any length, that share no
// user but those two. So many users would have to be mistaken before every chain had one in it.
// Direct trust is one such chain, and none passes through anyone whom the viewer distrusts.
//
// It is a maximum flow in which each user carries one chain. Each further chain is sought
// from both ends, so it seldom reads more than the surroundings of the two.
func (v *View) IndependentChains(ctx context.Context, viewer, user model.StoredID) (chains int, err error) {
	if viewer == user {
		return 0, fmt.Errorf("a chain joins two users, and both have the id %d", user)
	}
	own, err := v.Statements(viewer)
	if err != nil {
		return 0, err
	}
	followers, err := v.Followers(user)
	if err != nil {
		return 0, err
	}
	trustmap := func(u model.StoredID) ([]model.StoredID, error) {
		said, err := v.Statements(u)
		return said.Trustmap(), err
	}
	f := chainFlow{closed: make([]bool, v.header.Users)}
	f.closed[viewer], f.closed[user] = true, true
	for _, s := range own {
		f.closed[s.To] = f.closed[s.To] || !s.Trusts()
	}
	f.outward, f.inward = f.newEnd(viewer, own.Trustmap(), trustmap), f.newEnd(user, followers, v.Followers)
	if own.About(user).Trusts() {
		chains++
	}
	// Nothing is lost by giving a voucher to their own chain.
	for _, friend := range f.outward.neighbours[viewer] {
		if f.inward.isBeside[friend] {
			f.join(viewer, friend)
			f.join(friend, user)
			chains++
		}
	}
	for most := chains + min(f.outward.free(), f.inward.free()); chains < most; chains++ {
		if found, err := f.addChain(ctx); !found {
			return chains, err
		}
	}
	return chains, nil
}

// DescribeIndependent words a result of [View.IndependentChains] above 0, without a full stop.
func DescribeIndependent(chains int) string {
	if chains == 1 {
		return "1 independent chain: there are no two, of any length, that share no user"
	}
	return format.Count(chains) + " independent chains, of any length: they share no user"
}

// A chainFlow holds the chains that have been found so far.
type chainFlow struct {
	outward, inward *flowEnd
	// closed marks those through whom no chain may pass.
	closed []bool
	round  int32
}

const nobody = ^model.StoredID(0)

// A flowEnd searches from one end of the chains. It arrives at a user, and then departs. If the user is in no chain,
// it departs from that same user. If they are in one, it takes over the rest of that chain, and departs from the
// user before them, who now needs another way on.
type flowEnd struct {
	start      model.StoredID
	read       func(model.StoredID) ([]model.StoredID, error)
	neighbours map[model.StoredID][]model.StoredID
	isBeside   []bool // the start
	// before is each user's neighbour in their chain, on the side of this end, or nobody.
	before []model.StoredID

	// arrived and departed hold the round in which the search last did so. It came to a user from cameFrom,
	// and departs from one because it arrived at replaces.
	arrived, departed  []int32
	cameFrom, replaces []model.StoredID
	queue              []model.StoredID
	work               int
}

func (f *chainFlow) newEnd(start model.StoredID, beside []model.StoredID, read func(model.StoredID) ([]model.StoredID, error)) *flowEnd {
	n := len(f.closed)
	beside = slices.DeleteFunc(beside, func(u model.StoredID) bool { return f.closed[u] })
	e := &flowEnd{
		start: start, read: read, neighbours: map[model.StoredID][]model.StoredID{start: beside},
		isBeside: make([]bool, n), before: slices.Repeat([]model.StoredID{nobody}, n),
		arrived: make([]int32, n), departed: make([]int32, n), cameFrom: make([]model.StoredID, n), replaces: make([]model.StoredID, n),
	}
	for _, u := range beside {
		e.isBeside[u] = true
	}
	return e
}

// free counts the users beside the start who are in no chain.
func (e *flowEnd) free() (n int) {
	for _, u := range e.neighbours[e.start] {
		if e.before[u] == nobody {
			n++
		}
	}
	return n
}

func (f *chainFlow) join(from, to model.StoredID) {
	f.outward.before[to], f.inward.before[from] = from, to
}

// addChain looks for one more chain, for which it may move the others.
func (f *chainFlow) addChain(ctx context.Context) (found bool, err error) {
	f.round++
	for _, e := range []*flowEnd{f.outward, f.inward} {
		e.queue, e.work = append(e.queue[:0], e.start), len(e.neighbours[e.start])
	}
	for len(f.outward.queue) > 0 && len(f.inward.queue) > 0 && !found && err == nil {
		if err = ctx.Err(); err != nil {
			break
		}
		if f.outward.work <= f.inward.work {
			found, err = f.advance(f.outward, f.inward)
		} else {
			found, err = f.advance(f.inward, f.outward)
		}
	}
	return found, err
}

// advance departs from the next user in an end's queue, and adds a chain if that meets the other end.
func (f *chainFlow) advance(e, other *flowEnd) (met bool, err error) {
	from := e.queue[0]
	neighbours, known := e.neighbours[from]
	if !known {
		if neighbours, err = e.read(from); err != nil {
			return false, err
		}
		e.neighbours[from] = neighbours
	}
	e.queue, e.work = e.queue[1:], e.work+len(neighbours)+1
	if from != e.start && e.before[from] != nobody && f.arrive(e, other, from, from) { // they may leave their chain
		return true, nil
	}
	return slices.ContainsFunc(neighbours, func(to model.StoredID) bool { return f.arrive(e, other, from, to) }), nil
}

// arrive takes one step. Where one end arrives, the other departs, so that is how they meet.
func (f *chainFlow) arrive(e, other *flowEnd, from, to model.StoredID) (met bool) {
	if f.closed[to] || e.arrived[to] == f.round {
		return false
	}
	e.arrived[to], e.cameFrom[to] = f.round, from
	if other.departed[to] == f.round {
		f.reroute(e.path(to), other.path(other.replaces[to]), e)
		return true
	}
	next := to
	if e.before[to] != nobody {
		next = e.before[to]
	}
	if next == e.start {
		return false
	}
	e.departed[next], e.replaces[next], e.queue = f.round, to, append(e.queue, next)
	switch {
	case other.arrived[next] == f.round:
		f.reroute(e.path(to), other.path(next), e)
	case other.isBeside[next]:
		f.reroute(e.path(to), [][2]model.StoredID{{other.start, next}}, e)
	default:
		return false
	}
	return true
}

// path returns the steps by which the search arrived at a user.
func (e *flowEnd) path(to model.StoredID) (steps [][2]model.StoredID) {
	for {
		from := e.cameFrom[to]
		if steps = append(steps, [2]model.StoredID{from, to}); from == e.start {
			return steps
		}
		to = e.replaces[from]
	}
}

// reroute makes links of the steps of one end, and of those of the other. Each takes the place of its users' old links.
func (f *chainFlow) reroute(own, others [][2]model.StoredID, e *flowEnd) {
	if e == f.inward {
		own, others = others, own
	}
	for _, step := range others {
		own = append(own, [2]model.StoredID{step[1], step[0]})
	}
	for _, step := range own {
		if from, to := step[0], step[1]; from == to {
			f.outward.before[to], f.inward.before[to] = nobody, nobody
		} else {
			f.join(from, to)
		}
	}
}
