package webview

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/bloomvine/bloomvine/internal/forcelayout"
	"github.com/bloomvine/bloomvine/model"
	"github.com/bloomvine/bloomvine/trust/community"
)

// eachInBoth visits the ids of the users who are in two lists, each of which is in order.
func eachInBoth(a, b []model.Name, visit func(inA, inB int)) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] == b[j]:
			visit(i, j)
			i, j = i+1, j+1
		case a[i] < b[j]:
			i++
		default:
			j++
		}
	}
}

// carriedTo returns a placing of the users of links, in which those who had a place keep it.
// A newcomer joins somebody with whom they have a tie, in their place and in their community.
func (p placing) carriedTo(links *model.Links, bounds forcelayout.Rect) placing {
	if slices.Equal(p.users, links.Users) {
		return p
	}
	n := len(links.Users)
	next := placing{links.Users, make([]forcelayout.Point, n), community.Partition{Of: slices.Repeat([]int32{community.None}, n), Count: p.partition.Count}}
	eachInBoth(p.users, links.Users, func(old, now int) { next.points[now], next.partition.Of[now] = p.points[old], p.partition.Of[old] })
	random, spacing := rand.New(rand.NewPCG(uint64(n), 0)), math.Sqrt(float64(bounds.Size().X*bounds.Size().Y)/float64(n))
	of := next.partition.Of
	join := func(newcomer, host model.UserID) {
		next.points[newcomer], of[newcomer] = next.freeSpot(next.points[host], spacing, bounds, random), of[host]
	}
	joinTies := func(user model.UserID) {
		for _, other := range links.Trusts.Of(user) {
			if of[user] == community.None && of[other] != community.None {
				join(user, other)
			} else if of[user] != community.None && of[other] == community.None {
				join(other, user)
			}
		}
	}
	for user := range model.UserID(n) {
		joinTies(user)
	}
	for user := range model.UserID(n) {
		joinTies(user)
		if of[user] == community.None {
			next.points[user] = next.freeSpot(bounds.Centre(), float64(bounds.Size().Y)/2, bounds, random)
			of[user] = int32(next.partition.Count)
			next.partition.Count++
			joinTies(user)
		}
	}
	return next
}

// freeSpot returns a point at about a distance from another. Among few users, it is one with room for a name.
func (p placing) freeSpot(near forcelayout.Point, distance float64, bounds forcelayout.Rect, random *rand.Rand) (best forcelayout.Point) {
	const few, tries = 1000, 32
	most := float32(-1)
	for range tries {
		spot := near.Add(forcelayout.Polar(distance*(0.7+random.Float64()), 2*math.Pi*random.Float64()))
		spot = forcelayout.Point{X: min(max(spot.X, bounds.Min.X), bounds.Max.X), Y: min(max(spot.Y, bounds.Min.Y), bounds.Max.Y)}
		if len(p.points) > few {
			return spot
		}
		room := float32(math.Inf(1))
		for user, other := range p.points {
			if p.partition.Of[user] != community.None {
				room = min(room, spot.Sub(other).Squared())
			}
		}
		if room > most {
			best, most = spot, room
		}
	}
	return best
}
