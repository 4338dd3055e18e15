package model

import "github.com/bloomvine/bloomvine/internal/format"

// A Calendar says how the times of some statements are written.
type Calendar int

// The calendars.
const (
	// Dates are Unix seconds, and are written in UTC.
	Dates Calendar = iota
	// Numbers are too small to be meant as dates, as years and steps are. They are written as they were given.
	Numbers
)

// CalendarOf returns [Numbers] if some statements have times, and none of those is large enough for a date.
func CalendarOf(statements ...Change) Calendar {
	calendar := Dates
	for _, c := range statements {
		if AreCounts(c.Time, c.Time) {
			calendar = Numbers
		} else if c.Time.Known() {
			return Dates
		}
	}
	return calendar
}

// Date writes a time to the minute, or else its number. It is empty for an unknown time.
func (c Calendar) Date(t Time) string {
	if c == Numbers {
		return t.String()
	}
	return format.Date(t.Seconds())
}

// Day is [Calendar.Date] without the time of day.
func (c Calendar) Day(t Time) string {
	if c == Numbers {
		return t.String()
	}
	return format.Day(t.Seconds())
}
