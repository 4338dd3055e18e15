package forcelayout

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bloomvine/bloomvine/model"
)

// mostSmall is the most users who are laid out with a spring between every two.
const mostSmall = 200

// A spring wants two users at a distance.
type spring struct {
	a, b   model.UserID
	length float32
}

// layOutSmall spaces users evenly, which leaves room for their names. Every two are joined by a spring as long as
// the shortest path between them, and the springs are relaxed one by one in a random order (Zheng, Pawar and
// Goodman, 2018). Of several tries it keeps the one in which the fewest ties cross.
func layOutSmall(ties *model.Adjacency, community []int32, random *rand.Rand) (best []Point) {
	const mostTries, workInAll = 24, 60_000
	all, direct := springsOf(ties, community)
	fewest := math.MaxInt
	for range min(max(workInAll/(len(all)+len(direct)*len(direct)/50+1), 1), mostTries) {
		points := relax(ties.Len(), all, random)
		if best == nil && len(direct) > 5*mostSmall { // all would be tangled, and counting is slow
			return lyingFlat(points)
		}
		if n := crossings(points, direct); n < fewest {
			best, fewest = points, n
		}
	}
	return lyingFlat(best)
}

// springsOf returns a spring for every two users, and those of them that are ties.
func springsOf(ties *model.Adjacency, community []int32) (all, direct []spring) {
	n, unreached := model.UserID(ties.Len()), float32(math.Inf(1))
	distance := make([][]float32, n)
	for a := range n {
		distance[a] = slices.Repeat([]float32{unreached}, int(n))
		for _, b := range ties.Of(a) {
			distance[a][b] = tieLength(ties, a, b, community[a] != community[b])
		}
	}
	for via := range n {
		for _, row := range distance {
			for b, onward := range distance[via] {
				if through := row[via] + onward; through < row[b] {
					row[b] = through
				}
			}
		}
	}
	longest := float32(1)
	for a := range n {
		for b := range a {
			all = append(all, spring{a, b, distance[a][b]})
			if distance[a][b] != unreached {
				longest = max(longest, distance[a][b])
			}
			if ties.Holds(a, b) {
				direct = append(direct, all[len(all)-1])
			}
		}
	}
	for i := range all {
		if all[i].length == unreached {
			all[i].length = max(0.7*longest, 2)
		}
	}
	return all, direct
}

// tieLength gives more room to users with many ties, and keeps communities a little apart.
func tieLength(ties *model.Adjacency, a, b model.UserID, between bool) float32 {
	length := float32(math.Pow(float64(len(ties.Of(a))+len(ties.Of(b))), 0.4))
	if between {
		length *= 1.25
	}
	return length
}

func relax(users int, springs []spring, random *rand.Rand) []Point {
	const rounds, firstRate, lastRate = 40, 400.0, 0.05
	points := make([]Point, users)
	for i := range points {
		points[i] = Point{random.Float32(), random.Float32()}
	}
	for round := range rounds {
		rate := float32(firstRate * math.Pow(lastRate/firstRate, float64(round)/(rounds-1)))
		random.Shuffle(len(springs), func(i, j int) { springs[i], springs[j] = springs[j], springs[i] })
		for _, s := range springs {
			apart := points[s.a].Sub(points[s.b])
			length := max(apart.Length(), 1e-6)
			move := apart.Times(min(rate/(s.length*s.length), 1) * (s.length - length) / length / 2)
			points[s.a], points[s.b] = points[s.a].Add(move), points[s.b].Sub(move)
		}
	}
	return points
}

// crossings counts the ties that cross, and twice each tie that passes close by a third user.
func crossings(points []Point, ties []spring) (n int) {
	const near = 0.3
	separates := func(s, t spring) bool {
		across := points[s.b].Sub(points[s.a]).Turned()
		return across.Dot(points[t.a].Sub(points[s.a]))*across.Dot(points[t.b].Sub(points[s.a])) < 0
	}
	for i, s := range ties {
		for _, t := range ties[:i] {
			if s.a != t.a && s.a != t.b && s.b != t.a && s.b != t.b && separates(s, t) && separates(t, s) {
				n++
			}
		}
		for user, p := range points {
			if id := model.UserID(user); id != s.a && id != s.b && p.DistanceToLine(points[s.a], points[s.b]) < near {
				n += 2
			}
		}
	}
	return n
}

// lyingFlat turns points about their middle, so that they spread most from left to right.
func lyingFlat(points []Point) []Point {
	var middle Point
	for _, p := range points {
		middle = middle.Add(p.Times(1 / float32(len(points))))
	}
	var xx, yy, xy float32
	for _, p := range points {
		p = p.Sub(middle)
		xx, yy, xy = xx+p.X*p.X, yy+p.Y*p.Y, xy+p.X*p.Y
	}
	axis := Polar(1, math.Atan2(float64(2*xy), float64(xx-yy))/2)
	for i, p := range points {
		points[i] = Point{p.Sub(middle).Dot(axis), p.Sub(middle).Dot(axis.Turned())}
	}
	return points
}
