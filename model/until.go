package model

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/bloomvine/bloomvine/internal/format"
)

// An Until is the last moment that counts, as a person gave it. The zero Until sets no limit.
type Until struct {
	end Time
	// number is what was typed, if that was a bare number: 2020 may be a year, or a step of a simulation.
	number Time
	text   string
}

// Text returns what [ParseUntil] was given. It is empty for the zero Until.
func (u Until) Text() string { return u.text }

// UntilTime returns the limit that is exactly a time.
func UntilTime(t Time) Until { return Until{end: t, number: t, text: t.String()} }

// ParseUntil reads a date or a time. A year, a month, a day or a minute reaches to its
// end, so "2020" takes in all of 2020. It is in UTC unless it has a zone.
func ParseUntil(text string) (u Until, err error) {
	text = strings.TrimSpace(text)
	u.text = text
	if number, err := format.ParseNumber(text, true); err == nil {
		u.number = Unix(number)
	}
	if next, ok := periodAfter(text); ok {
		u.end = Unix(math.Nextafter(float64(next.Unix()), math.Inf(-1)))
		return u, nil
	}
	var dates format.DateReader
	dates.DetectOrder([]string{text})
	seconds, err := dates.Read(text)
	switch {
	case errors.Is(err, format.ErrDayOrMonth):
		return Until{}, fmt.Errorf("%w; write it as 2024-01-31", err)
	case err != nil:
		return Until{}, fmt.Errorf("%.40q is not a date such as 2024, 2024-01, 2024-01-31 or 2024-01-31T09:30:00Z, nor Unix seconds", text)
	}
	if u.end = Unix(seconds); dates.Precision() > 0 {
		u.end = Unix(math.Nextafter(seconds+dates.Precision().Seconds(), math.Inf(-1)))
	}
	return u, nil
}

// periodAfter reads a year, a month or a day in a form that a file's times never have. It returns the start of the next year, month or day.
func periodAfter(text string) (next time.Time, ok bool) {
	for layout, length := range map[string][3]int{
		"2006": {1, 0, 0}, "20060102": {0, 0, 1},
		"2006-1": {0, 1, 0}, "2006/1": {0, 1, 0}, "1/2006": {0, 1, 0}, "Jan 2006": {0, 1, 0}, "January 2006": {0, 1, 0},
	} {
		if start, err := time.Parse(layout, text); err == nil {
			return start.AddDate(length[0], length[1], length[2]), true
		}
	}
	return next, false
}

// Time returns the last moment that counts, where times are dates. It is unknown for the zero Until.
func (u Until) Time() Time { return u.end }

// String gives the last minute, or nothing for the zero Until.
func (u Until) String() string {
	if !u.end.Known() {
		return ""
	}
	return describeDate(u.end)
}

func describeDate(t Time) string { return format.Date(t.Seconds()) + " UTC" }

// leastDate is in 1973. Times that all lie between 0 and it are not Unix seconds, but years, steps or day numbers.
const leastDate = 1e8

// Among returns the last moment that counts in a file whose times run from first to last.
// If those are not dates, it takes a bare number as it is, and refuses a date.
func (u Until) Among(first, last Time) (Time, error) {
	switch {
	case !AreCounts(first, last):
	case u.number.Known():
		return u.number, nil
	case u.end.Seconds() >= leastDate:
		return Time{}, fmt.Errorf("the times run from %v to %v, and so are not dates; give a number like those", first, last)
	}
	return u.end, nil
}

// AreCounts reports whether the times from first to last are too small to be meant as dates.
func AreCounts(first, last Time) bool { return first.Seconds() >= 0 && last.Seconds() < leastDate }
