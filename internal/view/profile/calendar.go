package profile

import (
	"github.com/bloomvine/bloomvine/internal/format"
	"github.com/bloomvine/bloomvine/model"
)

// A Calendar says how the times of some statements are written.
type Calendar int

// The calendars.
const (
	// Dates are Unix seconds, and are written as days.
	Dates Calendar = iota
	// Numbers are too small to be meant as dates, as years and steps are. They are written as they were given.
	Numbers
)

// CalendarOf returns [Numbers] if some statements have times, and none of those is large enough for a date.
func CalendarOf(statements []model.Change) Calendar {
	calendar := Dates
	for _, c := range statements {
		if model.AreCounts(c.Time, c.Time) {
			calendar = Numbers
		} else if c.Time.Known() {
			return Dates
		}
	}
	return calendar
}

// Day writes the day of a time, or else its number. It is empty for an unknown time.
func (c Calendar) Day(t model.Time) string {
	if c == Numbers {
		return t.String()
	}
	return format.Day(t.Seconds())
}

const secondsInDay = 24 * 60 * 60

// dayLength is the shortest period of a timeline, in the unit of the times.
func (c Calendar) dayLength() float64 {
	if c == Numbers {
		return 1
	}
	return secondsInDay
}
