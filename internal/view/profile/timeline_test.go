package profile

import (
	"fmt"
	"slices"
	"testing"

	"github.com/bloomvine/bloomvine/model"
)

func TestATimelineKeepsTheTurnAndLosesNothing(t *testing.T) {
	const start = 10_957 // days to the year 2000
	var said []model.Change
	say := func(day int, weight model.Weight) {
		said = append(said, model.Change{Weight: weight, Time: model.Unix(float64((start+day)*secondsInDay + len(said)))})
	}
	say(0, 10)
	for range 7 {
		say(1, -10)
	}
	for day := 30; day < 600; day += 15 {
		say(day, model.Weight(-1-day%2))
	}
	said = append(said, model.Change{Weight: 1})
	side := newSide(said, Newest, func(model.Change) model.Name { return "" })

	var got []string
	for _, p := range side.Timeline(3) {
		got = append(got, fmt.Sprintf("%v|%v|%v", p, p.Trust, p.Distrust))
	}
	if want := []string{"2000-01-01|1 × +10|", "2000-01-02||7 × −10", "2000-01-31 – 2001-08-08||38 mixed"}; !slices.Equal(got, want) || side.Undated() != 1 {
		t.Errorf("got %q and %d undated, want %q and 1", got, side.Undated(), want)
	}

	for day := range 3 * mostDays {
		say(-day, 1)
	}
	side = newSide(said, Newest, func(model.Change) model.Name { return "" })
	var sum Tally
	periods := side.Timeline(20)
	for i, p := range periods {
		if sum.add(p.Tally); i > 0 && p.first <= periods[i-1].last {
			t.Errorf("%v overlaps %v", p, periods[i-1])
		}
	}
	if len(periods) != 20 || sum.total() != len(said)-1 {
		t.Errorf("%d periods hold %d of %d statements", len(periods), sum.total(), len(said)-1)
	}
}
