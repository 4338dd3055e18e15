package model

import (
	"math"
	"time"
)

// lastDate is the end of the year 9999, in Unix seconds.
const lastDate = 253402300799

// Date returns t for a person to read, in UTC and to the minute. A time that
// is unknown or fits no calendar comes out as [Time.String] gives it.
func (t Time) Date() string {
	if !t.Known() || math.Abs(t.Seconds()) > lastDate {
		return t.String()
	}
	return time.Unix(int64(math.Floor(t.Seconds())), 0).UTC().Format("2006-01-02 15:04")
}
