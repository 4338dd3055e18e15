package metrics

import "math"

// An accelerator picks where each step of a walk starts (Anderson acceleration). It takes the blend of the
// last three steps that would have moved the visits least, which halves the steps on real networks.
type accelerator struct {
	// The slices are indexed by slot. The last step began at start and moved the visits by moved,
	// which differs by turn from the move before. earlier has the ends of the two steps before it.
	start, moved, turn []float64
	earlier            [2][]float64
	// turnSquared is the sum of the squares of turn.
	turnSquared float64
	// change is the share of all visits that the last step moved, and least the smallest that was blended.
	change, least float64
	// back says how much of each of the last two differences between ends the next start takes back.
	back [2]float64
}

func newAccelerator(slots int) accelerator {
	column := func() []float64 { return make([]float64, slots) }
	return accelerator{start: column(), moved: column(), turn: column(), earlier: [2][]float64{column(), column()}, least: math.Inf(1)}
}

// begin starts the step that follows one with these ends. It sets given to each start times its factor.
func (a *accelerator) begin(ends, factors, given []float64) {
	n, back := len(ends), a.back
	starts, before, oldest, factors, given := a.start[:n], a.earlier[0][:n], a.earlier[1][:n], factors[:n], given[:n]
	for i, end := range ends {
		start := end - back[0]*(end-before[i]) - back[1]*(before[i]-oldest[i])
		if start <= 0 {
			start = end
		}
		oldest[i], starts[i], given[i] = end, start, start*factors[i]
	}
	a.earlier[0], a.earlier[1] = a.earlier[1], a.earlier[0]
}

// finish scales the ends of a step, and finds the blend for the next one. Known is how many earlier steps may be blended in.
// None is unless this step was the best yet, so a bad guess cannot stall the walk.
func (a *accelerator) finish(ends []float64, scale float64, known int) {
	starts, moves, turns := a.start[:len(ends)], a.moved[:len(ends)], a.turn[:len(ends)]
	// The sums of products of the move (m), the turn (t) and the turn before (u), for a least-squares fit of m by t and u.
	var visits, change, mt, mu, tt, tu float64
	for i, end := range ends {
		end *= scale
		m := end - starts[i]
		t, u := m-moves[i], turns[i]
		ends[i], moves[i], turns[i] = end, m, t
		visits, change = visits+end, change+math.Abs(m)
		mt, mu, tt, tu = mt+m*t, mu+m*u, tt+t*t, tu+t*u
	}
	uu := a.turnSquared
	a.change, a.turnSquared, a.back = change/visits, tt, [2]float64{}
	if known < 1 || a.change >= a.least || tt == 0 {
		return
	}
	a.least, a.back[0] = a.change, mt/tt
	// Two turns that point almost the same way tell no more than one does.
	const leastSpread = 1e-6
	if determinant := tt*uu - tu*tu; known > 1 && determinant > leastSpread*tt*uu {
		a.back = [2]float64{(mt*uu - mu*tu) / determinant, (mu*tt - mt*tu) / determinant}
	}
}
