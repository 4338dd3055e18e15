package metrics

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A Tally holds every user's vouchers and warnings for one viewer: the members of the viewer's
// trustmap who trust them, and who distrust them. For [Everyone], every user counts as a member.
type Tally struct {
	// Vouchers and Warnings are indexed by user.
	Vouchers, Warnings []int32
	trustmap           model.Trustmap
}

// Tally counts the vouchers and warnings of all users.
func (w *Web) Tally(viewer model.UserID) Tally {
	t, friends := Tally{Vouchers: make([]int32, w.Len()), Warnings: make([]int32, w.Len())}, w.popular
	if viewer != Everyone {
		t.trustmap = w.Trustmap(viewer)
		friends = t.trustmap
	}
	for _, friend := range friends {
		weights := w.Graph.Weights(friend)
		for i, user := range w.Graph.Subjects(friend) {
			if weights != nil && weights[i] < 0 {
				t.Warnings[user]++
			} else {
				t.Vouchers[user]++
			}
		}
	}
	return t
}

// Keeps reports whether a user is in the viewer's trustmap, or else has counts that admit accepts.
func (t Tally) Keeps(user model.UserID, admit func(vouchers, warnings int) bool) bool {
	if admit(int(t.Vouchers[user]), int(t.Warnings[user])) {
		return true
	}
	_, trusted := slices.BinarySearch(t.trustmap, user)
	return trusted
}
