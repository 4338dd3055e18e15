package profile

import (
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// A Tally sums up some statements.
type Tally struct{ Trust, Distrust Weights }

// Weights sums up statements of one sign.
type Weights struct {
	Count       int
	least, most model.Weight
}

func tallyOf(w model.Weight) Tally {
	if w > 0 {
		return Tally{Trust: Weights{1, w, w}}
	}
	return Tally{Distrust: Weights{1, w, w}}
}

func (t *Tally) add(other Tally) {
	t.Trust.add(other.Trust)
	t.Distrust.add(other.Distrust)
}

func (t Tally) total() int { return t.Trust.Count + t.Distrust.Count }

func (w *Weights) add(other Weights) {
	if w.Count == 0 {
		*w = other
	} else if other.Count > 0 {
		*w = Weights{w.Count + other.Count, min(w.least, other.least), max(w.most, other.most)}
	}
}

// String gives the count, and the weight if all have the same: "7 × −10", or else "7 mixed". It is empty for none.
func (w Weights) String() string {
	switch {
	case w.Count == 0:
		return ""
	case w.least != w.most:
		return format.Count(w.Count) + " mixed"
	}
	return format.Count(w.Count) + " × " + Signed(w.least)
}

// Short gives only the count. It is empty for none.
func (w Weights) Short() string {
	if w.Count == 0 {
		return ""
	}
	return format.Short(w.Count)
}

// Signed writes a weight briefly, and with its sign: "+10", "−0.5".
func Signed(w model.Weight) string {
	text := strconv.FormatFloat(math.Abs(float64(w)), 'g', 4, 64)
	if w < 0 {
		return "−" + text
	}
	return "+" + text
}

// A Period is the statements from one day to the same or a later one.
type Period struct {
	Tally
	// first and last are days since 1970, in UTC, or else whole Numbers.
	first, last float64
	calendar    model.Calendar
}

// String names the days: "2013-03-24", "2013-04-02 – 05-10" or "2013-11-30 – 2014-01-08".
func (p Period) String() string {
	day := func(n float64) string { return p.calendar.Day(model.Unix(n * dayLength(p.calendar))) }
	first, last := day(p.first), day(p.last)
	if first == last {
		return first
	}
	year, _, _ := strings.Cut(first, "-")
	return first + " – " + strings.TrimPrefix(last, year+"-")
}

func (p Period) joined(later Period) Period {
	p.add(later.Tally)
	p.last = later.last
	return p
}

// mostDays bounds the work of a timeline.
const mostDays = 256

// days returns the days that have statements, in order. Too many are joined in pairs.
func days(rows []Row, calendar model.Calendar) []Period {
	tallies := map[float64]Tally{}
	for _, row := range rows {
		if row.Time.Known() {
			day := math.Floor(row.Time.Seconds() / dayLength(calendar))
			tally := tallies[day]
			tally.add(tallyOf(row.Weight))
			tallies[day] = tally
		}
	}
	var periods []Period
	for _, day := range slices.Sorted(maps.Keys(tallies)) {
		periods = append(periods, Period{tallies[day], day, day, calendar})
	}
	for len(periods) > mostDays {
		pairs := periods[:0]
		for pair := range slices.Chunk(periods, 2) {
			if len(pair) == 2 {
				pair[0] = pair[0].joined(pair[1])
			}
			pairs = append(pairs, pair[0])
		}
		periods = pairs
	}
	return periods
}

// Undated counts the statements that no timeline shows.
func (s Side) Undated() int {
	undated := len(s.Rows)
	for _, day := range s.days {
		undated -= day.total()
	}
	return undated
}

// Timeline groups the dated statements into at most so many periods, oldest first. Periods of equal
// length would hide a sudden change, so it keeps joining the two neighbouring periods that are most alike.
// Busy days, and the days on which trust turned to distrust, then keep a period to themselves.
func (s Side) Timeline(most int) []Period {
	periods := slices.Clone(s.days)
	if len(periods) < 2 {
		return periods
	}
	costs := make([]float64, len(periods)-1) // of joining each period to the next
	for i := range costs {
		costs[i] = joiningCost(periods[i], periods[i+1])
	}
	for len(periods) > max(most, 1) {
		i := slices.Index(costs, slices.Min(costs))
		periods[i] = periods[i].joined(periods[i+1])
		periods, costs = slices.Delete(periods, i+1, i+2), slices.Delete(costs, i, i+1)
		for j := max(i-1, 0); j < min(i+1, len(costs)); j++ {
			costs[j] = joiningCost(periods[j], periods[j+1])
		}
	}
	return periods
}

// joiningCost is how much less is known of each statement's sign and day, once two periods are one.
func joiningCost(a, b Period) float64 {
	return a.joined(b).uncertainty() - a.uncertainty() - b.uncertainty()
}

// signWeight is how much more a statement's sign matters than its day.
const signWeight = 10

// uncertainty is the entropy of the statements' signs and days, in nats.
func (p Period) uncertainty() float64 {
	n := float64(p.total())
	nats := n * math.Log(p.last-p.first+1)
	for _, part := range [...]int{p.Trust.Count, p.Distrust.Count} {
		if part > 0 {
			nats += signWeight * float64(part) * math.Log(n/float64(part))
		}
	}
	return nats
}

// Busiest returns the most statements of one sign in any of the periods.
func Busiest(periods []Period) (most int) {
	for _, p := range periods {
		most = max(most, p.Trust.Count, p.Distrust.Count)
	}
	return most
}

const secondsInDay = 24 * 60 * 60

// dayLength is the shortest period of a timeline, in the unit of the times.
func dayLength(c model.Calendar) float64 {
	if c == model.Numbers {
		return 1
	}
	return secondsInDay
}
