package trust

import (
	"context"
	"sync"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/model"
)

// A mapSizer counts the entries of computed maps without reading one, which
// is faster than decoding them, and exact with jobs pending.
type mapSizer struct {
	trusts, distrusts *adjacency
	// wide has, by user, the trustmaps that are quicker to merge as bitsets.
	wide []*bitset.Bitset
}

// bitsPerStep is how many bits can be merged, counted or cleared in the time that it takes to set one.
// A trustmap's bitset so takes at most four times the memory of its list.
const bitsPerStep = 128

func newMapSizer(trusts, distrusts *adjacency) *mapSizer {
	s := &mapSizer{trusts: trusts, distrusts: distrusts, wide: make([]*bitset.Bitset, trusts.Len())}
	for user := range model.StoredID(trusts.Len()) {
		if s.isMany(len(trusts.Of(user))) {
			s.wide[user] = bitset.New(trusts.Len())
			setAll(s.wide[user], trusts.Of(user))
		}
	}
	return s
}

// isMany reports whether so many steps take longer than a pass over a bitset of all users.
func (s *mapSizer) isMany(steps int) bool { return steps*bitsPerStep > s.trusts.Len() }

// sizes returns those of the maps from first up to end.
func (s *mapSizer) sizes(ctx context.Context, first, end int) ([]int32, error) {
	sizes := make([]int32, end-first)
	empty := sync.Pool{New: func() any { return bitset.New(s.trusts.Len()) }}
	return sizes, inRuns(len(sizes), 4*parallelRun, func(from, to int) error {
		listed := empty.Get().(*bitset.Bitset)
		defer empty.Put(listed)
		for i := from; i < to && ctx.Err() == nil; i++ {
			sizes[i] = int32(s.size(model.StoredID(first+i), listed))
		}
		return ctx.Err()
	})
}

// size works in an empty bitset, and leaves it empty.
func (s *mapSizer) size(viewer model.StoredID, listed *bitset.Bitset) (size int) {
	friends, paths := s.trusts.Of(viewer), 0
	setAll(listed, friends)
	for _, friend := range friends {
		theirs := s.trusts.Of(friend)
		if paths += len(theirs); s.isMany(len(theirs)) {
			listed.Or(s.wide[friend])
		} else {
			setAll(listed, theirs)
		}
	}
	clearAll(listed, s.distrusts.Of(viewer))
	listed.Clear(int(viewer))
	if s.isMany(paths) {
		defer listed.Reset()
		return listed.Count()
	}
	size = clearAll(listed, friends)
	for _, friend := range friends {
		size += clearAll(listed, s.trusts.Of(friend))
	}
	return size
}

func setAll(bits *bitset.Bitset, users []model.StoredID) {
	for _, user := range users {
		bits.Set(int(user))
	}
}

// clearAll returns how many of the users' bits were set.
func clearAll(bits *bitset.Bitset, users []model.StoredID) (cleared int) {
	for _, user := range users {
		if bits.Get(int(user)) {
			cleared++
		}
		bits.Clear(int(user))
	}
	return cleared
}
