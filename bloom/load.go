package bloom

import (
	"errors"
	"fmt"
	"math"
)

// TargetRate returns the rate that the filter was built for, and whether that is recorded.
//
// Otherwise it is a guess. A library picks about log₂(1/rate) hashes, so it is the highest
// round rate that these hashes suit: 1% for 7, and 0.1% for 10. A split-block filter has
// 8 whatever its rate, and gets [DefaultRate], as in the programs that write Parquet.
func (c Config) TargetRate() (rate float64, recorded bool) {
	switch {
	case c.Target > 0:
		return c.Target, true
	case c.Kind == Scalable:
		return min(c.RateLimit(), 0.5), false
	case c.Kind == SplitBlock:
		return DefaultRate, false
	}
	most := math.Ldexp(2, -c.Hashes)
	for power := 1; ; power++ {
		for _, digit := range [...]float64{5, 3, 2, 1} {
			if rate := digit / math.Pow10(power); rate <= most {
				return rate, false
			}
		}
	}
}

// Load says how a filter's keys compare with the number that it has room for.
type Load uint8

const (
	// HasRoom is more than a tenth below that number.
	HasRoom Load = iota
	// Full is near it.
	Full
	// Overfull is more than a tenth above it, beyond what chance explains.
	// That is half as many false positives again at a rate of 1%.
	Overfull
)

func (l Load) String() string { return nameOf(l, []string{"has room", "full", "overfull"}) }

// Load judges the keys against a capacity, such as that of [Config.Capacity].
func (s Stats) Load(capacity int) Load {
	switch {
	case s.Saturated || s.Keys > tolerated(capacity):
		return Overfull
	case s.Keys >= capacity-capacity/10:
		return Full
	}
	return HasRoom
}

// Health is a filter's [Stats], judged against a target.
type Health struct {
	Stats
	Target float64
	// TargetAssumed says that Target is a guess: see [Config.TargetRate].
	TargetAssumed bool
	// Capacity is the most keys that meet Target.
	Capacity int
	Load     Load
}

// Health reads every bit of the filter. A target of 0 stands for the filter's own.
func (f *Filter) Health(target float64) Health {
	c, known := f.Config(), true
	if target == 0 {
		target, known = c.TargetRate()
	}
	h := Health{Stats: f.Stats(), Target: target, TargetAssumed: !known, Capacity: c.Capacity(target)}
	h.Load = h.Stats.Load(h.Capacity)
	return h
}

func tolerated(capacity int) int { return capacity + capacity/10 + int(math.Sqrt(float64(capacity))) }

// ErrOverfull is returned when a filter's keys clearly exceed its plan.
var ErrOverfull = errors.New("too many keys")

var errCannotGrow = fmt.Errorf("%w: another stage would take the filter past its limit of %d GiB", ErrOverfull, MaxBytes>>30)

// CheckLoad fails if so many added keys, some of which may be repeats, have left the
// filter [Overfull] for the distinct keys that were planned. A plan of 0 keys sets no limit.
// A [Scalable] filter has no plan, and fails only once it can grow no further.
func (f *Filter) CheckLoad(added, planned int) error {
	if f.room < 0 {
		return errCannotGrow
	}
	if f.Config().Kind == Scalable || planned == 0 || added <= tolerated(planned) {
		return nil
	}
	if s := f.Stats(); s.Load(planned) == Overfull {
		return fmt.Errorf("%w: the filter was planned for %d, and after %d its false-positive rate is %.3g%% instead of %.3g%%",
			ErrOverfull, planned, added, 100*s.Rate, 100*f.config.Rate(planned))
	}
	return nil
}
