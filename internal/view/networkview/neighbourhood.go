package networkview

import (
	"cmp"
	"slices"

	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust"
)

// mostNeighbours is more users than can be drawn with a line for each statement.
const mostNeighbours = 32

// A Neighbourhood is the users around a viewer whose map is small, and everything that they say about each other.
type Neighbourhood struct {
	// Followers are the first few who are not also in the map or among the Outsiders.
	Followers []model.Name
	// Outsiders are not in the map: the viewer distrusts them, or friends only warn of them.
	Outsiders []model.Name
	// Statements are all those among the viewer, the direct and indirect entries, the followers and the outsiders.
	Statements []Statement
	// OtherUsers counts everyone else of whom the viewer or a friend speaks, or who speaks
	// of the viewer. OtherStatements counts those statements.
	OtherUsers, OtherStatements int
}

// A Statement is trust or distrust, whatever its weight.
type Statement struct {
	From, To model.Name
	Distrust bool
}

// A neighbourReader gathers a [Neighbourhood].
type neighbourReader struct {
	Neighbourhood
	view  *trust.View
	ids   []model.StoredID
	names map[model.StoredID]model.Name
	// others holds the users who are only counted.
	others map[model.StoredID]bool
}

// readNeighbourhood returns nil for a map that is not small.
func (m *Map) readNeighbourhood(v *trust.View, viewer model.StoredID) (*Neighbourhood, error) {
	listed := m.Sizes[trust.Direct] + m.Sizes[trust.Indirect]
	if listed > mostNeighbours {
		return nil, nil
	}
	r := neighbourReader{view: v, names: map[model.StoredID]model.Name{}, others: map[model.StoredID]bool{}}
	r.ids, r.names[viewer] = append(r.ids, viewer), m.State.Focus
	for _, e := range m.Entries[:listed] {
		r.ids, r.names[e.User] = append(r.ids, e.User), e.Name
	}
	speakers := 1 + m.Sizes[trust.Direct]
	said, err := v.StatementsOf(r.ids[:speakers])
	if err != nil {
		return nil, err
	}
	followers, err := v.Followers(viewer)
	if err != nil {
		return nil, err
	}
	// In this order, a follower whom the viewer distrusts is an outsider, and one whom only a friend distrusts stays a follower.
	if err = cmp.Or(r.add(&r.Outsiders, distrusted(said[0])), r.add(&r.Followers, followers), r.add(&r.Outsiders, outsiders(said[1:]))); err != nil {
		return nil, err
	}
	rest, err := v.StatementsOf(r.ids[speakers:])
	if err != nil {
		return nil, err
	}
	for i, statements := range slices.Concat(said, rest) {
		r.addStatements(r.ids[i], statements, i < speakers)
	}
	critics, err := v.Authors(trust.Distrusting, viewer)
	r.countOthers(slices.Concat(followers, critics))
	r.OtherUsers = len(r.others)
	return &r.Neighbourhood, err
}

// distrusted returns those whom any of the statements distrust.
func distrusted(said ...model.StoredStatements) (users []model.StoredID) {
	for _, statements := range said {
		for _, s := range statements {
			if !s.Trusts() {
				users = append(users, s.To)
			}
		}
	}
	return users
}

// outsiders returns those of whom friends warn, and for whom none vouches. Anyone else is in the map, or hidden by its limits.
func outsiders(said []model.StoredStatements) []model.StoredID {
	return slices.DeleteFunc(distrusted(said...), func(user model.StoredID) bool {
		return slices.ContainsFunc(said, func(friend model.StoredStatements) bool { return friend.About(user).Trusts() })
	})
}

// add names the first few of the users who have no place yet.
func (r *neighbourReader) add(names *[]model.Name, users []model.StoredID) error {
	const most = 12
	for _, user := range users {
		if len(*names) == most {
			break
		}
		if _, placed := r.names[user]; placed {
			continue
		}
		name, err := r.view.Name(user)
		if err != nil {
			return err
		}
		*names, r.ids, r.names[user] = append(*names, name), append(r.ids, user), name
	}
	return nil
}

// addStatements adds an author's statements about the users who have a place. If counted is set, it counts their other statements.
func (r *neighbourReader) addStatements(author model.StoredID, statements model.StoredStatements, counted bool) {
	for _, s := range statements {
		if subject, placed := r.names[s.To]; placed {
			r.Statements = append(r.Statements, Statement{r.names[author], subject, !s.Trusts()})
		} else if counted {
			r.others[s.To] = true
			r.OtherStatements++
		}
	}
}

// countOthers counts those who speak of the viewer and have no place, and their statements.
func (r *neighbourReader) countOthers(authors []model.StoredID) {
	for _, author := range authors {
		if _, placed := r.names[author]; placed {
			continue
		}
		r.others[author] = true
		r.OtherStatements++
	}
}
