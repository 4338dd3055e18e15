package forcelayout

import (
	"cmp"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// Points returns where each user is now.
//
// Users whom little or nothing ties to the rest are pushed far out, where they would take most of the picture
// for themselves. So all that lies beyond the body of the network is spread evenly over a narrow rim.
func (l *Layout) Points() []Point {
	points := slices.Clone(l.points)
	if l.steps == 0 {
		return points
	}
	const samples, inBody = 4096, 0.985
	var body []float32
	for user := 0; user < len(points); user += len(points)/samples + 1 {
		if l.isInBody(model.UserID(user)) {
			body = append(body, points[user].Length())
		}
	}
	if len(body) == 0 {
		return points
	}
	slices.Sort(body)
	inner := body[int(inBody*float64(len(body)))]
	var beyond []int
	for user, p := range points {
		if p.Squared() > inner*inner {
			beyond = append(beyond, user)
		}
	}
	slices.SortFunc(beyond, func(a, b int) int { return cmp.Compare(points[a].Squared(), points[b].Squared()) })
	rim := inner * (0.1 + 0.25*float32(len(beyond))/float32(len(points)))
	for i, user := range beyond {
		points[user] = points[user].Times(min((inner+rim*float32(i+1)/float32(len(beyond)))/points[user].Length(), 1))
	}
	return points
}

// isInBody reports whether a user's community has at least a thousandth of all the mass, and is more than that user.
func (l *Layout) isInBody(user model.UserID) bool {
	mass := l.centres[l.community[user]].mass
	return 1000*mass >= l.mass && mass > l.masses[user]
}
