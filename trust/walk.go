package trust

import (
	"context"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A Walk is a computed map extended ring by ring, or one page of it.
type Walk struct {
	Entries []Entry
	// Sizes is indexed by [Ring], and counts the whole walk. Past [Indirect] only limits can empty a ring.
	Sizes []int
	// Hidden counts the users whom the query's limits leave out of Sizes. They still vouch for the next ring.
	Hidden int
}

// Len returns the number of entries in the whole walk.
func (w Walk) Len() (n int) {
	for _, size := range w.Sizes {
		n += size
	}
	return n
}

// Walk extends a viewer's map out to the ring depth; [Indirect] gives just the map.
// A user belongs to the first ring that reaches them, and is ranked by their
// vouchers in the ring before. Those whom the viewer distrusts are in no ring,
// so they pass nothing on. The query's source supplies the first indirect ring.
func (v *View) Walk(ctx context.Context, viewer model.StoredID, depth Ring, q Query) (Walk, error) {
	if depth <= Indirect {
		m, err := v.Map(viewer, q)
		return Walk{Entries: m.Entries, Sizes: []int{m.Direct, m.Indirect}, Hidden: m.Hidden}, err
	}
	own, err := v.Statements(viewer)
	if err != nil {
		return Walk{}, err
	}
	counts, err := v.counts(viewer, own, q.Source, new(model.Counts))
	if err != nil {
		return Walk{}, err
	}
	direct, _ := split(viewer, own, counts, nil)
	ring := closeGaps(counts)
	rings := []model.Counts{direct, ring}

	s := v.newRingFinder(viewer, own, ring)
	for Ring(len(rings)) <= depth {
		if ring, err = s.beyond(ctx, ring); err != nil {
			return Walk{}, err
		}
		if len(ring) == 0 {
			break
		}
		rings = append(rings, ring)
	}
	walk := Walk{Sizes: make([]int, len(rings))}
	walk.Entries, walk.Hidden, err = v.limitedPage(own, rings, q)
	for i, ring := range rings {
		walk.Sizes[i] = len(ring)
	}
	return walk, err
}

// placed marks, in place of a count, a user who can join no further ring.
const placed = -1

// A ringFinder finds ring after ring.
type ringFinder struct {
	trustmaps trustmapReader
	vouchers  []int32
}

func (v *View) newRingFinder(viewer model.StoredID, own model.StoredStatements, indirect model.Counts) *ringFinder {
	s := &ringFinder{trustmaps: trustmapReader{view: v}, vouchers: make([]int32, v.header.Users)}
	s.vouchers[viewer] = placed
	for _, statement := range own {
		s.vouchers[statement.To] = placed
	}
	for _, c := range indirect {
		s.vouchers[c.User] = placed
	}
	return s
}

// beyond returns the ring that follows the given one.
func (s *ringFinder) beyond(ctx context.Context, ring model.Counts) (model.Counts, error) {
	members := make([]model.StoredID, len(ring))
	for i, c := range ring {
		members[i] = c.User
	}
	trustmaps, err := s.trustmaps.read(ctx, members)
	if err != nil {
		return nil, err
	}
	var reached []model.StoredID
	for _, trustmap := range trustmaps {
		for _, user := range trustmap {
			if s.vouchers[user] == 0 {
				reached = append(reached, user)
			}
			if s.vouchers[user] != placed {
				s.vouchers[user]++
			}
		}
	}
	slices.Sort(reached)
	next := make(model.Counts, len(reached))
	for i, user := range reached {
		next[i] = model.Count{User: user, Vouchers: s.vouchers[user]}
		s.vouchers[user] = placed
	}
	return next, nil
}

// scanShare is the share of all users, 1 in so many, from which one scan of
// the context costs less than reading each one's statements.
const scanShare = 4

// A trustmapReader reads the trustmaps of many users at a time.
type trustmapReader struct {
	view *View
	all  *adjacency // nil until a read is large enough for a scan
}

func (r *trustmapReader) read(ctx context.Context, users []model.StoredID) ([][]model.StoredID, error) {
	if r.all == nil && len(users) > r.view.header.Users/scanShare {
		all, _, err := adjacencies[model.StoredID](ctx, r.view)
		if err != nil {
			return nil, err
		}
		r.all = all
	}
	return inParallel(users, func(user model.StoredID) ([]model.StoredID, error) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		return r.of(user)
	})
}

func (r *trustmapReader) of(user model.StoredID) ([]model.StoredID, error) {
	if r.all != nil {
		return r.all.Of(user), nil
	}
	said, err := r.view.Statements(user)
	return said.Trustmap(), err
}
