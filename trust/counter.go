package trust

import (
	"math/bits"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A counter does what recount does, for map after map, without sorting: it counts
// into an array as long as the context, and reads the ids back in order from a
// bitmap. A second bitmap marks the words of the first that are in use, so that a
// small map in a large context stays cheap.
type counter struct {
	trusts   *adjacency
	vouchers []int32
	reached  []model.StoredID
	marks    []uint64
	used     []uint64
	counts   model.Counts
}

func newCounter(trusts *adjacency) *counter {
	n := trusts.Len()
	return &counter{
		trusts:   trusts,
		vouchers: make([]int32, n),
		reached:  make([]model.StoredID, n+1),
		marks:    make([]uint64, n/64+1),
		used:     make([]uint64, n/64/64+1),
	}
}

// count returns the voucher counts of a viewer, which are good until the next call.
func (c *counter) count(viewer model.StoredID) model.Counts {
	n := 0
	for _, friend := range c.trusts.Of(viewer) {
		n = vouch(c.trusts.Of(friend), c.vouchers, c.reached, n)
	}
	if n == 0 {
		return nil
	}
	marks, used, vouchers := c.marks, c.used, c.vouchers
	for _, user := range c.reached[:n] {
		marks[user/64] |= 1 << (user % 64)
		used[user/64/64] |= 1 << (user / 64 % 64)
	}
	counts := slices.Grow(c.counts[:0], n)[:n]
	c.counts, n = counts, 0
	for i, words := range used {
		for used[i] = 0; words != 0; words &= words - 1 {
			word := i*64 + bits.TrailingZeros64(words)
			for set := marks[word]; set != 0; set &= set - 1 {
				user := word*64 + bits.TrailingZeros64(set)
				counts[n] = model.Count{User: model.StoredID(user), Vouchers: vouchers[user]}
				vouchers[user] = 0
				n++
			}
			marks[word] = 0
		}
	}
	return counts
}

// vouch adds a voucher to each user, and lists after the first n of reached those who had none.
func vouch(users []model.StoredID, vouchers []int32, reached []model.StoredID, n int) int {
	for _, user := range users {
		had := vouchers[user]
		vouchers[user] = had + 1
		// Always store, and advance by the sign of had-1: a branch here is mispredicted half the time.
		reached[n] = user
		n += int(uint32(had-1) >> 31)
	}
	return n
}
