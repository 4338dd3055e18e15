// Package forcelayout places the users of a network in the plane. Ties pull like springs, all users push each
// other apart, and each is drawn towards the middle of their community, so that communities come out as regions.
//
// A step takes time in proportion to the users and ties, on one core. The same input gives the same layout.
package forcelayout

import (
	"context"
	"math"
	"math/rand/v2"

	"github.com/bloomvine/bloomvine/model"
)

// The forces are for a unit of mass, and a user's mass is the square root of their ties.
const (
	gravity  = 0.15 // towards the middle of the whole
	cohesion = 0.28 // towards the middle of the community
	// between is the strength of a tie between communities, beside one within.
	between = 0.3
	// usualStiffness is the strength of all ties for a unit of mass. Holding it
	// the same keeps a dense network from collapsing into points.
	usualStiffness = 3.5
	momentum       = 0.6
)

// A Layout is a placing of users that is being improved.
type Layout struct {
	ties      *model.Adjacency
	community []int32

	points, moves, pushes []Point
	masses                []float32
	mass, strength        float32 // of all users; of one tie
	centres               []body  // of the communities
	repulsion             repulsion
	step, steps           int
	// reach is the furthest that the first step may move a user.
	reach float32
	// A tie between communities pulls no harder for being longer than this. Among hundreds of
	// communities such ties are very long, and would draw each one out into a streak.
	longest float32
}

// New returns a first placing, which already shows each community as a region. Communities are numbered from 0, largest first.
func New(ties *model.Adjacency, community []int32, seed uint64) *Layout {
	n, random := ties.Len(), rand.New(rand.NewPCG(seed, 0))
	if n <= mostSmall {
		return &Layout{points: layOutSmall(ties, community, random)}
	}
	l := &Layout{
		ties: ties, community: community, steps: stepsFor(n),
		points: make([]Point, n), moves: make([]Point, n), pushes: make([]Point, n), masses: make([]float32, n),
	}
	communities := 0
	for user, c := range community {
		degree := len(ties.Of(model.UserID(user)))
		l.masses[user] = float32(math.Sqrt(float64(max(degree, 1))))
		l.mass += l.masses[user]
		communities = max(communities, int(c)+1)
	}
	l.centres, l.strength = make([]body, communities), min(usualStiffness*l.mass/float32(ties.Entries()), 1)
	l.seed(random)
	return l
}

// stepsFor gives a huge network fewer steps: its picture has no room for the detail that the rest would add.
func stepsFor(users int) int {
	if users > 250_000 {
		return 40
	}
	return 80
}

// Settle returns the finished layout. The only error is that of ctx.
func Settle(ctx context.Context, ties *model.Adjacency, community []int32, seed uint64) ([]Point, error) {
	l := New(ties, community, seed)
	for done := 0.0; done < 1 && ctx.Err() == nil; {
		done = l.Step()
	}
	return l.Points(), ctx.Err()
}

// Step improves the layout, and returns the share of the work that is done.
func (l *Layout) Step() (done float64) {
	if l.step == l.steps {
		return 1
	}
	l.repulsion.pushes(l.points, l.masses, l.pushes)
	l.findCentres()
	left := 1 - float32(l.step)/float32(l.steps)
	limit := l.reach*left*left*left + 0.1*left
	for user := range l.points {
		move := l.moves[user].Times(momentum).Add(l.pull(model.UserID(user)).Times(0.3 + 0.7*left))
		if move.Squared() > limit*limit {
			move = move.Times(limit / move.Length())
		}
		l.moves[user], l.points[user] = move, l.points[user].Add(move)
	}
	l.step++
	return float64(l.step) / float64(l.steps)
}

func (l *Layout) findCentres() {
	clear(l.centres)
	for user, c := range l.community {
		centre := &l.centres[c]
		centre.mass += l.masses[user]
		centre.at = centre.at.Add(l.points[user].Sub(centre.at).Times(l.masses[user] / centre.mass))
	}
}

// pull returns the move that would balance the forces on a user, if nobody else moved and the push stayed as it is.
func (l *Layout) pull(user model.UserID) Point {
	at, own, mass := l.points[user], l.community[user], l.masses[user]
	force := l.pushes[user].Sub(at.Times(gravity)).Add(l.centres[own].at.Sub(at).Times(cohesion)).Times(mass)
	stiffness := (2*gravity + cohesion) * mass
	// Of very many ties a sample will do, which is another at each step.
	const sample = 128
	ties := l.ties.Of(user)
	stride := len(ties)/sample + 1
	for i := l.step % stride; i < len(ties); i += stride {
		strength, tie := l.strength*float32(stride), l.points[ties[i]].Sub(at)
		if l.community[ties[i]] != own {
			strength *= between
			if tie.Squared() > l.longest*l.longest {
				strength *= l.longest / tie.Length()
			}
		}
		force, stiffness = force.Add(tie.Times(strength)), stiffness+strength
	}
	return force.Times(1 / stiffness)
}
