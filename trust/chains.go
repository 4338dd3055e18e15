package trust

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A searchEnd is one end of a search for chains, which grows from both.
type searchEnd struct {
	// steps is each user's distance from this end plus 1, or 0 if it is not known.
	steps []int32
	front []model.UserID
	depth int32
}

func (v *View) newSearchEnd(start model.UserID, shunned []model.UserID) *searchEnd {
	e := &searchEnd{steps: make([]int32, v.header.Users), front: []model.UserID{start}}
	for _, user := range shunned {
		e.steps[user] = placed
	}
	e.steps[start] = 1
	return e
}

// grow moves the front on to its neighbours, and reports whether it has met the other end.
func (e *searchEnd) grow(neighbours [][]model.UserID, other *searchEnd) (met bool) {
	e.depth++
	e.front = nil
	for _, users := range neighbours {
		for _, user := range users {
			if e.steps[user] == 0 {
				e.steps[user] = e.depth + 1
				e.front = append(e.front, user)
				met = met || other.steps[user] > 0
			}
		}
	}
	return met
}

// A chainSearch finds the shortest chains from a viewer to a user.
type chainSearch struct {
	trustmaps       trustmapReader
	outward, inward *searchEnd
	forks           map[model.UserID]fork
}

// A fork says how the shortest chains go on from one user.
type fork struct {
	next   []model.UserID
	chains int
}

func (v *View) shortestChains(
	ctx context.Context, viewer model.UserID, own model.Statements, user model.UserID, limit int,
) (chains []Chain, count int, err error) {
	var shunned []model.UserID
	for _, s := range own {
		if !s.Trusts() && s.To != user {
			shunned = append(shunned, s.To)
		}
	}
	s := &chainSearch{
		trustmaps: trustmapReader{view: v}, forks: map[model.UserID]fork{user: {chains: 1}},
		outward: v.newSearchEnd(viewer, shunned), inward: v.newSearchEnd(user, shunned),
	}
	if met, err := s.meet(ctx); !met {
		return nil, 0, err
	}
	if count, err = s.count(viewer, 0); err != nil {
		return nil, 0, err
	}
	chains, err = s.list(nil, nil, viewer, limit)
	return chains, count, err
}

// meet grows the end with the smaller front until the two touch or one runs out.
func (s *chainSearch) meet(ctx context.Context) (met bool, err error) {
	for !met && len(s.outward.front) > 0 && len(s.inward.front) > 0 {
		var neighbours [][]model.UserID
		end, other := s.outward, s.inward
		if len(end.front) <= len(other.front) {
			neighbours, err = s.trustmaps.read(ctx, end.front)
		} else {
			end, other = other, end
			neighbours, err = inParallel(end.front, s.trustmaps.view.Followers)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return false, err
		}
		met = end.grow(neighbours, other)
	}
	return met, nil
}

// fits reports whether user may stand so many steps along a shortest chain.
// Up to where the ends met the outward one knows that, and from there on the inward one.
func (s *chainSearch) fits(user model.UserID, along int32) bool {
	meeting, length := s.outward.depth, s.outward.depth+s.inward.depth
	return (along > meeting || s.outward.steps[user] == along+1) &&
		(along < meeting || s.inward.steps[user] == length-along+1)
}

// count returns how many shortest chains go on from user, and records their forks.
func (s *chainSearch) count(user model.UserID, along int32) (int, error) {
	f, known := s.forks[user]
	if known {
		return f.chains, nil
	}
	trusted, err := s.trustmaps.of(user)
	if err != nil {
		return 0, err
	}
	for _, next := range trusted {
		if !s.fits(next, along+1) {
			continue
		}
		chains, err := s.count(next, along+1)
		if err != nil {
			return 0, err
		}
		if chains > 0 {
			f.next = append(f.next, next)
			f.chains += min(chains, math.MaxInt-f.chains)
		}
	}
	s.forks[user] = f
	return f.chains, nil
}

// list adds to chains, up to the limit, those that begin with path and then user.
func (s *chainSearch) list(chains []Chain, path Chain, user model.UserID, limit int) ([]Chain, error) {
	name, err := s.trustmaps.view.Name(user)
	if err != nil {
		return nil, err
	}
	path = append(path, name)
	next := slices.Clone(s.forks[user].next)
	if len(next) == 0 {
		return append(chains, slices.Clone(path)), nil
	}
	err = s.trustmaps.view.SortByName(next)
	for i := 0; i < len(next) && len(chains) < limit && err == nil; i++ {
		chains, err = s.list(chains, path, next[i], limit)
	}
	return chains, err
}
