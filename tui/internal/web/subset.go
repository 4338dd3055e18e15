package web

import (
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// A subset is a few users of a web, in order, whom it finds quickly in any user's list.
type subset struct {
	users []model.UserID
	// places holds, for each user of the web, where they are among users, counted from 1, or 0.
	places []int32
}

// set replaces the users. Unless the web has grown, its time depends on their number and not on the size of the web.
func (s *subset) set(users []model.UserID, inWeb int) {
	for _, user := range s.users {
		s.places[user] = 0
	}
	s.users = users
	if len(s.places) < inWeb {
		s.places = make([]int32, inWeb)
	}
	for i, user := range users {
		s.places[user] = int32(i + 1)
	}
}

// each visits the index of each of the subset who is in an ordered list.
func (s *subset) each(list []model.UserID, visit func(i int)) {
	const looksPerSearch = 32
	if len(list) > looksPerSearch*len(s.users) {
		for i, user := range s.users {
			if _, found := slices.BinarySearch(list, user); found {
				visit(i)
			}
		}
		return
	}
	for _, user := range list {
		if place := s.places[user]; place > 0 {
			visit(int(place) - 1)
		}
	}
}
