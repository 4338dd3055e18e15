package format

import (
	"math"
	"strconv"
	"strings"
	"time"
)

// lastDate is the end of the year 9999, in Unix seconds.
const lastDate = 253402300799

// Date writes Unix seconds in UTC and to the minute. NaN is no time, and comes out
// empty. A time that fits no calendar stays a number.
func Date(seconds float64) string {
	switch {
	case math.IsNaN(seconds):
		return ""
	case math.Abs(seconds) > lastDate:
		return strconv.FormatFloat(seconds, 'g', -1, 64)
	}
	return time.Unix(int64(math.Floor(seconds)), 0).UTC().Format("2006-01-02 15:04")
}

// Day is [Date] without the time of day.
func Day(seconds float64) string {
	day, _, _ := strings.Cut(Date(seconds), " ")
	return day
}

// Duration writes seconds in the unit that suits them: "45 s", "12 min", "5 hours", "3 days".
func Duration(seconds float64) string {
	const minute, hour, day, year = 60, 60 * 60, 24 * 60 * 60, 365 * 24 * 60 * 60
	in := func(unit float64) int64 { return int64(min(math.Ceil(seconds/unit), 1e15)) }
	switch {
	case seconds <= 2*minute:
		return Count(in(1)) + " s"
	case seconds <= 2*hour:
		return Count(in(minute)) + " min"
	case seconds <= 2*day:
		return Count(in(hour)) + " hours"
	case seconds <= 2*year:
		return Count(in(day)) + " days"
	}
	return Short(in(year)) + " years"
}
