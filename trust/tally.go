package trust

import (
	"slices"
	"sync"

	"github.com/bloomvine/bloomvine/model"
)

// A tally gathers votes of +1 and -1 for users, in any order.
// Each vote is the user's id, shifted over a bit that is set for +1.
type tally []uint32

func (t *tally) add(vote model.Count) {
	*t = append(*t, uint32(vote.User)<<1|uint32(vote.Vouchers+1)>>1)
}

// addTrustmap casts the same vote for everyone whom the statements trust.
func (t *tally) addTrustmap(statements model.Statements, vote int32) {
	*t = slices.Grow(*t, len(statements))
	for _, s := range statements {
		if s.Trusts() {
			t.add(model.Count{User: s.To, Vouchers: vote})
		}
	}
}

// With enough votes for the range of their ids, an array as long as that range beats sorting.
const (
	denseVotes        = 64
	denseUsersPerVote = 24
)

// counts sums the votes for each user.
func (t tally) counts() model.Counts {
	if len(t) >= denseVotes {
		if users := int(slices.Max(t)>>1) + 1; users <= denseUsersPerVote*len(t) {
			return t.countDensely(users)
		}
	}
	slices.Sort(t)
	sums := make(model.Counts, 0, len(t))
	for i := 0; i < len(t); {
		sum := model.Count{User: model.UserID(t[i] >> 1)}
		for ; i < len(t) && model.UserID(t[i]>>1) == sum.User; i++ {
			sum.Vouchers += int32(t[i]&1)*2 - 1
		}
		if sum.Vouchers != 0 {
			sums = append(sums, sum)
		}
	}
	return sums
}

// denseBuffers hold a count for each user, and all are 0 between uses.
var denseBuffers = sync.Pool{New: func() any { return new(model.Counts) }}

func (t tally) countDensely(users int) model.Counts {
	buffer := denseBuffers.Get().(*model.Counts)
	defer denseBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], users)[:users]
	sums, n := *buffer, 0
	for _, vote := range t {
		sums[vote>>1].Vouchers += int32(vote&1)*2 - 1
	}
	for user, sum := range sums {
		// Always store, and advance unless the sum is 0: a branch here is often mispredicted.
		sums[n] = model.Count{User: model.UserID(user), Vouchers: sum.Vouchers}
		n += int(uint32(sum.Vouchers|-sum.Vouchers) >> 31)
	}
	defer clear(sums)
	return slices.Clone(sums[:n])
}

// recount is the definition of a computed map: a vote from each member of the
// viewer's trustmap for each member of theirs.
func recount(own model.Statements, read func(model.UserID) (model.Statements, error)) (model.Counts, error) {
	var votes tally
	for _, friend := range own.Trustmap() {
		theirs, err := read(friend)
		if err != nil {
			return nil, err
		}
		votes.addTrustmap(theirs, +1)
	}
	return votes.counts(), nil
}
