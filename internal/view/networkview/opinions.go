package networkview

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"github.com/bloomvine/bloomvine/bitset"
	"github.com/bloomvine/bloomvine/internal/session"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// Opinions are what the viewer's friends say about one entry. Each set holds friends' positions in the map.
// They are read only for the rows in view: for a whole map that would take every friend's statements.
type Opinions struct{ Vouchers, Warners *bitset.Bitset }

// Says returns 1 if a friend vouches, -1 if they warn, and otherwise 0.
func (o Opinions) Says(friend int) int {
	switch {
	case o.Vouchers.Get(friend):
		return 1
	case o.Warners.Get(friend):
		return -1
	}
	return 0
}

// A Span is the rows from First up to End.
type Span struct{ First, End int }

// InView is the rows of a map that a screen shows: some of the whole map, and some of its candidates.
type InView struct{ Entries, Candidates Span }

// Widened returns the rows with as many again on each side.
func (in InView) Widened() InView {
	widen := func(s Span) Span { return Span{2*s.First - s.End, 2*s.End - s.First} }
	return InView{widen(in.Entries), widen(in.Candidates)}
}

// Candidates returns the positions of the users whom the viewer might come to trust, who are the
// indirect entries. If there are none it returns those of the friends, who may still speak of each other.
func (m *Map) Candidates() Span {
	direct, indirect := m.Sizes[trust.Direct], m.Sizes[trust.Indirect]
	if indirect == 0 {
		return Span{0, direct}
	}
	return Span{direct, direct + indirect}
}

// Positions returns the entries that are in view, in order.
func (m *Map) Positions(in InView) (positions []int) {
	add := func(rows, within Span) {
		for i := within.First + max(rows.First, 0); i < min(within.First+rows.End, within.End); i++ {
			positions = append(positions, i)
		}
	}
	add(in.Entries, Span{0, len(m.Entries)})
	add(in.Candidates, m.Candidates())
	slices.Sort(positions)
	return slices.Compact(positions)
}

// Friends returns the names of the first friends in a set of an [Opinions].
func (m *Map) Friends(set *bitset.Bitset, limit int) (names []model.Name) {
	for friend := range set.All() {
		if len(names) == limit {
			break
		}
		names = append(names, m.Entries[friend].Name)
	}
	return names
}

// ReadOpinions returns the opinions about the entries at some positions, or none if the context has changed since m was read.
func (m *Map) ReadOpinions(positions []int) (opinions map[int]Opinions, err error) {
	err = m.State.View(func(v *trust.View) (err error) {
		if v.Revision() == m.revision {
			opinions, err = m.readOpinions(v, positions)
		}
		return err
	})
	return opinions, session.UnlessDropped(err)
}

// friendTables are indexed by id. While one is in use it holds each friend's position in the map plus 1, and 0 for anyone else.
// They are pooled because making one for a million users would take longer than the read.
var friendTables = sync.Pool{New: func() any { return new([]int32) }}

func (m *Map) readOpinions(v *trust.View, positions []int) (map[int]Opinions, error) {
	buffer, friends := friendTables.Get().(*[]int32), m.Ring(trust.Direct)
	*buffer = slices.Grow((*buffer)[:0], v.Stats().Users)[:v.Stats().Users]
	table := *buffer
	for i, friend := range friends {
		table[friend.User] = int32(i + 1)
	}
	defer func() {
		for _, friend := range friends {
			table[friend.User] = 0
		}
		friendTables.Put(buffer)
	}()
	friendsWho := func(stance trust.Stance, user model.StoredID) (*bitset.Bitset, error) {
		set := bitset.New(len(friends))
		if stance == trust.Distrusting && v.Stats().Distrusts == 0 {
			return set, nil
		}
		authors, err := v.Authors(stance, user)
		for _, author := range authors {
			if at := table[author]; at > 0 {
				set.Set(int(at - 1))
			}
		}
		return set, err
	}
	read, err := iter.MapErr(positions, func(i *int) (Opinions, error) {
		vouchers, failure := friendsWho(trust.Trusting, m.Entries[*i].User)
		warners, err := friendsWho(trust.Distrusting, m.Entries[*i].User)
		return Opinions{vouchers, warners}, cmp.Or(failure, err)
	})
	opinions := make(map[int]Opinions, len(positions))
	for n, i := range positions {
		opinions[i] = read[n]
	}
	return opinions, err
}
