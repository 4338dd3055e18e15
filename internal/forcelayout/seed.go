package forcelayout

import (
	"math"
	"math/rand/v2"

	"github.com/bloomvine/bloomvine/model"
)

const (
	// goldenAngle spreads points evenly over a disc, as it does a sunflower's seeds.
	goldenAngle = 2.399963229728653
	// arranged is how many of the largest communities are placed by the ties between them.
	arranged = 48
)

// seed makes each community a disc, with its best tied users in the middle. The largest discs are
// in the middle of the whole, near those that they have most ties with.
func (l *Layout) seed(random *rand.Rand) {
	l.findCentres()
	var total float32
	for c := range l.centres {
		centre := &l.centres[c]
		centre.at = Polar(math.Sqrt(float64((total+centre.mass/2)/gravity)), goldenAngle*float64(c))
		total += centre.mass
	}
	l.reach = float32(math.Sqrt(float64(total/gravity))) / 10
	l.longest = 1.5 * float32(math.Sqrt(float64(l.centres[0].mass/gravity)))
	l.arrange(l.centres[:min(len(l.centres), arranged)], random)
	for user, c := range l.community {
		spread := float64(l.centres[c].mass / (gravity + cohesion) / max(l.strength*float32(len(l.ties.Of(model.UserID(user))))/usualStiffness, 1))
		l.points[user] = l.centres[c].at.Add(Polar(math.Sqrt(spread*random.Float64()), 2*math.Pi*random.Float64()))
	}
}

// arrange lets the communities settle as if each were one heavy user.
func (l *Layout) arrange(centres []body, random *rand.Rand) {
	const steps, wide = 200, 1.15 // most pictures are wider than high
	var pulls [arranged][arranged]float32
	for user, c := range l.community {
		if c >= arranged {
			continue
		}
		for _, other := range l.ties.Of(model.UserID(user)) {
			if d := l.community[other]; d < arranged && d != c {
				pulls[c][d] += between * l.strength
			}
		}
	}
	for step := range steps {
		limit := 5 * l.reach * (1 - float32(step)/steps)
		for c := range centres {
			own := &centres[c]
			force, stiffness := Point{own.at.X / wide, own.at.Y * wide}.Times(-gravity*own.mass), 2*gravity*own.mass
			for d, other := range centres {
				apart := own.at.Sub(other.at)
				force = force.Add(apart.Times(own.mass*other.mass/(apart.Squared()+softening) - pulls[c][d]/4))
				stiffness += pulls[c][d] / 2
			}
			move := force.Times(1 / stiffness).Add(Polar(float64(limit)/4, 2*math.Pi*random.Float64()))
			own.at = own.at.Add(move.Times(min(limit/move.Length(), 1)))
		}
	}
}
