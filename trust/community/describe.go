package community

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// MostLeaders is how many leaders a [Group] names.
const MostLeaders = 5

// A Group is a set of users, and what is said about them.
type Group struct {
	// Users are in order of id.
	Users []model.UserID
	// Leaders are those of them with the most followers, most first. In a closed group, where followers
	// are cheap, they are those about whom most is said, good or bad.
	Leaders []model.UserID
	Received
}

// Received counts the statements about the users of a group.
type Received struct {
	// Inside is their trust in each other. Trust and Distrust come from everyone else.
	Inside, Trust, Distrust int
}

// Describe returns a group for each community.
func Describe(links *model.Links, p Partition) []Group {
	followers := links.Trusts.Mentions()
	starts, users := groupBy(p.Of, p.Count)
	groups := make([]Group, p.Count)
	for c, received := range receivedBy(links, p.Of, p.Count) {
		groups[c] = newGroup(users[starts[c]:starts[c+1]:starts[c+1]], received, followers)
	}
	return groups
}

// newGroup takes for leaders the users of the highest prominence.
func newGroup(users []model.UserID, received Received, prominence []int32) Group {
	leaders := make([]model.UserID, 0, min(len(users), MostLeaders+1))
	for _, user := range users {
		at := len(leaders)
		for at > 0 && prominence[leaders[at-1]] < prominence[user] {
			at--
		}
		if at < MostLeaders {
			leaders = slices.Insert(leaders, at, user)[:min(len(leaders)+1, MostLeaders)]
		}
	}
	return Group{users, leaders, received}
}

func receivedBy(links *model.Links, setOf []int32, sets int) []Received {
	counts := make([]Received, 1+sets) // the first is for those in no set
	for user, own := range setOf {
		for _, other := range links.Trusts.Of(model.UserID(user)) {
			if set := setOf[other]; set == own {
				counts[1+set].Inside++
			} else {
				counts[1+set].Trust++
			}
		}
		for _, other := range links.Distrusts.Of(model.UserID(user)) {
			if set := setOf[other]; set != own {
				counts[1+set].Distrust++
			}
		}
	}
	return counts[1:]
}
