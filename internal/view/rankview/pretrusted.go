package rankview

import (
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/model"
)

// A Pretrusted is a user at whom EigenTrust restarts, as often as their weight says.
type Pretrusted struct {
	Name   model.Name
	Weight int
}

// TogglePretrusted adds a user of the rankings to the pretrusted, or takes them out.
func (r *State) TogglePretrusted(user model.UserID) {
	name := r.Rankings.Name(user)
	if i := slices.IndexFunc(r.Pretrusted, func(p Pretrusted) bool { return p.Name == name }); i >= 0 {
		r.Pretrusted = slices.Delete(r.Pretrusted, i, i+1)
	} else {
		r.Pretrusted = append(r.Pretrusted, Pretrusted{name, 1})
	}
}

// A pretrustedList has a name, a tab and a weight on each line. Unlike a slice, it is comparable.
type pretrustedList string

func listOf(users []Pretrusted) pretrustedList {
	var list strings.Builder
	for _, p := range users {
		list.WriteString(string(p.Name) + "\t" + strconv.Itoa(p.Weight) + "\n")
	}
	return pretrustedList(list.String())
}

// in returns those of the list who are in a graph.
func (l pretrustedList) in(g *model.Graph) (users []model.UserID, weights []float64) {
	for line := range strings.SplitSeq(string(l), "\n") {
		name, number, _ := strings.Cut(line, "\t")
		if user, found := g.Find(model.Name(name)); found {
			weight, _ := strconv.ParseFloat(number, 64) // listOf wrote it
			users, weights = append(users, user), append(weights, weight)
		}
	}
	return users, weights
}
